"""The report: what every screen, export and command shows.

A field that has a default can be hidden by a view, and is then absent from `to_json`.
"""

from collections.abc import Collection
from decimal import Decimal
from typing import Any, Literal, Self

from pydantic import BaseModel, ConfigDict

State = Literal[
    "in_progress", "over_limit", "final_round", "playoff", "awaiting_lock", "locked", "complete"
]
Mark = Literal["capped", "augmented", "unshared", "separated", "ruling", "?"]
_OF_CONTESTS_ONLY = {"team", "contest"}


class _Line(BaseModel):
    model_config = ConfigDict(frozen=True)

    @classmethod
    def whole(cls, **fields: Any) -> Self:
        """A line that hides nothing: the fields not given are there too, with their defaults."""
        line = cls(**fields)
        line.model_fields_set.update(cls.model_fields.keys() - _OF_CONTESTS_ONLY)
        return line

    def showing(self, names: Collection[str], **replaced: Any) -> Self:
        """A line that holds only these fields."""
        shown = {name: getattr(self, name) for name in self.model_fields_set if name in names}
        return type(self)(**shown | {name: replaced[name] for name in replaced if name in names})


class Message(_Line):
    code: str
    text: str
    audience: Literal["everyone", "director"] = "everyone"
    players: tuple[int, ...] = ()
    """The players whom it concerns, so that it can stand beside their awards."""
    place: str | None = None
    """The field of the set-up that it concerns, such as `prizes[1].cash[2]`."""
    prizes: tuple[tuple[str, int, Literal["cash", "trophy"]], ...] = ()
    """The prizes that it concerns, each as list, rank and kind."""
    amount: Decimal | None = None
    """The cash that it concerns."""
    limit_note: str | None = None
    """What a limit withheld and from whom, which `text` never says. For the director alone."""

    @classmethod
    def public(cls, code: str, text: str, players: Collection[int] = (), **about: Any) -> Self:
        return cls(code=code, text=text, audience="everyone", players=tuple(players), **about)

    @classmethod
    def note(cls, code: str, text: str, players: Collection[int] = (), **about: Any) -> Self:
        return cls(code=code, text=text, audience="director", players=tuple(players), **about)


class Scenario(_Line):
    """What a player's own result leaves them, however the other games end."""

    result: Literal["win", "draw", "loss"]
    """With several open games: whether `points` is over, at or under half of them."""
    min_cash: Decimal
    max_cash: Decimal
    points: Decimal | None = None


class TeamMember(_Line):
    section: str
    id: int
    name: str
    rating: int | None
    score: Decimal
    counts: bool
    """Whether they are among the team's best, as things stand."""
    share: Decimal | None = None
    """Their half of a pair's cash, once that is certain."""


class TeamGame(_Line):
    section: str
    round: int
    board: int
    board_assigned: bool
    white: str
    black: str


class TeamFacts(_Line):
    members: tuple[TeamMember, ...]
    min_score: Decimal | None = None
    max_score: Decimal | None = None
    best_place: int | None = None
    worst_place: int | None = None
    """On score: if every tie goes the team's way, and if none does."""
    games: tuple[TeamGame, ...] = ()
    """The open games that can change its score."""


class NotCompeting(_Line):
    id: int
    name: str
    why: str
    members: tuple[TeamMember, ...]


class ContestFacts(_Line):
    by: str
    best: int
    least: int
    sections: tuple[str, ...]
    not_competing: tuple[NotCompeting, ...] = ()


