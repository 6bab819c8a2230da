"""The hall's phones: letting them in on whatever networks the computer has, and seeing them come.

The console keeps its own listener on loopback, so none of this interrupts the director.
"""

import asyncio
from collections.abc import Callable
from datetime import datetime
from typing import Protocol

from clinch_service.access.address import Address
from clinch_service.store.tables import now
from clinch_service.system import network

LOOPBACK = "127.0.0.1"
_MOST_DEVICES = 10_000


class Server(Protocol):
    """What is asked of the web server."""

    @property
    def is_serving(self) -> bool: ...

    async def listen(self, host: str, port: int) -> None: ...

    def stop_listening(self, host: str) -> None:
        """Also ends the connections that came in there."""

    def stop(self) -> None: ...


class Hall:
    def __init__(self, server: Server, port: int, moved: Callable[[Address], None]) -> None:
        self._server = server
        self._port = port
        self._moved = moved
        self._changing = asyncio.Lock()
        self._devices: dict[str, dict[str, datetime]] = {}
        self.networks: dict[str, str] = {}
        """Each address that is being listened on, with its network's name."""
        self.address: str | None = None
        """The one in links and QR codes."""
        self.problem: str | None = None

    @property
    def devices(self) -> dict[str, datetime]:
        """When each other device was last heard at `address`. Another network's prove nothing."""
        return self._devices.get(self.address or "", {})

    def heard(self, address: str, device: str) -> None:
        """This computer's own browser gets past any firewall, and so does not count."""
        devices = self._devices.get(address)
        if devices is not None and device not in self.networks and len(devices) < _MOST_DEVICES:
            devices[device] = now()

    async def follow(self, wanted: bool, preferred: str | None) -> None:
        """Catches up with the owner's choice, and with networks that were joined or left."""
        async with self._changing:
            present = await asyncio.to_thread(network.own_addresses) if wanted else {}
            if not self._server.is_serving:
                return
            for address in self.networks.keys() - present.keys():
                self._server.stop_listening(address)
                del self.networks[address], self._devices[address]
            problem = None
            for address in present.keys() - self.networks.keys():
                try:
                    await self._server.listen(address, self._port)
                except OSError as error:
                    problem = f"Clinchboard cannot listen at {address}: {error.strerror}."
                else:
                    self.networks[address], self._devices[address] = present[address], {}
            usable = (each for each in (preferred, *present) if each in self.networks)
            self.address, self.problem = next(usable, None), problem
            self._moved(Address.of(self.address or LOOPBACK, self._port))
