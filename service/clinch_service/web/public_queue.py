"""Lets the public in a few at a time, so that staff never queue behind a hall of phones."""

import asyncio
from collections.abc import Awaitable

from starlette.requests import HTTPConnection
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from clinch_service.api import problems
from clinch_service.api.callers import key_of
from clinch_service.refusals import Refusal

# Fewer than the database's connections for reading, so that one is free for staff.
_PLACES = 3
# A place is given up this soon in any case, since its request may be waiting for a calculation.
_HOLD_SECONDS = 0.1
_WAIT_SECONDS = 10


class PublicQueue:
    def __init__(self, app: ASGIApp) -> None:
        self._app = app
        self._places = asyncio.Semaphore(_PLACES)

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if not _is_a_public_read(scope):
            await self._app(scope, receive, send)
            return
        try:
            # A page gives up on a request and sends another, but it waits for its one socket.
            async with asyncio.timeout(_WAIT_SECONDS if scope["type"] == "http" else None):
                await self._places.acquire()
        except TimeoutError:
            busy = Refusal("too_many", "The service is busy. Try again in a moment.")
            await problems.answer(busy)(scope, receive, send)
            return
        place = _Place(self._places, send)
        try:
            # What is answered from memory never waits, so a whole crowd would otherwise pass in
            # one turn of the event loop, with no turn for staff in between.
            await asyncio.sleep(0)
            await self._app(scope, receive, place.send)
        finally:
            place.give_up()


class _Place:
    """Held until the first of the answer is sent."""

    __slots__ = ("_places", "_send", "_timer")

    def __init__(self, places: asyncio.Semaphore, send: Send) -> None:
        self._places, self._send = places, send
        self._timer: asyncio.TimerHandle | None
        self._timer = asyncio.get_running_loop().call_later(_HOLD_SECONDS, self.give_up)

    def send(self, message: Message) -> Awaitable[None]:
        self.give_up()
        return self._send(message)

    def give_up(self) -> None:
        if self._timer:
            self._timer.cancel()
            self._timer = None
            self._places.release()


def _is_a_public_read(scope: Scope) -> bool:
    reads_api = scope.get("method", "GET") == "GET" and scope.get("path", "").startswith("/api/")
    return reads_api and not key_of(HTTPConnection(scope))