class PlayerLine(_Line):
    id: int
    name: str
    score: Decimal
    status: Literal["clinched", "pending", "out", "won"]
    pairing_number: int
    rating: int | None
    place: str
    """The place in the standings: "1", or "2T" in a tie."""
    board: int | None
    """The board of the player's open game, if they have one."""
    withdrawn: bool = False
    replaced_by: int | None = None
    """The same person's live row, after a re-entry."""
    prize_score: Decimal | None = None
    """Set only where the director has fixed a score for prizes apart from the game score."""

    min_cash: Decimal | None = None
    max_cash: Decimal | None = None
    safe_cash: Decimal | None = None
    sure_cash: Decimal | None = None
    """The same as `min_cash`, for the views that hide a pending player's range."""
    sure_of_a_trophy: bool = False
    """Whether they take one in every outcome, though perhaps not always the same one."""
    sure_of: str | None = None
    """While they are sure of one but of none in particular: "a trophy, 3rd to 7th"."""
    sure_reason: str | None = None
    """Why a pending player is sure of something."""
    barring: bool = False
    """Whether `safe_cash` is below `sure_cash`, for the views that hide it."""
    waits_for: str | None = None
    """All that can change a pending player's award: "boards 1 to 4 and 7"."""
    missed: tuple[str, ...] = ()
    """What went to another on the same score, to whom, and by what."""
    trophies: tuple[str, ...] = ()
    """Those that are certain."""
    possible_trophies: tuple[str, ...] = ()
    """Those that are still possible but not certain."""
    on_tiebreak: tuple[str, ...] = ()
    """Those of `trophies` that they have by tiebreak, from a rival for first place."""
    safe_trophies: tuple[str, ...] = ()
    """Those that no forfeit or odd result can move either, so that they can be handed over."""
    chance: float | None = None
    """An estimate, of winning anything. It is 0 or 1 only where that is proved."""
    trophy_chance: float | None = None
    expected_cash: Decimal | None = None
    scenarios: tuple[Scenario, ...] = ()
    needs: str | None = None

    winner_place: str | None = None
    """The place among the winners alone: "1st", or "2T" in a tie."""
    ways: int | None = None
    """How many players share the pool that the cash comes from."""
    credited_to: str | None = None
    """The prizes that the cash counts against."""
    marks: tuple[Mark, ...] = ()
    summary: str | None = None
    """The award in one line: "2nd and U1800 1st, pooled and split 3 ways"."""
    explanation: tuple[str, ...] = ()
    """The award step by step. It never says what a limit withheld, or whose money was added."""
    tiebreaks: tuple[Decimal, ...] = ()
    """One value for each name in the report's `tiebreaks`."""

    limit: Decimal | None = None
    withheld: Decimal | None = None
    limit_note: str | None = None
    """What a limit withheld and where it went, or whose money was added, with the figures."""
    age: int | None = None
    grade: int | None = None
    contact: str | None = None
    team: TeamFacts | None = None
    """In a contest's report, whose lines are teams."""

    @property
    def certain_cash(self) -> Decimal | None:
        """Their cash, if it is the same in every outcome and not nothing."""
        return self.min_cash if self.min_cash and self.min_cash == self.max_cash else None


class PrizeLine(_Line):
    list: str
    rank: int
    kind: Literal["cash", "trophy"]
    status: Literal["clinched", "pending", "unawarded", "won"]
    label: str
    """As a director says it: "2nd", "U1800 1st"."""
    amount: Decimal | None
    """The cash, after any based-on scaling."""
    trophy: str | None
    winners: tuple[int, ...]
    """Who takes or shares it; empty while it is pending."""
    contenders: tuple[int, ...] = ()
    """Who can still win or share a pending prize."""
    outside_class: tuple[int, ...] = ()
    """The contenders whom its list does not admit. They can only share it, through a pool."""
    boards: tuple[int, ...] = ()
    """The open boards that bear on a pending prize."""
    on_tiebreak: bool = False
    """Whether its winner has it by tiebreak, from a rival for first place."""
    by_score: Literal["ties_too", "everyone"] | None = None
    """Set for an award that any number of players may get."""
    least_needed: int | None = None
    most_needed: int | None = None
    """How many players get such an award."""


class OpenGame(_Line):
    round: int
    board: int
    white: int
    black: int
    colours: bool
    board_assigned: bool
    game: int = 1
    postponed: bool = False


class Report(_Line):
    name: str
    state: State
    banner: str | None
    remaining_games: int = 0
    exact: bool = True
    """False where a budget ran out: the ranges are then sound but may be too wide."""
    safe_exact: bool = True
    """Whether the safe amounts are exact too. If not, they may be too low."""
    round: int = 0
    """The latest paired round."""
    rounds: int | None = None
    games_per_round: int = 1
    currency: str | None = None
    contest: ContestFacts | None = None
    playoff: tuple[int, ...] = ()
    """Those who must still play off, the best on tiebreak first."""
    tied_for_first: tuple[int, ...] = ()
    """Where no playoff was announced or recorded, and tiebreaks decided something between them."""
    players: tuple[PlayerLine, ...] = ()
    """Every player, in the order of the standings."""
    prizes: tuple[PrizeLine, ...] = ()
    open_games: tuple[OpenGame, ...] = ()
    tiebreaks: tuple[str, ...] = ()
    """The tiebreaks that decided an award; empty where none did."""
    total_cash: Decimal | None = None
    unawarded_cash: Decimal | None = None
    fund_cash: Decimal | None = None
    """Once all results are in, total + unawarded = fund + rounding + added."""
    rounding_cash: Decimal | None = None
    added_cash: Decimal | None = None
    """What the director's rulings pay beyond the fund."""
    messages: tuple[Message, ...] = ()

    def to_json(self) -> dict[str, Any]:
        return self.model_dump(mode="json", exclude_unset=True)
