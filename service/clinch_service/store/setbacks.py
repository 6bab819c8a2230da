"""Clinches undone and safe amounts lowered, kept until the director dismisses them.

What was last promised is stored before it is shown. So a setback is found however many results
were coalesced into the next report, and whether or not the service was restarted in between.
"""

from collections.abc import Iterable
from typing import Any

from sqlalchemy import delete, func, insert, select, update
from sqlalchemy.ext.asyncio import AsyncConnection

from clinch import report as reports
from clinch.report import Report
from clinch_service.ledger.fold import Ledger, can_upset, fold
from clinch_service.ledger.history import narrate
from clinch_service.ledger.wording import some
from clinch_service.store.log import Store
from clinch_service.store.tables import promises, setbacks


async def record(store: Store, ledger: Ledger, report: str, promised: str) -> None:
    """Compares a ledger's report (as JSON) with the last promises, and puts its own in place."""
    of_section = promises.c.section_id == ledger.id
    async with store.writing("") as transaction:
        connection = transaction.connection
        await transaction.ledger(ledger.id)
        last = (await connection.execute(select(promises).where(of_section))).first()
        if last and last.version >= ledger.version:
            return
        if last and last.version < ledger.upset_version:
            before, after = map(Report.model_validate_json, (last.report, report))
            if found := reports.setbacks(before, after):
                await _add(connection, ledger, found, await _why(store, ledger, last.version))
        await connection.execute(delete(promises).where(of_section))
        await connection.execute(
            insert(promises).values(section_id=ledger.id, version=ledger.version, report=promised)
        )


async def _why(store: Store, ledger: Ledger, since: int) -> str:
    entries = await store.entries(ledger.id)
    then = fold(Ledger(ledger.id, ledger.tournament), entries[:since])
    told = narrate(then, entries[since : ledger.version])
    causes = [f"{text}, by {entry.who}" for entry, text in told if can_upset(entry.event)]
    return some(causes, joint="; ")


async def _add(
    connection: AsyncConnection, ledger: Ledger, found: list[reports.Setback], why: str
) -> None:
    earlier = await connection.scalar(
        select(func.count()).where(setbacks.c.section_id == ledger.id)
    )
    cause = {"version": ledger.version, "at": ledger.updated_at.isoformat(), "why": why}
    rows = [
        {"number": number, "data": {**setback._asdict(), **cause}}
        for number, setback in enumerate(found, (earlier or 0) + 1)
    ]
    await connection.execute(insert(setbacks).values(section_id=ledger.id, dismissed=False), rows)


async def undismissed(connection: AsyncConnection, section_id: str) -> list[dict[str, Any]]:
    rows = await connection.execute(
        select(setbacks)
        .where(setbacks.c.section_id == section_id, ~setbacks.c.dismissed)
        .order_by(setbacks.c.number)
    )
    return [{"id": row.number, **row.data} for row in rows]


async def dismiss(connection: AsyncConnection, section_id: str, through: int) -> None:
    await connection.execute(
        update(setbacks)
        .where(setbacks.c.section_id == section_id, setbacks.c.number <= through)
        .values(dismissed=True)
    )


async def counts(connection: AsyncConnection, section_ids: Iterable[str]) -> dict[str, int]:
    """How many are not dismissed, for each section that has any."""
    rows = await connection.execute(
        select(setbacks.c.section_id, func.count())
        .where(setbacks.c.section_id.in_(list(section_ids)), ~setbacks.c.dismissed)
        .group_by(setbacks.c.section_id)
    )
    return {row[0]: row[1] for row in rows}
