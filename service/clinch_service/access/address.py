"""Where other devices find this service."""

import re
from dataclasses import dataclass
from urllib.parse import urlsplit

from clinch_service.system.network import own_address

EVERY_INTERFACE = ("0.0.0.0", "::", "")
_LOOPBACK = re.compile(r"localhost|::1|127(\.\d+)+")


@dataclass(frozen=True)
class Address:
    url: str

    @classmethod
    def of(cls, host: str, port: int, public_url: str | None = None) -> "Address":
        """The address of a service that listens on this host and port, unless it has another."""
        if public_url:
            return cls(public_url)
        if host in EVERY_INTERFACE:
            host = own_address()
        return cls(f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}")

    @property
    def reachable(self) -> bool:
        return not is_loopback(urlsplit(self.url).hostname or "")

    @property
    def secure(self) -> bool:
        return self.url.startswith("https:")

    def spectators(self, tournament_id: str) -> str:
        return f"{self.url}/watch/{tournament_id}"

    def display(self, tournament_id: str) -> str:
        return f"{self.url}/display/{tournament_id}"

    def sign_in(self, key: str) -> str:
        return f"{self.url}/signin?key={key}"


def is_loopback(host: str) -> bool:
    return bool(_LOOPBACK.fullmatch(host))
