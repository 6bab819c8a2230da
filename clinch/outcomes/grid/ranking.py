"""The finishing order in every outcome at once: `Standings.order`, as arrays.

A figure that depends on one player's own game comes from the ordinary tiebreak code. Only the
sums over opponents are restated here, and a test holds each of them to the original.
"""

from collections.abc import Callable, Collection, Iterable, Mapping
from itertools import combinations
from typing import NamedTuple

import numpy as np

from clinch.outcomes.grid.cells import Cells, Grid
from clinch.outcomes.position import Levels, Position
from clinch.section import Tiebreak, TieRuling
from clinch.trophies.crosstable import Crosstable
from clinch.trophies.standings import last_resort
from clinch.trophies.tiebreaks import LONG_EVENT, METHODS, cumulative

Keys = dict[int, Cells]
"""A number from 0 up for each player: the higher, the better placed."""

_OWN_GAMES_ONLY = {"cumulative", "kashdan", "most_blacks", "opposition_rating"}
_LARGEST_KEY = 2**62


def ranked_with(position: Position, players: Iterable[int]) -> list[int]:
    """These players, and the others whose places must be known in order to rank them."""
    section, scores = position.awarder.section, position.scores
    circle = set(players)
    for ruling in _tie_rulings(position)[::-1]:
        if not circle.isdisjoint(ruling.players):
            circle.update(player for player in ruling.players if player in scores)
    for _ in range(section.tiebreaks.count("head_to_head")):
        circle |= {
            opponent
            for player in circle
            for opponent in position.opponents(player)
            if set(scores.get(opponent, ())) & set(scores[player])
        }
    return sorted(circle)


def games_ranking(position: Position, players: Iterable[int]) -> int:
    """The games that can change the order of these players, as a mask."""
    circle = ranked_with(position, players)
    if set(position.awarder.section.tiebreaks) <= _OWN_GAMES_ONLY:
        return position.games_of(circle)
    return position.games_of(set(circle).union(*map(position.opponents, circle)))


def _tie_rulings(position: Position) -> list[TieRuling]:
    """In the order in which they are applied."""
    rulings = (each for each in position.awarder.section.rulings if isinstance(each, TieRuling))
    return sorted(rulings, key=lambda ruling: ruling.kind == "playoff")


class _Played(NamedTuple):
    opponent: int
    counts: Cells | int
    """1, or 0 in the outcomes where the game is forfeited."""
    halves: Cells | int


