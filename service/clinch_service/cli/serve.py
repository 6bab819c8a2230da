"""`clinchboard serve`"""

import argparse
from pathlib import Path
from typing import TYPE_CHECKING, Any

from clinch import InputError
from clinch_service.cli._listening import add_listening_options

if TYPE_CHECKING:
    from clinch_service.service import Service


def register(commands: Any) -> None:
    parser = commands.add_parser("serve", help="start the service")
    parser.add_argument(
        "--db",
        default="clinchboard.db",
        metavar="URL",
        help="a SQLite file, sqlite:///FILE or postgresql://... (default: %(default)s)",
    )
    add_listening_options(parser)
    parser.add_argument(
        "--watch-folder", type=Path, metavar="FOLDER", help="files under it can be watched"
    )
    parser.set_defaults(run=run)


def run(arguments: argparse.Namespace) -> None:
    from clinch_service.server import owner_link, serve

    async def announce(service: "Service") -> None:
        print(f"Clinchboard is serving at {service.settings.address.url}")
        print(f"Director's sign-in link: {await owner_link(service)}", flush=True)

    folder = arguments.watch_folder
    if folder and not folder.is_dir():
        raise InputError("is not a folder", str(folder))
    folder = folder and folder.resolve()
    serve(arguments.db, arguments.host, arguments.port, announce, watch_folder=folder)
