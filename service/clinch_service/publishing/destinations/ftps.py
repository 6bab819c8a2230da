"""Web space that is reached by FTP over explicit TLS."""

import ftplib
import io
import socket
import ssl
from contextlib import suppress
from pathlib import PurePosixPath
from urllib.parse import unquote

from clinch_service.publishing.destinations.base import (
    TIMEOUT_SECONDS,
    Destination,
    Refused,
    tls,
    wrong_password,
)
from clinch_service.publishing.plan import Plan


class _Client(ftplib.FTP_TLS):
    def ntransfercmd(
        self, cmd: str, rest: int | str | None = None
    ) -> tuple[socket.socket, int | None]:
        """Most servers insist that a transfer resumes the TLS session, which ftplib does not."""
        link, size = ftplib.FTP.ntransfercmd(self, cmd, rest)
        assert isinstance(self.sock, ssl.SSLSocket)
        link.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        session = self.sock.session
        return self.context.wrap_socket(link, server_hostname=self.host, session=session), size


class Connection(Destination):
    def __init__(self, plan: Plan) -> None:
        self._root = PurePosixPath(unquote(plan.url.path).removeprefix("/"))
        self._ftp = _Client(context=tls(plan), timeout=TIMEOUT_SECONDS)
        try:
            self._sign_in(plan)
        except BaseException:
            self.close()
            raise

    def _sign_in(self, plan: Plan) -> None:
        self._ftp.connect(plan.url.hostname or "", plan.url.port or 21)
        try:
            self._ftp.auth()
        except ftplib.error_perm:
            raise Refused("The server has no TLS, which would keep the password secret.") from None
        try:
            self._ftp.login(plan.user or "", plan.password or "")
        except ftplib.error_perm:
            raise wrong_password() from None
        self._ftp.prot_p()

    def names(self, folder: str) -> set[str]:
        try:
            return {PurePosixPath(name).name for name in self._ftp.nlst(self._at(folder))}
        except (ftplib.error_perm, ftplib.error_temp) as error:
            # Some servers answer so for an empty folder.
            if "no files" in str(error).lower():
                return set()
            raise

    def make_folder(self, folder: str) -> None:
        path = self._root / folder
        for each in [*reversed(path.parents), path][1:]:
            # FTP does not say whether it is there already. If it is not, the next write fails.
            with suppress(ftplib.error_perm):
                self._ftp.mkd(str(each))

    def write(self, path: str, body: bytes) -> None:
        self._ftp.storbinary(f"STOR {self._at(path)}", io.BytesIO(body))

    def replace(self, path: str, body: bytes) -> None:
        self.write(f"{path}.part", body)
        names = self._at(f"{path}.part"), self._at(path)
        try:
            self._ftp.rename(*names)
        except ftplib.error_perm:
            # Windows cannot rename over a file. A reader who falls in the gap asks again.
            self.remove(path)
            self._ftp.rename(*names)

    def remove(self, path: str) -> None:
        self._ftp.delete(self._at(path))

    def close(self) -> None:
        self._ftp.close()

    def _at(self, path: str) -> str:
        return str(self._root / path)
