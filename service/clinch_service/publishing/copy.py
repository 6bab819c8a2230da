"""Brings the files at a destination up to an edition, in an order that is safe to break off."""

import itertools
import re
import secrets
import time
from collections.abc import Callable, Hashable
from contextlib import suppress

from pydantic_core import to_json

from clinch_service.publishing.destinations import Destination, Refused
from clinch_service.publishing.edition import Edition
from clinch_service.publishing.pages import FOLDER, pages

_DATA = f"{FOLDER}/data"
_OURS = re.compile(r"[0-9a-f]{16}\.(json|pages)(\.part)?")
_KEPT_SECONDS = 20
"""How long a reader who has begun on a version has to finish it."""


class Copy:
    """Every method may block, and after any failure the next begins with a new connection."""

    def __init__(self, connect: Callable[[], Destination]) -> None:
        self._connect = connect
        self._destination: Destination | None = None
        self._needed_until: dict[str, float] = {}
        """Each data file that is there."""
        self._whole: set[str] = set()
        """Those of them that are known not to have been cut short."""
        self._views: set[Hashable] = set()
        self._run, self._serials = secrets.token_hex(4), itertools.count()

    def update(self, edition: Edition, *, stopped: bool = False) -> None:
        destination = self._destination or self._open()
        for name, body in edition.files.items():
            if name not in self._whole:
                send = destination.replace if name in self._needed_until else destination.write
                send(f"{_DATA}/{name}", body)
                self._whole.add(name)
        current = {
            "run": self._run,
            "serial": next(self._serials),
            "at": round(time.time() * 1000),
            "stopped": stopped,
            "tournaments": edition.tournaments,
        }
        destination.replace(f"{FOLDER}/current.json", to_json(current))
        now, narrowed = time.monotonic(), stopped or not self._views <= edition.views
        for name, until in self._needed_until.items():
            self._needed_until[name] = 0 if narrowed else min(until, now + _KEPT_SECONDS)
        self._needed_until |= dict.fromkeys(edition.files, float("inf"))
        self._views = edition.views
        self.tidy(until=lambda: False, only_hidden=True)

    def tidy(self, until: Callable[[], bool], *, only_hidden: bool = False) -> None:
        """Removes the files of earlier versions, but gives way once there is news."""
        assert self._destination is not None
        due = 0 if only_hidden else time.monotonic()
        for name in [name for name, needed in self._needed_until.items() if needed <= due]:
            if until():
                return
            self._whole.discard(name)
            self._destination.remove(f"{_DATA}/{name}")
            del self._needed_until[name]

    def close(self) -> None:
        destination, self._destination = self._destination, None
        if destination:
            with suppress(Exception):
                destination.close()

    def _open(self) -> Destination:
        self._destination = destination = self._connect()
        destination.make_folder("")
        top = destination.names("")
        fingerprint, files = pages()
        if FOLDER not in top and (taken := sorted(top & files.keys())):
            raise Refused(f"That folder has its own {taken[0]}. Name a new folder inside it.")
        destination.make_folder(_DATA)
        there = set(filter(_OURS.fullmatch, destination.names(_DATA)))
        # Written last, so it says that this release's pages are all there.
        mark = f"{fingerprint}.pages"
        if mark not in there or "index.html" not in top:
            for folder in sorted({path.rpartition("/")[0] for path in files}):
                destination.make_folder(folder)
            for path, body in files.items():
                (destination.write if "/" in path else destination.replace)(path, body)
            destination.write(f"{_DATA}/{mark}", b"")
        self._needed_until = {name: self._needed_until.get(name, 0) for name in there - {mark}}
        self._whole &= there
        return destination
