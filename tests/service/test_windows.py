"""What is done for Windows, as far as another system can try it."""

import asyncio
import io
import mimetypes
import socket
import sys
from importlib.resources import files
from pathlib import Path

import pytest
import uvicorn
from httpx import ASGITransport, AsyncClient
from uvicorn.server import ServerState

from clinch_service.cli import main
from clinch_service.system.page_files import FILE_TYPES, static_folder
from clinch_service.web import connections, server
from clinch_service.web.app import create_app
from clinch_service.web.windows import next_accepted
from tests.service.storage.direct import new_section, on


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


async def test_a_request_that_is_handed_over_after_the_close_is_dropped(caplog):
    config = uvicorn.Config(create_app(settings=None), **connections.OPTIONS)
    ours, phone = socket.socketpair()
    with phone:
        _, protocol = await asyncio.get_running_loop().connect_accepted_socket(
            lambda: connections.OPTIONS["http"](config, ServerState(), {}), ours
        )
        protocol.shutdown()
        protocol.data_received(b"GET /healthz HTTP/1.1\r\nHost: here\r\n\r\n")
        await asyncio.sleep(0)
        assert (phone.recv(100), caplog.text) == (b"", "")


def test_several_workers_are_refused(monkeypatch, capsys):
    monkeypatch.setattr(server, "serve", lambda *_, **__: pytest.fail("it was served"))
    monkeypatch.setattr(sys, "platform", "win32")
    assert main(["serve", "--workers", "2"]) == 2
    assert "must be 1 on Windows" in capsys.readouterr().err


async def test_files_keep_their_types_whatever_the_registry_says():
    static = Path(str(files("clinch_dashboards"))) / "static"
    samples = {file.suffix: file for file in static.rglob("*.*") if file.suffix != ".md"}
    for suffix in samples:
        mimetypes.add_type("text/plain", suffix)
    expected = {
        f"{folder}/{file.relative_to(static).as_posix()}": FILE_TYPES[suffix]
        for suffix, file in samples.items()
        for folder in ("/static", static_folder())
    } | {"/docs/static/swagger-ui-bundle.js": "text/javascript"}
    app = create_app(settings=None)
    async with AsyncClient(transport=ASGITransport(app.router), base_url="http://here") as client:
        for path, media_type in expected.items():
            assert (await client.head(path)).headers["Content-Type"].startswith(media_type)


def test_a_name_that_the_code_page_lacks_does_not_fail_a_command(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    on("clinchboard.db", new_section)
    for command, said in [
        ("backup Łódź.db", r"Backed up to \u0141ód\u017a.db"),
        ("export -o Łódź.json", r"Exported to \u0141ód\u017a.json"),
        ("restore Łódź.db", r"from \u0141ód\u017a.db"),
    ]:
        output = io.TextIOWrapper(io.BytesIO(), "cp1252", "surrogateescape", write_through=True)
        monkeypatch.setattr(sys, "stdout", output)
        assert main(command.split()) == 0
        assert said in output.buffer.getvalue().decode("cp1252")
