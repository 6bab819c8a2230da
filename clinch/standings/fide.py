"""The individual tiebreaks of FIDE's C.07, by their codes."""

from collections.abc import Callable, Mapping
from functools import lru_cache, partial
from itertools import accumulate
from typing import NamedTuple

from clinch.arrays import PerOutcome, total, where
from clinch.section.tiebreak_names import FideCode, fide_code
from clinch.standings.buchholz import buchholz, cut_product_bounds
from clinch.standings.crosstable import Cell, Crosstable
from clinch.standings.direct_encounter import direct_encounter
from clinch.standings.method import UNDEFINED, Method, Reach, StillLevel
from clinch.standings.performance import (
    average_rating,
    mean,
    perfect_performance,
    performance,
    rating,
)

COMMON_CODES = (
    *("BH", "BH/C1", "BH/C2", "BH/M1", "BH/M2", "SB", "SB/C1", "DE", "PS", "PS/C1", "WIN", "WON"),
    *("BPG", "BWG", "KS", "REP", "AOB", "FB", "FB/C1", "ARO", "ARO/C1", "TPR", "PTP", "APRO"),
    *("APPO", "RTNG", "TPN"),
)

_Value = Callable[[FideCode, Crosstable, int], PerOutcome]
_PARTS = 10_000


def _count(counts: Callable[[Cell], PerOutcome]) -> _Value:
    return lambda _, table, player: total(map(counts, table.rows[player].cells))


def _progressive(code: FideCode, table: Crosstable, player: int) -> PerOutcome:
    row = table.rows[player]
    running = accumulate([cell.halves for cell in row.cells], initial=row.carried)
    return total(list(running)[1 + code.low :])


def _koya(code: FideCode, table: Crosstable, player: int) -> PerOutcome:
    line, games = table.most_games + code.limit, table.rows[player].pairings
    return total([game.halves * (table.rows[each].score >= line) for each, game in games])


def _of_opponents(
    value: _Value, code: FideCode, table: Crosstable, player: int, scale: int = 1
) -> PerOutcome:
    games = table.rows[player].games
    summed = total([game.played * value(code, table, opponent) for opponent, game in games])
    return mean(scale * summed, total([game.played for _, game in games]))


def _average_buchholz(code: FideCode, table: Crosstable, player: int) -> PerOutcome:
    """C.07 names no rounding. FIDE's checker keeps enough decimals to part unequal means."""
    rounds = table.rounds * table.games_per_round
    parts = 100 if rounds < 9 else 1_000 if rounds < 27 else _PARTS
    average = _of_opponents(buchholz, code, table, player, parts // 2)
    return where(average == UNDEFINED, UNDEFINED, average * (_PARTS // parts))


class _Kind(NamedTuple):
    title: str
    value: _Value
    per_point: int = 1
    reach: Reach = Reach.OWN
    by_rating: bool = False


_KINDS = {
    "DE": _Kind("Direct Encounter place", lambda *_: 0, -1),
    "WIN": _Kind("Wins", _count(lambda game: game.halves == 2)),
    "WON": _Kind("Games Won", _count(lambda game: game.played & (game.halves == 2))),
    "BPG": _Kind("Games with Black", _count(lambda game: game.played & game.black)),
    "BWG": _Kind("Wins with Black", _count(lambda x: x.played & x.black & (x.halves == 2))),
    "PS": _Kind("Progressive Score", _progressive, 2),
    "REP": _Kind("Rounds Elected to Play", _count(lambda game: 1 - game.voluntary)),
    "STD": _Kind("Standard Points", lambda _, table, player: table.rows[player].score, 2),
    "TPN": _Kind("Pairing Number", lambda _, table, player: -table.numbers[player], -1),
    "BH": _Kind("Buchholz", buchholz, 2, Reach.OPPONENTS),
    "FB": _Kind("Fore Buchholz", buchholz, 2, Reach.OPPONENTS),
    "AOB": _Kind(
        "Average of Opponents' Buchholz", _average_buchholz, _PARTS, Reach.THEIR_OPPONENTS
    ),
    "SB": _Kind("Sonneborn-Berger", buchholz, 4, Reach.OPPONENTS),
    "KS": _Kind("Koya", _koya, 2, Reach.OPPONENTS),
    "RTNG": _Kind("Rating", rating, by_rating=True),
    "ARO": _Kind("Average Rating of Opponents", average_rating, by_rating=True),
    "TPR": _Kind("Performance", performance, by_rating=True),
    "PTP": _Kind("Perfect Performance", perfect_performance, by_rating=True),
    "APRO": _Kind(
        "Opponents' Performance", partial(_of_opponents, performance), 1, Reach.OPPONENTS, True
    ),
    "APPO": _Kind(
        "Opponents' Perfect Performance",
        partial(_of_opponents, perfect_performance),
        reach=Reach.OPPONENTS,
        by_rating=True,
    ),
}


@lru_cache(maxsize=256)
def fide_method(text: str) -> Method:
    code = fide_code(text)
    kind, sign = _KINDS[code.name], -1 if code.reverse else 1

    def dropped(table: Crosstable) -> bool:
        return kind.by_rating and code.unrated is None and not table.all_rated

    def value(table: Crosstable, player: int, _: StillLevel) -> PerOutcome:
        return 0 if dropped(table) else sign * kind.value(code, table, player)

    def places(table: Crosstable, keys: Mapping[int, PerOutcome]) -> dict[int, PerOutcome]:
        return {p: sign * x for p, x in direct_encounter(table, keys, code.forfeits).items()}

    cut_products = code.name == "SB" and code.low > 0
    return Method(
        _title(kind.title, code),
        value,
        sign * kind.per_point,
        kind.reach,
        only_rises=not (code.name == "DE" or cut_products or (code.reverse and kind.reach)),
        by_rating=kind.by_rating,
        by_colour=code.name in ("BPG", "BWG"),
        by_who_plays=code.name in ("AOB", "APRO", "APPO"),
        bounds=partial(cut_product_bounds, code) if cut_products and not code.reverse else None,
        of_a_tie=places if code.name == "DE" else None,
        dropped=dropped,
    )


def _title(title: str, code: FideCode) -> str:
    if code.low:
        title += f" {'Median' if code.high else 'Cut'} {code.low}"
    notes = {
        f"line {code.limit / 2:+g}": code.limit,
        f"unrated as {code.unrated}": code.unrated is not None,
        "with forfeits": code.forfeits,
        "fore": code.fore and code.name != "FB",
        "reversed": code.reverse,
    }
    noted = ", ".join(note for note, applies in notes.items() if applies)
    return f"{title} ({noted})" if noted else title
