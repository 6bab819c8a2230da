"""How uvicorn treats connections."""

import asyncio
import socket
import sys
from contextlib import suppress
from typing import Any

import h11
from uvicorn.protocols.http.h11_impl import H11Protocol
from uvicorn.protocols.websockets.websockets_sansio_impl import WebSocketsSansIOProtocol

HEADER_SECONDS = 15
_UNSENT_BYTES = 64 << 10


class _Impatient(H11Protocol):
    """uvicorn waits for ever for a request's headers, so silent clients could use up its files."""

    _deadline: asyncio.TimerHandle | None = None

    def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
        super().connection_made(transport)
        self._expect_headers()

    def data_received(self, data: bytes) -> None:
        # On Windows, asyncio still hands over a request that arrived just before the close.
        if not self.transport.is_closing():
            super().data_received(data)

    def on_response_complete(self) -> None:
        self._expect_headers()
        super().on_response_complete()

    def handle_websocket_upgrade(self, event: h11.Request) -> None:
        self._stop_waiting()
        super().handle_websocket_upgrade(event)

    def connection_lost(self, exc: Exception | None) -> None:
        self._stop_waiting()
        super().connection_lost(exc)

    def _expect_headers(self) -> None:
        self._stop_waiting()
        self._deadline = self.loop.call_later(HEADER_SECONDS, self._close_if_idle)

    def _stop_waiting(self) -> None:
        if self._deadline:
            self._deadline.cancel()

    def _close_if_idle(self) -> None:
        if self.cycle is None or self.cycle.response_complete:
            self.transport.close()


class _Bounded(WebSocketsSansIOProtocol):
    """A socket that holds little for a viewer who has stopped reading, and not for long."""

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        super().connection_made(transport)
        # The system would queue megabytes of old messages, where the hub keeps only the newest.
        with suppress(OSError):
            connected = transport.get_extra_info("socket")
            connected.setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, _UNSENT_BYTES)

    def handle_ping(self) -> None:
        super().handle_ping()
        # Every ping is answered, so one who sends them and reads nothing would fill the memory.
        if self.transport.get_write_buffer_size() > 16 * _UNSENT_BYTES:
            self.transport.abort()

    def keepalive_timeout(self) -> None:
        super().keepalive_timeout()
        # A mere close would wait for the viewer to read what is unsent.
        self.transport.abort()


OPTIONS: dict[str, Any] = {
    "loop": "clinch_service.web.windows:event_loop" if sys.platform == "win32" else "auto",
    "http": _Impatient,
    "ws": _Bounded,
    # Deflate compresses the same message afresh for every viewer.
    "ws_per_message_deflate": False,
    "ws_max_size": 1024,
    "log_config": None,
    "log_level": "warning",
    # uvicorn's access log would hold the sign-in keys.
    "access_log": False,
    "server_header": False,
}
