"""What the engine's methods find out. Games are indexes into the open games; sets are masks."""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass, field
from types import MappingProxyType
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
    sure: frozenset[int]
    """Who gets it in every outcome."""
    games: int
    exact: bool
    filled: bool = False
    """Whether somebody is sure to get it."""
    games_of: Mapping[int, int] = MappingProxyType({})
    """Of an award by score: the games that bear on each contender."""
    needed: Span | None = None
    """Of an award by score: how many players get it."""

    @property
    def certain(self) -> bool:
        """Whether the same players get it in every outcome."""
        return len(self.sure) == len(self.contenders) > 0

    @classmethod
    def of_one(cls, contenders: Mapping[int, int], filled: bool, games: int) -> "TrophyRace":
        """For a trophy that has one winner. It is exact if that leaves no doubt."""
        sure = frozenset(contenders if filled and len(contenders) == 1 else ())
        settled = len(sure) == len(contenders)
        return cls(contenders, sure, 0 if settled else games, settled, filled)


@dataclass
class TrophyRaces:
    races: dict[Prize, TrophyRace] = field(default_factory=dict)
    sure: defaultdict[int, int] = field(default_factory=lambda: defaultdict(int))
    """For each player, a mask of the half points with which some trophy is certain."""
    sure_unstacked: defaultdict[int, int] = field(default_factory=lambda: defaultdict(int))
    """Likewise without the awards by score that stack. Kept only if there are any by score."""
