"""Notices when a watched file has been saved."""

import asyncio
from contextlib import suppress
from pathlib import Path

from clinch_service.imports.watch_folder import Stamp, stamp
from clinch_service.imports.watching import follow
from clinch_service.refusals import Refusal
from clinch_service.service import Service
from clinch_service.store import watches


class Lookout:
    """A file is read only once it has stayed the same for a whole sweep, and so looks finished."""

    def __init__(self, service: Service, folder: Path) -> None:
        self._service = service
        self._folder = folder
        self._seen: dict[str, Stamp] = {}
        self._followed: dict[str, Stamp] = {}

    async def sweep(self) -> None:
        async with self._service.store.reading() as connection:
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
                    await follow(self._service, watch, saved=watch.id in self._followed)
                    self._followed[watch.id] = self._seen[watch.id]
