"""The backups that the console makes, offers and restores."""

import re
import shutil
import sqlite3
import tempfile
from datetime import datetime
from pathlib import Path
from typing import Literal

from typing_extensions import TypedDict

from clinch import InputError
from clinch.report.words import listed
from clinch_service.desktop.data_folder import DataFolder
from clinch_service.refusals import Refusal
from clinch_service.store import backups, sqlite_file
from clinch_service.store.database import database_url
from clinch_service.store.inspection import damaged_in

_STAGING = ".restoring-"
_REPLACED = re.compile(r"\.replaced-(\d{8}T\d{6}Z)(-\d+)?\.db$")


class Copy(TypedDict):
    """One that is `replaced` is all that there was just before a restore."""

    path: str
    made_at: datetime
    kind: Literal["automatic", "replaced"]


def kept_in(data: DataFolder) -> list[Copy]:
    """Newest first."""
    copies: list[Copy] = [
        {"path": str(file), "made_at": datetime.fromisoformat(stamp), "kind": "automatic"}
        for stamp, file in data.backups.listed().items()
    ]
    copies += [
        {"path": str(file), "made_at": datetime.fromisoformat(named[1]), "kind": "replaced"}
        for file in sorted(data.path.iterdir(), key=lambda file: file.stem)
        if (named := _REPLACED.search(file.name))
    ]
    return sorted(copies, key=lambda copy: copy["made_at"])[::-1]


def back_up(data: DataFolder, folder: Path) -> Path:
    if not folder.is_dir():
        raise InputError("is not there. If it is on a USB stick, plug that in", str(folder))
    target = backups.name_in(folder)
    backups.back_up(database_url(str(data.database)), target)
    return target


def staged(data: DataFolder, backup: Path, *, despite_damage: bool) -> Path:
    """A checked copy, made while the service still runs.

    So a bad file interrupts nobody, and a good one cannot be unplugged or thinned out meanwhile.
    """
    if backup.resolve() == data.database.resolve():
        raise InputError("is the database itself, not a backup of it", str(backup))
    copy = Path(tempfile.mkdtemp(prefix=_STAGING, dir=data.path), data.database.name)
    try:
        backups.restore(backup, database_url(str(copy)), despite_damage=True)
        if not despite_damage and (damaged := damaged_in(copy)):
            names = listed(list(damaged.values()))
            raise Refusal("damaged", f"That backup is damaged, so that {names} cannot be read.")
    except BaseException:
        clear_staged(data)
        raise
    return copy


def clear_staged(data: DataFolder) -> None:
    for folder in data.path.glob(f"{_STAGING}*"):
        shutil.rmtree(folder, ignore_errors=True)


def set_aside_if_corrupt(data: DataFolder) -> Path | None:
    """Not one that is merely in use, or from a newer release. Gives where it went."""
    with sqlite_file.held_alone(data.database, "stop that first"):
        if not _is_corrupt(data.database):
            return None
        folder = Path(tempfile.mkdtemp(prefix="damaged-", dir=data.path))
        sqlite_file.move(data.database, folder / data.database.name)
        return folder


def _is_corrupt(database: Path) -> bool:
    try:
        with sqlite_file.read_only(database) as connection:
            return bool(connection.execute("PRAGMA quick_check(1)").fetchone() != ("ok",))
    except sqlite3.Error as error:
        return error.sqlite_errorcode & 0xFF in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)


def restore(data: DataFolder, copy: Path) -> None:
    """From what was `staged`, once the service has stopped."""
    try:
        backups.restore(copy, database_url(str(data.database)), despite_damage=True)
    finally:
        clear_staged(data)
