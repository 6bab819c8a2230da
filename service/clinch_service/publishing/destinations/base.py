"""What every kind of destination can do. Paths are relative to the copy, with slashes."""

import ssl
from abc import ABC, abstractmethod

from clinch_service.publishing.plan import Plan

TIMEOUT_SECONDS = 10
"""A connection that is silent for this long is taken for dead."""


class Refused(Exception):
    """A failure that waiting will not mend, in a sentence for the owner."""


class UnknownHostKey(Refused):
    def __init__(self, sentence: str, fingerprint: str) -> None:
        super().__init__(sentence)
        self.fingerprint = fingerprint


def wrong_password() -> Refused:
    return Refused("The server did not accept the user name and password.")


def untrusted(error: ssl.SSLCertVerificationError) -> OSError:
    """Not final, since a hotel's sign-in page causes it too."""
    return OSError(f"the server's certificate is not trusted: {error.verify_message}")


def tls(plan: Plan) -> ssl.SSLContext:
    return ssl.create_default_context(cafile=plan.options.get("ca_file"))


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
