"""`clinchboard serve`"""

import argparse
import sys
from pathlib import Path
from typing import TYPE_CHECKING, Any

from clinch import InputError
from clinch_service.cli._database import add_database_option
from clinch_service.cli._listening import add_listening_options, print_hall_code
from clinch_service.cli._publishing import add_publishing_options, plan_of
from clinch_service.store.rotation import USUAL_MINUTES, Rotation
from clinch_service.system.collector import calm_the_collector

if TYPE_CHECKING:
    from clinch_service.service import Service

_MOST_WORKERS = 64


def register(commands: Any) -> None:
    parser = commands.add_parser("serve", help="start the service")
    add_database_option(parser)
    add_listening_options(parser)
    parser.add_argument(
        "--workers", type=int, default=1, metavar="N", help="processes; several need PostgreSQL"
    )
    parser.add_argument(
        "--watch-folder", type=Path, metavar="FOLDER", help="files under it can be watched"
    )
    parser.add_argument(
        "--backup-folder",
        type=Path,
        metavar="FOLDER",
        help="where a SQLite file is backed up (default: NAME-backups, beside it)",
    )
    parser.add_argument(
        "--backup-minutes",
        type=float,
        metavar="N",
        help=f"the time between those backups; 0 makes none (default: {USUAL_MINUTES})",
    )
    add_publishing_options(parser)
    parser.set_defaults(run=run)


def run(arguments: argparse.Namespace) -> None:
    calm_the_collector()
    from clinch_service.web.server import owner_link, serve

    async def announce(service: "Service") -> None:
        print(f"Clinchboard is serving at {service.settings.address.url}")
        print(f"Director's sign-in link: {await owner_link(service)}", flush=True)
        plan = service.settings.publish
        if plan:
            print(f"Publishing the public pages to {plan.target}", flush=True)
        print_hall_code(service.settings.address, arguments.host, plan.public_url if plan else None)

    if not 1 <= arguments.workers <= _MOST_WORKERS:
        raise InputError(f"should be between 1 and {_MOST_WORKERS}", "--workers")
    if arguments.workers > 1 and sys.platform == "win32":
        # Only select() can share a port between processes there, and it fails past 512 sockets.
        raise InputError("must be 1 on Windows; start several instances instead", "--workers")
    serve(
        arguments.db,
        arguments.host,
        arguments.port,
        announce,
        public_url=arguments.public_url,
        watch_folder=_folder(arguments.watch_folder),
        backups=_backups(arguments),
        workers=arguments.workers,
        publish=plan_of(arguments),
    )


def _folder(folder: Path | None) -> Path | None:
    if folder and not folder.is_dir():
        raise InputError("is not a folder", str(folder))
    return folder and folder.resolve()


def _backups(arguments: argparse.Namespace) -> Rotation | None:
    from clinch_service.store.database import database_url
    from clinch_service.store.sqlite_file import file_of

    folder, minutes = _folder(arguments.backup_folder), arguments.backup_minutes
    if (path := file_of(database_url(arguments.db))) is None:
        if folder or minutes:
            raise InputError("only SQLite is backed up on a schedule; run `backup` from cron")
        return None
    if minutes == 0:
        return None
    if minutes is not None and not 0.01 <= minutes <= 24 * 60:
        raise InputError("should be 0, or between 0.01 and 1440", "--backup-minutes")
    return Rotation.of(path, folder, minutes)
