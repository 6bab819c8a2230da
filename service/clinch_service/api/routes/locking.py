"""Reviewing the awards and their notes, locking them and unlocking them."""

from fastapi import APIRouter

from clinch.report.setbacks import restated
from clinch_service.api.guards import Director, DirectorWrites
from clinch_service.api.parameters import Id, Serial, TheService
from clinch_service.ledger import notes
from clinch_service.ledger.locking import (
    Lock,
    Unlock,
    auto_lock_at,
    auto_lock_waits,
    changes_since_unlock,
    lock_obstacle,
)
from clinch_service.ledger.payout_sheet import overpaid_players
from clinch_service.reporting.award_writes import write_on_awards
from clinch_service.store import promises, setbacks
from clinch_service.store.log import Transaction
from clinch_service.store.writer import Answer

router = APIRouter(prefix="/api/sections/{section}", tags=["locking"])


@router.get("/review")
async def review(section: Id, _: Director, service: TheService) -> Answer:
    snapshot = await service.reporter.current(section)
    ledger, report = snapshot.ledger, snapshot.report
    lines = {line.id: line for line in report.players}
    obstacle = lock_obstacle(ledger, report)
    async with service.store.reading() as connection:
        undone = await setbacks.undismissed(connection, section)
        in_doubt = await promises.unconfirmed(connection, section)

    def as_it_stands(setback: Answer) -> Answer:
        return {**setback, "text": restated(setback["text"], lines.get(setback["player"]))}

    return {
        "version": ledger.version,
        "lock_at": auto_lock_at(ledger, report),
        "auto_lock_waits": auto_lock_waits(ledger, report),
        "obstacle": obstacle and {"code": obstacle.code, "text": obstacle.detail},
        "setbacks": list(map(as_it_stands, undone)),
        "unconfirmed": list(map(as_it_stands, in_doubt)),
        "changes": [each.to_json() for each in changes_since_unlock(ledger, report)],
        "notes": notes.listed_notes(ledger, report),
        "overpaid": overpaid_players(ledger, report),
    }


@router.delete("/setbacks")
async def dismiss_setbacks(section: Id, through: Serial, writer: DirectorWrites) -> Answer:
    async def work(transaction: Transaction) -> Answer:
        ledger = await transaction.ledger(section)
        await setbacks.dismiss(transaction.connection, section, through)
        await transaction.revise(ledger.tournament)
        return {"version": ledger.version}

    return await writer.run(work)


@router.post("/notes/{note}/dismiss")
async def dismiss_note(
    section: Id, note: Id, writer: DirectorWrites, service: TheService
) -> Answer:
    return await write_on_awards(
        writer,
        service.reporter,
        section,
        None,
        lambda ledger, report, _: notes.dismiss(ledger, report, note),
    )


@router.post("/notes/{note}/restore")
async def restore_note(section: Id, note: Id, writer: DirectorWrites) -> Answer:
    return await writer.section(section, notes.restore, note)


@router.post("/lock")
async def lock(
    section: Id, writer: DirectorWrites, service: TheService, command: Lock | None = None
) -> Answer:
    command = command or Lock()
    return await write_on_awards(writer, service.reporter, section, command.version, command.decide)


@router.post("/unlock")
async def unlock(section: Id, command: Unlock, writer: DirectorWrites) -> Answer:
    return await writer.section(section, command.decide)
