"""Brings a database up to this release's tables, in one transaction or not at all."""

import sqlite3
from collections.abc import Collection, Iterator
from contextlib import ExitStack, contextmanager
from importlib.resources import files
from pathlib import Path

import asyncpg
from alembic import command
from alembic.config import Config
from alembic.runtime.migration import MigrationContext
from alembic.script import ScriptDirectory
from sqlalchemy import URL, Connection, func, select
from sqlalchemy.exc import DBAPIError

from clinch import InputError
from clinch_service.store import postgresql, sqlite_file
from clinch_service.store.database import name_of, one_transaction
from clinch_service.system.files import draft_of

MIGRATIONS = Path(str(files("clinch_migrations")))


async def migrate(url: URL, migrations: Path = MIGRATIONS) -> None:
    """Raises InputError, having changed nothing, where the database cannot be used."""
    config = Config()
    config.set_main_option("script_location", str(migrations).replace("%", "%%"))
    known = [each.revision for each in ScriptDirectory.from_config(config).walk_revisions()]
    with explained(name_of(url)), ExitStack() as held:
        if path := sqlite_file.file_of(url):
            revision = revision_of(path) if path.exists() else None
            _check_known(revision, known)
            if revision == known[0]:
                return
            held.enter_context(sqlite_file.held_alone(path, "stop that one before upgrading"))
            if revision:
                _keep_a_copy(path, revision)
        # With foreign keys on, SQLite's way of altering a table deletes the rows that refer to it.
        async with one_transaction(url, foreign_keys=False) as connection:
            await connection.run_sync(_upgrade, config, known)


@contextmanager
def explained(place: str, doing: str = "opened as a database") -> Iterator[None]:
    """For a command: whatever keeps it from using a database becomes one line that names it."""
    try:
        yield
    except InputError as error:
        raise (error if error.place else error.within(place)) from None
    except (DBAPIError, sqlite3.Error, asyncpg.PostgresError, asyncpg.InterfaceError) as error:
        raise InputError(f"cannot be {doing}: {getattr(error, 'orig', error)}", place) from None
    except OSError as error:
        cause = error.strerror or str(error) or "there was no answer"
        raise InputError(f"cannot be {doing}: {cause}", place) from None


def revision_of(path: Path) -> str | None:
    """None for an empty SQLite file. It is only read, so one that is refused stays untouched."""
    with sqlite_file.read_only(path) as connection:
        tables = connection.execute("SELECT name FROM sqlite_master WHERE type = 'table'")
        names = {name for (name,) in tables}
        if not names:
            return None
        if not {"alembic_version", "service"} <= names:
            raise InputError("is another program's database, not Clinchboard's")
        return str(connection.execute("SELECT max(version_num) FROM alembic_version").fetchone()[0])


def _check_known(revision: str | None, known: Collection[str]) -> None:
    if revision is not None and revision not in known:
        raise InputError(
            f"was written by a newer release of Clinchboard (its tables are at {revision}). "
            "Nothing was changed; upgrade Clinchboard to open it"
        )


def _keep_a_copy(path: Path, revision: str) -> None:
    """The way back to the older release, which will refuse the upgraded file."""
    kept = path.with_name(f"{path.stem}.before-upgrade-{revision}{path.suffix}")
    with draft_of(kept) as draft:
        sqlite_file.copy(path, draft)


def _upgrade(connection: Connection, config: Config, known: Collection[str]) -> None:
    sqlite = connection.dialect.name == "sqlite"
    if not sqlite:
        # Instances that start together take turns, and the later ones find nothing to do.
        connection.execute(select(func.pg_advisory_xact_lock(postgresql.MIGRATING)))
    _check_known(MigrationContext.configure(connection).get_current_revision(), known)
    config.attributes["connection"] = connection
    command.upgrade(config, "head")
    if sqlite and (orphan := connection.exec_driver_sql("PRAGMA foreign_key_check").first()):
        raise InputError(f"was not upgraded: {orphan[0]} would refer to missing {orphan[2]}")
