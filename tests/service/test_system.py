import os
import socket
import subprocess
import tempfile
from pathlib import Path
from types import SimpleNamespace
from unittest.mock import MagicMock

import psutil
import pytest

from clinch_service.access.address import Address, is_loopback
from clinch_service.system.scratch import scratch_folder


@pytest.mark.parametrize(
    ("up", "host"),
    [
        (["loopback", "cable", "hotspot"], "192.168.43.2"),
        (["loopback", "cable"], "169.254.0.2"),
        (["loopback"], "127.0.0.1"),
    ],
)
def test_with_no_default_route_the_hall_gets_an_address_of_this_machine(monkeypatch, up, host):
    links = {"loopback": "127.0.0.1", "cable": "169.254.0.2", "hotspot": "192.168.43.2"}
    addresses = {n: [SimpleNamespace(family=socket.AF_INET, address=a)] for n, a in links.items()}
    unrouted = MagicMock()
    unrouted().__enter__().connect.side_effect = OSError("Network is unreachable")
    monkeypatch.setattr(socket, "socket", unrouted)
    monkeypatch.setattr(psutil, "net_if_addrs", lambda: addresses)
    monkeypatch.setattr(
        psutil, "net_if_stats", lambda: {n: SimpleNamespace(isup=n in up) for n in links}
    )
    assert Address.of("0.0.0.0", 8000).url == f"http://{host}:8000"


def test_the_folders_of_a_killed_process_are_cleared_away_by_the_next(tmp_path, monkeypatch):
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))
    with subprocess.Popen(["true"]) as ended:
        pass
    with monkeypatch.context() as earlier:
        earlier.setattr(os, "getpid", lambda: ended.pid)
        left = scratch_folder("metrics")
    (stranger := tmp_path / "clinchboard-notes-pidgin-1").mkdir()
    with left, scratch_folder("demo") as running, scratch_folder("metrics") as new:
        assert set(tmp_path.iterdir()) == {stranger, Path(running), Path(new)}


def test_a_name_that_begins_as_loopback_does_is_not_this_machine():
    assert all(map(is_loopback, ("localhost", "::1", "127.0.0.9")))
    assert not any(map(is_loopback, ("127.example.org", "127.0.0.1.example.org", "")))
