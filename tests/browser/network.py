"""A hall's unreliable network: a relay on loopback between the browser and the test's server."""

import asyncio
from contextlib import asynccontextmanager, suppress
from urllib.parse import urlsplit


class Network:
    def __init__(self, server_url):
        self.url = None
        self.blocks_sockets = False
        self.silent = False
        """While true, bytes vanish and connections stay open, as when a phone leaves the Wi-Fi."""
        self._own_answer = None
        self._port = urlsplit(server_url).port
        self._writers = []

    def answer_everything(self, status, content_type, body):
        """As a proxy does that has lost its route to the server, or a hotel's sign-in page."""
        head = f"HTTP/1.1 {status} X\r\nContent-Type: {content_type}\r\nConnection: close"
        self._own_answer = f"{head}\r\n\r\n{body}".encode()
        self.hang_up()

    def relay_again(self):
        self._own_answer = None

    def hang_up(self):
        for writer in self._writers:
            writer.close()

    async def _relay(self, reader, writer):
        self._writers.append(writer)
        with suppress(OSError):
            if own_answer := self._own_answer:
                await reader.read(65_536)
                writer.write(own_answer)
            else:
                await self._connect(reader, writer)
        writer.close()

    async def _connect(self, reader, writer):
        from_server, to_server = await asyncio.open_connection("127.0.0.1", self._port)
        self._writers.append(to_server)
        await asyncio.gather(self._carry(reader, to_server), self._carry(from_server, writer))

    async def _carry(self, reader, writer):
        with suppress(OSError):
            while data := await reader.read(65_536):
                if self.blocks_sockets and b"upgrade: websocket" in data.lower():
                    break
                if not self.silent:
                    writer.write(data)
        writer.close()


@asynccontextmanager
async def network_to(server_url):
    network = Network(server_url)
    async with await asyncio.start_server(network._relay, "127.0.0.1", 0) as relay:
        network.url = f"http://127.0.0.1:{relay.sockets[0].getsockname()[1]}"
        try:
            yield network
        finally:
            network.hang_up()
