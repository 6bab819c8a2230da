"""Writing a file whole or not at all, and naming a copy."""

import os
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from datetime import UTC, datetime
from itertools import count
from pathlib import Path

STAMP = "%Y%m%dT%H%M%SZ"
"""A time in UTC, as it stands in a file's name."""


@contextmanager
def draft_of(path: Path) -> Iterator[Path]:
    """A file to fill, for this user only. It takes the path only once it is whole and on disk."""
    with tempfile.TemporaryDirectory(prefix=".unfinished-", dir=path.parent) as folder:
        draft = Path(folder, path.name)
        # It may hold contacts, payments or a key.
        draft.touch(0o600)
        yield draft
        with draft.open("rb+") as file:
            os.fsync(file.fileno())
        draft.replace(path)
    if os.name == "posix":
        descriptor = os.open(path.parent, os.O_RDONLY)
        with suppress(OSError):
            os.fsync(descriptor)
        os.close(descriptor)


def write_whole(path: Path, content: bytes) -> None:
    with draft_of(path) as draft:
        draft.write_bytes(content)


def name_for_copy(path: Path, label: str) -> Path:
    """A free name beside this one, such as `club.replaced-20260101T120000Z.db`."""
    stem = f"{path.stem}.{label}-{datetime.now(UTC):{STAMP}}"
    names = (f"{stem}{f'-{n}' if n > 1 else ''}{path.suffix}" for n in count(1))
    return next(free for free in map(path.with_name, names) if not free.exists())
