"""What a merge asks the director, and what it tells them."""

import hashlib
from collections.abc import Collection
from dataclasses import dataclass, field
from typing import Literal

from clinch import InputError, Section
from clinch.section import Player
from clinch.section.record import Record

Kind = Literal["result", "pairing", "bye", "player", "withdrawal", "rounds"]


class Question(Record):
    """A change that is made only on the director's word."""

    key: str
    """Stands for this change with these values, so that a stale yes accepts nothing else."""
    kind: Kind
    text: str
    accepted: bool


class Merge(Record):
    section: Section
    questions: tuple[Question, ...]
    warnings: tuple[str, ...]


@dataclass
class Director:
    """What the director has entered and agreed to, and what they have yet to hear."""

    results: Collection[tuple[int, int | None]] = ()
    seats: Collection[tuple[int, int]] = ()
    fields: Collection[tuple[int, str]] = ()
    removed: Collection[Player] = ()
    accepted: Collection[str] = ()
    side_by_side: bool = False
    """For files given together: neither is the newer, and there is nobody to ask."""
    questions: list[Question] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)

    def agrees(
        self, kind: Kind, conflict: str, about: object = None, ask: str = "Take the file's?"
    ) -> bool:
        """Put a question. `about` holds whatever sets it apart that its words do not."""
        if self.side_by_side:
            raise InputError(f"disagrees with the section that it is given with. {conflict}")
        key = f"{kind}-{hashlib.sha256(ascii((conflict, about)).encode()).hexdigest()[:16]}"
        accepted = key in self.accepted
        self.questions.append(
            Question(key=key, kind=kind, text=f"{conflict} {ask}", accepted=accepted)
        )
        return accepted
