"""Notices when a watched file has been saved."""

import asyncio
from contextlib import suppress
from pathlib import Path

from clinch_service.imports.watch_folder import Stamp, stamp
from clinch_service.imports.watching import Watcher
from clinch_service.refusals import Refusal
from clinch_service.store import watches
from clinch_service.store.log import Store


class SavedFiles:
    """A file is read only once it has stayed the same for a whole sweep, and so looks finished."""

    def __init__(self, store: Store, watcher: Watcher, folder: Path) -> None:
        self._store = store
        self._watcher = watcher
        self._folder = folder
        self._seen: dict[str, Stamp] = {}
        self._followed: dict[str, Stamp] = {}

    async def sweep(self) -> None:
        async with self._store.reading() as connection:
            listed = await watches.listed(connection)
        before = self._seen
        self._seen = await asyncio.to_thread(
            lambda: {w.id: stamp(self._folder, w.path) for w in listed}
        )
        for watch in listed:
            state = watch.id, self._seen[watch.id]
            if state in before.items() and state not in self._followed.items():
                # A refusal is passing, so the next sweep tries again.
                with suppress(Refusal):
                    await self._watcher.follow(watch, saved=watch.id in self._followed)
                    self._followed[watch.id] = self._seen[watch.id]
