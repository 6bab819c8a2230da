"""Scheduled sweeps. Deadlines are in the tables, so a sweep may run late, twice or anywhere."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from clinch_service.jobs.auto_lock import lock_what_is_due
from clinch_service.jobs.sqlite_care import Backups, Keeper
from clinch_service.jobs.watched_files import Lookout
from clinch_service.service import Service
from clinch_service.store.tables import now
from clinch_service.store.writer import forget_old_receipts

_SWEEP_SECONDS = 1


@asynccontextmanager
async def scheduled(service: Service) -> AsyncIterator[None]:
    add, settings, database = service.scheduler.add_job, service.settings, service.store.database
    add(service.workers.warm)
    add(service.reporter.retry, "interval", seconds=10)
    add(lock_what_is_due, "interval", [service], seconds=_SWEEP_SECONDS)
    add(forget_old_receipts, "interval", [service.store], hours=1, next_run_time=now())
    if folder := settings.watch_folder:
        add(Lookout(service, folder).sweep, "interval", seconds=_SWEEP_SECONDS)
    backups = None
    if file := database.file:
        add(Keeper(database, file).sweep, "interval", seconds=_SWEEP_SECONDS)
        if rotation := settings.backups:
            backups = Backups(file, rotation)
            add(backups.make, "interval", minutes=rotation.minutes)
    yield
    if backups:
        await backups.make_the_last()
