"""What every kind of destination can do. Paths are relative to the copy, with slashes."""

import socket
import ssl
from abc import ABC, abstractmethod

from clinch_service.publishing.plan import Plan

TIMEOUT_SECONDS = 10
"""A connection that is silent for this long is taken for dead."""

_NETWORK = {
    socket.gaierror: "this computer is offline, or the server's name is misspelt",
    TimeoutError: "the server does not answer",
    ConnectionRefusedError: "the server takes no connections on that port",
    ConnectionError: "the connection was lost",
    EOFError: "the connection was lost",
}


class Refused(Exception):
    """A failure that waiting will not mend, in a sentence for the owner."""


class UnknownHostKey(Refused):
    def __init__(self, sentence: str, fingerprint: str) -> None:
        super().__init__(sentence)
        self.fingerprint = fingerprint


def wrong_password() -> Refused:
    return Refused("The server did not accept the user name and password.")


def network_failure(error: BaseException) -> str | None:
    """In plain words, if it is one. The libraries wrap the network's own errors in theirs."""
    cause: BaseException | None = error
    while cause:
        # Not a refusal, since a hotel's sign-in page causes it too.
        if isinstance(cause, ssl.SSLCertVerificationError):
            return f"the server's certificate is not trusted: {cause.verify_message}"
        for kind, words in _NETWORK.items():
            if isinstance(cause, kind):
                return words
        cause = cause.__cause__ or cause.__context__
    return None


def tls(plan: Plan) -> ssl.SSLContext:
    try:
        return ssl.create_default_context(cafile=plan.options.get("ca_file"))
    except OSError:
        raise Refused("The ca_file cannot be read as a certificate.") from None


class Destination(ABC):
    @abstractmethod
    def names(self, folder: str) -> set[str]:
        """Of the files and folders directly in it."""

    @abstractmethod
    def make_folder(self, folder: str) -> None:
        """With those above it, unless it is there."""

    @abstractmethod
    def write(self, path: str, body: bytes) -> None:
        """For a file that no reader knows of yet."""

    @abstractmethod
    def replace(self, path: str, body: bytes) -> None:
        """A reader gets the old file or the new, and never a part."""

    @abstractmethod
    def remove(self, path: str) -> None: ...

    @abstractmethod
    def close(self) -> None: ...
