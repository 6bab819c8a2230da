"""The computer's folders, for choosing a file or a USB stick: a web page is never told a path."""

import os
from contextlib import suppress
from datetime import UTC, datetime
from itertools import islice
from pathlib import Path
from stat import FILE_ATTRIBUTE_HIDDEN, S_ISDIR, S_ISREG

import platformdirs
import psutil
from typing_extensions import TypedDict

from clinch import InputError

MOST_LISTED = 1_000
_MOST_LOOKED_AT = 20_000
_STICKS = ("/media/", "/run/media/", "/Volumes/")


class Place(TypedDict):
    name: str
    path: str


class Drive(Place):
    removable: bool


class File(Place):
    saved_at: datetime


class Folder(TypedDict):
    """Its newest files come first. With `more`, it holds too much for all to be listed."""

    path: str
    parent: str | None
    folders: list[Place]
    files: list[File]
    more: bool
    places: list[Place]
    drives: list[Drive]


def full_path(text: str, place: str) -> Path:
    """With or without the quotes that Windows adds to a copied path."""
    path = Path(text.strip().strip('"'))
    if not path.is_absolute() or "\0" in text or not _can_be_sent(text):
        raise InputError("should be a full path", place)
    return path


def listing(path: str | None) -> Folder:
    """By default, of the user's documents."""
    places = _places()
    folder = full_path(path or (places[0]["path"] if places else str(Path.cwd())), "path")
    try:
        folder = folder.resolve()
        with os.scandir(folder) as scan:
            entries = list(islice(scan, _MOST_LOOKED_AT))
    except (OSError, RuntimeError) as error:
        cause = getattr(error, "strerror", error)
        raise InputError(f"cannot be opened as a folder: {cause}", "path") from None
    folders, files = _sorted_out(entries)
    return {
        "path": str(folder),
        "parent": None if folder.parent == folder else str(folder.parent),
        "folders": folders[:MOST_LISTED],
        "files": files[:MOST_LISTED],
        "more": len(entries) == _MOST_LOOKED_AT or max(len(folders), len(files)) > MOST_LISTED,
        "places": places,
        "drives": drives(),
    }


def drives() -> list[Drive]:
    """Windows's drive letters; elsewhere, what is mounted where sticks are."""
    found: list[Drive] = []
    for partition in psutil.disk_partitions():
        path = Path(partition.mountpoint)
        removable = "removable" in partition.opts or partition.mountpoint.startswith(_STICKS)
        if (removable or path.drive) and _can_be_sent(str(path)):
            found.append(
                {"name": path.name or path.drive, "path": str(path), "removable": removable}
            )
    return found


def _places() -> list[Place]:
    usual = {
        "Documents": platformdirs.user_documents_path(),
        "Desktop": platformdirs.user_desktop_path(),
        "Downloads": platformdirs.user_downloads_path(),
        "Home": Path.home(),
    }
    return [{"name": name, "path": str(path)} for name, path in usual.items() if path.is_dir()]


def _sorted_out(entries: list[os.DirEntry[str]]) -> tuple[list[Place], list[File]]:
    folders: list[Place] = []
    files: list[File] = []
    for entry in entries:
        # A broken link, or a date that no calendar has, costs only its own line.
        with suppress(OSError, ValueError, OverflowError):
            status = entry.stat()
            hidden = getattr(status, "st_file_attributes", 0) & FILE_ATTRIBUTE_HIDDEN
            if hidden or entry.name.startswith(".") or not _can_be_sent(entry.path):
                continue
            if S_ISDIR(status.st_mode):
                folders.append({"name": entry.name, "path": entry.path})
            elif S_ISREG(status.st_mode):
                saved_at = datetime.fromtimestamp(status.st_mtime, UTC)
                files.append({"name": entry.name, "path": entry.path, "saved_at": saved_at})
    folders.sort(key=lambda each: each["name"].casefold())
    files.sort(key=lambda each: each["saved_at"], reverse=True)
    return folders, files


def _can_be_sent(path: str) -> bool:
    """A name whose bytes are in no known encoding has no form in JSON."""
    return path == path.encode(errors="replace").decode()
