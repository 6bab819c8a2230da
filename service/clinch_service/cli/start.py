"""`clinchboard start`"""

import argparse
import os
import threading
import time
import webbrowser
from contextlib import redirect_stderr, suppress
from pathlib import Path
from typing import TYPE_CHECKING, Any

import platformdirs

from clinch import InputError
from clinch_service.system.collector import calm_the_collector

if TYPE_CHECKING:
    from filelock import BaseFileLock

    from clinch_service.desktop.data_folder import DataFolder, Links
    from clinch_service.service import Service

_PATIENCE_SECONDS = 120


def register(commands: Any) -> None:
    parser = commands.add_parser(
        "start",
        help="start Clinchboard on this computer and open its console",
        description="If it is running already, this opens its console. The rest is done there.",
    )
    parser.add_argument(
        "--data",
        type=Path,
        default=os.environ.get("CLINCHBOARD_DATA") or None,
        metavar="FOLDER",
        help="where everything is kept (default: Clinchboard, in your own data folder)",
    )
    parser.add_argument(
        "--port", type=int, help="the port to try first (default: the last one used, or 8000)"
    )
    parser.add_argument("--no-browser", action="store_true", help="only print the sign-in link")
    parser.set_defaults(run=run)


def run(arguments: argparse.Namespace) -> None:
    calm_the_collector()
    from filelock import FileLock

    from clinch_service.desktop.data_folder import DataFolder

    if not 0 <= (arguments.port or 0) <= 65535:
        raise InputError("should be between 0 and 65535", "--port")
    folder = arguments.data or platformdirs.user_data_path("Clinchboard", appauthor=False)
    data = DataFolder(folder.resolve())
    lock = FileLock(data.lock)
    try:
        data.path.mkdir(0o700, parents=True, exist_ok=True)
        links = _links_unless_first(data, lock)
    except OSError as error:
        raise InputError(f"cannot hold the data: {error.strerror}", str(data.path)) from None
    if links:
        print("Clinchboard is running already.")
        _show(links, browser=not arguments.no_browser)
        return
    try:
        # A click in a Windows console holds up whoever writes to it, so the service never does.
        with data.open_log() as log, redirect_stderr(log):
            _serve(data, arguments.port, browser=not arguments.no_browser)
    finally:
        data.withdraw_links()
        lock.release()


def _links_unless_first(data: "DataFolder", lock: "BaseFileLock") -> "Links | None":
    """Takes the lock, or gets links from the service that has it, which may be starting or ending.

    Only those that appear after the last were withdrawn come from a service that is alive.
    """
    from filelock import Timeout

    withdrawn, deadline = False, time.monotonic() + _PATIENCE_SECONDS
    while time.monotonic() < deadline:
        withdrawn = withdrawn or data.withdraw_links()
        with suppress(Timeout):
            lock.acquire(timeout=0.1)
            return None
        if withdrawn:
            with suppress(OSError):
                return data.offered_links()
    raise InputError("is held by a Clinchboard that does not answer; end that", str(data.path))


def _serve(data: "DataFolder", port: int | None, *, browser: bool) -> None:
    from clinch_service.desktop.computer import Computer
    from clinch_service.desktop.hall import LOOPBACK
    from clinch_service.desktop.link import ConsoleLink
    from clinch_service.system.network import free_port
    from clinch_service.web.server import serve

    computer, console = Computer(data), ConsoleLink(data)
    shown_at = None

    async def begin(service: "Service") -> None:
        nonlocal shown_at
        await computer.pause_unchosen_files(service.store)
        address = service.settings.address
        links = await console.offer(service.store, address)
        service.scheduler.add_job(console.sweep, "interval", [service.store, address], seconds=0.5)
        # After a restore the open console comes back by itself, unless the port has been lost.
        if address != shown_at:
            shown_at = address
            threading.Thread(target=greet, args=[address.url, links], daemon=True).start()

    def greet(url: str, links: "Links") -> None:
        """In a thread, since opening some browsers lasts until they are closed."""
        print(f"Clinchboard is running at {url}, with its data and log in {data.path}")
        print("Leave this window open. To stop, choose This computer, then Quit, in the console.")
        _show(links, browser=browser)

    while True:
        port = free_port(computer.choices.port if port is None else port)
        computer.choose(port=port)
        data.begin_database()
        try:
            serve(
                str(data.database),
                LOOPBACK,
                port,
                begin,
                backups=data.backups,
                computer=computer,
            )
        except InputError:
            if not computer.give_up_the_database():
                raise
        except SystemExit:
            # That is how uvicorn fails to start, and it tells only the log.
            if not computer.give_up_the_database():
                raise InputError("could not start; its log has the cause", str(data.path)) from None
        else:
            if not computer.finish_restore():
                return


def _show(links: "Links", *, browser: bool) -> None:
    print(f"Director's sign-in link: {links.printed}", flush=True)
    if browser:
        webbrowser.open(links.for_one_use)
