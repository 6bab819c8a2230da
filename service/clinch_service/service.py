"""The running service's parts, wired together in one place."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated

from apscheduler.schedulers.asyncio import AsyncIOScheduler
from fastapi import Depends
from sqlalchemy import URL
from starlette.requests import HTTPConnection

from clinch_service.live.address import Address
from clinch_service.live.hub import Hub
from clinch_service.live.reporter import Reporter
from clinch_service.live.workers import Workers
from clinch_service.scheduling import running_scheduler
from clinch_service.store.follower import Follower
from clinch_service.store.log import Store
from clinch_service.store.opening import connected
from clinch_service.store.rotation import Rotation


@dataclass(frozen=True)
class Settings:
    database: URL
    address: Address
    token: str | None = None
    watch_folder: Path | None = None
    backups: Rotation | None = None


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
        store = await stack.enter_async_context(connected(settings.database))
        stack.push_async_callback(store.database.put_back)
        workers = Workers()
        stack.push_async_callback(workers.close)
        reporter = Reporter(store, workers)
        stack.push_async_callback(reporter.close)
        hub = Hub(store, reporter, settings.address)
        follower = Follower(store)
        follower.restarts += [reporter.start_afresh, hub.start_afresh]
        following = asyncio.create_task(follower.run())
        stack.push_async_callback(asyncio.wait, [following])
        stack.callback(following.cancel)
        scheduler = await stack.enter_async_context(running_scheduler())
        yield Service(settings, store, workers, reporter, hub, scheduler)


async def service_of(connection: HTTPConnection) -> Service:
    service: Service = connection.state.service
    return service


TheService = Annotated[Service, Depends(service_of)]
