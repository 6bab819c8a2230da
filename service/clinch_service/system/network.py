"""This machine's addresses on the local network, and its free ports."""

import os
import socket
from contextlib import suppress
from ipaddress import IPv4Address

import psutil

_PORTS_TRIED = 20


def own_address() -> str:
    """Loopback, if the machine is on no network."""
    with socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as probe, suppress(OSError):
        # Connecting a datagram socket sends nothing: it only makes the system choose a route.
        # The address is one reserved for documentation.
        probe.connect(("192.0.2.1", 9))
        return str(probe.getsockname()[0])
    # A hotspot or a router that has no internet may give no default route.
    return next(iter(_interfaces()), "127.0.0.1")


def own_addresses() -> dict[str, str]:
    """Each but loopback, with its network's name. The likeliest to be the hall's is first."""
    usual = own_address()
    return dict(sorted(_interfaces().items(), key=lambda each: each[0] != usual))


def free_port(wanted: int) -> int:
    """That port or one soon after it, or else any. Nothing listens, so no firewall asks yet."""
    for port in range(wanted, min(wanted + _PORTS_TRIED, 65536)):
        # Windows and macOS let one program have a port on loopback and another on the rest.
        with suppress(OSError):
            return _bound("127.0.0.1", _bound("0.0.0.0", port))
    return _bound("0.0.0.0", 0)


def _bound(host: str, port: int) -> int:
    with socket.socket() as trial:
        # As a listener does. On Windows, the same option would take a port from its owner.
        trial.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, os.name == "posix")
        trial.bind((host, port))
        return int(trial.getsockname()[1])


def _interfaces() -> dict[str, str]:
    up = {name for name, link in psutil.net_if_stats().items() if link.isup}
    names = {
        IPv4Address(each.address): name
        for name, listed in psutil.net_if_addrs().items()
        for each in listed
        if name in up and each.family == socket.AF_INET
    }
    in_order = sorted(names, key=lambda address: address.is_link_local)
    return {str(address): names[address] for address in in_order if not address.is_loopback}
