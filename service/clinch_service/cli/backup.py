"""`clinchboard backup` and `clinchboard restore`"""

import argparse
from pathlib import Path
from typing import Any

from clinch_service.cli._database import add_database_option


def register(commands: Any) -> None:
    parser = commands.add_parser("backup", help="copy the database to a file, even while serving")
    parser.add_argument(
        "file",
        type=Path,
        nargs="?",
        default=Path(),
        metavar="FILE",
        help="a new file, or a folder to put one in (default: this folder)",
    )
    add_database_option(parser)
    parser.set_defaults(run=back_up)

    parser = commands.add_parser("restore", help="put a backup in place, keeping what it replaces")
    parser.add_argument("file", type=Path, metavar="FILE", help="the backup")
    parser.add_argument(
        "--despite-damage", action="store_true", help="even if some section in it cannot be read"
    )
    add_database_option(parser)
    parser.set_defaults(run=restore)


def back_up(arguments: argparse.Namespace) -> None:
    from clinch_service.store import backups
    from clinch_service.store.database import database_url

    target = backups.name_in(arguments.file) if arguments.file.is_dir() else arguments.file
    backups.back_up(database_url(arguments.db), target)
    print(f"Backed up to {target}")


def restore(arguments: argparse.Namespace) -> None:
    from clinch_service.store import backups
    from clinch_service.store.database import database_url, name_of

    url = database_url(arguments.db)
    kept = backups.restore(arguments.file, url, despite_damage=arguments.despite_damage)
    print(f"Restored {name_of(url)} from {arguments.file}")
    if kept:
        print(f"What it replaced is kept in {kept}")
