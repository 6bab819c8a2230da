"""Longer work on a report that is not complete: its ranges, estimates and safe amounts, in turn."""

import asyncio
import math
from collections.abc import AsyncIterator
from functools import partial

from clinch.outcomes import Task
from clinch.outcomes.engine import FEW_GAMES
from clinch_service.reporting.packing import Packer
from clinch_service.reporting.rendering import Rendering, render
from clinch_service.reporting.snapshot import Snapshot
from clinch_service.reporting.workers import Workers

PATIENT_SECONDS = 30
"""For a calculation that no screen is waiting for."""
_AT_ONCE = 2


class Refiner:
    """It has workers of its own, at a low priority, so that nothing else waits for it."""

    def __init__(self) -> None:
        self._workers = Workers(_AT_ONCE, low_priority=True)
        self._turns = asyncio.Semaphore(_AT_ONCE)

    async def improvements(
        self, first: Snapshot, packer: Packer, stop: asyncio.Event
    ) -> AsyncIterator[Rendering]:
        """Each can only say more. It starts from the proof of the one before, if that has one."""
        ledger, latest = first.ledger, first.rendering
        # The ranges of a few games are promised to be exact, however long that takes.
        for_ranges = math.inf if ledger.remaining_games <= FEW_GAMES else PATIENT_SECONDS
        again: Task = "everything" if ledger.contest else "first_look"
        tasks: dict[Task, float] = {} if latest.exact else {again: for_ranges}
        if latest.estimates_due:
            tasks["estimates"] = PATIENT_SECONDS
        if latest.proof:
            tasks |= {"safe_for_finished": PATIENT_SECONDS, "safe_for_all": PATIENT_SECONDS}
        for task, seconds in tasks.items():
            async with self._turns:
                if stop.is_set() or latest.complete:
                    return
                parcel, proofs = packer.pack(ledger), [latest.proof] if latest.proof else []
                job = partial(
                    render, parcel, ledger.public_view, seconds, task, proofs, ledger.public_calls
                )
                better = await self._workers.run(job, stop=stop)
            says_more = proofs or better.exact or better.estimates_due < latest.estimates_due
            if better != latest and says_more and not stop.is_set():
                yield (latest := better)

    async def close(self) -> None:
        await self._workers.close()
