"""The tiebreaks of rule 34E, each a small function of the crosstable. Higher is better."""

from collections.abc import Callable, Collection
from fractions import Fraction
from itertools import accumulate
from typing import NamedTuple

from clinch.section import Tiebreak
from clinch.trophies.crosstable import Crosstable

Tied = Collection[int]
"""The players who are still level with this one."""

LONG_EVENT = 9


def _opponents(table: Crosstable, player: int) -> list[int]:
    """Adjusted scores, lowest first. A round not played counts as an opponent on 0."""
    opponents = (cell.opponent for cell in table.rows[player])
    return sorted(0 if other is None else table.adjusted_score(other) for other in opponents)


def _trimmed(table: Crosstable, player: int, *, lowest: bool, highest: bool) -> int:
    scores = _opponents(table, player)
    cut = 2 if table.rounds >= LONG_EVENT else 1
    return sum(scores[cut * lowest : max(len(scores) - cut * highest, 0)])


def solkoff(table: Crosstable, player: int, _: Tied) -> int:
    return sum(_opponents(table, player))


def median(table: Crosstable, player: int, _: Tied) -> int:
    return _trimmed(table, player, lowest=True, highest=True)


def modified_median(table: Crosstable, player: int, _: Tied) -> int:
    plus = table.score(player) - table.rounds
    return _trimmed(table, player, lowest=plus >= 0, highest=plus <= 0)


def cumulative(table: Crosstable, player: int, _: Tied) -> int:
    cells = table.rows[player]
    running = sum(accumulate(cell.halves for cell in cells)) + table.carried[player] * len(cells)
    return running - sum(cell.halves for cell in cells if cell.opponent is None)


def opposition_cumulative(table: Crosstable, player: int, _: Tied) -> int:
    return sum(cumulative(table, opponent, ()) for opponent, _own in table.games(player))


def sonneborn_berger(table: Crosstable, player: int, _: Tied) -> int:
    return sum(own * table.score(opponent) for opponent, own in table.games(player))


def head_to_head(table: Crosstable, player: int, tied: Tied) -> int:
    return sum(own - 1 for opponent, own in table.games(player) if opponent in tied)


def kashdan(table: Crosstable, player: int, _: Tied) -> int:
    return sum((1, 2, 4)[own] for _opponent, own in table.games(player))


def most_blacks(table: Crosstable, player: int, _: Tied) -> int:
    return sum(cell.black for cell in table.rows[player])


def opposition_rating(table: Crosstable, player: int, _: Tied) -> Fraction:
    ratings = (table.ratings[opponent] for opponent, _own in table.games(player))
    rated = [rating for rating in ratings if rating is not None]
    return Fraction(sum(rated), len(rated) or 1)


class Method(NamedTuple):
    title: str
    value: Callable[[Crosstable, int, Tied], int | Fraction]
    per_point: int
    """What the value is divided by for showing, as it is counted in halves or quarters."""


METHODS: dict[Tiebreak, Method] = {
    "modified_median": Method("Modified Median", modified_median, 2),
    "solkoff": Method("Solkoff", solkoff, 2),
    "median": Method("Median", median, 2),
    "cumulative": Method("Cumulative", cumulative, 2),
    "opposition_cumulative": Method("Opposition Cumulative", opposition_cumulative, 2),
    "sonneborn_berger": Method("Sonneborn-Berger", sonneborn_berger, 4),
    "head_to_head": Method("Head to Head", head_to_head, 1),
    "kashdan": Method("Kashdan", kashdan, 1),
    "most_blacks": Method("Most Blacks", most_blacks, 1),
    "opposition_rating": Method("Opposition Rating", opposition_rating, 1),
}
