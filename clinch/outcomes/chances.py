"""From the awards that a player can get, and the results that go with each, to their ranges.

A *token* is one result of one game, as a bit.
"""

from collections import defaultdict
from collections.abc import Iterable
from fractions import Fraction
from typing import NamedTuple

from clinch.outcomes.awards import Award


class Chance(NamedTuple):
    """What a player can get from some payrolls, in the fund's units."""

    least: Fraction
    most: Fraction
    sometimes: int
    """The prizes that they take or share in some outcome, as a mask."""
    always: int


NO_CHANCE = Chance(Fraction(0), Fraction(0), 0, 0)


class Chances:
    """Everything that one player, or one kind on one level, can get."""

    def __init__(self, awards: dict[Award, int]) -> None:
        by_amount: defaultdict[tuple[int, int], int] = defaultdict(int)
        self._by_prizes: defaultdict[int, int] = defaultdict(int)
        for (numerator, denominator, prizes), tokens in awards.items():
            by_amount[numerator, denominator] |= tokens
            self._by_prizes[prizes] |= tokens
        # Distinct fractions differ by at least 1 / scale, so whole numbers can sort them.
        scale = max(denominator for _, denominator in by_amount) ** 2
        rising = sorted(by_amount.items(), key=lambda each: each[0][0] * scale // each[0][1])
        self._lows = _firsts(rising)
        self._highs = _firsts(reversed(rising))
        self.with_both_extremes = self._lows[0][1] & self._highs[0][1]
        """The results that leave the whole range possible."""

    def given(self, tokens: int) -> Chance:
        """Over the outcomes that have any of these results."""
        sometimes, always = 0, -1
        for prizes, possible in self._by_prizes.items():
            if possible & tokens:
                sometimes |= prizes
                always &= prizes
        least = next(amount for amount, possible in self._lows if possible & tokens)
        most = next(amount for amount, possible in self._highs if possible & tokens)
        return Chance(least, most, sometimes, always)


def _firsts(amounts: Iterable[tuple[tuple[int, int], int]]) -> list[tuple[Fraction, int]]:
    """Only the amounts that are the first for some token, each with those tokens."""
    firsts = []
    seen = 0
    for ratio, tokens in amounts:
        if tokens & ~seen:
            firsts.append((Fraction(*ratio), tokens & ~seen))
            seen |= tokens
    return firsts
