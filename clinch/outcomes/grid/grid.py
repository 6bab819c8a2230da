"""Arrays with one axis for each game, and for any playoff, and one cell for each outcome.

An array has length 1 along the games that it does not depend on, and NumPy's broadcasting joins
arrays of different games. So a figure costs only as much as the games that bear on it.
"""

import math
from collections.abc import Callable, Hashable, Mapping
from itertools import permutations
from typing import TypeVar

import numpy as np

from clinch.arrays import Array, PerOutcome, highest, lowest, plain, total
from clinch.masks import bits
from clinch.outcomes.budget import Spending
from clinch.outcomes.position import Position
from clinch.outcomes.prospects import Span
from clinch.section import Result
from clinch.standings.crosstable import Results
from clinch.standings.order import Standings

K = TypeVar("K", bound=Hashable)

MOST_OUTCOMES = 3**12
_ROOM_FOR_A_PLAYOFF = 40
_MOST_ORDERS = math.factorial(8)
_CELLS_AT_ONCE = 6_000_000
"""Of players times outcomes."""
_BYTES_OF_A_CELL = 50
_CELLS_IN_A_STEP = 10


def fits(
    position: Position, games: int, most_outcomes: float = math.inf, *, cash: bool = False
) -> bool:
    """For trophies, or for `cash`. A playoff may multiply the outcomes some more times. An official
    ranking that is yet to come has no axis, so nothing fits that may turn on it."""
    awarder = position.awarder
    if awarder.awaits_ranking and (awarder.cash_by_tiebreak or not cash):
        return False
    outcomes, most = position.outcomes(games), min(most_outcomes, MOST_OUTCOMES)
    orders = (
        math.perm(position.playoff_seats, position.playoff_places)
        if games & position.playoff
        else 1
    )
    return (
        outcomes <= most
        and outcomes * orders <= _ROOM_FOR_A_PLAYOFF * most
        and orders <= _MOST_ORDERS
    )


