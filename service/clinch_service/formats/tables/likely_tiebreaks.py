"""Which tiebreaks a table's columns hold, going by their values."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from decimal import Decimal
from itertools import filterfalse, islice
from statistics import fmean
from typing import NamedTuple

from clinch import Section
from clinch.section.tiebreak_names import OFFICIAL, us_chess_order
from clinch.standings.crosstable import Crosstable
from clinch.standings.fide import COMMON_CODES
from clinch.standings.tiebreaks import METHODS
from clinch_service.formats.tables.legend import TiebreakColumn

_FIDE = [x + "/U0" * METHODS[x].by_rating for x in COMMON_CODES if not METHODS[x].of_a_tie]
"""Programs count an unrated opponent, where FIDE would drop the tiebreak."""
_US_CHESS = [
    name for name, method in METHODS.items() if not method.among_level and name != OFFICIAL
]
ENOUGH = 0.9
"""The share of a column's values that a tiebreak must give."""
_FEWEST_ROUNDS = 3
"""Before that, too many tiebreaks have the same values."""
_MOST_COMPARED = 100


class Fit(NamedTuple):
    share: float
    """Of the values, those that are reproduced."""
    names: list[str]
    edition: int


def best_fit(section: Section, columns: Sequence[TiebreakColumn]) -> Fit:
    """One body's tiebreaks for every column, or none."""
    table, fits = Crosstable(section), [Fit(0, [], 2026)]
    if table.rounds < _FEWEST_ROUNDS or not (table.is_whole and all(x.values for x in columns)):
        return fits[0]
    direct = [_is_direct(table, column, columns[:n]) for n, column in enumerate(columns)]
    tried = [(_FIDE, 2026), (_FIDE, 2024)]
    if not columns[0].legend:
        tried.append((_US_CHESS, 2026))
    for names, edition in tried:
        table.fide_edition = edition
        found, shares = [], []
        for column, is_direct in zip(columns, direct, strict=True):
            if is_direct:
                name = "DE" if names is _FIDE else "head_to_head"
            else:
                left = ((_share(table, x, column.values), x) for x in names if x not in found)
                share, name = max(left, key=lambda each: each[0], default=(0, ""))
                shares.append(share)
            found.append(name)
        if shares and all(shares):
            chosen = [name.removesuffix("/U0") if table.all_rated else name for name in found]
            fits.append(Fit(sum(shares) / len(shares), chosen, edition))
    usual = list(us_chess_order(section.system)[: len(columns)])
    return max(fits, key=lambda fit: (fit.share, fit.names == usual))


def _share(table: Crosstable, name: str, values: Mapping[int, Decimal]) -> float:
    """Of the values, those that a tiebreak gives; 0 if too few. Older rules differ from today's
    on unplayed rounds, so it is enough to give those that no such round touches."""
    method, compared = METHODS[name], list(islice(values, _MOST_COMPARED))

    def is_given(player: int) -> bool:
        ours = method.shown(method.value(table, player, lambda _: False))
        return abs(ours - values[player]) <= Decimal("0.05")

    def enough_of(players: list[int]) -> bool:
        """Stops at the miss that is one too many, as most tiebreaks miss nearly all."""
        misses = enumerate(filterfalse(is_given, players), 1)
        return all((len(players) - missed) / len(players) >= ENOUGH for missed, _ in misses)

    def played_all(player: int) -> bool:
        return len(table.rows[player].games) == table.most_games

    untouched = [
        player
        for player in filter(played_all, compared)
        if all(played_all(opponent) for opponent, _ in table.rows[player].games)
    ]
    if enough_of(compared) or (len(untouched) >= 5 and enough_of(untouched)):
        return fmean(map(is_given, compared))
    return 0


def _is_direct(
    table: Crosstable, column: TiebreakColumn, earlier: Sequence[TiebreakColumn]
) -> bool:
    """Programs print direct encounter as points or as places, but only for players who are level
    so far and have met."""
    ties: defaultdict[object, set[int]] = defaultdict(set)
    for player, row in table.rows.items():
        ties[row.score, *(each.values.get(player) for each in earlier)].add(player)
    met = (
        any(opponent in tie for player in tie for opponent, _ in table.rows[player].pairings)
        for tie in ties.values()
        if any(column.values.get(player) for player in tie)
    )
    return all(met)
