"""FIDE's tiebreaks from ratings (C.07, 10). Only games that were played count."""

from bisect import bisect_left
from collections.abc import Sequence
from functools import lru_cache

import numpy as np

from clinch.arrays import PerOutcome, look_up, maximum, stacked, total, unstacked, where
from clinch.section.tiebreak_names import FideCode
from clinch.standings.crosstable import Crosstable
from clinch.standings.method import UNDEFINED, least

# The two tables of FIDE's rating regulations (8.1), from 50% upwards.
# fmt: off
_DIFFERENCE_FOR = (
    0, 7, 14, 21, 29, 36, 43, 50, 57, 65, 72, 80, 87, 95, 102, 110, 117, 125, 133, 141, 149, 158,
    166, 175, 184, 193, 202, 211, 220, 230, 240, 251, 262, 273, 284, 296, 309, 322, 336, 351, 366,
    383, 401, 422, 444, 470, 501, 538, 589, 677, 800,
)
_WIDEST_GAP_FOR = (
    3, 10, 17, 25, 32, 39, 46, 53, 61, 68, 76, 83, 91, 98, 106, 113, 121, 129, 137, 145, 153, 162,
    170, 179, 188, 197, 206, 215, 225, 235, 245, 256, 267, 278, 290, 302, 315, 328, 344, 357, 374,
    391, 411, 432, 456, 484, 517, 559, 619, 735,
)
# fmt: on
_DIFFERENCES = np.array([*(-each for each in _DIFFERENCE_FOR[:0:-1]), *_DIFFERENCE_FOR])
_MOST = 800
_OUT_OF_THE_WAY = 10**6


def mean(summed: PerOutcome, count: PerOutcome) -> PerOutcome:
    """To a whole number, with a half going up."""
    return where(count > 0, (2 * summed + count) // maximum(2 * count, 1), UNDEFINED)


def rating(code: FideCode, table: Crosstable, player: int) -> int:
    own = table.ratings[player]
    return (code.unrated or 0) if own is None else own


def average_rating(code: FideCode, table: Crosstable, player: int) -> PerOutcome:
    met = [(rating(code, table, each), game.played) for each, game in table.rows[player].games]
    summed = total([theirs * played for theirs, played in met])
    for sign, cut in ((1, code.low), (-1, code.high)):
        ratings = [where(played, sign * theirs, _OUT_OF_THE_WAY) for theirs, played in met]
        summed = summed - sign * total(least(ratings, cut))
    return mean(summed, total([played for _, played in met]) - code.low - code.high)


def performance(code: FideCode, table: Crosstable, player: int) -> PerOutcome:
    games = [game for _, game in table.rows[player].games]
    played = total([game.played for game in games])
    percent = mean(50 * total([game.halves * game.played for game in games]), played)
    difference = look_up(_DIFFERENCES, maximum(percent, 0))
    return where(played > 0, average_rating(code, table, player) + difference, UNDEFINED)


def perfect_performance(code: FideCode, table: Crosstable, player: int) -> PerOutcome:
    games = table.rows[player].games
    ratings = [rating(code, table, opponent) for opponent, _ in games]
    halves = total([game.halves * game.played for _, game in games])
    # Only the player's own games bear on it, so there are few outcomes to go through.
    outcomes, shape = stacked([halves, *(game.played for _, game in games)])
    found = [
        _rating_for(points, tuple(x for x, counts in zip(ratings, played, strict=True) if counts))
        for points, *played in outcomes.T.tolist()
    ]
    return unstacked(np.array(found), shape)


@lru_cache(maxsize=20_000)
def _rating_for(halves: int, opponents: Sequence[int]) -> int:
    """The lowest rating that is expected to score so much against these."""
    if not opponents:
        return UNDEFINED
    ratings = range(min(opponents) - _MOST, max(opponents) + _MOST)
    first = bisect_left(ratings, 50 * halves, key=lambda x: sum(_percent(x - y) for y in opponents))
    return ratings[first]


def _percent(gap: int) -> int:
    above_half = bisect_left(_WIDEST_GAP_FOR, abs(gap))
    return 50 + above_half if gap > 0 else 50 - above_half