class Grid:
    def __init__(self, position: Position, games: int, spending: Spending) -> None:
        """The caller answers for the games outside the mask `games` making no difference."""
        self.position = position
        self.spending = spending
        self._games = bits(games)
        self._results = len(position.results)
        self._playoff: list[Array] = []
        self._every: list[Result | Results] = [position.results[0]] * len(position.games)
        white, black, played = np.array(
            [(*each.halves, each.played) for each in position.results]
        ).T
        for axis, game in enumerate(self._games):
            shape = [-1 if other == axis else 1 for other in range(len(self._games))]
            if 1 << game == position.playoff:
                finishes = _playoff_finishes(position.playoff_seats, position.playoff_places)
                self._playoff = [finish.reshape(shape) for finish in finishes]
                continue
            halves = white.reshape(shape), black.reshape(shape)
            self._every[game] = Results(halves, bool(played.all()) or played.reshape(shape) > 0)

    def spend(self, figure: PerOutcome) -> None:
        self.spending.spend(10 + np.size(figure) // _CELLS_IN_A_STEP)

    def figures(
        self, work_out: Callable[[Standings], Mapping[K, PerOutcome]], players: int
    ) -> dict[K, PerOutcome]:
        """What is worked out from the standings, in every outcome. A missing figure is 0.

        To bound the memory that so many `players` take, the first games may go result by result.
        """
        most = min(_CELLS_AT_ONCE, self.spending.room / _BYTES_OF_A_CELL) / max(players, 1)

        def from_axis(axis: int, results: list[Result | Results]) -> dict[K, PerOutcome]:
            games = len(self._games) - axis - bool(self._playoff)
            outcomes = self._results**games * (self._playoff[0].size if self._playoff else 1)
            if outcomes <= most or not games:
                self.spending.spend(players * (10 + outcomes // _CELLS_IN_A_STEP))
                found = work_out(self.position.awarder.standings(results, self._playoff))
                return {key: _compact(figure) for key, figure in found.items()}
            game = self._games[axis]
            parts = [
                from_axis(axis + 1, [*results[:game], result, *results[game + 1 :]])
                for result in self.position.results
            ]
            held = sum(getattr(figure, "nbytes", 0) for part in parts for figure in part.values())
            self.spending.hold(2 * held)
            keys = dict.fromkeys(key for part in parts for key in part)
            return {key: self._joined(axis, [part.get(key, 0) for part in parts]) for key in keys}

        return from_axis(0, self._every)

    def _joined(self, axis: int, parts: list[PerOutcome]) -> PerOutcome:
        if all(np.array_equal(part, parts[0]) for part in parts[1:]):
            return parts[0]
        shape = np.broadcast_shapes((1,) * len(self._games), *map(np.shape, parts))
        return _compact(np.concatenate([np.broadcast_to(part, shape) for part in parts], axis))

    def games_changing(self, figure: PerOutcome, known: int = 0) -> int:
        """The games whose result alone can change a figure, and the `known` ones."""
        for axis, (game, length) in enumerate(zip(self._games, np.shape(figure), strict=False)):
            if length > 1 and not known >> game & 1:
                self.spend(figure)
                along = figure.reshape(math.prod(figure.shape[:axis]), length, -1)
                if (along[:, 1] != along[:, 0]).any() or (along[:, 2:] != along[:, :1]).any():
                    known |= 1 << game
                else:
                    figure = figure.take([0], axis)
        return known

    def by_result(self, figure: Array) -> dict[int, tuple[Span, ...]]:
        """For each game that has an axis in the figure, its span after each result."""
        self.spend(figure)
        spans, lows, highs = {}, figure, figure
        for game, length in zip(self._games, figure.shape, strict=True):
            lows, highs = lows.reshape(length, -1), highs.reshape(length, -1)
            if length > 1 and game < len(self.position.games):
                spans[game] = tuple(map(Span, lows.min(1).tolist(), highs.max(1).tolist()))
            lows, highs = lows.min(0), highs.max(0)
        return spans

    def by_points(self, figure: PerOutcome, player: int) -> dict[int, Span]:
        """The figure's span for each number of half points that a player's games can bring."""
        seats = self.position.seats.get(player, ())
        own = [self._games.index(game) for game, _ in seats if game in self._games]
        if not own or not isinstance(figure, np.ndarray):
            span = Span(lowest(figure), highest(figure))
            return dict.fromkeys(bits(self.position.any_points(player)), span)
        self.spend(figure)
        points = total(
            self._every[game].halves[side] for game, side in seats if game in self._games
        )
        lows, highs = (_onto(own, figure, extreme) for extreme in (np.minimum, np.maximum))
        spans: dict[int, list[Span]] = {}
        cells = (each.ravel().tolist() for each in np.broadcast_arrays(points, lows, highs))
        for got, low, high in zip(*cells, strict=True):
            # Their games outside the grid may add any points.
            for more in range(2 * (len(seats) - len(own)) + 1):
                spans.setdefault(got + more, []).append(Span(int(low), int(high)))
        return {got: Span.covering(each) for got, each in spans.items()}


def _playoff_finishes(seats: int, places: int) -> Array:
    """For each seat, its finish in each way to fill the first so many places."""
    winners = np.array(list(permutations(range(seats), places)), np.intp).T
    finishes = np.repeat(places + np.arange(seats)[:, None], winners.shape[1], 1)
    np.put_along_axis(finishes, winners, np.arange(places)[:, None], 0)
    return finishes


def _onto(axes: list[int], figure: Array, extreme: np.ufunc) -> Array:
    """The extreme over all other axes. NumPy is slow to reduce many short axes in one call."""
    before, after = figure.shape[: min(axes)], figure.shape[max(axes) + 1 :]
    middle = figure.shape[min(axes) : max(axes) + 1]
    figure = extreme.reduce(figure.reshape(math.prod(before), -1), 0)
    figure = extreme.reduce(figure.reshape(*middle, -1), -1)
    figure = figure.reshape((1,) * len(before) + middle + (1,) * len(after))
    others = tuple(axis for axis in range(min(axes), max(axes)) if axis not in axes)
    onto: Array = extreme.reduce(figure, others, keepdims=True)
    return onto


def _compact(figure: PerOutcome) -> PerOutcome:
    figure = plain(figure)
    if not isinstance(figure, np.ndarray):
        return figure
    return figure.astype(np.min_scalar_type(-highest(figure) - 2))
