"""Ties and their settlements, many at a time: a column for each tie, a row for each entry.

An *entry* stands for the players of a tie who have the same prizes open to them and the same limit,
and so get the same. Where the order within a tie counts, each player is an entry, the best first.
"""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from clinch.arrays import Array
from clinch.cash.amounts import Amounts

Columns = Array | slice


class Ties(NamedTuple):
    open_to: Array
    """The prizes that admit each entry. Like `limits`, it has one column if that serves all."""
    limits: Array
    """In the fund's units; 0 for none."""
    counts: Array
    """The players in each entry, perhaps none."""
    turns: Array | None = None
    """Where each entry is one player, in no order: their turns by tiebreak and by rating."""

    def only(self, columns: Columns) -> "Ties":
        open_to, limits = (x if x.shape[1] == 1 else x[:, columns] for x in self[:2])
        turns = None if self.turns is None else self.turns[..., columns]
        return Ties(open_to, limits, self.counts[:, columns], turns)


class RemainingPrizes(NamedTuple):
    """All that passes from one score to the next, with a cell for each tie."""

    left: Array
    """The prizes left, ignoring limits."""
    left_without_capped: Array
    withheld: Array
    withheld_parts: Array
    """What limits have withheld and nobody has had yet, as a fraction."""
    bonus: Array
    """The clear winner bonus, until the top score has been paid."""

    def only(self, columns: Columns) -> "RemainingPrizes":
        return RemainingPrizes(*(row[columns] for row in self))

    @property
    def within_reach(self) -> Array:
        """The prizes that can still bring somebody money, if only out of what was withheld."""
        reach: Array = self.left | self.left_without_capped
        return reach

    @property
    def floats(self) -> Array:
        """Whether a limit has left any trace."""
        floats: Array = (self.withheld != 0) | (self.left != self.left_without_capped)
        return floats


class Leavers(NamedTuple):
    """Parts that have left their ties, kept for the explanation of a single tie."""

    prizes: Array
    """Those that each part had to itself."""
    by_staying: Amounts
    """What its players would have averaged."""


class Settlement(NamedTuple):
    """What ties get if limits are ignored."""

    shares: Amounts
    """For each player of each entry."""
    pools: Array
    """The prizes that each entry takes or shares."""
    leavers: Sequence[Leavers] = ()
    """A part of a part comes after that part."""


Settle = Callable[[Ties, Array], Settlement]
"""A tie rule. It takes the ties, and the prizes left for each."""
