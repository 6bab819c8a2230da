"""Reviewing the awards and their notes, locking them and unlocking them."""

from collections.abc import Sequence
from datetime import datetime
from functools import partial
from typing import NotRequired, cast

from fastapi import APIRouter, Response
from typing_extensions import TypedDict

from clinch import Report
from clinch.report.setbacks import restated
from clinch_service.api.answers import encoded
from clinch_service.api.guards import Director, DirectorWrites
from clinch_service.api.jobs import Jobs
from clinch_service.api.parameters import Id, Serial, TheService
from clinch_service.api.stamped import StampedReport
from clinch_service.ledger import notes
from clinch_service.ledger.events import Event
from clinch_service.ledger.fold import Ledger
from clinch_service.ledger.locking import (
    Lock,
    ShownChange,
    Unlock,
    auto_lock_at,
    auto_lock_waits,
    awards_changed,
    changes_since_unlock,
    lock_obstacle,
    without_playoff,
)
from clinch_service.ledger.payout_sheet import Recipient, overpaid_players
from clinch_service.ledger.shapes import Notice
from clinch_service.reporting.award_writes import write_on_awards
from clinch_service.reporting.snapshot import Snapshot, stamped
from clinch_service.store import promises, setbacks
from clinch_service.store.log import Transaction
from clinch_service.store.writer import Written

router = APIRouter(prefix="/api/sections/{section}", tags=["locking"])


class Setback(TypedDict):
    """A clinch undone or a safe amount lowered. One that is only in doubt has no `id`."""

    id: NotRequired[int]
    version: int
    at: datetime
    player: int
    name: str
    text: str
    why: str


class Review(TypedDict):
    """`obstacle` is what a lock would be refused with."""

    version: int
    lock_at: datetime | None
    auto_lock_waits: bool
    obstacle: Notice | None
    setbacks: list[Setback]
    unconfirmed: list[Setback]
    changes: list[ShownChange]
    notes: list[notes.Note]
    overpaid: list[Recipient]


@router.get("/review")
async def review(section: Id, _: Director, service: TheService) -> Review:
    snapshot = await service.reporter.current(section)
    ledger, report = snapshot.ledger, snapshot.report
    lines = {line.id: line for line in report.players}
    obstacle = lock_obstacle(ledger, report)
    async with service.store.reading() as connection:
        undone = await setbacks.undismissed(connection, section)
        in_doubt = await promises.unconfirmed(connection, section)

    def as_it_stands(stored: promises.Told) -> Setback:
        text = restated(
            stored["text"],
            lines.get(ledger.renamed.get(stored["player"], stored["player"])),
            report.currency,
        )
        return cast(Setback, {**stored, "text": text})

    return {
        "version": ledger.version,
        "lock_at": auto_lock_at(ledger, report),
        "auto_lock_waits": auto_lock_waits(ledger, report),
        "obstacle": {"code": obstacle.code, "text": obstacle.detail} if obstacle else None,
        "setbacks": list(map(as_it_stands, undone)),
        "unconfirmed": list(map(as_it_stands, in_doubt)),
        "changes": [each.to_json() for each in changes_since_unlock(ledger, report)],
        "notes": notes.listed_notes(ledger, report),
        "overpaid": overpaid_players(ledger, report),
    }


@router.delete("/setbacks")
async def dismiss_setbacks(section: Id, through: Serial, writer: DirectorWrites) -> Written:
    async def work(transaction: Transaction) -> Written:
        ledger = await transaction.ledger(section)
        await setbacks.dismiss(transaction.connection, section, through)
        await transaction.revise(ledger.tournament)
        return {"version": ledger.version}

    return await writer.run(work)


@router.post("/notes/{note}/dismiss")
async def dismiss_note(
    section: Id, note: Id, writer: DirectorWrites, service: TheService
) -> Written:
    return await write_on_awards(
        writer,
        service.reporter,
        section,
        None,
        lambda ledger, report, _: notes.dismiss(ledger, report, note),
    )


@router.post("/notes/{note}/restore")
async def restore_note(section: Id, note: Id, writer: DirectorWrites) -> Written:
    return await writer.section(section, notes.restore, note)


async def _by_tiebreak(snapshot: Snapshot, jobs: Jobs) -> Report:
    if snapshot.report.state != "playoff":
        return snapshot.report
    return await jobs.run(partial(without_playoff, snapshot.ledger.awarded), "the awards")


@router.get("/by-tiebreak", response_model=StampedReport)
async def by_tiebreak(section: Id, _: Director, service: TheService, jobs: Jobs) -> Response:
    snapshot = await service.reporter.current(section)
    report = (await _by_tiebreak(snapshot, jobs)).model_dump_json(exclude_unset=True)
    return encoded(stamped(report, snapshot.epoch, snapshot.ledger))


@router.post("/lock")
async def lock(
    section: Id,
    writer: DirectorWrites,
    service: TheService,
    jobs: Jobs,
    command: Lock | None = None,
) -> Written:
    asked = command or Lock()
    if not asked.reason:
        return await write_on_awards(writer, service.reporter, section, asked.version, asked.decide)
    snapshot = await service.reporter.current(section)
    final = await _by_tiebreak(snapshot, jobs)

    def decide(ledger: Ledger, report: Report, seen: Report) -> Sequence[Event]:
        if report.state != "playoff":
            return asked.decide(ledger, report, seen)
        if ledger.report_version != snapshot.ledger.report_version:
            raise awards_changed()
        return asked.decide(ledger, report, seen, final)

    return await write_on_awards(writer, service.reporter, section, asked.version, decide)


@router.post("/unlock")
async def unlock(section: Id, command: Unlock, writer: DirectorWrites) -> Written:
    return await writer.section(section, command.decide)
