"""Players, their games and their byes."""

from decimal import Decimal
from typing import Self

from pydantic import Field, model_validator

from clinch.errors import InputError
from clinch.section.record import Record
from clinch.section.results import Result, TypedResult
from clinch.section.values import Age, Board, Grade, Money, Name, PlayerId, Points, Rating, Round


class Player(Record):
    id: PlayerId
    name: Name
    rating: Rating | None = None
    pairing_number: PlayerId | None = None
    member_id: Name | None = None
    """A federation's id, by which a later file finds the same player."""
    score: Points = Decimal(0)
    """Points from the rounds that the section does not list."""
    prize_score: Points | None = None
    """The final score that counts for prizes, whatever the games say (rule 22C5)."""
    limit: Money | None = None
    tags: tuple[Name, ...] = Field(default=(), max_length=50)
    age: Age | None = None
    grade: Grade | None = None
    withdrawn: bool = False
    ineligible: bool = False
    contact: Name | None = None

    @property
    def number(self) -> int:
        return self.id if self.pairing_number is None else self.pairing_number


class Game(Record):
    round: Round
    board: Board | None = None
    white: PlayerId
    black: PlayerId
    result: TypedResult | None = None
    colours: bool = True
    """False where the source did not tell who had White."""
    board_assigned: bool = False
    """True where the board number is ours, and not the one on the table."""

    @property
    def identity(self) -> tuple[int, ...]:
        """Tells the game from the section's others, whatever board it is moved to."""
        return self.round, self.white, self.black

    def turned(self, white: int) -> Self:
        """The same game with the same winner, and this player named first."""
        if self.white == white:
            return self
        result = self.result and Result("-".join(reversed(self.result.split("-"))))
        return self.model_copy(update={"white": self.black, "black": self.white, "result": result})


class Bye(Record):
    """Any round without an opponent: a bye, an absence, a forfeit with no opponent named."""

    round: Round
    player: PlayerId
    points: Points

    @model_validator(mode="after")
    def _at_most_a_win(self) -> Self:
        if self.points > 1:
            raise InputError(f"a bye is worth 0, 0.5 or 1, not {self.points}", "points")
        return self
