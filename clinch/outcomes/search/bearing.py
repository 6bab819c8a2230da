"""Which games can bear on a player's cash, from the lists that may be open on each score."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property

from clinch.masks import union
from clinch.outcomes.position import Position
from clinch.outcomes.search.search import CashRangeSearch


@dataclass
class _Arrivals:
    """The lists open to those who can finish on one score, and their games."""

    lists: int = 0
    games: int = 0
    linked: int = 0
    """The lists of those who have more than one."""
    alone: dict[int, int] = field(default_factory=dict)
    """For each list, the games of those who have no other."""


class Bearing:
    def __init__(
        self, position: Position, search: CashRangeSearch, open_lists: Mapping[int, tuple[int, ...]]
    ) -> None:
        """`open_lists` has each allocator's, for each score on which somebody may be paid."""
        self._position = position
        self._scores, self._states = search.scores, search.states
        self._open_lists = open_lists
        self._rising = sorted(open_lists)
        self._bonus = any(allocator.bonus for allocator in self._states.allocators)
        self._coupled = self._bonus or any(
            limit for kind in self._states.kinds for _, limit in kind
        )
        self._from_here_up: dict[tuple[int, int], int] = {}

    def in_play(self) -> set[int]:
        """Those who can finish on a score where a list may be open to them."""
        kind_of = self._states.kind_of
        return {
            player
            for player, own in self._scores.items()
            for score in own
            if score in self._open_lists and (self._bonus or self._lists(kind_of[player], score))
        }

    def games(self, player: int, ending: int) -> int:
        """The games that, tiebreaks apart, may change the player's cash after this ending."""
        score = self._scores[player][ending]
        key = score, self._lists(self._states.kind_of[player], score)
        if key not in self._from_here_up:
            self._from_here_up[key] = self._games_above(*key)
        return self._from_here_up[key]

    def _games_above(self, lowest: int, followed: int) -> int:
        """Follows some lists up the standings.

        A list is affected only by its own players, until one of them has another list open too;
        from there up, every list that was in play on that score counts. A limit or a bonus ties
        all the lists together.
        """
        games = 0
        for score in self._rising[bisect_left(self._rising, lowest) :]:
            if (score, followed) in self._from_here_up:
                return games | self._from_here_up[score, followed]
            here = self._arrivals[score]
            if self._coupled or followed & here.linked:
                followed |= here.lists
                games |= here.games
            else:
                games |= union(each for only, each in here.alone.items() if only & followed)
        return games

    @cached_property
    def _arrivals(self) -> dict[int, _Arrivals]:
        by_kind: defaultdict[tuple[int, int], int] = defaultdict(int)
        for player, own in self._scores.items():
            if self._rising and max(own) >= self._rising[0]:
                games = self._position.games_of([player]) if min(own) < max(own) else 0
                for score in self._open_lists.keys() & own:
                    by_kind[score, self._states.kind_of[player]] |= games
        arrivals = {score: _Arrivals() for score in self._open_lists}
        for (score, kind), games in by_kind.items():
            here, lists = arrivals[score], self._lists(kind, score)
            here.lists |= lists
            if lists or self._coupled:
                here.games |= games
            if lists.bit_count() > 1:
                here.linked |= lists
            else:
                here.alone[lists] = here.alone.get(lists, 0) | games
        return arrivals

    def _lists(self, kind: int, score: int) -> int:
        """The lists that may be open to a kind on a score, those of all allocators in one mask."""
        lists, states = 0, self._states
        for allocator, (admitted, _), left in zip(
            states.allocators, states.kinds[kind], self._open_lists[score], strict=True
        ):
            lists = lists << len(allocator.prizes.lists) | admitted & left
        return lists
