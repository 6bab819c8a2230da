"""A tiebreak: a small function of the crosstable, and what clinch detection must know of it.

Each is written once, for one outcome or for many: it uses plain arithmetic and `clinch.arrays`, and
never `if` on a figure. Higher is better.
"""

from collections.abc import Callable, Mapping, Sequence
from decimal import Decimal
from enum import IntEnum
from fractions import Fraction
from typing import NamedTuple

from clinch.arrays import PerOutcome, maximum, minimum
from clinch.standings.crosstable import Crosstable

StillLevel = Callable[[int], PerOutcome]
"""Whether an opponent is still level with the player, after the earlier tiebreaks."""

UNDEFINED = -100_003
"""Below any true value: a mean of no games, say. It is shown as 0."""


class Reach(IntEnum):
    """Whose games a tiebreak depends on, in steps from the player. A forfeit is a step too."""

    OWN = 0
    OPPONENTS = 1
    THEIR_OPPONENTS = 2


class Method(NamedTuple):
    title: str
    value: Callable[[Crosstable, int, StillLevel], PerOutcome]
    per_point: int
    """What the value is divided by for showing. Negative where the lower figure is the better."""
    reach: Reach
    only_rises: bool = True
    """Whether it never falls when another player scores more. If it may, it gives no bounds, unless
    it has its own."""
    among_level: bool = False
    """Whether it asks who is still level. It must then be at its best among those beaten."""
    by_rating: bool = False
    by_colour: bool = False
    by_who_plays: bool = False
    """Whether another player's forfeit can take it past what their win or loss would."""
    bounds: Callable[[Crosstable, Crosstable, int], tuple[int, int]] | None = None
    """Its least and most, from a table where the others all lose and one where they all win."""
    of_a_tie: Callable[[Crosstable, Mapping[int, PerOutcome]], dict[int, PerOutcome]] | None = None
    """In place of `value`, where it turns on everyone who is level, whether met or not. It is given
    their keys so far."""
    dropped: Callable[[Crosstable], bool] = lambda _: False
    """Whether the section's unrated players put it out of use."""

    def shown(self, value: int) -> Decimal:
        """As it is printed, to two decimals."""
        hundredths = round(Fraction(value * 100, self.per_point))
        return Decimal(0 if abs(value) == -UNDEFINED else hundredths) / 100


def least(figures: Sequence[PerOutcome], count: int) -> list[PerOutcome]:
    """In each outcome, the lowest so many."""
    kept = sorted(figure for figure in figures if isinstance(figure, int))[:count]
    for figure in (each for each in figures if not isinstance(each, int)):
        for index, other in enumerate(kept):
            kept[index], figure = minimum(other, figure), maximum(other, figure)
        kept = [*kept, figure][:count]
    return kept
