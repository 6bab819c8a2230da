"""The live routes: two sockets, and the same messages by polling."""

import asyncio
import hashlib
from collections.abc import Awaitable, Callable
from contextlib import suppress

from fastapi import APIRouter, Request, Response, WebSocket, WebSocketDisconnect

from clinch_service.access.guards import Reading, reader_of
from clinch_service.api.answers import unless_unchanged
from clinch_service.api.paths import Id
from clinch_service.live.hub import Viewer
from clinch_service.refusals import Refusal
from clinch_service.service import TheService

router = APIRouter(prefix="/api", tags=["live"])


@router.websocket("/sections/{section}/live")
async def section_socket(socket: WebSocket, section: Id, service: TheService) -> None:
    async def greet(viewer: Viewer) -> None:
        viewer.show(await service.reporter.current(section))

    async def serve() -> None:
        viewer = Viewer(await reader_of(socket))
        # Subscribed before the greeting is fetched, so that no change falls between the two.
        with service.hub.watching(viewer, section, tournament=False):
            await _converse(socket, viewer, greet)

    await _accept(socket, serve)


@router.websocket("/tournaments/{tournament}/live")
async def tournament_socket(socket: WebSocket, tournament: Id, service: TheService) -> None:
    async def greet(viewer: Viewer) -> None:
        async def show(section: str) -> None:
            viewer.show(await service.reporter.latest(section))

        found = await service.store.tournament(tournament)
        viewer.offer(tournament, found.revision, service.hub.encode(found))
        await asyncio.gather(*map(show, found.sections))

    async def serve() -> None:
        viewer = Viewer(await reader_of(socket))
        with service.hub.watching(viewer, tournament, tournament=True):
            await _converse(socket, viewer, greet)

    await _accept(socket, serve)


@router.get("/tournaments/{tournament}/live")
async def poll(request: Request, tournament: Id, reader: Reading, service: TheService) -> Response:
    found = await service.store.tournament(tournament)
    snapshots = await asyncio.gather(*map(service.reporter.latest, found.sections))
    messages = [service.hub.encode(found), *(each.messages[reader] for each in snapshots)]
    body = f'{{"messages":[{",".join(messages)}]}}'
    return unless_unchanged(request, hashlib.sha256(body.encode()).hexdigest()[:20], lambda: body)


async def _accept(socket: WebSocket, serve: Callable[[], Awaitable[None]]) -> None:
    """A refusal comes as a close code, 4000 plus its status: a page cannot read a handshake's."""
    await socket.accept()
    with suppress(WebSocketDisconnect):
        try:
            await serve()
        except Refusal as refusal:
            await socket.close(4000 + refusal.status, refusal.code)


async def _converse(
    socket: WebSocket, viewer: Viewer, greet: Callable[[Viewer], Awaitable[None]]
) -> None:
    async def send() -> None:
        with suppress(WebSocketDisconnect):
            while True:
                await socket.send_text(await viewer.next_message())

    sending = asyncio.create_task(send())
    try:
        await greet(viewer)
        while (await socket.receive())["type"] != "websocket.disconnect":
            pass
    finally:
        sending.cancel()
