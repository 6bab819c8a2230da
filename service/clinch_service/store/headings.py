"""What directors have said that columns hold. The owner's word is for every tournament."""

from collections.abc import Mapping

from sqlalchemy import delete, insert, or_, select
from sqlalchemy.ext.asyncio import AsyncConnection

from clinch_service.store.tables import headings, new_id


async def known(connection: AsyncConnection, tournament: str) -> dict[str, str]:
    """The kind of column by its heading. The tournament's own comes before the owner's."""
    rows = await connection.execute(
        select(headings.c.heading, headings.c.kind)
        .where(or_(headings.c.tournament_id.is_(None), headings.c.tournament_id == tournament))
        .order_by(headings.c.tournament_id.is_not(None))
    )
    return {heading: kind for heading, kind in rows}  # noqa: C416 (a Row is no pair to mypy)


async def remember(
    connection: AsyncConnection, tournament: str, kinds: Mapping[str, str], *, everywhere: bool
) -> None:
    scope = None if everywhere else tournament
    for heading, kind in kinds.items():
        mine = or_(headings.c.tournament_id == scope, headings.c.tournament_id == tournament)
        await connection.execute(delete(headings).where(mine, headings.c.heading == heading))
        await connection.execute(
            insert(headings).values(id=new_id(), tournament_id=scope, heading=heading, kind=kind)
        )
