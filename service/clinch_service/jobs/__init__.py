"""Scheduled sweeps. Deadlines are in the tables, so a sweep may run late, twice or anywhere."""

from clinch_service.jobs.auto_lock import lock_what_is_due
from clinch_service.jobs.watched_files import Lookout
from clinch_service.service import Service

_SWEEP_SECONDS = 1


def schedule(service: Service) -> None:
    service.scheduler.add_job(lock_what_is_due, "interval", [service], seconds=_SWEEP_SECONDS)
    if folder := service.settings.watch_folder:
        service.scheduler.add_job(
            Lookout(service, folder).sweep, "interval", seconds=_SWEEP_SECONDS
        )
