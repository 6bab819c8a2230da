"""Viewers who arrive together share one look at the log, and one database connection."""

import asyncio

from clinch_service.ledger.fold import Ledger
from clinch_service.store.log import Store


class SharedReads:
    def __init__(self, store: Store) -> None:
        self._store = store
        self._reading = asyncio.Lock()
        self._not_begun: dict[str, asyncio.Task[Ledger]] = {}

    async def ledger(self, section: str) -> Ledger:
        """With every write acknowledged so far, since a read that has begun is never joined."""
        if section not in self._not_begun:
            self._not_begun[section] = asyncio.create_task(self._read(section))
        return await asyncio.shield(self._not_begun[section])

    async def _read(self, section: str) -> Ledger:
        async with self._reading:
            del self._not_begun[section]
            return await self._store.ledger(section)
