"""The running service's parts, wired together in one place."""

import logging
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager
from dataclasses import dataclass
from datetime import UTC
from pathlib import Path
from typing import Annotated

from apscheduler.schedulers.asyncio import AsyncIOScheduler
from fastapi import Depends
from sqlalchemy import URL, select
from starlette.requests import HTTPConnection

from clinch_service.live.address import Address
from clinch_service.live.hub import Hub
from clinch_service.live.reporter import Reporter
from clinch_service.live.workers import Workers
from clinch_service.store import tables
from clinch_service.store.database import Database
from clinch_service.store.log import Store


@dataclass(frozen=True)
class Settings:
    database: URL
    address: Address
    token: str | None = None
    watch_folder: Path | None = None


@dataclass(frozen=True)
class Service:
    settings: Settings
    store: Store
    workers: Workers
    reporter: Reporter
    hub: Hub
    scheduler: AsyncIOScheduler


@asynccontextmanager
async def open_service(settings: Settings) -> AsyncIterator[Service]:
    """The service on a database that has been migrated."""
    async with AsyncExitStack() as stack:
        database = Database.at(settings.database)
        stack.push_async_callback(database.close)
        async with database.reader.connect() as connection:
            epoch = (await connection.execute(select(tables.service.c.epoch))).scalar_one()
        store = Store(database, epoch)
        workers = Workers()
        stack.push_async_callback(workers.close)
        reporter = Reporter(store, workers)
        stack.push_async_callback(reporter.close)
        # By default a job that is a second late is dropped, and a busy laptop can be later.
        scheduler = AsyncIOScheduler(timezone=UTC, job_defaults={"misfire_grace_time": None})
        # A sweep that is still at work when the next is due is no cause for a warning.
        logging.getLogger("apscheduler").setLevel(logging.ERROR)
        scheduler.start()
        stack.callback(scheduler.shutdown)
        hub = Hub(store, reporter, settings.address)
        yield Service(settings, store, workers, reporter, hub, scheduler)


async def service_of(connection: HTTPConnection) -> Service:
    service: Service = connection.state.service
    return service


TheService = Annotated[Service, Depends(service_of)]
