"""The least sums of costs that each turn on a few games, by eliminating one game after another.

There are two costs to keep low at once, so a table gives the least second cost for each first.
"""

from collections import defaultdict
from collections.abc import Sequence
from functools import reduce
from typing import NamedTuple

import numpy as np

from clinch.arrays import Array
from clinch.outcomes.budget import OverBudget, Spending

MOST_GAMES_AT_ONCE = 12
_OUT_OF_REACH = 10_000


class Costs(NamedTuple):
    games: tuple[int, ...]
    """In rising order."""
    least_first: int
    seconds: Array
    """The least second cost, by how far the first may pass its least, and each game's result."""

    @classmethod
    def of(cls, games: tuple[int, ...], first: Array, second: Array) -> "Costs":
        """From two costs of 0 or 1, with an axis for each game."""
        rows = [np.where(first, _OUT_OF_REACH, second), second]
        return _trimmed(games, 0, np.array(rows, np.int16))


def least_sums(
    costs: Sequence[Costs], spending: Spending
) -> tuple[list[tuple[int, int]], dict[int, int]]:
    """Each pair of sums that no other beats on both; and results that give the least second sum."""
    waiting, eliminated = list(costs), []
    while any(each.games for each in waiting):
        near: defaultdict[int, set[int]] = defaultdict(set)
        for each in waiting:
            for game in each.games:
                near[game].update(each.games)
        game = min(near, key=lambda game: len(near[game]))
        if len(near[game]) > MOST_GAMES_AT_ONCE:
            raise OverBudget
        spending.spend(500 + 3 ** len(near[game]) // 5)
        whole = reduce(_added, [each for each in waiting if game in each.games])
        eliminated.append((game, whole))
        rest = tuple(each for each in whole.games if each != game)
        least = whole.seconds.min(1 + whole.games.index(game))
        waiting = [each for each in waiting if game not in each.games]
        waiting.append(_trimmed(rest, whole.least_first, least))
    _, first, seconds = reduce(_added, waiting, Costs((), 0, np.zeros(1, np.int16)))
    firsts = {second: first + more for more, second in reversed(list(enumerate(seconds.tolist())))}
    results: dict[int, int] = {}
    for game, whole in reversed(eliminated):
        along = tuple(results.get(each, slice(None)) for each in whole.games)
        results[game] = int(whole.seconds[-1][along].argmin())
    return [(first, second) for second, first in firsts.items()], results


def _added(one: Costs, other: Costs) -> Costs:
    games = tuple(sorted({*one.games, *other.games}))
    these, those = (
        each.seconds.reshape(-1, *(3 if game in each.games else 1 for game in games))
        for each in (one, other)
    )
    sums = np.full((len(these) + len(those) - 1, *[3] * len(games)), _OUT_OF_REACH, np.int16)
    for more, row in enumerate(these):
        np.minimum(sums[more : more + len(those)], row + those, out=sums[more : more + len(those)])
    return Costs(games, one.least_first + other.least_first, sums)


def _trimmed(games: tuple[int, ...], least_first: int, seconds: Array) -> Costs:
    """Without first costs that cannot be had, or that bring the second no lower."""
    while len(seconds) > 1 and seconds[0].min() >= _OUT_OF_REACH:
        least_first, seconds = least_first + 1, seconds[1:]
    while len(seconds) > 1 and np.array_equal(seconds[-1], seconds[-2]):
        seconds = seconds[:-1]
    return Costs(games, least_first, seconds)
