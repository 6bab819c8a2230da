"""Thousands of viewers on loopback, and the two servers that they are timed against.

A library's client would take longer over each message than either server does, and hide the
difference between them. So these viewers are bare sockets that only find the frames.
"""

import asyncio
import multiprocessing
import os
import re
import selectors
import socket
import tempfile
import time
from contextlib import closing, contextmanager, suppress
from pathlib import Path

import httpx
import psutil
from websockets.asyncio import server as websockets

from clinch_service.system.open_files import raise_open_files
from clinch_service.web import server
from tests.service.running import TOKEN, answer

HANDSHAKE = (
    "GET {} HTTP/1.1\r\nHost: 127.0.0.1\r\nUpgrade: websocket\r\nConnection: Upgrade\r\n"
    "Sec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\nSec-WebSocket-Version: 13\r\n\r\n"
)
PING, PONG, MASKED = 0x89, 0x8A, 0x80
PATIENCE = 120


class Viewer:
    def __init__(self, port, path):
        self.socket = socket.create_connection(("127.0.0.1", port), PATIENCE)
        self.socket.sendall(HANDSHAKE.format(path).encode())
        self.socket.setblocking(False)
        self.unread, self.greeted, self.heard = b"", False, 0

    def messages(self):
        received = self.socket.recv(1 << 16)
        assert received, "the server hung up"
        data, found = self.unread + received, []
        if not self.greeted and b"\r\n\r\n" in data:
            self.greeted, data = True, data.partition(b"\r\n\r\n")[2]
        while self.greeted and len(data) >= 2:
            start = {126: 4, 127: 10}.get(data[1], 2)
            end = start + (int.from_bytes(data[2:start]) if start > 2 else data[1])
            if len(data) < end:
                break
            if data[0] == PING:
                self.socket.send(bytes([PONG, MASKED | data[1], 0, 0, 0, 0]) + data[start:end])
            else:
                found.append(data[start:end])
            data = data[end:]
        self.unread = data
        self.heard += len(found)
        return found


class Crowd:
    def __init__(self, port, path, size=0):
        self.port, self.path = port, path
        self.viewers = []
        self.selector = selectors.DefaultSelector()
        self.join(size)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.leave(len(self.viewers))
        self.selector.close()

    def join(self, count):
        for _ in range(count):
            self.viewers.append(viewer := Viewer(self.port, self.path))
            self.selector.register(viewer.socket, selectors.EVENT_READ, viewer)

    def leave(self, count):
        for viewer in self.viewers[:count]:
            self.selector.unregister(viewer.socket)
            viewer.socket.close()
        del self.viewers[:count]

    def hear(self, mark):
        """When the last viewer had a message that starts with the mark, and that message."""
        waiting, deadline = set(self.viewers), time.monotonic() + PATIENCE
        while waiting:
            assert time.monotonic() < deadline, f"{len(waiting)} viewers heard nothing"
            for key, _ in self.selector.select(1):
                for message in key.data.messages():
                    if message.startswith(mark):
                        waiting.discard(key.data)
                        heard = message
        return time.monotonic(), heard


class Server:
    """A process that sends its port down a pipe, and then the time when a message is ready."""

    def __init__(self, pipe, process):
        self.pipe, self.process = pipe, psutil.Process(process.pid)
        assert pipe.poll(PATIENCE), "the server did not start"
        self.port = pipe.recv()

    def memory(self):
        return self.process.memory_info().rss

    def ready_at(self):
        assert self.pipe.poll(PATIENCE), "no message was made"
        while self.pipe.poll():
            ready = self.pipe.recv()
        return ready


class Service(Server):
    def __init__(self, pipe, process):
        super().__init__(pipe, process)
        self.api = httpx.Client(
            base_url=f"http://127.0.0.1:{self.port}",
            headers={"Authorization": f"Bearer {TOKEN}"},
            timeout=PATIENCE,
            trust_env=False,
        )

    def tournament(self, sections):
        """Its socket's path, and a `Board` in each section."""
        made = answer(self.api.post("/api/tournaments", json={"name": "Simulated Festival"}))
        path = f"/api/tournaments/{made['id']}"
        return f"{path}/live", [Board(self.api, path, section) for section in sections]

    def metric(self, name):
        found = re.search(rf"^clinchboard_{name} (\S+)", self.api.get("/metrics").text, re.M)
        return int(float(found[1])) if found else 0


class Board:
    """An open game whose result can be corrected for ever."""

    def __init__(self, api, tournament_path, section):
        self.api, self.result = api, None
        self.id = answer(api.post(f"{tournament_path}/sections", json=section.to_json()))["id"]
        game = section.open_games[0]
        self.path = f"/api/sections/{self.id}/rounds/{game.round}/boards/{game.board}/result"
        self.epoch = answer(api.get(f"/api/sections/{self.id}/report"))["epoch"]

    def enter(self):
        """How the message about it will start."""
        old, self.result = self.result, "0-1" if self.result == "1-0" else "1-0"
        body = {"result": self.result, "replaces": old, "reason": "Simulated"}
        return self.mark(f'"version":{answer(self.api.put(self.path, json=body))["version"]},')

    def mark(self, more=""):
        return f'{{"type":"section","epoch":"{self.epoch}","id":"{self.id}",{more}'.encode()


@contextmanager
def service(**uvicorn_options):
    with (
        tempfile.TemporaryDirectory() as folder,
        _started(Service, _serve, str(Path(folder, "bench.db")), uvicorn_options) as running,
        closing(running.api),
    ):
        yield running


def bare_server():
    """The websockets library alone. It broadcasts whatever comes up the pipe."""
    return _started(Server, _serve_bare)


@contextmanager
def _started(kind, target, *arguments):
    raise_open_files()
    context = multiprocessing.get_context("spawn")
    ours, theirs = context.Pipe()
    process = context.Process(target=target, args=(theirs, *arguments))
    process.start()
    try:
        yield kind(ours, process)
    finally:
        ours.close()
        process.terminate()
        process.join()


def _serve(pipe, database, uvicorn_options):
    async def started(running):
        running.reporter.listeners.insert(0, lambda _: pipe.send(time.monotonic()))
        pipe.send(int(running.settings.address.url.rpartition(":")[2]))

    os.environ["CLINCHBOARD_TOKEN"] = TOKEN
    server._OPTIONS.update(uvicorn_options)
    server.serve(database, "127.0.0.1", 0, started)


def _serve_bare(pipe):
    async def greet(connection):
        await connection.send("hello")
        await connection.wait_closed()

    async def run():
        options = {"compression": None, "ping_interval": None, "backlog": 2048}
        async with websockets.serve(greet, "127.0.0.1", 0, **options) as bare:
            pipe.send(bare.sockets[0].getsockname()[1])
            while message := await asyncio.to_thread(pipe.recv):
                pipe.send(time.monotonic())
                websockets.broadcast(bare.connections, message)

    with suppress(EOFError):
        asyncio.run(run())
