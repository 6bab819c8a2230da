"""Connections to SQLite or PostgreSQL, set up so that a commit is on disk and writes never race."""

from dataclasses import dataclass
from typing import Any

from sqlalchemy import URL, Connection, event, make_url
from sqlalchemy.exc import ArgumentError
from sqlalchemy.ext.asyncio import AsyncEngine, create_async_engine

from clinch import InputError

_DRIVERS = {
    "sqlite": "sqlite+aiosqlite",
    "postgresql": "postgresql+asyncpg",
    "postgres": "postgresql+asyncpg",
}


def database_url(text: str) -> URL:
    """A SQLite or PostgreSQL address, with or without a driver, or the path of a SQLite file."""
    try:
        url = make_url(text) if "://" in text else URL.create("sqlite", database=text)
    except (ArgumentError, ValueError):
        raise InputError("is not a database address or a file's path", "--db") from None
    backend = url.drivername.partition("+")[0]
    if backend not in _DRIVERS:
        raise InputError(f"{backend} is not supported; use SQLite or PostgreSQL", "--db")
    if backend == "sqlite" and url.database in (None, "", ":memory:"):
        raise InputError("needs a file, so that results outlast the service", "--db")
    return url.set(drivername=_DRIVERS[backend])


@dataclass(frozen=True)
class Database:
    writer: AsyncEngine
    reader: AsyncEngine

    @classmethod
    def at(cls, url: URL) -> "Database":
        if url.get_backend_name() == "sqlite":
            return cls(sqlite_writer(url), create_async_engine(url, isolation_level="AUTOCOMMIT"))
        return cls(
            create_async_engine(url, pool_pre_ping=True),
            create_async_engine(url, pool_pre_ping=True, isolation_level="AUTOCOMMIT"),
        )

    async def close(self) -> None:
        await self.reader.dispose()
        await self.writer.dispose()


def sqlite_writer(url: URL, *, foreign_keys: bool = True) -> AsyncEngine:
    """One connection, for which this process's writes queue."""
    engine = create_async_engine(url, pool_size=1, max_overflow=0)

    @event.listens_for(engine.sync_engine, "connect")
    def configure(connection: Any, _: object) -> None:
        # Left to itself the driver begins only at the first write, after the reads it depends on.
        connection.isolation_level = None
        cursor = connection.cursor()
        cursor.execute("PRAGMA journal_mode=WAL")
        cursor.execute("PRAGMA synchronous=FULL")
        cursor.execute(f"PRAGMA foreign_keys={int(foreign_keys)}")
        cursor.close()

    @event.listens_for(engine.sync_engine, "begin")
    def begin(connection: Connection) -> None:
        connection.exec_driver_sql("BEGIN IMMEDIATE")

    return engine
