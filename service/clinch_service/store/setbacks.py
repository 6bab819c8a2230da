"""Clinches undone and safe amounts lowered, kept until the director dismisses them."""

from collections.abc import Iterable, Sequence
from typing import Any

from sqlalchemy import func, insert, select, update
from sqlalchemy.ext.asyncio import AsyncConnection

from clinch_service.store.tables import setbacks


async def add(
    connection: AsyncConnection, section_id: str, found: Sequence[dict[str, Any]]
) -> None:
    if found:
        count = select(func.count()).where(setbacks.c.section_id == section_id)
        numbered = enumerate(found, (await connection.execute(count)).scalar_one() + 1)
        await connection.execute(
            insert(setbacks).values(section_id=section_id, dismissed=False),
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