class Ranking:
    def __init__(self, grid: Grid) -> None:
        self._grid = grid
        self._position = grid.position
        self._section = grid.position.awarder.section
        self._figures: dict[tuple[object, int], Cells] = {}

    def keys(self, players: Collection[int], first_by: Levels | None = None) -> Keys:
        """Keys whose remainder by the number of `players` is the player's index among them."""
        grid, section = self._grid, self._section
        circle = ranked_with(self._position, players)
        scores = keys = {p: grid.own(p, self._position.scores[p]) for p in circle}
        for name in section.tiebreaks:
            keys = self._then_by(keys, self.values(name, keys))
        level = keys
        everyone = self._position.awarder.players
        worst_first = sorted(circle, key=lambda p: last_resort(section, everyone[p]), reverse=True)
        keys = self._then_by(keys, {p: grid.constant(n) for n, p in enumerate(worst_first)})

        for ruling in _tie_rulings(self._position):
            tied = scores if ruling.kind == "playoff" else level
            for better, worse in combinations([p for p in ruling.players if p in keys], 2):
                swap = (tied[better] == tied[worse]) & (keys[better] < keys[worse])
                grid.spend(swap, 4)
                keys[better], keys[worse] = (
                    np.where(swap, keys[worse], keys[better]),
                    np.where(swap, keys[better], keys[worse]),
                )
        keys = {player: keys[player] for player in players}
        if first_by is not None:
            keys = self._then_by({p: grid.own(p, first_by[p]) for p in players}, keys)
        return self._then_by(keys, {p: grid.constant(n) for n, p in enumerate(players)})

    def _then_by(self, keys: Keys, values: Keys) -> Keys:
        """Add a last digit to the keys."""
        if _span(keys) * _span(values) > _LARGEST_KEY:
            keys, values = self._renumbered(keys), self._renumbered(values)
        base = _span(values)
        longer = {}
        for player, key in keys.items():
            longer[player] = key * base + values[player]
            self._grid.spend(longer[player], 2)
        return longer

    def _renumbered(self, keys: Keys) -> Keys:
        distinct = np.unique(np.concatenate([self._grid.sheet(k).values for k in keys.values()]))
        return {player: np.searchsorted(distinct, key) for player, key in keys.items()}

    def values(self, name: Tiebreak, so_far: Keys) -> Keys:
        """One tiebreak, as figures from 0 up that are in the order of its values."""
        if name in _OWN_GAMES_ONLY:
            method, tables = METHODS[name].value, self._position.crosstables_of
            own = {p: [method(table, p, ()) for table in tables(p)] for p in so_far}
            rank = {x: n for n, x in enumerate(sorted({x for xs in own.values() for x in xs}))}
            return {p: self._grid.own(p, [rank[x] for x in xs]) for p, xs in own.items()}
        if name == "head_to_head":
            return {player: self._head_to_head(player, so_far) for player in so_far}
        for player in so_far:
            if (name, player) not in self._figures:
                self._figures[name, player] = self._over_opponents(name, player)
                self._grid.spend(self._figures[name, player], 30)
        return {player: self._figures[name, player] for player in so_far}

    def _over_opponents(self, name: Tiebreak, player: int) -> Cells:
        games, nothing = self._games(player), self._grid.constant(0)
        if name == "sonneborn_berger":
            scores = (g.counts * g.halves * self._of(g.opponent, Crosstable.score) for g in games)
            return _total(scores, nothing)
        if name == "opposition_cumulative":
            return _total((g.counts * self._of(g.opponent, _cumulative) for g in games), nothing)
        adjusted = [g.counts * self._of(g.opponent, Crosstable.adjusted_score) for g in games]
        if name == "solkoff":
            return _total(adjusted, nothing)

        table = self._position.awarder.crosstable
        rounds, cut = len(table.rows[player]), 2 if table.rounds >= LONG_EVENT else 1
        shape = np.broadcast_shapes(nothing.shape, *{each.shape for each in adjusted})
        rising = np.zeros((*shape, rounds), np.int16)
        for column, each in enumerate(adjusted):
            rising[..., column] = each
        rising.sort()
        middle: Cells = rising[..., cut:-cut].sum(-1, np.int64)
        if name == "median":
            return middle
        plus = self._of(player, Crosstable.score) - table.rounds
        without_lowest = rising[..., cut:].sum(-1, np.int64)
        without_highest = rising[..., :-cut].sum(-1, np.int64)
        return np.where(plus > 0, without_lowest, np.where(plus < 0, without_highest, middle))

    def _head_to_head(self, player: int, so_far: Keys) -> Cells:
        among = (game for game in self._games(player) if game.opponent in so_far)
        margins = (
            g.counts * (g.halves - 1) * (so_far[g.opponent] == so_far[player]) for g in among
        )
        value = _total(margins, self._grid.constant(self._position.awarder.crosstable.rounds))
        self._grid.spend(value, 30)
        return value

    def _games(self, player: int) -> list[_Played]:
        position = self._position
        games = [_Played(q, 1, halves) for q, halves in position.awarder.crosstable.games(player)]
        if seat := position.seats.get(player):
            counts = self._grid.own(player, [int(each.played) for each in position.results])
            halves = self._grid.own(player, [each.halves[seat.side] for each in position.results])
            games.append(_Played(position.facing(seat), counts, halves))
        return games

    def _of(self, player: int, figure: Callable[[Crosstable, int], int]) -> Cells:
        if (figure, player) not in self._figures:
            figures = [figure(table, player) for table in self._position.crosstables_of(player)]
            self._figures[figure, player] = self._grid.own(player, figures)
        return self._figures[figure, player]


def _cumulative(table: Crosstable, player: int) -> int:
    return cumulative(table, player, ())


def _total(terms: Iterable[Cells], start: Cells) -> Cells:
    return sum(sorted(terms, key=np.size), start)


def _span(keys: Mapping[int, Cells]) -> int:
    return 1 + max(int(key.max()) for key in keys.values())
