"""Runs the application on uvicorn."""

import asyncio
import os
import socket
from pathlib import Path

import uvicorn

from clinch import InputError
from clinch_service.access import grants
from clinch_service.app import OnStart, create_app
from clinch_service.live.address import Address
from clinch_service.service import Service, Settings
from clinch_service.store.database import database_url
from clinch_service.store.migrate import migrate


def serve(
    database: str, host: str, port: int, on_start: OnStart, *, watch_folder: Path | None = None
) -> None:
    """Serves until interrupted. The port is open by the time that `on_start` is called."""
    url = database_url(database)
    with _listen(host, port) as listener:
        asyncio.run(migrate(url))
        address = Address.of(host, listener.getsockname()[1])
        settings = Settings(url, address, os.environ.get("CLINCHBOARD_TOKEN"), watch_folder)
        config = uvicorn.Config(
            create_app(settings, on_start),
            lifespan="on",
            log_level="warning",
            # The access log would hold the sign-in keys.
            access_log=False,
            ws="websockets-sansio",
            # Deflate compresses the same message afresh for every viewer.
            ws_per_message_deflate=False,
            ws_max_size=1024,
            timeout_graceful_shutdown=5,
        )
        uvicorn.Server(config).run([listener])


async def owner_link(service: Service) -> str:
    """A new sign-in link for whoever runs the service."""
    async with service.store.writing("") as transaction:
        _, key = await grants.issue(transaction.connection, "Director", "owner")
    return service.settings.address.sign_in(key)


def _listen(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        listener = socket.create_server((host, port), family=family, backlog=2048)
    except (OSError, OverflowError) as error:
        raise InputError(f"cannot listen there: {error}", f"{host}:{port}") from None
    # Accepted sockets inherit this. Without it an answer's body waits 40 ms behind its headers.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener
