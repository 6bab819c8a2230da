"""The running service's parts and its timetable, wired together in one place."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager, nullcontext
from dataclasses import dataclass
from datetime import timedelta
from pathlib import Path

from apscheduler.schedulers.asyncio import AsyncIOScheduler
from sqlalchemy import URL

from clinch_service.access.address import Address
from clinch_service.access.limits import Limits, SocketLimit
from clinch_service.access.revocations import Revocations
from clinch_service.desktop.computer import Computer
from clinch_service.imports.watch_folder import ANYWHERE, Reach
from clinch_service.imports.watching import Watcher
from clinch_service.jobs.auto_lock import AutoLock
from clinch_service.jobs.scheduler import running_scheduler
from clinch_service.jobs.sqlite_care import Backups, LostFileRepair
from clinch_service.jobs.watched_files import SavedFiles
from clinch_service.live.hub import HEARTBEAT_SECONDS, Hub
from clinch_service.live.shared_reads import SharedReads
from clinch_service.publishing.plan import Plan
from clinch_service.publishing.publisher import Publisher
from clinch_service.reporting.bounded import BoundedJobs
from clinch_service.reporting.reporter import Reporter
from clinch_service.reporting.workers import Workers
from clinch_service.store.follower import Follower
from clinch_service.store.log import Store
from clinch_service.store.opening import connected
from clinch_service.store.rotation import Rotation
from clinch_service.store.sqlite_file import file_of
from clinch_service.store.tables import now
from clinch_service.store.writer import forget_old_receipts

_SWEEP_SECONDS = 1


@dataclass(frozen=True)
class Settings:
    database: URL
    address: Address
    token: str | None = None
    watch_folder: Path | None = None
    backups: Rotation | None = None
    publish: Plan | None = None
    workers: int = 1
    computer: Computer | None = None
    """Only under `start`."""

    @property
    def watched(self) -> Reach:
        return ANYWHERE if self.computer else self.watch_folder


@dataclass(frozen=True)
class Service:
    settings: Settings
    store: Store
    workers: Workers
    jobs: BoundedJobs
    reporter: Reporter
    hub: Hub
    publisher: Publisher
    shared_reads: SharedReads
    watcher: Watcher
    limits: Limits
    revocations: Revocations
    scheduler: AsyncIOScheduler


@asynccontextmanager
async def open_service(settings: Settings, open_files: int = 0) -> AsyncIterator[Service]:
    """The service on a database that has been migrated. `open_files` bounds its sockets."""
    async with AsyncExitStack() as stack:
        store = await stack.enter_async_context(connected(settings.database))
        stack.push_async_callback(store.database.put_back)
        workers = Workers()
        stack.push_async_callback(workers.close)
        jobs = BoundedJobs()
        stack.push_async_callback(jobs.close)
        reporter = Reporter(store, workers)
        stack.push_async_callback(reporter.close)
        hub = Hub(store, reporter, settings.address)
        follower = Follower(store)
        follower.restarts += [reporter.start_afresh, hub.start_afresh]
        following = asyncio.create_task(follower.run())
        stack.push_async_callback(asyncio.wait, [following])
        stack.callback(following.cancel)
        yield Service(
            settings=settings,
            store=store,
            workers=workers,
            jobs=jobs,
            reporter=reporter,
            hub=hub,
            publisher=Publisher(store, reporter, hub, file_of(settings.database)),
            shared_reads=SharedReads(store),
            watcher=Watcher(store, jobs, settings.watched),
            limits=Limits(SocketLimit(open_files)),
            revocations=Revocations(store),
            scheduler=await stack.enter_async_context(running_scheduler()),
        )


@asynccontextmanager
async def scheduled(service: Service) -> AsyncIterator[None]:
    """The sweeps of a process that serves."""
    add, settings, store = service.scheduler.add_job, service.settings, service.store
    add(service.workers.warm)
    # Later, so that it does not slow the first reports.
    add(service.jobs.warm, next_run_time=now() + timedelta(seconds=5))
    add(service.hub.beat, "interval", seconds=HEARTBEAT_SECONDS)
    add(service.reporter.retry, "interval", seconds=10)
    add(forget_old_receipts, "interval", [store], hours=1, next_run_time=now())
    sweeps = [service.revocations.check_all, AutoLock(store, service.reporter).sweep]
    if folder := settings.watched:
        sweeps.append(SavedFiles(store, service.watcher, folder).sweep)
    backups = None
    if file := store.database.file:
        sweeps.append(LostFileRepair(store.database, file).sweep)
        # It is no coroutine, so the scheduler runs it in a thread.
        add(file.checkpoint, "interval", seconds=_SWEEP_SECONDS)
        if rotation := settings.backups:
            backups = Backups(file, rotation, store.note_damage)
            add(backups.make, "interval", minutes=rotation.minutes)
    for sweep in sweeps:
        add(sweep, "interval", seconds=_SWEEP_SECONDS)
    service.publisher.resume(settings.publish)
    computer = settings.computer
    async with (
        computer.serving(store, service.hub, service.scheduler) if computer else nullcontext()
    ):
        yield
    # These come first, as a closed window leaves too little time to wait for a web server.
    if file:
        await asyncio.to_thread(file.checkpoint)
    if backups:
        await backups.make_the_last()
    await service.publisher.close()
