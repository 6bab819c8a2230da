"""FIDE's Buchholz and Sonneborn-Berger, with their cuts and unplayed rounds (C.07, 8, 9 and 16)."""

from typing import NamedTuple

from clinch.arrays import PerOutcome, highest, minimum, total, where
from clinch.section.tiebreak_names import FideCode
from clinch.standings.crosstable import Crosstable, Row
from clinch.standings.method import least

_DIGIT = 2**12
"""More than any score, product or index, so that three of them sort as one number."""
_NONE = _DIGIT**3


class _Term(NamedTuple):
    score: PerOutcome
    """The opponent's, or the dummy's."""
    value: PerOutcome
    voluntary: PerOutcome


def buchholz(code: FideCode, table: Crosstable, player: int) -> PerOutcome:
    """For the code SB, Sonneborn-Berger."""
    terms = _terms(code, table, player)
    return total([term.value for term in terms]) - _cut(terms, code.low, code.high)


def cut_product_bounds(
    code: FideCode, worst: Crosstable, best: Crosstable, player: int
) -> tuple[int, int]:
    """Sonneborn-Berger's cut can pass from a loss to a win when an opponent scores more. So any
    term that may be cut is allowed for."""
    lows, highs = _terms(code, worst, player), _terms(code, best, player)
    if lows == highs:
        return (buchholz(code, worst, player),) * 2
    line = max(least([term.score for term in highs], code.low))
    at_risk = [n for n, term in enumerate(lows) if term.voluntary or term.score <= line]
    return (
        sum(term.value for term in lows) + sum(least([-lows[n].value for n in at_risk], code.low)),
        sum(term.value for term in highs) - sum(least([highs[n].value for n in at_risk], code.low)),
    )


def _terms(code: FideCode, table: Crosstable, player: int) -> list[_Term]:
    def row(of: int) -> Row:
        return table.rows[of].last_round_drawn if code.fore else table.rows[of]

    own, terms = row(player), []
    for cell in own.cells:
        if table.round_robin:
            if cell.opponent is None:
                continue
            score, voluntary = row(cell.opponent).score, False
        elif cell.opponent is None:
            score, voluntary = _dummy(table, own, table.most_games), cell.voluntary
        else:
            score, voluntary = row(cell.opponent).fide_adjusted_score, False
            if cell.played is not True and not code.forfeits:
                score = where(cell.played, score, _dummy(table, own, score))
                voluntary = cell.voluntary
        terms.append(_Term(score, score * cell.halves if code.name == "SB" else score, voluntary))
    return terms


def _dummy(table: Crosstable, own: Row, cap: PerOutcome) -> PerOutcome:
    """The score of the opponent in an unplayed round. The cap is the one change of 2026."""
    return minimum(own.score, cap) if table.fide_edition >= 2026 else own.score


def _cut(terms: list[_Term], low: int, high: int) -> PerOutcome:
    """What the cuts take away. A low cut takes the lowest-scoring opponent, or the least term of a
    voluntary unplayed round if that is no less (16.5)."""
    if not low:
        return 0
    by_score = {n: (x.score * _DIGIT + x.value) * _DIGIT + n for n, x in enumerate(terms)}
    unplayed = {
        n: where(x.voluntary, (x.score + x.value * _DIGIT) * _DIGIT + n, _NONE)
        for n, x in enumerate(terms)
        if highest(x.voluntary)
    }
    values: list[PerOutcome] = []
    indexes: list[PerOutcome] = []

    def left(keys: dict[int, PerOutcome]) -> list[PerOutcome]:
        for index in indexes:
            keys = {n: where(index == n, _NONE, key) for n, key in keys.items()}
        return [*keys.values(), _NONE]

    for _ in range(min(low, len(terms))):
        (lowest,), (voluntary,) = least(left(by_score), 1), least(left(unplayed), 1)
        value, instead = lowest // _DIGIT % _DIGIT, voluntary // _DIGIT**2
        excepted = (voluntary < _NONE) & (instead >= value)
        values.append(where(excepted, instead, value))
        indexes.append(where(excepted, voluntary, lowest) % _DIGIT)
    if high := min(high, len(terms) - len(values)):
        values += [-x for x in least(left({n: -x.value for n, x in enumerate(terms)}), high)]
    return total(values)
