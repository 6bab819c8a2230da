"""All of a tournament's sections at a glance, for its director."""

import asyncio

from fastapi import APIRouter

from clinch_service.api.guards import Director
from clinch_service.api.parameters import Id, TheService
from clinch_service.ledger.attention import attention
from clinch_service.ledger.locking import auto_lock_at
from clinch_service.reporting.reporter import Snapshot
from clinch_service.store import setbacks, watches
from clinch_service.store.writer import Answer

router = APIRouter(prefix="/api/tournaments/{tournament}", tags=["tournaments"])

_FROM_THE_REPORT = {"name", "state", "banner", "round", "rounds", "remaining_games"}


@router.get("/overview")
async def overview(tournament: Id, _: Director, service: TheService) -> Answer:
    found = await service.store.tournament(tournament)
    snapshots = await asyncio.gather(*map(service.reporter.current, found.sections))
    async with service.store.reading() as connection:
        undone = await setbacks.counts(connection, found.sections)
        watched = await watches.listed(connection, tournament)
    return {
        "tax_threshold": found.tax_threshold,
        "watches": [watch.to_json() for watch in watched],
        "sections": [_summary(each, undone.get(each.ledger.id, 0)) for each in snapshots],
    }


def _summary(snapshot: Snapshot, undone: int) -> Answer:
    ledger, report = snapshot.ledger, snapshot.report
    return {
        "id": ledger.id,
        "version": ledger.version,
        **report.model_dump(include=_FROM_THE_REPORT),
        "players": len(report.players),
        "lock_at": auto_lock_at(ledger, report),
        "attention": attention(ledger, report, undone),
    }
