"""Whether the database would take a result."""

from sqlalchemy import delete, insert

from clinch_service.store import epochs
from clinch_service.store.log import Store
from clinch_service.store.tables import new_id, now, receipts


async def check_health(store: Store) -> None:
    """Raises the refusal that a write would get.

    A full disk still lets everything be read. So after an outage only a write is proof; at other
    times none is made, as anyone may ask.
    """
    async with store.reading() as connection:
        await epochs.read(connection)
    if store.database.failing:
        async with store.database.writing() as connection:
            key = new_id()
            row = {"key": key, "fingerprint": "", "answer": "", "at": now()}
            await connection.execute(insert(receipts), row)
            await connection.execute(delete(receipts).where(receipts.c.key == key))
        store.database.recovered()
