"""A section as the director holds it: its file, its settings and its history."""

import asyncio
from datetime import datetime
from typing import Annotated, Any, Literal, NotRequired

from fastapi import APIRouter
from typing_extensions import TypedDict

from clinch.tournament import Contest
from clinch_service.api.guards import Clerk, Director, DirectorWrites
from clinch_service.api.parameters import Id, Serial, TheService
from clinch_service.ledger import commands, events
from clinch_service.ledger.commands import ChangeSettings
from clinch_service.ledger.events import Entry
from clinch_service.ledger.fold import Ledger, fold
from clinch_service.ledger.history import narrate
from clinch_service.ledger.shapes import SectionFile, described_as
from clinch_service.store.writer import Written

router = APIRouter(prefix="/api/sections/{section}", tags=["sections"])


class HeldSection(TypedDict):
    """`section` is the section file, with its defaults left out.

    `replaced` gives the live row's id for each row that a re-entry replaced, linked or recognised.
    """

    id: str
    tournament: str
    version: int
    locked: bool
    system: str
    clinch_limit: int | Literal["all"]
    public_view: events.PublicView
    auto_lock_minutes: int | None
    lock_at: datetime | None
    section: SectionFile
    inherited: Annotated[dict[str, Any], described_as(events.Terms)]
    contest: NotRequired[Annotated[dict[str, Any], described_as(Contest)]]
    replaced: dict[int, int]


class HistoryLine(TypedDict):
    """`data` is the event as it is stored, so its keys depend on `kind`."""

    version: int
    kind: str
    who: str
    at: datetime
    text: str
    data: NotRequired[dict[str, Any]]


class History(TypedDict):
    events: list[HistoryLine]


@router.get("")
async def read_section(section: Id, _: Director, service: TheService) -> HeldSection:
    ledger = await service.store.ledger(section)
    held: HeldSection = {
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
        "replaced": {
            p.id: p.replaced_by
            for p in ledger.section.as_awarded().players
            if p.replaced_by is not None
        },
        "inherited": ledger.inherited.to_json(),
    }
    if ledger.contest:
        held["contest"] = ledger.contest.to_json()
    return held


@router.patch("")
async def change_settings(section: Id, command: ChangeSettings, writer: DirectorWrites) -> Written:
    return await writer.section(section, command.decide)


@router.delete("")
async def remove_section(section: Id, writer: DirectorWrites) -> Written:
    return await writer.section(section, commands.remove)


@router.get("/events")
async def history(
    section: Id, grant: Clerk, service: TheService, after: Serial = 0, data: bool = True
) -> History:
    ledger = await service.store.ledger(section)
    entries = await service.store.entries(section)

    def told() -> list[HistoryLine]:
        start = fold(Ledger(ledger.id, ledger.tournament), entries[:after])
        return [
            _line(entry, text, director=grant.role != "clerk", data=data)
            for entry, text in narrate(start, entries[after:])
        ]

    return {"events": await asyncio.to_thread(told)}


def _line(entry: Entry, text: str, *, director: bool, data: bool) -> HistoryLine:
    event = entry.event
    if not director and isinstance(event, events.DeskEvent):
        text = "Made an entry at the payout desk"
    if not director and isinstance(event, events.NoteDismissed | events.NoteRestored):
        text = "Dealt with a note for the director"
    line = HistoryLine(
        version=entry.version, kind=event.kind, who=entry.who, at=entry.at, text=text
    )
    if data and (director or isinstance(event, events.ResultEntered)):
        line["data"] = event.to_json()
    return line
