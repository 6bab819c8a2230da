"""The folder in which `start` keeps the database, its backups and the owner's choices."""

import logging
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path
from typing import NamedTuple, TextIO

from pydantic import BaseModel, Field

from clinch_service.store.rotation import Rotation
from clinch_service.system.files import write_whole

log = logging.getLogger(__name__)

_LONG_LOG_BYTES = 5 << 20


class Choices(BaseModel):
    """What is remembered from one start to the next. No backup or restore touches it.

    Not a Record, which would refuse the whole file for one key that a later release has added.
    """

    port: int = Field(8000, ge=1, le=65535)
    """Printed codes name it, and a browser keeps its unsent results under it."""
    hall_open: bool = False
    hall_address: str | None = None
    """For links and QR codes, whenever the computer has it."""
    backup_folder: str | None = None
    backed_up_at: datetime | None = None
    watched_files: frozenset[str] = frozenset()
    """Every one that the owner has chosen on this computer."""


class Links(NamedTuple):
    printed: str
    for_one_use: str
    """For the browser, since the computer's other users can read its command line."""


@dataclass(frozen=True)
class DataFolder:
    path: Path

    @property
    def database(self) -> Path:
        return self.path / "clinchboard.db"

    @property
    def backups(self) -> Rotation:
        return Rotation.of(self.database)

    @property
    def lock(self) -> Path:
        """Held from start to quit, through any restore."""
        return self.path / "start.lock"

    @property
    def link(self) -> Path:
        """The `Links`, one to a line. The running service writes it whenever it is missing."""
        return self.path / "console-link.txt"

    def begin_database(self) -> None:
        """If there is none. SQLite would let anyone read it, and the folder may be a shared one."""
        # Where this fails so will opening it, with a better explanation.
        with suppress(OSError):
            self.database.touch(0o600, exist_ok=False)

    def open_log(self) -> TextIO:
        log = self.path / "clinchboard.log"
        with suppress(OSError):
            if log.stat().st_size > _LONG_LOG_BYTES:
                log.replace(log.with_suffix(".earlier.log"))
        return log.open("a", buffering=1, encoding="utf-8", errors="backslashreplace")

    def choices(self) -> Choices:
        try:
            return Choices.model_validate_json(self._choices.read_bytes())
        except FileNotFoundError:
            pass
        except (OSError, ValueError) as error:
            log.warning("%s cannot be read, so its choices are forgotten: %s", self._choices, error)
        return Choices()

    def remember(self, choices: Choices) -> None:
        write_whole(self._choices, choices.model_dump_json().encode())

    def offer_links(self, links: Links) -> None:
        write_whole(self.link, "\n".join(links).encode())

    def offered_links(self) -> Links:
        """An earlier release that is still running writes one, which then serves as both."""
        lines = self.link.read_text("utf-8").split()
        return Links(lines[0], lines[-1])

    def withdraw_links(self) -> bool:
        """False while Windows keeps the file for a program that is reading it."""
        with suppress(OSError):
            self.link.unlink(missing_ok=True)
            return True
        return False

    @property
    def _choices(self) -> Path:
        return self.path / "computer.json"
