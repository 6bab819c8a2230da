"""Worker processes, so that no calculation holds the interpreter against result entry."""

import asyncio
import multiprocessing
import os
import sys
from collections.abc import Callable, Sequence
from concurrent.futures import ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from contextlib import AsyncExitStack
from typing import Any, TypeVar

from clinch_service.refusals import Refusal
from clinch_service.reporting import stop_flags
from clinch_service.reporting.worker_start import start_worker

T = TypeVar("T")


class Workers:
    """Workers start as they are needed. Long jobs never get the last, so short ones don't wait."""

    def __init__(self, size: int | None = None, *, low_priority: bool = False) -> None:
        self._size = size or min(max(os.cpu_count() or 1, 3), 8)
        self._low_priority = low_priority
        self._warming = asyncio.Lock()
        self._context = multiprocessing.get_context("spawn")
        self._flags: Any = self._context.RawArray("b", self._size)
        self._slots: asyncio.Queue[int] = asyncio.Queue()
        for slot in range(self._size):
            self._slots.put_nowait(slot)
        self._long_jobs = asyncio.Semaphore(self._size - 1)
        self._pool = self._new_pool()

    async def warm(self) -> None:
        """Starts the first worker before anyone has to wait for it."""
        async with self._warming:
            await self._attempt(int, 0, long=False)

    async def run(
        self, job: Callable[[], T], *, long: bool = False, stop: asyncio.Event | None = None
    ) -> T:
        """Runs a picklable job. Once `stop` is set, `superseded` is true for it."""
        # A job that came first would start a second worker, and the two would only slow each other.
        async with self._warming:
            pass
        async with AsyncExitStack() as held:
            if long:
                await held.enter_async_context(self._long_jobs)
            slot = await self._slots.get()
            held.callback(self._slots.put_nowait, slot)
            self._flags[slot] = 0
            if stop is not None:
                held.callback(asyncio.create_task(self._relay(stop, slot)).cancel)
            try:
                return await self._attempt(job, slot, long)
            except BrokenProcessPool:
                # One worker's death fails every job under way, so each gets a second try.
                try:
                    return await self._attempt(job, slot, long)
                except BrokenProcessPool:
                    raise Refusal("unavailable", "The calculation was cut short.") from None

    async def close(self) -> None:
        self._flags[:] = [1] * self._size
        await asyncio.to_thread(self._pool.shutdown, cancel_futures=True)

    async def _relay(self, stop: asyncio.Event, slot: int) -> None:
        await stop.wait()
        self._flags[slot] = 1

    async def _attempt(self, job: Callable[[], T], slot: int, long: bool) -> T:
        pool = self._pool
        try:
            answer = pool.submit(stop_flags.run_under, slot, job)
            if long:
                # Starts a spare worker, if none is idle, before another section has to wait for it.
                pool.submit(int)
            return await asyncio.wrap_future(answer)
        except BrokenProcessPool:
            if self._pool is pool:
                self._pool = self._new_pool()
            raise

    def _new_pool(self) -> ProcessPoolExecutor:
        return ProcessPoolExecutor(
            self._size, self._context, _start, (self._flags, self._low_priority)
        )


def _start(flags: Sequence[int], low_priority: bool) -> None:
    stop_flags.share(flags)
    start_worker("clinch_service.reporting.rendering")
    if low_priority and sys.platform != "win32":
        os.nice(10)
