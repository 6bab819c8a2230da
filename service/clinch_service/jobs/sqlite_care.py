"""Looks after a SQLite file while it is served: backs it up, and puts it back if it is lost."""

import asyncio
import logging
import sqlite3
import time
from collections.abc import Callable

from sqlalchemy.exc import DBAPIError

from clinch_service.store.backups import write_backup
from clinch_service.store.database import Database
from clinch_service.store.inspection import damaged_in
from clinch_service.store.rotation import Rotation
from clinch_service.store.sqlite_file import SqliteFile
from clinch_service.store.tables import now

log = logging.getLogger(__name__)

_MISSING_SECONDS = 10


class Backups:
    def __init__(
        self,
        file: SqliteFile,
        rotation: Rotation,
        on_damage: Callable[[str], None] = lambda _: None,
    ) -> None:
        """`on_damage` is told of each section that cannot be read in a backup."""
        self._on_damage = on_damage
        self._file = file
        self._rotation = rotation
        self._at_first = file.generation()
        self._saved: int | None = None

    async def make(self, unless: int | None = None) -> None:
        try:
            await asyncio.to_thread(self._make, unless)
        except (OSError, sqlite3.Error, DBAPIError) as error:
            log.error("No backup could be made in %s: %s", self._rotation.folder, error)

    async def make_the_last(self) -> None:
        """An event's lock and payments come in the minutes before its laptop is packed away.

        Merely starting and stopping makes none.
        """
        await self.make(unless=self._at_first)

    def _make(self, unless: int | None) -> None:
        """A quiet spell makes none, so it does not push out the backups that differ."""
        # After a loss, the newest backup must still be the one to restore.
        if self._file.is_empty() and self._rotation.listed():
            return
        if (generation := self._file.generation()) not in (self._saved, unless):
            self._rotation.folder.mkdir(exist_ok=True)
            write_backup(self._file.copy_to, made := self._rotation.name_for(now()))
            rotation = self._rotation
            if damaged := damaged_in(made):
                rotation = rotation.damaged
                made = made.replace(rotation.name_for(now()))
                log.error("%s has damaged records: %s", made, ", ".join(damaged.values()))
                for section in damaged:
                    self._on_damage(section)
            self._saved = generation
            rotation.thin(made)


class LostFileRepair:
    """Gives whoever moved the file time to move it back, and then writes it out again."""

    def __init__(self, database: Database, file: SqliteFile) -> None:
        self._database = database
        self._file = file
        self._last_seen = time.monotonic()

    async def sweep(self) -> None:
        if self._file.in_place:
            self._last_seen = time.monotonic()
        elif time.monotonic() - self._last_seen > _MISSING_SECONDS:
            self._last_seen = time.monotonic()
            await self._database.put_back()
