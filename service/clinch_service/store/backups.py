"""Backups and restores. A backup is one SQLite file, whichever database it was made from.

It has an epoch of its own and no keys. So even if it is copied into place by hand, open screens
start afresh, and nobody whose invitation has since been revoked gets back in.
"""

import asyncio
import sqlite3
from collections.abc import Callable, Mapping, Sequence
from contextlib import closing, suppress
from functools import partial
from pathlib import Path
from typing import Any

from sqlalchemy import URL, Table, delete, func, insert, select
from sqlalchemy.exc import DBAPIError
from sqlalchemy.ext.asyncio import AsyncConnection

from clinch import InputError
from clinch.report.words import listed
from clinch_service.store import epochs, postgresql, sqlite_file
from clinch_service.store.database import database_url, name_of, one_transaction
from clinch_service.store.inspection import damaged_in
from clinch_service.store.migrate import explained, migrate, revision_of
from clinch_service.store.tables import grants, metadata, tournaments
from clinch_service.system.files import draft_of, name_for_copy
from clinch_service.system.scratch import scratch_folder

_Rows = Sequence[Mapping[Any, Any]]


def write_backup(fill: Callable[[Path], None], target: Path) -> None:
    with draft_of(target) as draft:
        fill(draft)
        _seal(draft)


def name_in(folder: Path) -> Path:
    """For a backup that is made on request."""
    return name_for_copy(folder / "clinchboard.db", "backup")


def back_up(url: URL, target: Path) -> None:
    """Safe beside a running service."""
    if target.exists():
        raise InputError("exists already, and a backup overwrites nothing", str(target))
    with explained(name_of(url), f"backed up to {target}"):
        if path := sqlite_file.file_of(url):
            _check_is_ours(path)
            write_backup(partial(sqlite_file.copy, path), target)
        else:
            asyncio.run(_back_up_postgresql(url, target))
        if damaged := damaged_in(target):
            raise InputError(
                f"{_has_damage(damaged)}. {target} has the same damage, though the rest is whole "
                "in it. Keep your earlier backups, and restore one from before the damage"
            )


def restore(backup: Path, url: URL, *, despite_damage: bool = False) -> Path | None:
    """Refused while the database is being served. Gives the file that keeps what was replaced."""
    path = sqlite_file.file_of(url)
    if path == backup.resolve():
        raise InputError("is the database itself, not a backup of it", str(backup))
    with scratch_folder("restore") as folder:
        staged = Path(folder, "restored.db")
        _stage(backup, staged)
        with explained(str(backup), "read as a backup"):
            if not despite_damage and (damaged := damaged_in(staged)):
                ways = "Choose an earlier backup, or add --despite-damage to take the rest"
                raise InputError(f"{_has_damage(damaged)}. {ways}")
        with explained(name_of(url), "restored"):
            if path is None:
                return asyncio.run(_restore_postgresql(staged, url))
            with sqlite_file.held_alone(path, "stop it before restoring"):
                return _restore_sqlite(staged, path)


def _has_damage(sections: Mapping[str, str]) -> str:
    return f"has damaged records, so that {listed(list(sections.values()))} cannot be read"


def _stage(backup: Path, staged: Path) -> None:
    """A checked copy at this release's tables, so that a bad backup is refused before any harm."""
    with explained(str(backup), "read as a backup"):
        _check_is_ours(backup)
        sqlite_file.copy(backup, staged)
    try:
        asyncio.run(migrate(_url(staged)))
    except InputError as error:
        raise InputError(error.cause, str(backup)) from None
    _seal(staged)


def _restore_sqlite(staged: Path, path: Path) -> Path | None:
    async def keep_keys() -> None:
        async with (
            one_transaction(_url(path)) as replaced,
            one_transaction(_url(staged)) as restored,
        ):
            await _carry_over(restored, await _rows(replaced, grants))

    if path.is_file():
        # What is being replaced may well be unreadable.
        with suppress(DBAPIError):
            asyncio.run(keep_keys())
    elif path.exists():
        raise InputError("is a folder")
    kept = None
    try:
        with draft_of(path) as draft:
            sqlite_file.copy(staged, draft)
            kept = sqlite_file.set_aside(path)
    finally:
        # If the copy could not take the freed name, the service would start empty.
        if kept and not path.exists():
            sqlite_file.move(kept, path)
    return kept


async def _back_up_postgresql(url: URL, target: Path) -> None:
    async with one_transaction(url, isolation_level="REPEATABLE READ") as connection:
        await _write_out(connection, target)


async def _restore_postgresql(staged: Path, url: URL) -> Path | None:
    await migrate(url)
    async with one_transaction(url) as connection, one_transaction(_url(staged)) as source:
        if not await connection.scalar(select(func.pg_try_advisory_xact_lock(postgresql.SERVING))):
            raise InputError("is being served; stop every instance before restoring")
        await connection.exec_driver_sql(f"LOCK TABLE {', '.join(metadata.tables)}")
        kept = None
        if await connection.scalar(select(func.count()).select_from(tournaments)):
            kept = name_for_copy(Path.cwd() / "clinchboard.db", "replaced")
            await _write_out(connection, kept)
        keys = await _rows(connection, grants)
        await _copy_tables(source, connection)
        await _carry_over(connection, keys)
    return kept


async def _write_out(connection: AsyncConnection, target: Path) -> None:
    revision = await connection.exec_driver_sql("SELECT version_num FROM alembic_version")
    with draft_of(target) as draft:
        await migrate(_url(draft))
        if revision_of(draft) != revision.scalar_one():
            raise InputError("belongs to another release of Clinchboard; use that one")
        async with one_transaction(_url(draft)) as copy:
            await _copy_tables(connection, copy)
        _seal(draft)


async def _copy_tables(source: AsyncConnection, target: AsyncConnection) -> None:
    for table in reversed(metadata.sorted_tables):
        await target.execute(delete(table))
    for table in metadata.sorted_tables:
        if rows := await _rows(source, table):
            await target.execute(insert(table), rows)


async def _rows(connection: AsyncConnection, table: Table) -> _Rows:
    return (await connection.execute(select(table))).mappings().all()


async def _carry_over(connection: AsyncConnection, keys: _Rows) -> None:
    """Whoever could sign in just before the restore still can."""
    present = {None, *await connection.scalars(select(tournaments.c.id))}
    if kept := [key for key in keys if key["tournament_id"] in present]:
        await connection.execute(insert(grants), kept)


def _seal(draft: Path) -> None:
    with closing(sqlite3.connect(draft)) as connection, connection:
        connection.execute("UPDATE service SET epoch = ?", [epochs.new()])
        connection.execute("DELETE FROM grants")


def _check_is_ours(path: Path) -> None:
    if not path.is_file():
        raise InputError("there is no such file")
    if revision_of(path) is None:
        raise InputError("is empty")


def _url(path: Path) -> URL:
    return database_url(str(path))
