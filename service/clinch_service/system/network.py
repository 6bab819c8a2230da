"""This machine's address on the local network."""

import socket
from contextlib import suppress
from ipaddress import IPv4Address

import psutil


def own_address() -> str:
    """Loopback, if the machine is on no network."""
    with socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as probe, suppress(OSError):
        # Connecting a datagram socket sends nothing: it only makes the system choose a route.
        # The address is one reserved for documentation.
        probe.connect(("192.0.2.1", 9))
        return str(probe.getsockname()[0])
    # A hotspot or a router that has no internet may give no default route.
    up = {name for name, link in psutil.net_if_stats().items() if link.isup}
    addresses = [
        IPv4Address(each.address)
        for name, listed in psutil.net_if_addrs().items()
        for each in listed
        if name in up and each.family == socket.AF_INET
    ]
    addresses.sort(key=lambda address: (address.is_loopback, address.is_link_local))
    return str(addresses[0]) if addresses else "127.0.0.1"
