"""The ASGI application: routes, error answers, limits and scheduled jobs."""

from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager
from importlib.metadata import version

from fastapi import FastAPI
from fastapi.staticfiles import StaticFiles
from starlette.middleware.gzip import GZipMiddleware

from clinch_service.access import invitations, signin
from clinch_service.access.limits import Limits, Seats
from clinch_service.access.roster import Roster
from clinch_service.api import problems
from clinch_service.api.routers import ROUTERS
from clinch_service.jobs import scheduled
from clinch_service.live import sockets
from clinch_service.live.arrivals import Arrivals
from clinch_service.live.hub import HEARTBEAT_SECONDS
from clinch_service.service import Service, Settings, open_service
from clinch_service.web import about, logs, process
from clinch_service.web.answering import Answering
from clinch_service.web.door import Door
from clinch_service.web.turnstile import Turnstile

OnStart = Callable[[Service], Awaitable[None]]


def create_app(settings: Settings, on_start: OnStart | None = None) -> FastAPI:
    @asynccontextmanager
    async def lifespan(_: FastAPI) -> AsyncIterator[dict[str, object]]:
        logs.configure()
        limits = Limits(Seats(process.raise_open_files()))
        async with open_service(settings) as service:
            service.scheduler.add_job(service.hub.beat, "interval", seconds=HEARTBEAT_SECONDS)
            roster = Roster(service.store)
            service.scheduler.add_job(roster.check_all, "interval", seconds=1)
            process.calm_the_collector()
            if on_start:
                await on_start(service)
            async with scheduled(service):
                yield {
                    "service": service,
                    "limits": limits,
                    "roster": roster,
                    "arrivals": Arrivals(service.store),
                }

    # FastAPI's documentation pages load their scripts from the internet, so `about` has its own.
    app = FastAPI(
        title="Clinchboard",
        version=version("clinchboard"),
        lifespan=lifespan,
        docs_url=None,
        redoc_url=None,
    )
    for router in (*ROUTERS, sockets.router, signin.router, invitations.router):
        app.include_router(router)
    app.mount("/static", StaticFiles(packages=[("clinch_dashboards", "static")]))
    about.install(app)
    problems.install(app)
    app.add_middleware(Door)
    app.add_middleware(GZipMiddleware, minimum_size=2000, compresslevel=1)
    app.add_middleware(Turnstile)
    app.add_middleware(Answering)
    return app
