"""What the engine's methods find out. Games are indexes into the open games; sets are masks."""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from clinch.outcomes.prospects import Span
from clinch.section import Prize


class CashRange(NamedTuple):
    """One player's cash."""

    by_points: Mapping[int, Span]
    """For the half points that their open games bring them; just 0 if they have none."""
    by_game: Mapping[int, tuple[Span, ...]]
    """If they have none: after each result of the games that tell something."""
    games: int
    """No other game can change their cash."""
    sometimes: int
    """The prizes that they take or share in some outcome."""
    always: int

    @property
    def span(self) -> Span:
        return Span.covering(self.by_points.values())


@dataclass
class CashRanges:
    players: dict[int, CashRange] = field(default_factory=dict)
    """Those who never get or share anything may be left out."""
    games: defaultdict[int, int] = field(default_factory=lambda: defaultdict(int))
    """For sets of prizes, games that may bear on them. No others bear on any."""
    exact: bool = True


class TrophyRace(NamedTuple):
    contenders: Mapping[int, int]
    """Who may get the trophy, each with a mask of the half points that allow it."""
    certain: bool
    """Whether the same player gets it in every outcome."""
    games: int
    exact: bool


@dataclass
class TrophyRaces:
    races: dict[Prize, TrophyRace] = field(default_factory=dict)
    sure: defaultdict[int, int] = field(default_factory=lambda: defaultdict(int))
    """For each player, a mask of the half points with which some trophy is certain."""
