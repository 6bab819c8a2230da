"""The SQLite file itself: who serves it, whether it is still there, and whole copies of it."""

import os
import sqlite3
import threading
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from pathlib import Path
from urllib.parse import quote

from filelock import FileLock, Timeout
from sqlalchemy import URL

from clinch import InputError
from clinch_service.store.outages import FileGoneError
from clinch_service.store.sqlite_place import warning_about
from clinch_service.system.files import draft_of, name_for_copy

_Identity = tuple[int, int] | None

_ANY_TOURNAMENT = "SELECT 1 FROM tournaments LIMIT 1"


def file_of(url: URL) -> Path | None:
    """None for PostgreSQL."""
    return Path(url.database or "").resolve() if url.get_backend_name() == "sqlite" else None


@contextmanager
def held_alone(path: Path, otherwise: str) -> Iterator[None]:
    """Keeps other processes from serving, upgrading or restoring the file. It ends with ours."""
    if not path.parent.is_dir():
        raise InputError("there is no such folder", str(path.parent))
    try:
        held = FileLock(_beside(path, ".lock"), is_singleton=True).acquire(timeout=1)
    except Timeout:
        raise InputError(
            f"is being served by another Clinchboard; {otherwise}", str(path)
        ) from None
    except OSError as error:
        raise InputError(f"cannot be opened as a database: {error.strerror}", str(path)) from None
    with held:
        yield


def read_only(path: Path) -> closing[sqlite3.Connection]:
    # Slashes are escaped too, or SQLite would take a share's server for a host and refuse it.
    name = quote(os.fsencode(path.resolve()), safe="")
    return closing(sqlite3.connect(f"file:{name}?mode=ro", uri=True))


def _copy(source: sqlite3.Connection, draft: Path) -> None:
    """One moment's state as a single file, checked. Writers to the source carry on meanwhile."""
    with closing(sqlite3.connect(draft)) as target:
        source.execute("PRAGMA schema_version")
        source.backup(target)
        target.execute("PRAGMA journal_mode=DELETE")
        (verdict,) = target.execute("PRAGMA integrity_check(1)").fetchone()
    if verdict != "ok":
        raise sqlite3.DatabaseError(f"it is damaged: {' '.join(verdict.split())}")


def was_lost(path: Path, backups: Iterable[Path]) -> bool:
    """No tournament is ever deleted, so this holds at every start until one is back or made."""
    return _is_empty(path) and not all(map(_is_empty, backups))


def _is_empty(path: Path) -> bool:
    """Missing, or with no tournament. One that cannot be read may have any."""
    if not path.exists() or not path.stat().st_size:
        return True
    with suppress(sqlite3.Error), read_only(path) as connection:
        return not connection.execute(_ANY_TOURNAMENT).fetchall()
    return False


def copy(path: Path, draft: Path) -> None:
    with read_only(path) as source:
        _copy(source, draft)


def set_aside(path: Path) -> Path | None:
    """Frees the path, keeping whatever was there byte for byte, sound or not."""
    kept = name_for_copy(path, "replaced")
    move(path, kept)
    return kept if kept.exists() else None


def move(path: Path, to: Path) -> None:
    """With its log, or not at all: on Windows a virus scanner may be holding either.

    The log has the last results, and if left behind would be played into the next file of its name.
    """
    with ExitStack() as undo:
        for ending in ("", "-wal", "-journal"):
            with suppress(FileNotFoundError):
                moved = _beside(path, ending).rename(_beside(to, ending))
                undo.callback(moved.rename, _beside(path, ending))
        _beside(path, "-shm").unlink(missing_ok=True)
        undo.pop_all()


class SqliteFile:
    """A file that is in use.

    SQLite goes on committing to a file that has been deleted, where nobody will find the data. So
    this watches the path, and holds a connection from which the file can be written out again.
    """

    def __init__(self, path: Path) -> None:
        self.path = path
        self.warning = warning_about(path)
        self._parts = (path, _beside(path, "-wal"))
        self._checkpointed: int | None = None
        self._busy = threading.RLock()
        self._open()

    @property
    def in_place(self) -> bool:
        return self._identities() == self._opened

    def check(self) -> None:
        if not self.in_place:
            raise FileGoneError(self.path)

    def generation(self) -> int:
        """A number that changes whenever something is committed."""
        with self._busy:
            return int(self._anchor.execute("PRAGMA data_version").fetchone()[0])

    def is_empty(self) -> bool:
        with self._busy:
            return not self._anchor.execute(_ANY_TOURNAMENT).fetchall()

    def checkpoint(self) -> None:
        """Moves what is committed from the log into the file, which is all that a director copies.

        When nothing has been written since the last time, the log is emptied too. Left full by a
        kill, it would be played into any file that was later copied over this one.
        """
        # Whatever stays in the log is safe there, and a failing disk is for the writes to report.
        with self._busy, suppress(sqlite3.Error):
            _, logged, _ = self._anchor.execute("PRAGMA wal_checkpoint(PASSIVE)").fetchone()
            before, self._checkpointed = self._checkpointed, self.generation()
            if logged and before == self._checkpointed:
                self._empty_the_log()

    def copy_to(self, draft: Path) -> None:
        with self._busy:
            _copy(self._anchor, draft)

    def put_back(self) -> Path | None:
        """Writes the open database to its path again. Gives where the file found there went."""
        with self._busy:
            kept = None
            try:
                with draft_of(self.path) as draft:
                    self.copy_to(draft)
                    kept = set_aside(self.path)
            except sqlite3.Error as error:
                # A drive that was unplugged and has returned has the file, and we have nothing.
                gone = getattr(error, "sqlite_errorcode", 0) != sqlite3.SQLITE_FULL
                if not (gone and self.path.exists()):
                    raise
            self._anchor.close()
            self._open()
            return kept

    def close(self) -> None:
        with self._busy:
            self._anchor.close()

    def _open(self) -> None:
        self._anchor = sqlite3.connect(self.path, check_same_thread=False, isolation_level=None)
        self._anchor.execute("PRAGMA journal_mode=WAL")
        # It closes last, and so moves the log into the file: as safely as the writer would.
        self._anchor.execute("PRAGMA synchronous=FULL")
        self._anchor.execute("PRAGMA fullfsync=ON")
        # The first read makes the write-ahead log, which then stays while this connection does.
        self._anchor.execute("PRAGMA schema_version").fetchall()
        self._opened = self._identities()

    def _empty_the_log(self) -> None:
        """Not while it is being read: results would wait for as long as this did."""
        (usual,) = self._anchor.execute("PRAGMA busy_timeout").fetchone()
        self._anchor.execute("PRAGMA busy_timeout=0")
        try:
            self._anchor.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchall()
        finally:
            self._anchor.execute(f"PRAGMA busy_timeout={usual}")

    def _identities(self) -> list[_Identity]:
        return [_identity(part) for part in self._parts]


def _identity(path: Path) -> _Identity:
    try:
        status = path.stat()
    except OSError:
        return None
    return status.st_dev, status.st_ino


def _beside(path: Path, ending: str) -> Path:
    return path.with_name(path.name + ending)
