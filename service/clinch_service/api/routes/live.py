"""The live routes: two sockets, and the same messages by polling."""

import asyncio
import hashlib
from collections.abc import Iterable
from contextlib import ExitStack, suppress
from typing import Literal

from fastapi import APIRouter, Request, Response, WebSocket, WebSocketDisconnect
from typing_extensions import TypedDict

from clinch_service.access.grants import TOKEN_HOLDER
from clinch_service.access.revocations import Revocations
from clinch_service.api.answers import UNCHANGED, unless_unchanged
from clinch_service.api.callers import caller, key_of
from clinch_service.api.guards import Reading, reader_of
from clinch_service.api.parameters import Id, TheService, checked_id, service_of
from clinch_service.api.stamped import ContestMessage, SectionMessage
from clinch_service.live.hub import TournamentMessage, Viewer
from clinch_service.monitoring import metrics
from clinch_service.refusals import Refusal

router = APIRouter(prefix="/api", tags=["live"])

Kind = Literal["section", "tournament"]


class LiveMessages(TypedDict):
    """What the tournament's socket sends on connecting."""

    messages: list[TournamentMessage | SectionMessage | ContestMessage]


@router.websocket("/sections/{section}/live")
async def section_socket(socket: WebSocket) -> None:
    await _serve(socket, "section")


@router.websocket("/tournaments/{tournament}/live")
async def tournament_socket(socket: WebSocket) -> None:
    await _serve(socket, "tournament")


@router.get("/tournaments/{tournament}/live", response_model=LiveMessages, responses=UNCHANGED)
async def poll(request: Request, tournament: Id, reader: Reading, service: TheService) -> Response:
    found = await service.store.latest_tournament(tournament)
    snapshots = [each async for each in service.reporter.latest(found.all)]
    messages = [service.hub.encode(found), *(each.messages[reader] for each in snapshots)]
    body = f'{{"messages":[{",".join(messages)}]}}'
    return unless_unchanged(request, hashlib.sha256(body.encode()).hexdigest()[:20], lambda: body)


async def _greet(socket: WebSocket, kind: Kind, subject: str, viewer: Viewer) -> Iterable[str]:
    """Offers the first message, and returns the sections that are to follow it."""
    service = await service_of(socket)
    if kind == "section":
        viewer.show(await service.reporter.covering(await service.shared_reads.ledger(subject)))
        return ()
    found = await service.store.latest_tournament(subject)
    viewer.offer(subject, found.revision, service.hub.encode(found))
    return found.all


async def _serve(socket: WebSocket, kind: Kind) -> None:
    """A refusal comes as a close code, 4000 plus its status: a page cannot read a handshake's."""
    await socket.accept()
    try:
        await _converse(socket, kind)
    except* WebSocketDisconnect:
        pass
    except* Refusal as refusals:
        refusal = refusals.exceptions[0]
        assert isinstance(refusal, Refusal)
        metrics.REFUSED_SOCKETS.labels(refusal.code).inc()
        with suppress(WebSocketDisconnect):
            await socket.close(4000 + refusal.status, refusal.code)


async def _converse(socket: WebSocket, kind: Kind) -> None:
    service, subject = await service_of(socket), checked_id(socket.path_params[kind])
    grant, viewer = await caller(socket), Viewer(await reader_of(socket))
    key = None if viewer.reader == "public" or grant == TOKEN_HOLDER else key_of(socket)
    with ExitStack() as held:
        held.enter_context(service.limits.sockets.taken_by(grant))
        held.enter_context(metrics.SOCKETS.labels(viewer.reader).track_inprogress())
        # Subscribed before the greeting is fetched, so that no change falls between the two.
        held.enter_context(service.hub.watching(viewer, subject, tournament=kind == "tournament"))
        if key:
            held.enter_context(service.revocations.present(key, viewer.end))
        # Sending waits for the greeting, so that the first message covers every earlier write.
        sections = await _greet(socket, kind, subject, viewer)
        async with asyncio.TaskGroup() as tasks:
            sending = tasks.create_task(_send(socket, viewer, key, service.revocations))
            async for snapshot in service.reporter.latest(sections):
                viewer.show(snapshot)
            while (await socket.receive())["type"] != "websocket.disconnect":
                pass
            sending.cancel()


async def _send(
    socket: WebSocket, viewer: Viewer, key: str | None, revocations: Revocations
) -> None:
    """The key is checked before each message, so that nothing private follows its revocation."""
    while True:
        message = await viewer.next_message()
        if key:
            await revocations.check(key)
        await socket.send_text(message)
