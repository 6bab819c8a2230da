"""What the award code makes of a score's possible ties, whose tiebreaks the search does not know.

Ties are the columns of a table of counts, with a row for each kind.
"""

from collections.abc import Iterator, Sequence
from functools import reduce
from typing import NamedTuple

import numpy as np

from clinch.arrays import Array, distinct
from clinch.cash.allocator import CashAllocator, Kind
from clinch.cash.amounts import Amounts
from clinch.cash.ties import RemainingPrizes
from clinch.outcomes.budget import Spending
from clinch.standings.order import NOBODY

POOLING = ("pool", "mixed")
"""The tie rules that take a tie as counts. A mixed one says so if it needs the order."""
_BYTES_OF_A_CELL = 100


class Shares(NamedTuple):
    """Each cell is something that the players of one kind may get in one tie."""

    tie: Array
    kind: Array
    numerator: Array
    denominator: Array
    pools: Array
    """The prizes that it is a share of, with a row for each allocator."""


class Leftovers(NamedTuple):
    """Each cell is what one tie may leave to lower scores."""

    tie: Array
    remaining: Array
    """The fields of each allocator's `RemainingPrizes`, a row for each."""


def pooled(
    allocators: Sequence[CashAllocator],
    kinds: Sequence[Sequence[Kind]],
    before: Sequence[RemainingPrizes],
    counts: Array,
    spending: Spending,
) -> tuple[Shares, Leftovers]:
    """Each kind has one share in each tie, and each tie leaves one thing."""
    kind, tie = np.nonzero(counts)
    tied = counts.sum(0) > 1
    payouts = [
        allocator.pay(remaining, allocator.counted(its, counts), tied, spending.spend)
        for allocator, its, remaining in zip(
            allocators, zip(*kinds, strict=True), before, strict=True
        )
    ]
    amounts = (Amounts(*(table[kind, tie] for table in each.amounts)) for each in payouts)
    total = reduce(Amounts.plus, amounts) if len(tie) else Amounts(tie, tie)
    pools = np.array([each.natural.pools[kind, tie] for each in payouts])
    remaining = np.array([row for each in payouts for row in each.remaining])
    return Shares(tie, kind, *total, pools), Leftovers(np.arange(len(tied)), remaining)


def in_any_order(
    allocator: CashAllocator,
    kinds: Sequence[Kind],
    before: RemainingPrizes,
    counts: Array,
    spending: Spending,
) -> tuple[Shares, Leftovers]:
    """By rank or Hort: what each tie gets in each order that its kinds of player can stand in."""
    orders = _Orders(allocator, kinds, counts, spending)
    # With the places gone, Hort too gives each player in turn their best prize, but for limits.
    limits = counts[[kind.limit > 0 for kind in kinds]].any(0) | before.floats
    whole = (allocator.ties == "hort") & (limits | (before.left & allocator.prizes.places != 0))
    found = [
        *orders.one_by_one(np.flatnonzero(~whole), before.only(~whole)),
        *orders.all_at_once(np.flatnonzero(whole), before.only(whole)),
    ]
    shares, leftovers = (zip(*each, strict=True) for each in zip(*found, strict=True))
    return Shares(*map(np.hstack, shares)), Leftovers(*map(np.hstack, leftovers))


class _Orders:
    def __init__(
        self, allocator: CashAllocator, kinds: Sequence[Kind], counts: Array, spending: Spending
    ) -> None:
        self._allocator, self._kinds, self._counts = allocator, kinds, counts
        self._spending = spending
        self._tied = counts.sum(0) > 1
        self._open_to = allocator.counted(kinds, counts).open_to

    def one_by_one(self, tie: Array, left: RemainingPrizes) -> Iterator[tuple[Shares, Leftovers]]:
        """Orders that leave the same players waiting for the same prizes go on as one."""
        waiting = self._counts[:, tie]
        while len(tie):
            unpaid = (waiting > 0) & (self._open_to & left.within_reach == 0) & (left.bonus == 0)
            kind, at = np.nonzero(unpaid)
            nothing = Shares(tie[at], kind, at * 0, at * 0 + 1, at[None] * 0)
            waiting = waiting * ~unpaid
            done = ~waiting.any(0)
            yield nothing, Leftovers(tie[done], np.array(left.only(done)))
            kind, at, waiting = self._next_in_line(waiting)
            if not len(at):
                return
            tie = tie[at]
            shares, left = self._pay(tie, left.only(at), kind[None])
            yield shares, Leftovers(tie[:0], np.array(left.only(slice(0))))
            chosen, _ = distinct(tie, waiting, *left)
            tie, waiting, left = tie[chosen], waiting[:, chosen], left.only(chosen)

    def all_at_once(self, tie: Array, left: RemainingPrizes) -> Iterator[tuple[Shares, Leftovers]]:
        if not len(tie):
            return
        origin, waiting = np.arange(len(tie)), self._counts[:, tie]
        lines = np.zeros((0, len(tie)), np.int64)
        while waiting.any() or not len(lines):
            ended = np.flatnonzero(~waiting.any(0))
            kind, at, rest = self._next_in_line(waiting, len(lines))
            kind, at = np.append(kind, ended * 0 + NOBODY), np.append(at, ended)
            waiting = np.hstack([rest, waiting[:, ended]])
            origin, lines = origin[at], np.vstack([lines[:, at], kind])
        shares, left = self._pay(tie[origin], left.only(origin), lines)
        yield shares, Leftovers(tie[origin], np.array(left))

    def _next_in_line(self, waiting: Array, placed: int = 0) -> tuple[Array, Array, Array]:
        """Each kind that may come next, the column that it comes from, and who then still waits."""
        kind, at = np.nonzero(waiting)
        cells = len(at) * (len(waiting) + placed)
        self._spending.spend(100 + cells)
        self._spending.hold(cells * _BYTES_OF_A_CELL)
        return kind, at, waiting[:, at] - (np.arange(len(waiting))[:, None] == kind)

    def _pay(
        self, tie: Array, left: RemainingPrizes, lines: Array
    ) -> tuple[Shares, RemainingPrizes]:
        chosen, like = distinct(lines, self._tied[tie] * 1, *left)
        ties = self._allocator.lined_up(self._kinds, lines[:, chosen])
        tied = self._tied[tie[chosen]]
        payout = self._allocator.pay(left.only(chosen), ties, tied, self._spending.spend)
        turn, at = np.nonzero(lines != NOBODY)
        tables = (table[turn, like[at]] for table in (*payout.amounts, payout.natural.pools))
        numerator, denominator, pools = tables
        shares = Shares(tie[at], lines[turn, at], numerator, denominator, pools[None])
        return shares, payout.remaining.only(like)
