"""Ties in which some prizes are pooled and others go whole, or in which a share has a least size.

Whole prizes come first, the best first. Each goes to the first player, in its list's order, for
whom it beats their share of the pool; that player leaves, and the rest are worked out again.
"""

from typing import NamedTuple

import numpy as np

from clinch.arrays import Array
from clinch.cash.amounts import Amounts
from clinch.cash.pool import settle_pooled
from clinch.cash.prizes import CashPrizes, first_of, union_of
from clinch.cash.ties import Leavers, Settlement, Ties


class OrderNeeded(Exception):
    """The order within a tie decides something, and the tie came without one."""


class MixedRules(NamedTuple):
    whole: int
    """The prizes that are not shared."""
    by_rating: int
    """Those of them that go to the lowest rated, and not to the best tiebreak."""
    least_share: int


def settle_mixed(rules: MixedRules, prizes: CashPrizes, ties: Ties, left: Array) -> Settlement:
    tie = _Mixed(rules, prizes, ties, left)
    tie.give_whole(np.arange(len(left)), pool_too=True)
    if rules.least_share:
        # Those who get no share have nothing to lose by a whole prize that was too small before.
        tie.give_whole(np.flatnonzero(tie.drop_small_shares()), pool_too=False)
    numerator, denominator, pools = tie.tables
    won = tie.won != 0
    shares = Amounts(np.where(won, prizes.best(tie.won), numerator), np.where(won, 1, denominator))
    return Settlement(shares, pools | tie.won, tie.leavers)


class _Mixed:
    def __init__(self, rules: MixedRules, prizes: CashPrizes, ties: Ties, left: Array) -> None:
        self._rules, self._prizes, self._ties = rules, prizes, ties
        self._whole, self._shared = left & rules.whole, left & prizes.all - rules.whole
        self._staying = ties.counts.copy()
        self.tables = [
            np.zeros(ties.counts.shape, prizes.best(left).dtype),
            np.ones(ties.counts.shape, np.int64),
            np.zeros(ties.counts.shape, left.dtype),
        ]
        """The pool's shares, as numerators and denominators, and its prizes."""
        self.won = np.zeros(ties.counts.shape, left.dtype)
        self.leavers: list[Leavers] = []

    def give_whole(self, at: Array, *, pool_too: bool) -> None:
        prizes = self._prizes
        while len(at):
            if pool_too:
                self._keep(at, self._pooled(at, self._staying[:, at]))
            numerator, denominator, _ = (table[:, at] for table in self.tables)
            waiting = self._ties.counts[:, at] * (self.won[:, at] == 0)
            if not pool_too:
                waiting = waiting * (self._staying[:, at] == 0)
            best = first_of(self._ties.open_to & self._whole[at], np.minimum(waiting, 1))
            best = best * (prizes.best(best) * denominator > numerator)
            prize = union_of(best) & -union_of(best)
            tie = np.flatnonzero(prize)
            at, prize = at[tie], prize[tie]
            if len(at):
                takers = waiting[:, tie] * (best[:, tie] == prize)
                entry = self._first(takers, at, prize & self._rules.by_rating != 0)
                self.won[entry, at], self._staying[entry, at] = prize, 0
                self._whole[at] &= ~prize
                by_staying = Amounts(numerator[entry, tie], denominator[entry, tie])
                self.leavers.append(Leavers(prize, by_staying))

    def drop_small_shares(self) -> Array:
        """While a share is under the least, the last on tiebreak with such a share drops out,
        unless one of the pool's prizes would go with them. Returns the ties where anyone did."""
        untried, dropped = self._staying > 0, np.zeros(len(self._whole), bool)
        while True:
            numerator, denominator, pools = self.tables
            small = untried & (numerator > 0) & (numerator // denominator < self._rules.least_share)
            if not len(at := np.flatnonzero(small.any(0) & (self._staying.sum(0) > 1))):
                return dropped
            if self._ties.turns is None:
                raise OrderNeeded
            entry = np.where(small[:, at], self._ties.turns[0][:, at], -1).argmax(0)
            untried[entry, at] = False
            fewer = self._staying[:, at] * (np.arange(len(small))[:, None] != entry)
            trial = self._pooled(at, fewer)
            same = union_of(trial.pools) == union_of(pools[:, at])
            self._keep(at[same], trial, same)
            self._staying[:, at[same]], dropped[at[same]] = fewer[:, same], True

    def _first(self, takers: Array, at: Array, by_rating: Array) -> Array:
        turns = self._ties.turns
        if turns is None and takers.sum(0).max() > 1:
            raise OrderNeeded
        turn = 0 if turns is None else np.where(by_rating, turns[1][:, at], turns[0][:, at])
        first: Array = np.where(takers > 0, turn, np.iinfo(np.int64).max).argmin(0)
        return first

    def _pooled(self, at: Array, counts: Array) -> Settlement:
        return settle_pooled(self._prizes, self._ties._replace(counts=counts), self._shared[at])

    def _keep(self, at: Array, pooled: Settlement, columns: Array | slice = slice(None)) -> None:
        for table, new in zip(self.tables, (*pooled.shares, pooled.pools), strict=True):
            table[:, at] = new[:, columns]
        self.leavers += pooled.leavers
