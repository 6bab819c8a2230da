"""The director's computer, as its owner works it from the console. It outlasts a restore."""

import asyncio
import logging
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path

from apscheduler.schedulers.asyncio import AsyncIOScheduler
from typing_extensions import TypedDict

from clinch import InputError
from clinch_service.desktop import copies
from clinch_service.desktop.awake import KeepAwake
from clinch_service.desktop.data_folder import DataFolder
from clinch_service.desktop.hall import Hall, Server
from clinch_service.live.hub import Hub
from clinch_service.refusals import Refusal
from clinch_service.store import watches
from clinch_service.store.log import Store
from clinch_service.store.sqlite_file import was_lost
from clinch_service.store.tables import new_id, now

log = logging.getLogger(__name__)

_SWEEP_SECONDS = 2
_STARTED_EMPTY = "So Clinchboard has started empty. Restore a backup to have your tournaments back."
_NOT_CHOSEN = (
    "This file is not being read, as it was not chosen on this computer. "
    "Choose it again, or stop watching it."
)


class Restored(TypedDict):
    """How the latest restore ended. With a `problem`, nothing was replaced."""

    id: str
    problem: str | None


class Computer:
    # Each time that the service starts, these are made afresh.
    server: Server
    hall: Hall
    awake: KeepAwake

    def __init__(self, data: DataFolder) -> None:
        self.data = data
        self.choices = data.choices()
        self.restored: Restored | None = None
        self._to_restore: tuple[str, Path] | None = None
        self.stopping = False
        self.loss: str | None = None
        """Why it has started empty, until a backup is restored."""
        if was_lost(data.database, data.backups.listed().values()):
            self.loss = f"The database was missing or empty, unlike its backups. {_STARTED_EMPTY}"
        copies.clear_staged(data)

    def give_up_the_database(self) -> bool:
        """If it is corrupt. With no console, its owner would have no way to restore a backup."""
        if kept := copies.set_aside_if_corrupt(self.data):
            self.loss = f"The database was damaged, and is kept in {kept}. {_STARTED_EMPTY}"
        return kept is not None

    def choose(self, **changes: object) -> None:
        """A full disk must not keep phones in, nor Clinchboard from starting."""
        self.choices = self.choices.model_copy(update=changes)
        try:
            self.data.remember(self.choices)
        except OSError as error:
            log.error("The choices could not be kept in %s: %s", self.data.path, error)

    def allow_watching(self, path: str) -> None:
        self.choose(watched_files=self.choices.watched_files | {path})

    async def pause_unchosen_files(self, store: Store) -> None:
        """The database may be somebody else's, and name any file here or any server's share."""
        async with store.writing("") as transaction:
            chosen = self.choices.watched_files
            await watches.pause_all_but(transaction.connection, chosen, _NOT_CHOSEN)

    @asynccontextmanager
    async def serving(
        self, store: Store, hub: Hub, scheduler: AsyncIOScheduler
    ) -> AsyncIterator[None]:
        self.hall, self.awake = Hall(self.server, self.choices.port, hub.move_to), KeepAwake(store)
        jobs = [
            scheduler.add_job(sweep, "interval", seconds=_SWEEP_SECONDS, next_run_time=now())
            for sweep in (self.follow_networks, self.awake.sweep)
        ]
        try:
            yield
        finally:
            for job in jobs:
                job.remove()
            await self.awake.close()

    async def follow_networks(self) -> None:
        await self.hall.follow(self.choices.hall_open, self.choices.hall_address)

    async def back_up(self, folder: Path) -> Path:
        made = await asyncio.to_thread(copies.back_up, self.data, folder)
        self.choose(backup_folder=str(folder), backed_up_at=now())
        return made

    async def begin_restore(self, backup: Path, *, despite_damage: bool) -> str:
        """Stops the service, unless the backup is refused. Gives `restored`'s id to come."""
        self._begin_to_stop()
        try:
            copy = await asyncio.to_thread(
                copies.staged, self.data, backup, despite_damage=despite_damage
            )
        except BaseException:
            self.stopping = False
            raise
        self._to_restore = new_id(), copy
        self.server.stop()
        return self._to_restore[0]

    def finish_restore(self) -> bool:
        """Once the service has stopped. False if that was not for a restore."""
        if self._to_restore is None:
            return False
        (restore_id, copy), self._to_restore, self.stopping = self._to_restore, None, False
        self.restored = {"id": restore_id, "problem": None}
        try:
            copies.restore(self.data, copy)
            self.loss = None
        except InputError as error:
            self.restored["problem"] = str(error)
        return True

    def quit(self) -> None:
        self._begin_to_stop()
        self.server.stop()

    def _begin_to_stop(self) -> None:
        if self.stopping:
            raise Refusal("stopping", "Clinchboard is restoring a backup or quitting already.")
        self.stopping = True
