"""The ASGI application: the routes, and what surrounds them."""

from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager
from importlib.metadata import version

from fastapi import FastAPI
from starlette.middleware import Middleware
from starlette.middleware.gzip import GZipMiddleware

from clinch_service.api import problems
from clinch_service.api.answers import send_as_returned
from clinch_service.api.bodies import bound_bodies
from clinch_service.api.routes import ROUTERS
from clinch_service.monitoring import logs
from clinch_service.service import Service, Settings, open_service, scheduled
from clinch_service.system.collector import calm_the_collector
from clinch_service.system.open_files import raise_open_files
from clinch_service.web import openapi, static
from clinch_service.web.headers import ProtectiveHeaders
from clinch_service.web.public_queue import PublicQueue
from clinch_service.web.request_checks import RequestChecks
from clinch_service.web.request_log import RequestLog

OnStart = Callable[[Service], Awaitable[None]]

# In the order in which a request meets them.
_MIDDLEWARE = (
    Middleware(RequestLog),
    Middleware(ProtectiveHeaders),
    Middleware(PublicQueue),
    Middleware(GZipMiddleware, minimum_size=2000, compresslevel=1),
    Middleware(RequestChecks),
)


def create_app(settings: Settings, on_start: OnStart | None = None) -> FastAPI:
    @asynccontextmanager
    async def lifespan(_: FastAPI) -> AsyncIterator[dict[str, Service]]:
        logs.configure()
        async with open_service(settings, open_files=raise_open_files()) as service:
            calm_the_collector()
            if on_start:
                await on_start(service)
            async with scheduled(service):
                yield {"service": service}

    # FastAPI's documentation pages load their scripts from the internet, so `openapi` has its own.
    app = FastAPI(
        title="Clinchboard",
        version=version("clinchboard"),
        lifespan=lifespan,
        middleware=_MIDDLEWARE,
        docs_url=None,
        redoc_url=None,
    )
    static.install(app)
    for router in ROUTERS:
        bound_bodies(router)
        send_as_returned(router)
        app.include_router(router)
    openapi.install(app)
    problems.install(app)
    return app
