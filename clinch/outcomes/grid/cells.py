"""Arrays with one axis for each game and one cell for each outcome.

An array has length 1 along the games that it does not depend on, and NumPy's broadcasting joins
arrays of different games. So a figure costs only as much as the games that bear on it.
"""

import math
from collections.abc import Callable, Hashable, Sequence
from typing import Any, Generic, NamedTuple, TypeVar

import numpy as np
from numpy.typing import NDArray

from clinch.masks import bits
from clinch.outcomes.budget import Meter
from clinch.outcomes.position import Position

Cells = NDArray[Any]
A = TypeVar("A")
B = TypeVar("B")
C = TypeVar("C", bound=Hashable)

MOST_CELLS = 3**12
_CELLS_IN_A_STEP = 40
_BYTES_OF_A_CELL = 24
"""For each player whom a calculation keeps arrays for."""


class Sheet(NamedTuple, Generic[A]):
    """A value of any type in each outcome: its cell is an index into `values`."""

    cells: Cells
    values: Sequence[A]

    def spread(self, figure: Callable[[A], int]) -> Cells:
        return np.array([figure(value) for value in self.values])[self.cells]


def fits(position: Position, games: int, most_cells: float = math.inf) -> bool:
    return bool(len(position.results) ** games.bit_count() <= min(most_cells, MOST_CELLS))


class Grid:
    def __init__(self, position: Position, games: int, meter: Meter) -> None:
        """The caller answers for the games outside the mask `games` making no difference."""
        self.position = position
        self.meter = meter
        self._axis_of = {game: axis for axis, game in enumerate(bits(games))}
        self._results = len(position.results)
        self._point = (1,) * max(len(self._axis_of), 1)
        self._tokens: dict[tuple[int, ...], Cells] = {}
        self.all_tokens = (1 << len(self._point) * self._results) - 1

    def make_room(self, players: int) -> None:
        self.meter.hold(players * self._results ** len(self._axis_of) * _BYTES_OF_A_CELL)

    def spend(self, cells: Cells, passes: int = 1) -> None:
        self.meter.spend(passes * (10 + cells.size // _CELLS_IN_A_STEP))

    def constant(self, figure: int) -> Cells:
        return np.full(self._point, figure)

    def fixed(self, value: A) -> Sheet[A]:
        return Sheet(self.constant(0), [value])

    def own(self, player: int, figures: Sequence[int]) -> Cells:
        """A figure that depends on the player's own game alone."""
        seat = self.position.seats.get(player)
        if seat is None or seat.game not in self._axis_of or min(figures) == max(figures):
            return self.constant(figures[0])
        shape = list(self._point)
        shape[self._axis_of[seat.game]] = self._results
        return np.array(figures).reshape(shape)

    def sheet(self, cells: Cells) -> Sheet[int]:
        """The same figures, each distinct one listed once."""
        self.spend(cells, 4)
        lowest = int(cells.min())
        if int(cells.max()) - lowest > 8 * cells.size:
            values, index = np.unique(cells, return_inverse=True)
            return self._tidy(index.reshape(cells.shape), values.tolist())
        present = np.bincount((cells - lowest).ravel()) > 0
        index = (np.cumsum(present) - 1)[cells - lowest]
        return self._tidy(index, (np.flatnonzero(present) + lowest).tolist())

    def combine(self, rule: Callable[[A, B], C], one: Sheet[A], other: Sheet[B]) -> Sheet[C]:
        """Apply an ordinary function, once for each pair of values that come together."""
        width = len(other.values)
        pairs = self.sheet(one.cells * width + other.cells)
        values: dict[C, int] = {}
        index = []
        for pair in pairs.values:
            self.meter.spend(10)
            value = rule(one.values[pair // width], other.values[pair % width])
            index.append(values.setdefault(value, len(values)))
        return self._tidy(np.array(index)[pairs.cells], list(values))

    def _tidy(self, cells: Cells, values: Sequence[A]) -> Sheet[A]:
        return self.fixed(values[0]) if len(values) == 1 else Sheet(cells, values)

    def token(self, game: int, result: int) -> int:
        """The bit that stands for one result of one game; all of them for a game outside."""
        if game not in self._axis_of:
            return self.all_tokens
        return 1 << self._axis_of[game] * self._results + result

    def own_results(self, player: int, where: Cells) -> int:
        """The results of the player's own game with which a condition can hold, as a mask."""
        tokens = int(np.bitwise_or.reduce(self._tokens_like(where)[where]))
        if player not in self.position.seats:
            return int(tokens > 0)
        game = self.position.seats[player].game
        return sum(1 << each for each in range(self._results) if tokens & self.token(game, each))

    def tokens_by_value(self, sheet: Sheet[A]) -> dict[A, int]:
        """Each value, with the tokens of the results that can go with it."""
        self.spend(sheet.cells, 10)
        tokens = np.zeros(len(sheet.values), np.int64)
        np.bitwise_or.at(tokens, sheet.cells.ravel(), self._tokens_like(sheet.cells).ravel())
        return dict(zip(sheet.values, tokens.tolist(), strict=True))

    def _tokens_like(self, cells: Cells) -> Cells:
        if cells.shape not in self._tokens:
            tokens = self.constant(0)
            each = 1 << np.arange(self._results)
            for axis, length in enumerate(cells.shape):
                along = each if length > 1 else each.sum(keepdims=True)
                shape = [length if other == axis else 1 for other in range(cells.ndim)]
                tokens = tokens | along.reshape(shape) << axis * self._results
            self._tokens[cells.shape] = tokens
        return self._tokens[cells.shape]

    def games_changing(self, cells: Cells) -> int:
        """The games whose result alone can change the figure, as a mask."""
        self.spend(cells, 10)
        games = 0
        for game, axis in self._axis_of.items():
            along = cells.reshape(math.prod(cells.shape[:axis]), cells.shape[axis], -1)
            if any((along[:, 0] != along[:, r]).any() for r in range(1, cells.shape[axis])):
                games |= 1 << game
        return games
