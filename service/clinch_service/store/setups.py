"""Saved prize set-ups. The owner's have no tournament, and are offered in all of them."""

from datetime import datetime

from sqlalchemy import delete, insert, or_, select
from sqlalchemy.ext.asyncio import AsyncConnection
from typing_extensions import TypedDict

from clinch import PrizeSetup
from clinch_service.ledger.shapes import SetupFile
from clinch_service.refusals import not_found
from clinch_service.store.tables import new_id, now, setups


class OfferedSetup(TypedDict):
    id: str
    name: str
    saved_at: datetime
    setup: SetupFile


async def offered(connection: AsyncConnection, tournament: str | None) -> list[OfferedSetup]:
    rows = await connection.execute(
        select(*setups.c["id", "name", "saved_at", "setup"])
        .where(or_(setups.c.tournament_id.is_(None), setups.c.tournament_id == tournament))
        .order_by(setups.c.name)
    )
    # On the way out, so that it holds for those from an earlier release or an archive too.
    return [
        {
            "id": row.id,
            "name": row.name,
            "saved_at": row.saved_at,
            "setup": PrizeSetup.parse(row.setup).portable().to_json(),
        }
        for row in rows
    ]


async def save(
    connection: AsyncConnection, tournament: str | None, name: str, setup: PrizeSetup
) -> str:
    await connection.execute(
        delete(setups).where(setups.c.tournament_id == tournament, setups.c.name == name)
    )
    setup_id = new_id()
    await connection.execute(
        insert(setups).values(
            id=setup_id, tournament_id=tournament, name=name, setup=setup.to_json(), saved_at=now()
        )
    )
    return setup_id


async def remove(connection: AsyncConnection, tournament: str | None, setup_id: str) -> None:
    removed = await connection.execute(
        delete(setups).where(setups.c.tournament_id == tournament, setups.c.id == setup_id)
    )
    if not removed.rowcount:
        raise not_found("such set-up among those that you saved")
