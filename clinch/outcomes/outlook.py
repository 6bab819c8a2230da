"""What the engine's methods find out. Games are indexes into the open games; sets are masks."""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from clinch.outcomes.prospects import Span
from clinch.section import Prize


class Earnings(NamedTuple):
    """One player's cash."""

    by_own: tuple[Span, ...]
    """After each result of their open game; a single span if they have none."""
    by_game: Mapping[int, tuple[Span, ...]]
    """If they have none: after each result of the games that tell something."""
    games: int
    """No other game can change their cash."""
    sometimes: int
    """The prizes that they take or share in some outcome."""
    always: int

    @property
    def span(self) -> Span:
        return Span(min(each.least for each in self.by_own), max(each.most for each in self.by_own))


@dataclass
class CashOutlook:
    players: dict[int, Earnings] = field(default_factory=dict)
    """Those who never get or share anything may be left out."""
    games: defaultdict[int, int] = field(default_factory=lambda: defaultdict(int))
    """For sets of prizes, games that may bear on them. No others bear on any."""
    exact: bool = True


class Race(NamedTuple):
    """The race for one trophy."""

    contenders: Mapping[int, int]
    """Who may get it, each with the results of their own game that allow it."""
    certain: bool
    """Whether the same player gets it in every outcome."""
    games: int
    exact: bool


@dataclass
class TrophyOutlook:
    races: dict[Prize, Race] = field(default_factory=dict)
    served: defaultdict[int, int] = field(default_factory=lambda: defaultdict(int))
    """For each player, the results of their own game after which some trophy is certain."""
