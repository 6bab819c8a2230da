"""What the open games of a last round can still change. Cash is in cents, after rounding."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from clinch.section import Prize

OwnResult = Literal["win", "draw", "loss"]


class Span(NamedTuple):
    least: int
    most: int


@dataclass(frozen=True)
class Prospects:
    """One player's prospects. Where the forecast is not exact, every field errs towards doubt."""

    least: int
    most: int
    safe: int
    """The least when 0-0, 1/2-0 and 0-1/2 are possible too."""
    certain_trophies: frozenset[Prize] = frozenset()
    possible_trophies: frozenset[Prize] = frozenset()
    """Won in some outcome, so the certain ones are among them."""
    safe_trophies: frozenset[Prize] = frozenset()
    """Certain even with odd results and forfeits."""
    sure_of_a_trophy: bool = False
    """Whether they get one in every outcome, though perhaps not always the same one."""
    by_result: Mapping[OwnResult, Span] = field(default_factory=dict)
    """Least and most cash after each result of the player's own open game."""
    trophy_by_result: Mapping[OwnResult, Span] = field(default_factory=dict)
    """Likewise whether they get any trophy, as 0 or 1. Empty if none is possible."""
    by_board: Mapping[int, tuple[Span, ...]] = field(default_factory=dict)
    """For a player who has finished: their cash after 1-0, a draw and 0-1 on some other boards."""
    boards: frozenset[int] = frozenset()
    """No other board can change what the player wins."""


@dataclass(frozen=True)
class PrizeProspects:
    status: Literal["clinched", "pending", "unawarded"]
    contenders: frozenset[int]
    """Those who take or share it in some outcome: its winners, once it is clinched."""
    boards: frozenset[int] = frozenset()
    """No other board can change who takes a pending prize, or what they are paid."""


@dataclass(frozen=True)
class Forecast:
    players: Mapping[int, Prospects]
    """By player id. Those who win nothing in any outcome may be left out."""
    prizes: Mapping[Prize, PrizeProspects]
    exact: bool
