"""Exact amounts of money, many at a time."""

from fractions import Fraction
from typing import NamedTuple

from clinch.arrays import PerOutcome, alike, product


class Amounts(NamedTuple):
    """Fractions of the fund's unit, not always in lowest terms."""

    numerator: PerOutcome
    denominator: PerOutcome = 1

    def plus(self, other: "Amounts") -> "Amounts":
        mine = product(self.numerator, other.denominator)
        theirs = product(other.numerator, self.denominator)
        return Amounts(sum(alike(mine, theirs)), product(self.denominator, other.denominator))

    def fraction(self) -> Fraction:
        """Of a single amount."""
        return Fraction(int(self.numerator), int(self.denominator))
