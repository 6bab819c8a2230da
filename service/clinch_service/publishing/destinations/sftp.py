"""Web space that is reached over SSH."""

import logging
import re
import socket
from contextlib import suppress
from pathlib import PurePosixPath
from urllib.parse import unquote

import paramiko

from clinch_service.publishing.destinations.base import (
    TIMEOUT_SECONDS,
    Destination,
    Refused,
    UnknownHostKey,
    wrong_password,
)
from clinch_service.publishing.plan import Plan

# It would log a traceback at every try during an outage, which the sender reports once.
logging.getLogger("paramiko").setLevel(logging.CRITICAL)


class Connection(Destination):
    def __init__(self, plan: Plan) -> None:
        self._root = PurePosixPath(re.sub("^/~(/|$)", "", unquote(plan.url.path)))
        link = socket.create_connection((plan.url.hostname, plan.url.port or 22), TIMEOUT_SECONDS)
        link.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        # A bare transport asks no agent, and reads no key or setting of this machine's user.
        self._transport = paramiko.Transport(link)
        self._transport.use_compression()
        try:
            self._transport.start_client(timeout=TIMEOUT_SECONDS)
            _check_host_key(self._transport.get_remote_server_key().fingerprint, plan)
            self._sign_in(plan)
            channel = self._transport.open_session(timeout=TIMEOUT_SECONDS)
            channel.settimeout(TIMEOUT_SECONDS)
            channel.invoke_subsystem("sftp")
            self._sftp = paramiko.SFTPClient(channel)
        except BaseException:
            self.close()
            raise

    def _sign_in(self, plan: Plan) -> None:
        user, password, path = plan.user or "", plan.password or "", plan.options.get("key_file")
        try:
            if path:
                self._transport.auth_publickey(user, _private_key(path, password))
            else:
                self._transport.auth_password(user, password)
        except paramiko.AuthenticationException as error:
            # It raises the same for a link that died meanwhile.
            if "timeout" in str(error) or not self._transport.is_active():
                raise
            if path:
                raise Refused("The server did not accept the user name and key file.") from None
            raise wrong_password() from None

    def names(self, folder: str) -> set[str]:
        return set(self._sftp.listdir(self._at(folder)))

    def make_folder(self, folder: str) -> None:
        try:
            self._make(self._root / folder)
        except PermissionError:
            advice = "One in your home folder is written sftp://server/~/folder."
            raise Refused(f"The server does not allow that folder. {advice}") from None

    def _make(self, folder: PurePosixPath) -> None:
        try:
            self._sftp.stat(str(folder))
        except FileNotFoundError:
            self._make(folder.parent)
            self._sftp.mkdir(str(folder), 0o755)

    def write(self, path: str, body: bytes) -> None:
        with self._sftp.open(self._at(path), "wb") as file:
            file.set_pipelined()
            file.write(body)
        # The library lets a pipelined write fail unnoticed, as on a full disk.
        if self._sftp.stat(self._at(path)).st_size != len(body):
            raise OSError("the server kept only part of a file")

    def replace(self, path: str, body: bytes) -> None:
        self.write(f"{path}.part", body)
        names = self._at(f"{path}.part"), self._at(path)
        try:
            self._sftp.posix_rename(*names)
        except TimeoutError:
            raise
        except OSError:
            # Plain SFTP cannot rename over a file. A reader who falls in the gap asks again.
            self.remove(path)
            self._sftp.rename(*names)

    def remove(self, path: str) -> None:
        with suppress(FileNotFoundError):
            self._sftp.remove(self._at(path))

    def close(self) -> None:
        self._transport.close()

    def _at(self, path: str) -> str:
        return str(self._root / path)


def _check_host_key(offered: str, plan: Plan) -> None:
    """Before the password is sent."""
    if offered != plan.host_key:
        why = "is not the one that was trusted" if plan.host_key else "has not been trusted yet"
        advice = "Compare it with the one that your web host gives."
        raise UnknownHostKey(f"The server's key, {offered}, {why}. {advice}", offered)


def _private_key(path: str, passphrase: str) -> paramiko.PKey:
    try:
        # It is declared as text, but handed to a function that takes only bytes.
        return paramiko.PKey.from_path(path, passphrase.encode() or None)  # type: ignore[arg-type]
    except (OSError, ValueError, TypeError, paramiko.SSHException):
        raise Refused("The key file cannot be read, or the password does not open it.") from None
