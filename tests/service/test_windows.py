"""What is done for Windows, as far as another system can try it."""

import asyncio
import socket
import sys

import pytest

from clinch_service.cli import main
from clinch_service.web import server
from clinch_service.web.windows import next_accepted


async def test_a_connection_that_is_lost_as_it_is_accepted_leaves_the_port_open():
    lost = [OSError(22, "The specified network name is no longer available")] * 2

    async def accept(listener):
        if lost:
            raise lost.pop()
        return await asyncio.get_running_loop().sock_accept(listener)

    with socket.create_server(("127.0.0.1", 0)) as listener:
        listener.setblocking(False)
        with socket.create_connection(listener.getsockname()) as phone:
            accepted, address = await next_accepted(accept, listener)
            accepted.close()
            assert address == phone.getsockname()
    with pytest.raises(OSError, match="Bad file descriptor"):
        await next_accepted(accept, listener)


def test_several_workers_are_refused(monkeypatch, capsys):
    monkeypatch.setattr(server, "serve", lambda *_, **__: pytest.fail("it was served"))
    monkeypatch.setattr(sys, "platform", "win32")
    assert main(["serve", "--workers", "2"]) == 2
    assert "must be 1 on Windows" in capsys.readouterr().err
