"""One sweep as its readers see it: each player's chances, and the games that bear on it."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property

from clinch.cash.payroll import Payroll
from clinch.masks import union
from clinch.outcomes.budget import Meter
from clinch.outcomes.chances import Chances
from clinch.outcomes.position import Levels, Position
from clinch.outcomes.sweep.caution import enter_bounds
from clinch.outcomes.sweep.findings import Findings
from clinch.outcomes.sweep.stages import Stages
from clinch.outcomes.sweep.tallies import Sweep


@dataclass
class _Arrivals:
    """The lists open to those who can finish on one level, and their games."""

    lists: int = 0
    games: int = 0
    linked: int = 0
    """The lists of those who have more than one."""
    alone: dict[int, int] = field(default_factory=dict)
    """For each list, the games of those who have no other."""


class Descent:
    """One sweep, finished off with bounds if need be."""

    def __init__(
        self,
        position: Position,
        payrolls: Sequence[Payroll],
        levels: Levels,
        meter: Meter,
        *,
        bonus: int = 0,
        floor: int,
    ) -> None:
        self._position = position
        self.levels = levels
        self._stages = stages = Stages(position, payrolls, levels, bonus)
        self.findings = Findings(position)
        sweep = Sweep(position, stages, levels, self.findings, floor)
        finished = sweep.run(meter)
        self.exact = finished and not any(ties.guessed for ties in stages.ties)
        self._open_lists = {
            level: tuple(
                union(lists) for lists in zip(*(view.lists for view in pages), strict=True)
            )
            for level, pages in self.findings.pages.items()
        }
        if not finished:
            rest = sweep.levels[sweep.done :]
            self._open_lists |= enter_bounds(
                position, stages, levels, self.findings, sweep.reached, rest
            )
        self._rising = sorted(self._open_lists)
        self.lowest = min(self._open_lists, default=floor)
        """Nobody is paid below this level."""
        self._coupled = bool(bonus) or any(limit for kind in stages.kinds for _, limit in kind)
        self._from_here_up: dict[tuple[int, int], int] = {}

    def chances(self, player: int, result: int) -> Chances | None:
        own = self.levels.get(player)
        if own is None or own[result] < self.lowest:
            return None
        return self.findings.chances(own[result], self._stages.kind_of[player])

    def in_play(self) -> set[int]:
        """Those who can finish on a level where a list may be open to them."""
        bonus, kind_of = self._stages.start.bonus, self._stages.kind_of
        return {
            player
            for player, own in self.levels.items()
            for level in own
            if level in self._open_lists and (bonus or self._lists(kind_of[player], level))
        }

    def bearing(self, player: int, result: int) -> int:
        """The games that, tiebreaks apart, may change the player's chances for this result."""
        level = self.levels[player][result]
        key = level, self._lists(self._stages.kind_of[player], level)
        if key not in self._from_here_up:
            self._from_here_up[key] = self._games_above(*key)
        return self._from_here_up[key]

    def _games_above(self, lowest: int, followed: int) -> int:
        """Follow some lists up the standings.

        A list is affected only by its own players, until one of them has another list open too;
        from there up, every list that was in play on that level counts. A limit or a bonus ties
        all the lists together.
        """
        games = 0
        for level in self._rising[bisect_left(self._rising, lowest) :]:
            if (level, followed) in self._from_here_up:
                return games | self._from_here_up[level, followed]
            here = self._arrivals[level]
            if self._coupled or followed & here.linked:
                followed |= here.lists
                games |= here.games
            else:
                games |= union(each for only, each in here.alone.items() if only & followed)
        return games

    @cached_property
    def _arrivals(self) -> dict[int, _Arrivals]:
        by_kind: defaultdict[tuple[int, int], int] = defaultdict(int)
        seats, kind_of = self._position.seats, self._stages.kind_of
        for player, own in self.levels.items():
            game = 1 << seats[player].game if min(own) < max(own) else 0
            for level in own:
                if level in self._open_lists:
                    by_kind[level, kind_of[player]] |= game
        arrivals = {level: _Arrivals() for level in self._open_lists}
        for (level, kind), games in by_kind.items():
            here, lists = arrivals[level], self._lists(kind, level)
            here.lists |= lists
            if lists or self._coupled:
                here.games |= games
            if lists.bit_count() > 1:
                here.linked |= lists
            else:
                here.alone[lists] = here.alone.get(lists, 0) | games
        return arrivals

    def _lists(self, kind: int, level: int) -> int:
        """The lists that may be open to a kind on a level, those of all payrolls in one mask."""
        lists = 0
        stages = self._stages
        for payroll, (admitted, _), left in zip(
            stages.payrolls, stages.kinds[kind], self._open_lists[level], strict=True
        ):
            lists = lists << len(payroll.purse.lists) | admitted & left
        return lists
