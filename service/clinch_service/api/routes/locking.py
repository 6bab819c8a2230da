"""Reviewing the awards, locking them and unlocking them."""

from fastapi import APIRouter

from clinch_service.api.guards import Director, DirectorWrites
from clinch_service.api.parameters import Id, Serial, TheService
from clinch_service.ledger.locking import (
    Lock,
    Unlock,
    auto_lock_at,
    auto_lock_waits,
    changes_since_unlock,
    lock_obstacle,
)
from clinch_service.reporting.award_writes import write_on_awards
from clinch_service.store import setbacks
from clinch_service.store.log import Transaction
from clinch_service.store.writer import Answer

router = APIRouter(prefix="/api/sections/{section}", tags=["locking"])


@router.get("/review")
async def review(section: Id, _: Director, service: TheService) -> Answer:
    snapshot = await service.reporter.current(section)
    ledger = snapshot.ledger
    obstacle = lock_obstacle(ledger, snapshot.report)
    async with service.store.reading() as connection:
        undone = await setbacks.undismissed(connection, section)
    return {
        "version": ledger.version,
        "lock_at": auto_lock_at(ledger, snapshot.report),
        "auto_lock_waits": auto_lock_waits(ledger, snapshot.report),
        "obstacle": obstacle and {"code": obstacle.code, "text": obstacle.detail},
        "setbacks": undone,
        "changes": changes_since_unlock(ledger, snapshot.report),
    }


@router.delete("/setbacks")
async def dismiss_setbacks(section: Id, through: Serial, writer: DirectorWrites) -> Answer:
    async def work(transaction: Transaction) -> Answer:
        ledger = await transaction.ledger(section)
        await setbacks.dismiss(transaction.connection, section, through)
        await transaction.revise(ledger.tournament)
        return {"version": ledger.version}

    return await writer.run(work)


@router.post("/lock")
async def lock(
    section: Id, writer: DirectorWrites, service: TheService, command: Lock | None = None
) -> Answer:
    command = command or Lock()
    return await write_on_awards(writer, service.reporter, section, command.version, command.decide)


@router.post("/unlock")
async def unlock(section: Id, command: Unlock, writer: DirectorWrites) -> Answer:
    return await writer.section(section, command.decide)
