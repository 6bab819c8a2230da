"""Connections to SQLite or PostgreSQL, set up so that a commit is on disk and writes never race."""

import asyncio
import logging
import sqlite3
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager, contextmanager
from functools import partial
from typing import Any

from sqlalchemy import URL, Connection, event, make_url
from sqlalchemy.exc import ArgumentError
from sqlalchemy.ext.asyncio import AsyncConnection, AsyncEngine, create_async_engine

from clinch import InputError
from clinch_service.store import postgresql
from clinch_service.store.outages import as_outage
from clinch_service.store.sqlite_file import SqliteFile, file_of

log = logging.getLogger(__name__)

_DRIVERS = {
    "sqlite": "sqlite+aiosqlite",
    "postgresql": "postgresql+asyncpg",
    "postgres": "postgresql+asyncpg",
}
_POOL = 4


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


def name_of(url: URL) -> str:
    """The database as a message may name it: with no password."""
    if file_of(url):
        return str(url.database)
    return url.set(drivername="postgresql", query={}).render_as_string()


class Database:
    """A migrated database. While it cannot be used, reading and writing raise a 503 refusal."""

    def __init__(self, url: URL) -> None:
        path = file_of(url)
        self.url = url
        self.file = SqliteFile(path) if path else None
        self.failing = False
        """Whether there has been an outage, and no write since."""
        self._writer = _writing_engine(url)
        self._reader = _engine(
            url, _POOL, isolation_level="AUTOCOMMIT", skip_autocommit_rollback=True
        )

    @asynccontextmanager
    async def reading(self) -> AsyncIterator[AsyncConnection]:
        with self._guarded():
            async with self._reader.connect() as connection:
                yield connection

    @asynccontextmanager
    async def reading_one_moment(self) -> AsyncIterator[AsyncConnection]:
        """Every query sees the same state, and no write waits for them."""
        begin = "BEGIN" if self.file else "BEGIN ISOLATION LEVEL REPEATABLE READ"
        async with self.reading() as connection:
            try:
                await connection.exec_driver_sql(begin)
                yield connection
            finally:
                # Closing it ends the transaction, even where the caller was cancelled.
                await connection.invalidate()

    @asynccontextmanager
    async def writing(self) -> AsyncIterator[AsyncConnection]:
        with self._guarded():
            async with self._writer.begin() as connection:
                yield connection
                self._check_file()
            # The file may have gone during the commit, which is then not to be acknowledged.
            self._check_file()

    def recovered(self) -> None:
        if self.failing:
            self.failing = False
            log.warning("The database works again")

    async def put_back(self) -> None:
        """What has been acknowledged outranks whatever is now at a lost SQLite file's path."""
        if self.file is None or self.file.in_place:
            return
        await self._disconnect()
        path = self.file.path
        try:
            kept = await asyncio.to_thread(self.file.put_back)
        except (OSError, sqlite3.Error) as error:
            log.error("%s could not be put back: %s", path, error)
        else:
            found = f"; the file that was there is now {kept}" if kept else ""
            log.warning("%s had been moved, deleted or replaced, and is back%s", path, found)

    async def close(self) -> None:
        await self._disconnect()
        if self.file:
            self.file.close()

    async def _disconnect(self) -> None:
        await self._reader.dispose()
        await self._writer.dispose()

    def _check_file(self) -> None:
        if self.file:
            self.file.check()

    @contextmanager
    def _guarded(self) -> Iterator[None]:
        try:
            self._check_file()
            yield
        except Exception as error:
            if (outage := as_outage(error)) is None:
                raise
            if not self.failing:
                self.failing = True
                log.error("%s (%s)", outage.detail, getattr(error, "orig", error))
            raise outage from error


@asynccontextmanager
async def one_transaction(
    url: URL, *, foreign_keys: bool = True, **options: Any
) -> AsyncIterator[AsyncConnection]:
    """On a connection of its own, for a migration, a backup or a restore."""
    engine = _writing_engine(url, foreign_keys=foreign_keys)
    try:
        async with engine.execution_options(**options).begin() as connection:
            yield connection
    finally:
        await engine.dispose()


def _engine(url: URL, size: int, **options: Any) -> AsyncEngine:
    if not file_of(url):
        options |= {"async_creator": partial(postgresql.connect, url), "pool_pre_ping": True}
        url = URL.create(url.drivername)
    # Parameters hold names and contacts, which have no place in a logged error.
    return create_async_engine(url, pool_size=size, max_overflow=0, hide_parameters=True, **options)


def _writing_engine(url: URL, *, foreign_keys: bool = True) -> AsyncEngine:
    """On SQLite it has one connection, for which this process's writes queue."""
    if not file_of(url):
        return _engine(url, _POOL)
    engine = _engine(url, 1)

    @event.listens_for(engine.sync_engine, "connect")
    def configure(connection: Any, _: object) -> None:
        # Left to itself the driver begins only at the first write, after the reads it depends on.
        connection.isolation_level = None
        cursor = connection.cursor()
        cursor.execute("PRAGMA synchronous=FULL")
        # On macOS a plain fsync leaves the data in the drive's cache.
        cursor.execute("PRAGMA fullfsync=ON")
        cursor.execute(f"PRAGMA foreign_keys={int(foreign_keys)}")
        cursor.close()

    @event.listens_for(engine.sync_engine, "begin")
    def begin(connection: Connection) -> None:
        connection.exec_driver_sql("BEGIN IMMEDIATE")

    return engine
