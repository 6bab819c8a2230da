"""Keeps the computer and its screen, which may be the hall's display, awake during a round."""

import asyncio
import threading
from datetime import timedelta
from typing import Literal

from sqlalchemy import select
from wakepy import keep

from clinch_service.ledger.fold import Ledger
from clinch_service.refusals import Refusal
from clinch_service.store.log import Store
from clinch_service.store.tables import events, now

State = Literal["not_needed", "kept", "refused"]

_ABANDONED_AFTER = timedelta(hours=24)
"""Long enough for pairings that are posted the night before."""


class KeepAwake:
    def __init__(self, store: Store) -> None:
        self._store = store
        self._looked_back = self._closed = False
        self._holder: threading.Thread | None = None
        self._released = threading.Event()
        self.state: State = "not_needed"

    async def sweep(self) -> None:
        if not self._looked_back:
            await self._load_the_recent()
        running = {x.tournament for x in self._store.kept_ledgers.values() if _is_running(x)}
        if all([(await self._store.latest_tournament(each)).archived for each in running]):
            await self._release()
        elif self._holder is None and not self._closed:
            self._released.clear()
            self._holder = threading.Thread(target=self._hold, daemon=True)
            self._holder.start()

    async def close(self) -> None:
        """A sweep may still be under way."""
        self._closed = True
        await self._release()

    async def _release(self) -> None:
        if holder := self._holder:
            self._released.set()
            await asyncio.to_thread(holder.join)
            self._holder = None

    async def _load_the_recent(self) -> None:
        """After a start in the middle of a round. Whatever is written later is in memory."""
        recent = select(events.c.section_id).where(events.c.at > now() - _ABANDONED_AFTER)
        async with self._store.reading() as connection:
            sections = list(await connection.scalars(recent.distinct()))
        for section in sections:
            try:
                await self._store.latest_ledger(section)
            except Refusal as refusal:
                if refusal.code == "unavailable":
                    raise
        self._looked_back = True

    def _hold(self) -> None:
        """wakepy may block, and must be left by the thread that entered it."""
        with keep.presenting(on_fail="pass") as mode:
            self.state = "kept" if mode.active else "refused"
            self._released.wait()
        self.state = "not_needed"


def _is_running(ledger: Ledger) -> bool:
    """Games are being played, or the auto-lock is counting down."""
    if ledger.removed or ledger.locked or now() - ledger.updated_at > _ABANDONED_AFTER:
        return False
    return ledger.remaining_games > 0 or ledger.lock_at is not None
