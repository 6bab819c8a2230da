"""What the open games of a last round can still change. Cash is in cents, after rounding."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from clinch.section import Prize


class Span(NamedTuple):
    least: int
    most: int

    @classmethod
    def covering(cls, spans: Collection["Span"]) -> "Span":
        return cls(min([each.least for each in spans]), max([each.most for each in spans]))

    def within(self, other: "Span") -> "Span":
        return Span(max(self.least, other.least), min(self.most, other.most))


NO_TROPHY = Span(0, 0)


@dataclass(frozen=True)
class Prospects:
    """One player's prospects. Where the forecast is not exact, every field errs towards doubt.

    A game is given by its index among the section's open games, and a set of them by a mask.
    An announced playoff counts as one more game, after the last.
    """

    least: int
    most: int
    safe: int = 0
    """The least when 0-0, 1/2-0 and 0-1/2 are possible too."""
    certain_trophies: frozenset[Prize] = frozenset()
    possible_trophies: frozenset[Prize] = frozenset()
    """Won in some outcome, so the certain ones are among them."""
    safe_trophies: frozenset[Prize] = frozenset()
    """Certain even with odd results and forfeits."""
    sure_of_a_trophy: bool = False
    """Whether they get one in every outcome, though perhaps not always the same one."""
    by_points: Mapping[int, Span] = field(default_factory=dict)
    """Least and most cash for the half points that their own open games bring, the most first."""
    trophy_by_points: Mapping[int, Span] = field(default_factory=dict)
    """Likewise whether they get any trophy, as 0 or 1. Empty if none is possible."""
    by_game: Mapping[int, tuple[Span, ...]] = field(default_factory=dict)
    """For a player who has finished: their cash after 1-0, a draw and 0-1 in some other games."""
    games: int = 0
    """No other game can change what the player wins."""
    safe_exact: bool = False
    """Whether `safe` is known to be exact, though it is below `least`."""
    sure_beside_stacking: bool = False
    """Where an award by score stacks: whether they are sure of a trophy without counting it."""


NO_PROSPECTS = Prospects(0, 0)


@dataclass(frozen=True)
class PrizeProspects:
    status: Literal["clinched", "pending", "unawarded"]
    contenders: frozenset[int]
    """Those who take or share it in some outcome: its winners, once it is clinched."""
    games: int = 0
    """No other game can change who takes a pending prize, or what they are paid."""
    needed: Span | None = None
    """Of an award by score: how many players get it."""

    @classmethod
    def of(
        cls, contenders: Collection[int], certain: bool, games: int, needed: Span | None = None
    ) -> "PrizeProspects":
        if not contenders:
            return cls("unawarded", frozenset(), 0, needed and Span(0, 0))
        if certain:
            return cls(
                "clinched",
                frozenset(contenders),
                0,
                needed and Span(len(contenders), len(contenders)),
            )
        return cls("pending", frozenset(contenders), games, needed)


@dataclass(frozen=True)
class Forecast:
    players: Mapping[int, Prospects]
    """By player id. Those who win nothing in any outcome may be left out."""
    prizes: Mapping[Prize, PrizeProspects]
    exact_cash: bool
    exact_trophies: bool

    @property
    def exact(self) -> bool:
        """Whether statuses, ranges and trophies are what going through the outcomes would find."""
        return self.exact_cash and self.exact_trophies

    @property
    def safe_exact(self) -> bool:
        """No safe amount is above the least, so one that has reached it is exact."""
        players = self.players.values()
        return self.exact_cash and all(x.safe_exact or x.safe == x.least for x in players)
