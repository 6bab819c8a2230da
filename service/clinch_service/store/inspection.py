"""Whether the logs in a backup can be read, and so which backup to restore."""

import hashlib
import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime
from functools import lru_cache
from pathlib import Path

from sqlalchemy import URL, Connection, StaticPool, create_engine, inspect, select
from sqlalchemy.exc import DBAPIError

from clinch_service.ledger.fold import Ledger
from clinch_service.ledger.tournament_log import Facts
from clinch_service.store import sqlite_file
from clinch_service.store.damage import Damaged, fetching, replayed, tournament_entries_in
from clinch_service.store.database import name_of
from clinch_service.store.rotation import Rotation
from clinch_service.store.tables import events, sections, tournament_events, tournaments
from clinch_service.store.tournaments import facts_in, log_of

_SECTIONS = (
    select(sections.c.id, sections.c.name, tournaments.c.name)
    .join(tournaments)
    .where(~sections.c.removed)
)
_OTHER_WAY = "import its file as a new section, which will lack its payments"

_found_whole: dict[str, bytes] = {}
"""A digest of each section's log, so that one that has not changed is not played through again."""


def damaged_in(file: Path) -> dict[str, str]:
    """Each damaged section, contest and tournament's history, by id. None that was removed."""
    with _opened(file) as connection:
        return {
            section: f"{name} in {tournament}"
            for section, name, tournament in connection.execute(_SECTIONS).all()
            if not _is_whole(connection, section)
        } | _damaged_histories(connection)


def _damaged_histories(connection: Connection) -> dict[str, str]:
    if not inspect(connection).has_table(tournament_events.name):
        return {}
    return {
        row.id: f"the history of {row.name}"
        for row in connection.execute(select(*tournaments.c["id", "name", "facts"])).all()
        if not _adds_up(connection, row.id, row.facts)
    }


def _adds_up(connection: Connection, tournament: str, facts: str) -> bool:
    try:
        with fetching():
            entries = tournament_entries_in(connection.execute(log_of(tournament)).all())
            return Facts().after(each.event for each in entries) == facts_in(facts)
    except Damaged:
        return False


def what_to_restore(
    section: str, url: URL, backups: Rotation | None, in_console: bool = False
) -> str:
    """For the director of a damaged section. Under `start`, a restore is done `in_console`."""
    for stamp, file in reversed((backups.listed() if backups else {}).items()):
        if _has_whole(file, section):
            made = datetime.fromisoformat(stamp).astimezone()
            command = f'Stop Clinchboard and run clinchboard restore "{file}" --db "{name_of(url)}"'
            return (
                f"Its records are damaged, but are whole in the backup of {made:%d %b, %H:%M %Z}. "
                f"{'Restore that under This computer' if in_console else command}, "
                f"which takes every section back to then. To leave the others alone, {_OTHER_WAY}"
            )
    way = (
        "Restore an earlier backup of your own under This computer"
        if in_console
        else "Stop Clinchboard and put back an earlier backup of your own with clinchboard restore"
    )
    return (
        f"Its records are damaged, and no automatic backup has them whole. {way}, or {_OTHER_WAY}"
    )


@lru_cache(maxsize=1_000)
def _has_whole(backup: Path, section: str) -> bool:
    try:
        with _opened(backup) as connection:
            return _is_whole(connection, section)
    except (sqlite3.Error, DBAPIError):
        return False


def _is_whole(connection: Connection, section: str) -> bool:
    query = select(events).where(events.c.section_id == section).order_by(events.c.version)
    try:
        with fetching():
            rows = connection.execute(query).all()
        digest = hashlib.sha256(repr([tuple(row) for row in rows]).encode()).digest()
        if _found_whole.get(section) != digest:
            replayed(Ledger(section, ""), rows)
            _found_whole[section] = digest
    except Damaged:
        return False
    return bool(rows)


@contextmanager
def _opened(file: Path) -> Iterator[Connection]:
    with sqlite_file.read_only(file) as opened:
        engine = create_engine("sqlite://", creator=lambda: opened, poolclass=StaticPool)
        with engine.connect() as connection:
            yield connection
