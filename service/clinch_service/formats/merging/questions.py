"""What a merge asks the director, and what it tells them."""

import hashlib
from collections.abc import Collection
from dataclasses import dataclass, field
from typing import Literal

from clinch import InputError, Section
from clinch.section import Game, Player
from clinch.section.record import Record

Kind = Literal["result", "pairing", "bye", "player", "withdrawal", "rounds", "same_person"]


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
    unsure: tuple[str, ...] = ()
    """The players who are changed though the file may not tell all of them, as if half written."""
    looks_cut: str | None = None
    """The warning that the file may stop in mid-row. Only a person may take such a file."""


@dataclass
class Director:
    """What the director has entered and agreed to, and what they have yet to hear."""

    entered_results: Collection[tuple[int | None, ...]] = ()
    entered_seats: Collection[tuple[int, int]] = ()
    entered_fields: Collection[tuple[int, str]] = ()
    removed_players: Collection[Player] = ()
    accepted: Collection[str] = ()
    declined: Collection[str] | None = None
    """None where no record is kept of them, so that whatever is not accepted counts as declined."""
    side_by_side: bool = False
    """For files given together: neither is the newer, and there is nobody to ask."""
    questions: list[Question] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)
    blank_scores: set[int] = field(default_factory=set)
    """The players whose score the file leaves blank, and who keep the one that they have."""
    unsure: set[int] = field(default_factory=set)
    """The players whose rows in the file may be cut short or missing."""
    looks_cut: str | None = None
    scores_in_question: set[int] = field(default_factory=set)
    """The players whose scores differ from the file's for want of a yes."""

    def entered(self, game: Game) -> bool:
        board = (game.round, game.board)
        return board in self.entered_results or (*board, game.game) in self.entered_results

    def typed(self, player: int, field: str) -> bool:
        return (player, field) in self.entered_fields

    def agrees(
        self,
        kind: Kind,
        conflict: str,
        about: object = None,
        ask: str = "Take the file's?",
        *,
        worded: str | None = None,
        scores_of: Collection[int] = (),
    ) -> bool:
        """Put a question. `about` holds whatever sets it apart that its words do not.

        `worded` is shown in place of `conflict`, and may change without making it another question.
        """
        text = worded or conflict
        if self.side_by_side:
            raise InputError(f"disagrees with the section that it is given with. {text}")
        key = f"{kind}-{hashlib.sha256(ascii((conflict, about)).encode()).hexdigest()[:16]}"
        accepted = key in self.accepted
        self.questions.append(Question(key=key, kind=kind, text=f"{text} {ask}", accepted=accepted))
        if not accepted:
            self.scores_in_question.update(scores_of)
        return accepted
