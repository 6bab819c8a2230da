"""A second, longer try at a report that ran out of time."""

import asyncio
from functools import partial

from clinch import Report
from clinch.report import setbacks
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

    async def improved(
        self, first: Snapshot, packer: Packer, stop: asyncio.Event
    ) -> Rendering | None:
        """None if it is stopped, or can say no more than the first report does."""
        ledger = first.ledger
        async with self._turns:
            if stop.is_set():
                return None
            job = partial(render, packer.pack(ledger.section), ledger.public_view, PATIENT_SECONDS)
            second = await self._workers.run(job, stop=stop)
        if stop.is_set() or second == first.rendering:
            return None
        # On a busy machine the second try may have had less of the processor than the first.
        promises = (Report.model_validate_json(each.promises) for each in (first.rendering, second))
        return None if setbacks(*promises) else second

    async def close(self) -> None:
        await self._workers.close()
