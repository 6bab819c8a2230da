"""Clinches undone and safe amounts lowered, kept until the director dismisses them.

What was last promised is stored before it is shown. So a setback is found however many results
were coalesced into the next report, and whether or not the service was restarted in between.
"""

import asyncio
from collections.abc import Iterable
from typing import Any, NamedTuple

from pydantic_core import to_jsonable_python
from sqlalchemy import delete, func, insert, select, update
from sqlalchemy.ext.asyncio import AsyncConnection

from clinch import report as reports
from clinch.report import Report
from clinch_service.ledger.events import Entry
from clinch_service.ledger.fold import Ledger, can_upset, fold
from clinch_service.ledger.history import in_short, narrate
from clinch_service.store.log import Store
from clinch_service.store.tables import promises, setbacks


async def record(
    store: Store, ledger: Ledger, report: str, promised: str, shown: Ledger | None
) -> None:
    """Compares a ledger's report (as JSON) with the last promises, and puts its own in place.

    `shown` is an earlier state, which spares reading the whole log to tell what happened since.
    """
    while True:
        async with store.reading() as connection:
            last = await _promised(connection, ledger.id)
        if last and last.version > ledger.version:
            return
        found, kept = [], promised
        if last and last.version < ledger.upset_version:
            if shown is None or shown.upset_version > last.version:
                shown = Ledger(ledger.id, ledger.tournament)
            entries = await store.entries(ledger.id, after=shown.version)
            found = await asyncio.to_thread(_compare, last, report, shown, entries, ledger)
        elif last:
            both = map(Report.model_validate_json, (last.report, promised))
            kept = reports.still_promised(*both).model_dump_json(exclude_unset=True)
        if last == (ledger.version, kept):
            return
        async with store.writing("") as transaction:
            connection = transaction.connection
            # This keeps another process from recording the same setbacks.
            await transaction.hold(ledger.id)
            if await _promised(connection, ledger.id) == last:
                await _replace(connection, ledger, kept, found)
                return


class _Promised(NamedTuple):
    version: int
    report: str


async def _promised(connection: AsyncConnection, section_id: str) -> _Promised | None:
    query = select(promises).where(promises.c.section_id == section_id)
    row = (await connection.execute(query)).first()
    return None if row is None else _Promised(row.version, row.report)


def _compare(
    last: _Promised, report: str, start: Ledger, entries: list[Entry], ledger: Ledger
) -> list[dict[str, Any]]:
    found = reports.setbacks(*map(Report.model_validate_json, (last.report, report)))
    then = fold(start, (each for each in entries if each.version <= last.version))
    told = narrate(then, (e for e in entries if last.version < e.version <= ledger.version))
    why = in_short([f"{text}, by {e.who}" for e, text in told if can_upset(e.event)])
    cause = {"version": ledger.version, "at": to_jsonable_python(ledger.updated_at), "why": why}
    return [{**setback._asdict(), **cause} for setback in found]


async def _replace(
    connection: AsyncConnection, ledger: Ledger, promised: str, found: list[dict[str, Any]]
) -> None:
    await connection.execute(delete(promises).where(promises.c.section_id == ledger.id))
    await connection.execute(
        insert(promises).values(section_id=ledger.id, version=ledger.version, report=promised)
    )
    if found:
        count = select(func.count()).where(setbacks.c.section_id == ledger.id)
        numbered = enumerate(found, (await connection.execute(count)).scalar_one() + 1)
        await connection.execute(
            insert(setbacks).values(section_id=ledger.id, dismissed=False),
            [{"number": number, "data": data} for number, data in numbered],
        )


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
