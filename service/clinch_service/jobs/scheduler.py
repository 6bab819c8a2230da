"""APScheduler, set up for sweeps that are tried again anyway and are let finish at shutdown."""

import asyncio
import logging
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from datetime import UTC, datetime
from typing import Any

from apscheduler.events import EVENT_JOB_ERROR, EVENT_JOB_EXECUTED, EVENT_JOB_SUBMITTED
from apscheduler.jobstores.memory import MemoryJobStore
from apscheduler.schedulers.asyncio import AsyncIOScheduler

from clinch_service.refusals import Refusal

_FINISH_SECONDS = 3


class _DueNow(MemoryJobStore):  # type: ignore[misc]
    """A job that is overdue is due now, once.

    APScheduler would list every run that it has missed before keeping the last, and after a
    laptop's sleep or a jump of the clock there can be millions.
    """

    def get_due_jobs(self, now: datetime) -> list[Any]:
        due: list[Any] = super().get_due_jobs(now)
        for job in due:
            job.next_run_time = now
        return due


@asynccontextmanager
async def running_scheduler() -> AsyncIterator[AsyncIOScheduler]:
    # By default a job that is a second late is dropped, and a busy laptop can be later.
    scheduler = AsyncIOScheduler(
        timezone=UTC, job_defaults={"misfire_grace_time": None}, jobstores={"default": _DueNow()}
    )
    # A sweep that is still at work when the next is due is no cause for a warning.
    logging.getLogger("apscheduler").setLevel(logging.ERROR)
    logging.getLogger("apscheduler.executors.default").addFilter(_is_a_fault)
    at_work: dict[str, asyncio.Event] = {}

    def note(event: Any) -> None:
        if event.code == EVENT_JOB_SUBMITTED:
            at_work[event.job_id] = asyncio.Event()
        elif done := at_work.pop(event.job_id, None):
            done.set()

    scheduler.add_listener(note, EVENT_JOB_SUBMITTED | EVENT_JOB_EXECUTED | EVENT_JOB_ERROR)
    scheduler.start()
    following = asyncio.create_task(_follow_the_clock(scheduler))
    try:
        yield scheduler
    finally:
        following.cancel()
        # Shutting down cancels whatever is running, which can leave a query's connection open.
        scheduler.pause()
        with suppress(TimeoutError):
            async with asyncio.timeout(_FINISH_SECONDS):
                for done in list(at_work.values()):
                    await done.wait()
        scheduler.shutdown()


async def _follow_the_clock(scheduler: AsyncIOScheduler) -> None:
    """Jobs are due by the wall clock, so setting it back an hour would halt them for that hour."""
    while True:
        before = datetime.now(UTC)
        await asyncio.sleep(1)
        if (after := datetime.now(UTC)) < before:
            for job in scheduler.get_jobs():
                job.modify(next_run_time=job.next_run_time - (before - after))


def _is_a_fault(record: logging.LogRecord) -> bool:
    """An outage is logged once, by the database, and not by each sweep that meets it."""
    error = record.exc_info[1] if record.exc_info else None
    outage = isinstance(error, Refusal) and error.code == "unavailable"
    return not (outage or isinstance(error, asyncio.CancelledError))
