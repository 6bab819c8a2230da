"""Players, their games and their byes."""

from datetime import date
from decimal import Decimal
from typing import Annotated, Self

from pydantic import AfterValidator, BeforeValidator, Field

from clinch.section.record import Record
from clinch.section.results import TypedResult
from clinch.section.values import (
    Age,
    Birth,
    Board,
    Count,
    Figure,
    Grade,
    Money,
    Name,
    OneOrTwo,
    PlayerId,
    Points,
    Rating,
    Round,
    SignedPoints,
    TeamKind,
)


class Teams(dict[str, str]):
    """A team's name for each kind of team. It never changes, so a player can still be hashed."""

    def __hash__(self) -> int:  # type: ignore[override]
        return hash(frozenset(self.items()))


def _without_blanks(teams: object) -> object:
    if not isinstance(teams, dict):
        return teams
    return {kind: name for kind, name in teams.items() if name is not None and str(name).strip()}


class OfficialRank(Record):
    """A player's place in the pairing program's final ranking."""

    rank: Count
    results: Name
    """A digest of the player's results in that ranking, which lapses when they change."""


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
    born: Birth | None = None
    """Gives the age on the rules' `age_on`, where none is stated."""
    adjustment: SignedPoints = Decimal(0)
    """Points that the arbiter has added or taken away. Tiebreaks do not see them."""
    replaced_by: PlayerId | None = None
    """The same person's later row, after a re-entry."""
    separate: bool = False
    """The director's word that this is not the person of another row with this name and id."""
    entry_weight: Figure = Decimal(1)
    """What the row counts for in based-on entries."""
    teams: Annotated[
        dict[TeamKind, Name],
        Field(max_length=20),
        BeforeValidator(_without_blanks),
        AfterValidator(Teams),
    ] = Field(default_factory=Teams)
    official: OfficialRank | None = None

    def age_on(self, day: date | None) -> int | None:
        """A year alone counts as a birthday just after New Year's Day."""
        if self.age is not None or self.born is None or day is None:
            return self.age
        born = date.fromisoformat(f"{self.born}-01-02" if len(self.born) == 4 else self.born)
        age = day.year - born.year - ((day.month, day.day) < (born.month, born.day))
        return age if age >= 0 else None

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
    game: OneOrTwo = 1
    """Which of its pairing's games it is, where a round has two."""
    postponed: bool = False
    """True for an open game of an earlier round that will be played."""

    @property
    def identity(self) -> tuple[int, ...]:
        """Tells the game from the section's others, whatever board it is moved to."""
        return self.round, self.game, self.white, self.black

    def turned(self, white: int) -> Self:
        """The same game with the same winner, and this player named first."""
        if self.white == white:
            return self
        result = self.result and self.result.turned()
        return self.model_copy(update={"white": self.black, "black": self.white, "result": result})


class Bye(Record):
    """Any round without an opponent: a bye, an absence, a forfeit with no opponent named."""

    round: Round
    player: PlayerId
    points: Points
    requested: bool | None = None
    """Whether the player asked for it, or stayed away. None: so, if it is under a full point."""
