"""From the shares that a player can get, and the endings that go with each, to their ranges."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from fractions import Fraction
from typing import NamedTuple

Share = tuple[int, int, int]
"""An amount in the fund's units, and the prizes that it is a share of, as a mask.

The amount is given as a numerator and a denominator, because fractions are slow to hash.
"""

NO_SHARE: Share = (0, 1, 0)


class AwardRange(NamedTuple):
    """What a player can get from some allocators, in the fund's units."""

    least: Fraction | int
    most: Fraction | int
    sometimes: int
    """The prizes that they take or share in some outcome, as a mask."""
    always: int


class AwardRanges:
    """Everything that one kind of player can get on one score."""

    def __init__(self, shares: Mapping[Share, int]) -> None:
        """Each share comes with a mask of the endings that can go with it."""
        by_amount: defaultdict[tuple[int, int], int] = defaultdict(int)
        self._by_prizes: defaultdict[int, int] = defaultdict(int)
        for (numerator, denominator, prizes), endings in shares.items():
            by_amount[numerator, denominator] |= endings
            self._by_prizes[prizes] |= endings
        # Distinct fractions differ by at least 1 / scale, so whole numbers can sort them.
        scale = max(denominator for _, denominator in by_amount) ** 2
        rising = sorted(by_amount.items(), key=lambda each: each[0][0] * scale // each[0][1])
        self._lows = _firsts(rising)
        self._highs = _firsts(reversed(rising))
        self.with_both_extremes = self._lows[0][1] & self._highs[0][1]
        """The endings that leave the whole range possible."""

    def given(self, endings: int) -> AwardRange:
        """Over the outcomes that have any of these endings."""
        sometimes, always = 0, -1
        for prizes, possible in self._by_prizes.items():
            if possible & endings:
                sometimes |= prizes
                always &= prizes
        least = next(amount for amount, possible in self._lows if possible & endings)
        most = next(amount for amount, possible in self._highs if possible & endings)
        return AwardRange(least, most, sometimes, always)


def _firsts(amounts: Iterable[tuple[tuple[int, int], int]]) -> list[tuple[Fraction, int]]:
    """Only the amounts that are the first for some ending, each with those endings."""
    firsts = []
    seen = 0
    for ratio, endings in amounts:
        if endings & ~seen:
            firsts.append((Fraction(*ratio), endings & ~seen))
            seen |= endings
    return firsts
