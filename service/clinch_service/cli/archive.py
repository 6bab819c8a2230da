"""`clinchboard export` and `clinchboard import`"""

import argparse
import asyncio
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from clinch import InputError
from clinch_service.cli._database import add_database_option
from clinch_service.system.files import write_whole


def register(commands: Any) -> None:
    parser = commands.add_parser("export", help="write a tournament and its history to a file")
    parser.add_argument(
        "tournament", nargs="?", metavar="TOURNAMENT", help="its id or name, if there are several"
    )
    parser.add_argument(
        "-o", "--output", type=Path, metavar="FILE", help="a new file (default: named after it)"
    )
    add_database_option(parser)
    parser.set_defaults(run=export_tournament)

    parser = commands.add_parser("import", help="add the tournament in a file that export wrote")
    parser.add_argument("file", type=Path, metavar="FILE")
    add_database_option(parser)
    parser.set_defaults(run=import_tournament)


def export_tournament(arguments: argparse.Namespace) -> None:
    from clinch_service.archives import moving
    from clinch_service.store import tournaments
    from clinch_service.store.opening import open_store

    async def read() -> tuple[str, bytes]:
        async with open_store(arguments.db) as store:
            async with store.reading() as connection:
                listed = await tournaments.newest_first(connection)
            return await moving.export(store, _chosen(listed, arguments.tournament))

    name, content = asyncio.run(read())
    target = arguments.output or Path(name)
    if target.exists():
        raise InputError("exists already, and an export overwrites nothing", str(target))
    try:
        write_whole(target, content)
    except OSError as error:
        raise InputError(f"cannot be written: {error.strerror}", str(target)) from None
    print(f"Exported to {target}")


def import_tournament(arguments: argparse.Namespace) -> None:
    from clinch_service.archives import checking, moving
    from clinch_service.store.opening import open_store

    try:
        checked = checking.check(str(arguments.file), arguments.file.read_bytes())
    except OSError as error:
        raise InputError(f"cannot be read: {error.strerror}", str(arguments.file)) from None

    async def write() -> moving.AddedTournament:
        async with open_store(arguments.db, create=True) as store, store.writing("") as transaction:
            return await moving.add(transaction, checked)

    added = asyncio.run(write())
    beside = ", beside the original" if added["copy"] else ""
    print(f"Imported {added['name']} as {added['id']}{beside}")


def _chosen(listed: Sequence[Mapping[str, Any]], wanted: str | None) -> str:
    fitting = [
        each
        for each in listed
        if wanted is None or wanted.strip().casefold() in (each["id"], each["name"].casefold())
    ]
    if len(fitting) == 1:
        return str(fitting[0]["id"])
    choices = ", ".join(f"{each['id']} ({each['name']})" for each in fitting or listed)
    cause = f"name one by its id: {choices}" if listed else "the database has none"
    raise InputError(cause, "TOURNAMENT")
