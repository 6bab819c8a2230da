"""A folder of a database's scheduled backups: what they are called, and which are kept."""

import re
from dataclasses import dataclass, replace
from datetime import UTC, datetime
from pathlib import Path
from typing import Self

from clinch_service.system.files import STAMP

USUAL_MINUTES = 5

_NEWEST = 12
# So many periods keep their last backup. A period is told by how much of the stamp they share.
_PERIODS = {len("20260101T12"): 24, len("20260101"): 30}


@dataclass(frozen=True)
class Rotation:
    folder: Path
    stem: str
    minutes: float

    @classmethod
    def of(cls, database: Path, folder: Path | None = None, minutes: float | None = None) -> Self:
        beside = database.with_name(f"{database.stem}-backups")
        return cls(folder or beside, database.stem, minutes or USUAL_MINUTES)

    @property
    def damaged(self) -> "Rotation":
        """Copies with a damaged section take turns among themselves, and oust no sound one."""
        return replace(self, stem=f"{self.stem}-damaged")

    def name_for(self, moment: datetime) -> Path:
        return self.folder / f"{self.stem}-{moment.astimezone(UTC):{STAMP}}.db"

    def listed(self) -> dict[str, Path]:
        """By stamp, oldest first: only files named as this database's scheduled backups are."""
        pattern = re.compile(rf"{re.escape(self.stem)}-(\d{{8}}T\d{{6}}Z)\.db")
        named = (pattern.fullmatch(file.name) for file in sorted(self.folder.glob("*.db")))
        return {match[1]: self.folder / match[0] for match in named if match}

    def thin(self, newest: Path) -> None:
        """Names past the newest date from before the clock was set back, and must not oust it."""
        files = {stamp: file for stamp, file in self.listed().items() if file <= newest}
        stamps = list(files)
        kept = set(stamps[-_NEWEST:])
        for length, periods in _PERIODS.items():
            last_of_each = {stamp[:length]: stamp for stamp in stamps}
            kept.update(list(last_of_each.values())[-periods:])
        for stamp in files.keys() - kept:
            files[stamp].unlink(missing_ok=True)
