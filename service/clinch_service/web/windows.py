"""An event loop for Windows that keeps its port open.

asyncio's own takes any failed accept for the end of the listener, and closes it. One phone that
leaves the Wi-Fi while it connects is enough: https://github.com/python/cpython/issues/93821
"""

import asyncio
import socket
import sys
from collections.abc import Awaitable, Callable
from typing import Any

_Accepted = tuple[socket.socket, Any]

_PAUSE_SECONDS = 0.01


async def next_accepted(
    accept: Callable[[socket.socket], Awaitable[_Accepted]], listener: socket.socket
) -> _Accepted:
    """Fails only once the listener is closed."""
    while True:
        try:
            return await accept(listener)
        except OSError:
            if listener.fileno() == -1:
                raise
        await asyncio.sleep(_PAUSE_SECONDS)


if sys.platform == "win32":

    class _Persistent(asyncio.IocpProactor):
        def accept(self, listener: socket.socket) -> asyncio.Future[_Accepted]:
            return asyncio.create_task(next_accepted(super().accept, listener))

    def event_loop() -> asyncio.AbstractEventLoop:
        return asyncio.ProactorEventLoop(_Persistent())
