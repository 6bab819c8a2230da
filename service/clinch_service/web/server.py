"""Runs the application on uvicorn, in this process or in several."""

import asyncio
import logging
import multiprocessing
import os
import signal
import socket
import threading
from contextlib import ExitStack
from functools import partial
from pathlib import Path
from typing import Any

import uvicorn
from fastapi import FastAPI
from uvicorn.supervisors import Multiprocess

from clinch import InputError
from clinch_service.access import grants
from clinch_service.access.address import Address
from clinch_service.access.limits import LONG_TOKEN, can_be_guessed
from clinch_service.desktop.computer import Computer
from clinch_service.monitoring import logs, metrics
from clinch_service.publishing.plan import Plan
from clinch_service.service import Service, Settings, open_service
from clinch_service.store.database import database_url
from clinch_service.store.migrate import migrate
from clinch_service.store.rotation import Rotation
from clinch_service.store.sqlite_file import file_of, held_alone, was_lost
from clinch_service.store.sqlite_place import warning_about
from clinch_service.web import connections
from clinch_service.web.app import OnStart, create_app
from clinch_service.web.closing import stop_when_closed
from clinch_service.web.hall_server import HallServer

log = logging.getLogger(__name__)

_STARTING_EMPTY = "%s is missing or empty, unlike its backups. `clinchboard restore %s` undoes that"
_SHORT_TOKEN = "CLINCHBOARD_TOKEN has fewer than %s characters, so someone may guess it"
_ONE_PROCESS = (
    "SQLite cannot tell one process of another's results, so some screens would lag. "
    "One worker serves a large hall; for more, use --db postgresql://..."
)
_OPTIONS: dict[str, Any] = {**connections.OPTIONS, "lifespan": "on", "timeout_graceful_shutdown": 5}


def serve(
    database: str,
    host: str,
    port: int,
    on_start: OnStart,
    *,
    public_url: str | None = None,
    watch_folder: Path | None = None,
    backups: Rotation | None = None,
    workers: int = 1,
    publish: Plan | None = None,
    computer: Computer | None = None,
) -> None:
    """Serves until interrupted. `on_start` is called once, and the port is open by then."""
    logs.configure()
    url = database_url(database)
    with ExitStack() as held:
        if path := file_of(url):
            if workers > 1:
                raise InputError(_ONE_PROCESS, "--workers")
            held.enter_context(held_alone(path, "for several at once, use PostgreSQL"))
            if warning := warning_about(path):
                log.warning("%s: %s", path, warning)
            if backups and was_lost(path, (earlier := backups.listed()).values()):
                log.warning(_STARTING_EMPTY, path, earlier[max(earlier)])
        listener = held.enter_context(_listen(host, port))
        asyncio.run(migrate(url))
        address = Address.of(host, listener.getsockname()[1], public_url)
        token = os.environ.get("CLINCHBOARD_TOKEN")
        if can_be_guessed(token or "") and address.reachable:
            log.warning(_SHORT_TOKEN, LONG_TOKEN)
        settings = Settings(url, address, token, watch_folder, backups, publish, workers, computer)
        if workers == 1:
            config = uvicorn.Config(create_app(settings, on_start), **_OPTIONS)
            stop_when_closed(partial(setattr, config, "timeout_graceful_shutdown", 1))
            server = uvicorn.Server(config)
            if computer:
                computer.server = HallServer(server, computer)
            server.run([listener])
        else:
            asyncio.run(_start(settings, on_start))
            _supervise(settings, listener, workers)


async def owner_link(service: Service) -> str:
    """A new sign-in link for whoever runs the service."""
    async with service.store.writing("") as transaction:
        key = await grants.new_owner_link(transaction.connection)
    return service.settings.address.sign_in(key)


async def _start(settings: Settings, on_start: OnStart) -> None:
    async with open_service(settings) as service:
        await on_start(service)


class _Supervisor(Multiprocess):
    def keep_subprocess_alive(self) -> None:
        # uvicorn keeps the worker's end of their pipe open too. So if a worker died before it had
        # answered a health check, uvicorn would wait out the whole timeout, deaf to signals.
        for worker in self.processes:
            worker.child_conn.close()
        super().keep_subprocess_alive()


def _supervise(settings: Settings, listener: socket.socket, workers: int) -> None:
    """A worker that dies is started again."""
    config = uvicorn.Config(
        partial(_worker_app, settings),
        factory=True,
        workers=workers,
        # Workers that all start at once on a small machine take longer than the default allows.
        timeout_worker_healthcheck=60,
        **_OPTIONS,
    )
    with metrics.shared_between_workers():
        supervisor = _Supervisor(config, [listener])
        supervisor.run()
    if any(each.exitcode == uvicorn.config.STARTUP_FAILURE for each in supervisor.processes):
        raise SystemExit(uvicorn.config.STARTUP_FAILURE)


def _worker_app(settings: Settings) -> FastAPI:
    threading.Thread(target=_stop_with_the_supervisor, daemon=True).start()
    return create_app(settings)


def _stop_with_the_supervisor() -> None:
    """Workers that outlived a killed supervisor would keep the port from its successor."""
    if supervisor := multiprocessing.parent_process():
        supervisor.join()
        signal.raise_signal(signal.SIGTERM)


def _listen(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        listener = socket.create_server((host, port), family=family, backlog=2048)
    except (OSError, OverflowError) as error:
        raise InputError(f"cannot listen there: {error}", f"{host}:{port}") from None
    # Accepted sockets inherit this. Without it an answer's body waits 40 ms behind its headers.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener
