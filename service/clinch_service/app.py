"""The ASGI application: routes, error answers, headers and scheduled jobs."""

from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager
from importlib.metadata import version

from fastapi import FastAPI
from fastapi.staticfiles import StaticFiles
from starlette.datastructures import MutableHeaders
from starlette.middleware.gzip import GZipMiddleware
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from clinch_service.access import signin
from clinch_service.api import problems
from clinch_service.api.routers import ROUTERS
from clinch_service.jobs import schedule
from clinch_service.live import sockets
from clinch_service.live.hub import HEARTBEAT_SECONDS
from clinch_service.service import Service, Settings, open_service

OnStart = Callable[[Service], Awaitable[None]]

_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'self'; img-src 'self' data:; object-src 'none'; base-uri 'none'; "
        "form-action 'self'; frame-ancestors 'self'"
    ),
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",
    "Cache-Control": "private, no-cache",
}


def create_app(settings: Settings, on_start: OnStart | None = None) -> FastAPI:
    @asynccontextmanager
    async def lifespan(_: FastAPI) -> AsyncIterator[dict[str, Service]]:
        async with open_service(settings) as service:
            service.scheduler.add_job(service.hub.beat, "interval", seconds=HEARTBEAT_SECONDS)
            schedule(service)
            if on_start:
                await on_start(service)
            yield {"service": service}

    # FastAPI's documentation pages load their scripts from the internet, so they are left out.
    app = FastAPI(
        title="Clinchboard",
        version=version("clinchboard"),
        lifespan=lifespan,
        docs_url=None,
        redoc_url=None,
    )
    for router in (*ROUTERS, sockets.router, signin.router):
        app.include_router(router)
    app.mount("/static", StaticFiles(packages=[("clinch_dashboards", "static")]))
    problems.install(app)
    app.add_middleware(GZipMiddleware, minimum_size=2000, compresslevel=1)
    app.add_middleware(_DefaultHeaders)
    return app


class _DefaultHeaders:
    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                for name, value in _HEADERS.items():
                    headers.setdefault(name, value)
            await send(message)

        await self._app(scope, receive, send_with_headers if scope["type"] == "http" else send)
