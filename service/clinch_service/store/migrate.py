"""Brings a database up to this release's tables."""

from importlib.resources import files

from alembic import command
from alembic.config import Config
from sqlalchemy import URL, Connection
from sqlalchemy.exc import DBAPIError
from sqlalchemy.ext.asyncio import create_async_engine

from clinch import InputError
from clinch_service.store.database import sqlite_writer


async def migrate(url: URL) -> None:
    """Raises InputError where the database cannot be opened."""
    # With foreign keys on, SQLite's way of altering a table deletes the rows that refer to it.
    sqlite = url.get_backend_name() == "sqlite"
    engine = sqlite_writer(url, foreign_keys=False) if sqlite else create_async_engine(url)
    try:
        async with engine.begin() as connection:
            await connection.run_sync(_upgrade)
    except (DBAPIError, OSError) as error:
        cause = error.orig if isinstance(error, DBAPIError) else error
        place = url.database if sqlite else url.render_as_string()
        raise InputError(f"cannot be opened as a database: {cause}", str(place)) from None
    finally:
        await engine.dispose()


def _upgrade(connection: Connection) -> None:
    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", str(files("clinch_migrations")).replace("%", "%%"))
    command.upgrade(config, "head")
