"""The folder whose files may be watched. Nothing outside it is listed or read."""

import re
from contextlib import suppress
from itertools import islice
from pathlib import Path
from typing import Final, Literal

from clinch import InputError
from clinch_service.formats import MOST_BYTES
from clinch_service.imports.proposal import Files

ANYWHERE: Final = "anywhere"
"""In place of a folder, where the owner chooses each file by its full path."""
Reach = Path | Literal["anywhere"] | None

Stamp = list[tuple[int, int]] | None
"""Changes whenever a file is saved. None while it cannot be read."""

_MOST_LISTED = 500
_PART_OF_A_RATING_REPORT = re.compile(r"t[hsd]export(?=.*\.dbf$)")


def locate(folder: Reach, path: str) -> Path:
    """The file, provided that it lies under the folder once all links are followed."""
    if folder is None:
        raise InputError("start the service with --watch-folder to watch files", "path")
    if file := _inside(folder, path):
        return file
    cause = "there is no such file" if folder == ANYWHERE else "is not a file in the watch folder"
    raise InputError(cause, path)


def watchable(folder: Path) -> list[str]:
    names = (file.relative_to(folder) for file in folder.rglob("*"))
    shown = (name for name in names if not any(part.startswith(".") for part in name.parts))
    paths = (name.as_posix() for name in shown if _inside(folder, name))
    return sorted(islice(paths, _MOST_LISTED))


def read(folder: Reach, path: str) -> Files:
    files = []
    for name, file in _with_siblings(folder, path).items():
        with file.open("rb") as opened:
            files.append((name, opened.read(MOST_BYTES + 1)))
    return files


def stamp(folder: Reach, path: str) -> Stamp:
    try:
        statuses = [file.stat() for file in _with_siblings(folder, path).values()]
    except (InputError, OSError):
        return None
    return [(status.st_mtime_ns, status.st_size) for status in statuses]


def _inside(folder: Path | Literal["anywhere"], path: str | Path) -> Path | None:
    with suppress(OSError, ValueError, RuntimeError):
        if not isinstance(folder, Path):
            return (
                Path(path).resolve() if Path(path).is_absolute() and Path(path).is_file() else None
            )
        file = (folder / path).resolve()
        if file.is_relative_to(folder) and file.is_file():
            return file
    return None


def _with_siblings(folder: Reach, path: str) -> dict[str, Path]:
    """Any of a US Chess rating report's three files stands for all of them."""
    file = locate(folder, path)
    if (report := _report_of(file)) is None:
        return {path: file}
    names = sorted(each.name for each in file.parent.iterdir() if _report_of(each) == report)
    return {name: locate(folder, Path(path).with_name(name).as_posix()) for name in names}


def _report_of(file: Path) -> str | None:
    rest, found = _PART_OF_A_RATING_REPORT.subn("", file.name.lower())
    return rest if found else None
