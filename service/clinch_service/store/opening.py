"""Opening the store, for the service or for a command that runs beside it or without it."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from sqlalchemy import URL

from clinch import InputError
from clinch_service.refusals import Refusal
from clinch_service.store import epochs
from clinch_service.store.database import Database, database_url, name_of
from clinch_service.store.log import Store
from clinch_service.store.migrate import migrate
from clinch_service.store.sqlite_file import file_of


@asynccontextmanager
async def connected(url: URL) -> AsyncIterator[Store]:
    """The store on a database that has been migrated."""
    database = Database(url)
    try:
        async with database.reading() as connection:
            epoch = await epochs.read(connection)
        yield Store(database, epoch)
    finally:
        await database.close()


@asynccontextmanager
async def open_store(address: str, *, create: bool = False) -> AsyncIterator[Store]:
    """For a command: `address` is its --db, and every refusal comes as an InputError."""
    url = database_url(address)
    if not create and (path := file_of(url)) and not path.exists():
        raise InputError("there is no such database; name yours with --db", name_of(url))
    await migrate(url)
    try:
        async with connected(url) as store:
            yield store
    except Refusal as refusal:
        raise InputError(refusal.detail, name_of(url)) from None
