"""All of a tournament's sections and contests at a glance, for its director."""

import asyncio
from datetime import datetime
from decimal import Decimal
from typing import Literal, cast

from fastapi import APIRouter
from typing_extensions import TypedDict

from clinch.report.model import State
from clinch.section.setup import DEFAULT_CLINCH_LIMIT
from clinch_service.api.guards import Director
from clinch_service.api.parameters import Id, TheService
from clinch_service.ledger.attention import attention
from clinch_service.ledger.fold import Ledger
from clinch_service.ledger.locking import auto_lock_at
from clinch_service.ledger.prize_giving import Part, changed_calls
from clinch_service.ledger.shapes import Notice
from clinch_service.reporting.snapshot import Snapshot
from clinch_service.store import setbacks, watches
from clinch_service.store.inspection import what_to_restore

router = APIRouter(prefix="/api/tournaments/{tournament}", tags=["tournaments"])


_HISTORY_DAMAGED: Notice = {
    "code": "damaged",
    "text": "The tournament's own history is damaged, so it cannot be shown or exported. Results "
    "and prizes are not affected. A backup from before has it whole, and can be restored",
}
_CALL_CHANGED: Notice = {
    "code": "call_changed",
    "text": "An award has changed since it was called at the prize-giving",
}


class SectionSummary(TypedDict):
    """Where its report could not be made, `attention` says so and what is unknown is null."""

    id: str
    name: str
    version: int | None
    state: State | None
    banner: str | None
    round: int | None
    rounds: int | None
    remaining_games: int | None
    players: int | None
    lock_at: datetime | None
    attention: list[Notice]


class Overview(TypedDict):
    """`clinch_limit` is null where the sections that are not locked differ in it."""

    clinch_limit: int | Literal["all"] | None
    tax_threshold: Decimal | None
    watches: list[watches.WatchedFile]
    sections: list[SectionSummary]
    contests: list[SectionSummary]
    attention: list[Notice]


@router.get("/overview")
async def overview(tournament: Id, _: Director, service: TheService) -> Overview:
    found = await service.store.tournament(tournament)
    ledgers = await service.store.ledgers(found, contests=True)
    snapshots = await asyncio.gather(*map(service.reporter.unless_it_fails, ledgers))
    async with service.store.reading() as connection:
        undone = await setbacks.counts(connection, found.all)
        watched = await watches.listed(connection, tournament, paused_too=True)
    lines = {
        ledger.id: _summary(snapshot, undone.get(ledger.id, 0)) if snapshot else _failed(ledger)
        for ledger, snapshot in zip(ledgers, snapshots, strict=True)
    }
    calling = {step.section for step in found.facts.steps}
    parts = {
        x.ledger.id: Part(x.ledger, x.report) for x in snapshots if x and x.ledger.id in calling
    }
    for section in {step.section for step in changed_calls(found.facts, parts)}:
        lines[section]["attention"].insert(0, _CALL_CHANGED)
    for section, name in found.all.items():
        line = lines.setdefault(section, _blank(section, name))
        if section in service.store.damaged:
            settings = service.settings
            text = await asyncio.to_thread(
                what_to_restore,
                section,
                settings.database,
                settings.backups,
                bool(settings.computer),
            )
            line["attention"].insert(0, {"code": "damaged", "text": text})
    notices = [_HISTORY_DAMAGED] if tournament in service.store.damaged else []
    if (file := service.store.database.file) and file.warning:
        notices.append({"code": "unsafe_folder", "text": file.warning})
    limits = {x.section.rules.clinch_limit for x in ledgers if not (x.contest or x.locked)}
    limits = limits or {found.facts.clinch_limit or DEFAULT_CLINCH_LIMIT}
    return {
        "clinch_limit": limits.pop() if len(limits) == 1 else None,
        "tax_threshold": found.tax_threshold,
        "watches": [watch.to_json() for watch in watched],
        "sections": [lines[section] for section in found.sections],
        "contests": [lines[contest] for contest in found.contests],
        "attention": notices,
    }


def _summary(snapshot: Snapshot, undone: int) -> SectionSummary:
    ledger, report = snapshot.ledger, snapshot.report
    return {
        "id": ledger.id,
        "version": ledger.version,
        "name": report.name,
        "state": report.state,
        "banner": report.banner,
        "remaining_games": report.remaining_games,
        "round": report.round,
        "rounds": report.rounds,
        "players": len(report.players),
        "lock_at": auto_lock_at(ledger, report),
        "attention": attention(ledger, report, undone),
    }


def _failed(ledger: Ledger) -> SectionSummary:
    text = "Its report could not be made. The service's log has the cause"
    return {
        **_blank(ledger.id, ledger.section.name),
        "version": ledger.version,
        "players": len(ledger.section.players),
        "attention": [{"code": "fault", "text": text}],
    }


def _blank(section: str, name: str) -> SectionSummary:
    unknown = cast(SectionSummary, dict.fromkeys(SectionSummary.__annotations__))
    return {**unknown, "id": section, "name": name, "attention": []}
