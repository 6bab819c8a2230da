"""A section as the director holds it: its file, its settings and its history."""

import asyncio

from fastapi import APIRouter

from clinch_service.api.guards import Clerk, Director, DirectorWrites
from clinch_service.api.parameters import Id, Serial, TheService
from clinch_service.ledger import commands, events
from clinch_service.ledger.commands import ChangeSettings
from clinch_service.ledger.events import Entry
from clinch_service.ledger.fold import Ledger, fold
from clinch_service.ledger.history import narrate
from clinch_service.store.writer import Answer

router = APIRouter(prefix="/api/sections/{section}", tags=["sections"])


@router.get("")
async def read_section(section: Id, _: Director, service: TheService) -> Answer:
    ledger = await service.store.ledger(section)
    return {
        "id": ledger.id,
        "tournament": ledger.tournament,
        "version": ledger.version,
        "locked": ledger.locked,
        "system": ledger.section.system,
        "clinch_limit": ledger.section.rules.clinch_limit,
        "public_view": ledger.public_view,
        "auto_lock_minutes": ledger.auto_lock_minutes,
        "lock_at": ledger.lock_at,
        "section": {"name": ledger.section.name, **ledger.section.to_json()},
    }


@router.patch("")
async def change_settings(section: Id, command: ChangeSettings, writer: DirectorWrites) -> Answer:
    return await writer.section(section, command.decide)


@router.delete("")
async def remove_section(section: Id, writer: DirectorWrites) -> Answer:
    return await writer.section(section, commands.remove)


@router.get("/events")
async def history(
    section: Id, grant: Clerk, service: TheService, after: Serial = 0, data: bool = True
) -> Answer:
    ledger = await service.store.ledger(section)
    entries = await service.store.entries(section)

    def told() -> list[Answer]:
        start = fold(Ledger(ledger.id, ledger.tournament), entries[:after])
        return [
            _line(entry, text, director=grant.role != "clerk", data=data)
            for entry, text in narrate(start, entries[after:])
        ]

    return {"events": await asyncio.to_thread(told)}


def _line(entry: Entry, text: str, *, director: bool, data: bool) -> Answer:
    event = entry.event
    if not director and isinstance(event, events.DeskEvent):
        text = "Made an entry at the payout desk"
    if not director and isinstance(event, events.NoteDismissed | events.NoteRestored):
        text = "Dealt with a note for the director"
    line = {"version": entry.version, "kind": event.kind, "who": entry.who, "at": entry.at}
    shown = data and (director or isinstance(event, events.ResultEntered))
    return {**line, "text": text, **({"data": event.to_json()} if shown else {})}
