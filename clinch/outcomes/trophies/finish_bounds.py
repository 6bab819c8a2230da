"""The best and the worst that each player can finish, after each ending of their own games."""

import math
from collections.abc import Collection, Iterator

import numpy as np

from clinch.arrays import Array
from clinch.outcomes.budget import Spending
from clinch.outcomes.position import Position
from clinch.standings.crosstable import Results
from clinch.standings.order import NOBODY, last_resort, tie_rulings
from clinch.standings.tiebreaks import METHODS
from clinch.standings.upsets import UpsetMethod

_Key = tuple[float, ...]
_ANY_TIEBREAKS: tuple[_Key, _Key] = ((-math.inf,), (math.inf,))


class FinishBounds:
    """Arrays of keys, higher being better, indexed by ending, seat and table.

    A table is a group of open games, or one player who has none. Where a table has fewer endings
    than another, they repeat; where it has fewer seats, the rest are NOBODY.
    """

    def __init__(
        self,
        position: Position,
        upset: UpsetMethod | None,
        closely: Collection[int],
        spending: Spending,
    ) -> None:
        """Tiebreaks are bounded for the players in `closely`; the others go by score alone."""
        self._position = position
        scores = position.scores()
        tables = [group.players for group in position.groups]
        tables += [(player,) for player in scores if player not in position.seats]
        self.seat_of = {
            player: (seat, table)
            for table, players in enumerate(tables)
            for seat, player in enumerate(players)
            if player in scores
        }
        self._player_at = {seat: player for player, seat in self.seat_of.items()}

        tiebreaks = TiebreakBounds(position) if closely else None
        keys: list[tuple[tuple[slice, int, int], _Key, _Key]] = []
        for player, own in scores.items():
            for ending, score in enumerate(own):
                if not (first := position.scores(upset)[player][ending] if upset else 1):
                    continue
                worst, best = _ANY_TIEBREAKS
                if tiebreaks and player in closely:
                    spending.spend(200)
                    worst, best = tiebreaks.of(player, ending)
                cells = (slice(ending, None, len(own)), *self.seat_of[player])
                keys.append((cells, (first, score, *worst), (first, score, *best)))
        number = {key: n for n, key in enumerate(sorted({k for _, *both in keys for k in both}))}
        self.worst = np.full((len(position.by_ending), max(map(len, tables)), len(tables)), NOBODY)
        self.best = self.worst.copy()
        self._points = np.zeros(self.worst.shape, np.int64)
        for cells, worst, best in keys:
            self.worst[cells], self.best[cells] = number[worst], number[best]
        for player, seat in self.seat_of.items():
            points = position.points(player)
            self._points[:, *seat] = points * (len(self._points) // len(points))

    def possible_for(self, cells: Array) -> dict[int, int]:
        """Each player marked in such an array, with a mask of the half points that have a mark."""
        points = np.bitwise_or.reduce(cells << self._points)
        marked = zip(np.argwhere(points).tolist(), points[points > 0].tolist(), strict=True)
        return {self._player_at[seat, table]: mask for (seat, table), mask in marked}

    def sure_for(self, cells: Array) -> dict[int, int]:
        """Likewise, with the half points that go with nothing but marks."""
        unmarked = np.bitwise_or.reduce(~cells << self._points)
        possible = self.possible_for(cells)
        return {p: points & ~int(unmarked[self.seat_of[p]]) for p, points in possible.items()}


class TiebreakBounds:
    """A tiebreak that only rises with others' scores has its extremes in two made-up crosstables:
    one where everybody loses, and one where everybody wins."""

    def __init__(self, position: Position) -> None:
        self._position = position
        self._section = position.awarder.section
        self._forfeits = not all(result.played for result in position.results)
        worst, best = (
            position.awarder.crosstable.after((game, result) for game in position.games)
            for result in (Results((0, 0), True), Results((2, 2), True))
        )
        self._tables = worst, best.staying_away(position.games) if self._forfeits else best
        self._ruled = {player for each in tie_rulings(self._section) for player in each.players}
        self._unparted: dict[int, bool] = {}

    def of(self, player: int, ending: int) -> tuple[_Key, _Key]:
        position = self._position
        score = position.scores()[player][ending]
        if player in self._ruled or score in position.playoff_scores:
            return _ANY_TIEBREAKS
        known = position.group_of[player].players if player in position.seats else ()
        made_up = [{each: table.rows[each] for each in known} for table in self._tables]
        for table in self._tables:
            table.rows.update({p: position.by_ending[ending].crosstable.rows[p] for p in known})
        worst, best = zip(*self._spans(player, score), strict=True)
        for table, rows in zip(self._tables, made_up, strict=True):
            table.rows.update(rows)
        return worst, best

    def _spans(self, player: int, score: int) -> Iterator[tuple[float, float]]:
        """The least and the most of each tiebreak in turn, as far as they have bounds."""
        worst, best = self._tables
        row = worst.rows[player]
        for turn, method in enumerate(map(METHODS.__getitem__, self._section.tiebreaks)):
            if method.bounds:
                yield method.bounds(worst, best, player)
            elif method.only_rises and not (method.by_who_plays and self._forfeits):
                yield (
                    method.value(worst, player, lambda opponent: row.margins[opponent] <= 0),
                    method.value(best, player, lambda opponent: row.margins[opponent] > 0),
                )
            elif not (method.of_a_tie and turn == 0 and self._has_a_stranger(score)):
                yield -math.inf, math.inf
                return
        for each in last_resort(self._section, self._position.awarder.players[player]):
            yield -each, -each

    def _has_a_stranger(self, score: int) -> bool:
        """Whether, in a Swiss, somebody is sure to be on this score without having met anyone who
        may be. Direct encounter then parts nobody."""
        if score not in self._unparted:
            position, level = self._position, set(self._position.on_score[score])
            self._unparted[score] = not self._tables[0].round_robin and any(
                each not in position.seats and level.isdisjoint(position.opponents(each))
                for each in level
            )
        return self._unparted[score]
