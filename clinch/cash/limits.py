"""Prize limits (rule 32C6): what they withhold from a tie, and who gets it instead."""

from functools import reduce
from typing import NamedTuple

import numpy as np

from clinch.arrays import Array, with_room
from clinch.cash.amounts import Amounts
from clinch.cash.prizes import CashPrizes, union_of
from clinch.cash.ties import Columns, RemainingPrizes, Settle, Ties


class Capped(NamedTuple):
    """Ties after their limits, with a column for each."""

    numerator: Array
    denominator: Array
    """What each player of each entry is paid, over one denominator a tie."""
    left_without_capped: Array
    """The prizes that would be left had the capped players been absent."""
    withheld: Array
    withheld_parts: Array
    """What limits have withheld and nobody has had yet, as a fraction."""

    def only(self, columns: Columns) -> "Capped":
        return Capped(*(table[..., columns] for table in self))

    def replaced(self, columns: Array, others: "Capped") -> "Capped":
        pairs = zip(self, others, strict=True)
        return Capped(*(with_columns(table, columns, new) for table, new in pairs))


def with_columns(table: Array, columns: Array, new: Array) -> Array:
    table = table.astype(np.result_type(table, new))
    table[..., columns] = new
    return table


def over_limit(ties: Ties, numerator: Array, denominator: Array) -> Array:
    """Whether each entry's players are paid more than they may have."""
    most = ties.limits * with_room(denominator, int(ties.limits.max()))
    over: Array = (ties.limits > 0) & (ties.counts > 0) & (numerator > most)
    return over


def within_the_tie(prizes: CashPrizes, ties: Ties, left: Array, shares: Amounts) -> Amounts:
    """What is withheld goes to the others in the tie, within their limits and their 32B3 caps."""
    parts = _common_denominator(prizes, *shares.denominator)
    amounts, excess = _cut(ties, _in_parts(shares, parts), parts, over_limit(ties, *shares))
    caps = prizes.best(ties.open_to & left)
    ceilings = np.where(ties.limits > 0, np.minimum(caps, ties.limits), caps) * parts
    raised, ways = _raise_the_lowest(amounts, ceilings, ties.counts, excess)
    return Amounts(raised, parts * ways)


