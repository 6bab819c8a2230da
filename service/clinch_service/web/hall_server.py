"""Lets a running uvicorn listen on more addresses, and on fewer again."""

import asyncio
from typing import Any

import uvicorn
from starlette.types import Receive, Scope, Send

from clinch_service.desktop.computer import Computer


class HallServer:
    """The computer's hold on the server. It also sees each request, to tell who has got through."""

    def __init__(self, server: uvicorn.Server, computer: Computer) -> None:
        self._server = server
        self._computer = computer
        self._listeners: dict[str, asyncio.Server] = {}
        self._app: Any = server.config.app
        server.config.app = self

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope.get("server") and scope.get("client"):
            self._computer.hall.heard(scope["server"][0], scope["client"][0])
        await self._app(scope, receive, send)

    @property
    def is_serving(self) -> bool:
        return self._server.started and not self._server.should_exit

    async def listen(self, host: str, port: int) -> None:
        server = self._server
        listener = await asyncio.get_running_loop().create_server(
            self._protocol, host, port, backlog=server.config.backlog
        )
        self._listeners[host] = listener
        # uvicorn closes these as it stops.
        server.servers.append(listener)

    def stop_listening(self, host: str) -> None:
        listener = self._listeners.pop(host)
        listener.close()
        self._server.servers.remove(listener)
        for connection in list(self._server.server_state.connections):
            if (connection.transport.get_extra_info("sockname") or [None])[0] == host:
                connection.transport.abort()

    def stop(self) -> None:
        self._server.should_exit = True

    def _protocol(self) -> asyncio.Protocol:
        server = self._server
        return server.config.http_protocol_class(  # type: ignore[call-arg]
            config=server.config, server_state=server.server_state, app_state=server.lifespan.state
        )
