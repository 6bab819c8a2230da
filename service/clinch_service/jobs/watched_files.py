"""Notices when a watched file has been saved."""

import asyncio
import time
from contextlib import suppress
from dataclasses import dataclass

from clinch_service.imports import watching
from clinch_service.imports.watch_folder import Reach, Stamp, stamp
from clinch_service.imports.watching import Outcome, Watcher
from clinch_service.refusals import Refusal
from clinch_service.store import watches
from clinch_service.store.log import Store


@dataclass
class _Save:
    """One state of a watched file, from when it was first seen."""

    stamp: Stamp
    since: float
    is_new: bool
    """False for the state in which the file was found, which may have been imported already."""
    outcome: Outcome = "unread"


class SavedFiles:
    """A file is read only once it has stayed the same for a whole sweep, and so looks finished."""

    def __init__(self, store: Store, watcher: Watcher, folder: Reach) -> None:
        self._store = store
        self._watcher = watcher
        self._folder = folder
        self._saves: dict[str, _Save] = {}

    async def sweep(self) -> None:
        async with self._store.reading() as connection:
            listed = await watches.listed(connection)
        stamps = await asyncio.to_thread(lambda: [stamp(self._folder, w.path) for w in listed])
        now = time.monotonic()
        self._saves = {w.id: self._saves[w.id] for w in listed if w.id in self._saves}
        for watch, stamped in zip(listed, stamps, strict=True):
            save = self._saves.get(watch.id)
            if save is None or save.stamp != stamped:
                self._saves[watch.id] = _Save(stamped, now, is_new=save is not None)
                continue
            rested = now - save.since >= watching.REST_SECONDS
            # Another program's lock is passing, and so is a refusal: the next sweep tries again.
            if save.outcome == "unread" or (save.outcome == "waits" and rested):
                with suppress(Refusal):
                    save.outcome = await self._watcher.follow(
                        watch, saved=save.is_new, rested=rested
                    )