class FloatDown:
    """What is withheld goes to those who would have won more had the capped players been absent."""

    def __init__(
        self,
        prizes: CashPrizes,
        settle: Settle,
        ties: Ties,
        shares: Amounts,
        before: RemainingPrizes,
    ) -> None:
        """`shares` are what the ties get with no limits."""
        self._prizes, self._settle, self._ties, self._before = prizes, settle, ties, before
        self._parts = _common_denominator(prizes, *shares.denominator, before.withheld_parts)
        self._shares = _in_parts(shares, self._parts)
        self._capped = over_limit(ties, *shares)

    def paid(self) -> Capped:
        """Whoever is lifted past their own limit is capped in turn, the lowest limit first."""
        ties, at = self._ties, np.arange(len(self._parts))
        lifted = np.zeros(self._capped.shape, bool)
        paid = latest = self._pay(at, lifted)
        while (over := over_limit(ties.only(at), *latest[:2])).any():
            at, over = at[over.any(0)], over[:, over.any(0)]
            lifted[:, at] |= _least(over, ties.only(at).limits)
            paid = paid.replaced(at, latest := self._pay(at, lifted[:, at]))
        return self._without_idle_limits(paid, lifted)

    def _without_idle_limits(self, paid: Capped, lifted: Array) -> Capped:
        """Capping one player can bring another back under their own limit. That limit then does
        not bind, and must change nothing. Players who differ only in lists that have run out are
        alike, so they are tried together."""
        ties = self._ties
        untried = lifted & (lifted.sum(0) > 1)
        if not untried.any():
            return paid
        choices = ties.open_to & self._before.within_reach
        lists = sum((choices & each != 0) << n for n, each in enumerate(self._prizes.of_list))
        while len(at := np.flatnonzero(untried.any(0))):
            order = (-ties.only(at).limits, np.asarray(lists)[:, at], self._shares[:, at])
            alike = reduce(_least, order, untried[:, at])
            untried[:, at] &= ~alike
            others = lifted[:, at] & ~alike
            at, others = at[others.any(0)], others[:, others.any(0)]
            if len(at):
                trial = self._pay(at, others)
                idle = np.flatnonzero(~over_limit(ties.only(at), *trial[:2]).any(0))
                paid, lifted[:, at[idle]] = (
                    paid.replaced(at[idle], trial.only(idle)),
                    others[:, idle],
                )
        return paid

    def _pay(self, at: Array, lifted: Array) -> Capped:
        """Pays some of the ties, with the `lifted` entries capped as well."""
        prizes, ties, before = self._prizes, self._ties.only(at), self._before.only(at)
        left = before.left_without_capped
        capped = self._capped[:, at] | lifted
        counts = ties.counts * ~capped
        without = self._settle(ties._replace(counts=counts), left)
        parts = _common_denominator(prizes, *without.shares.denominator, self._parts[at])
        amounts, excess = _cut(
            ties, self._shares[:, at] * (parts // self._parts[at]), parts, capped
        )
        withheld = _in_parts(Amounts(before.withheld, before.withheld_parts), parts) + excess
        gains = np.maximum(_in_parts(without.shares, parts) - amounts, 0) * counts
        given = np.minimum(withheld, gains.sum(0))
        ceilings = np.where(gains > 0, prizes.best(ties.open_to & left) * parts, 0)
        raised, ways = _raise_the_lowest(amounts, ceilings, counts, given)
        common = np.gcd(withheld - given, parts)
        left = left & ~union_of(without.pools)
        return Capped(raised, parts * ways, left, (withheld - given) // common, parts // common)


def _least(among: Array, values: Array) -> Array:
    """Those entries of each tie that have the least value."""
    least: Array = among & (values == np.where(among, values, values.max()).min(0))
    return least


def _common_denominator(prizes: CashPrizes, *denominators: Array) -> Array:
    parts = denominators[0]
    for each in denominators[1:]:
        # Most are equal, and a division is quicker than a common multiple.
        if len(odd := np.flatnonzero(parts % each)):
            multiples = np.lcm(with_room(parts[odd], int(each.max())), each[odd])
            parts = with_columns(parts, odd, multiples)
    roomy: Array = with_room(parts, prizes.room)
    return roomy


def _in_parts(amounts: Amounts, parts: Array) -> Array:
    whole: Array = amounts.numerator * (parts // amounts.denominator)
    return whole


def _cut(ties: Ties, shares: Array, parts: Array, capped: Array) -> tuple[Array, Array]:
    """The shares with the capped entries put at their limits, and what that saves in each tie."""
    amounts = np.where(capped, ties.limits * parts, shares)
    return amounts, ((shares - amounts) * ties.counts).sum(0)


def _raise_the_lowest(
    amounts: Array, ceilings: Array, counts: Array, money: Array
) -> tuple[Array, Array]:
    """Spends each tie's money on its lowest-paid first, raising nobody above their ceiling.

    Returns the amounts, multiplied by a number for each tie that keeps them whole; and that number.
    """
    rising = (counts > 0) & (ceilings > amounts)
    never = ceilings.max() + 1
    floors, tops = np.where(rising, amounts, never), np.where(rising, ceilings, never)
    level, ways, money = floors.min(0), np.ones(len(money), np.int64), money.copy()
    at = np.flatnonzero(level < never)
    while len(at):
        floor, top, now = floors[:, at], tops[:, at], level[at]
        players = (counts[:, at] * ((floor <= now) & (now < top))).sum(0)
        step = np.where(floor > now, floor, np.where(top > now, top, never)).min(0)
        cost = (step - now) * players
        spent = cost > money[at]
        level[at] = np.where(spent, now * players + money[at], step)
        ways[at[spent]] = players[spent]
        money[at] -= cost
        at = at[~spent & (step < never)]
    return np.maximum(amounts * ways, np.minimum(level, ceilings * ways) * rising), ways
