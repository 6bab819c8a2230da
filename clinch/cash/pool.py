"""Ties under rule 32B: pool the prizes, share them evenly, and let a part leave if it gains."""

import numpy as np

from clinch.arrays import Array, distinct
from clinch.cash.amounts import Amounts
from clinch.cash.matching import best_pools
from clinch.cash.prizes import CashPrizes, union_of
from clinch.cash.separation import leaving
from clinch.cash.ties import Leavers, Settlement, Ties


def settle_pooled(prizes: CashPrizes, ties: Ties, left: Array) -> Settlement:
    """The order of the entries does not matter."""
    return _settle_each_once(prizes, ties.open_to[:, 0], ties.counts, left)


def _settle_each_once(prizes: CashPrizes, open_to: Array, counts: Array, left: Array) -> Settlement:
    """Most ties differ only in what cannot count: in prizes that admit nobody there, in players
    who have no prize left, or in lists that have run out."""
    left = left & union_of(np.where(counts > 0, open_to[:, None], 0))
    chosen, like = distinct(left)
    choices = open_to[:, None] & left[chosen]
    # For each entry, the one that it is counted with, as both have the same prizes left.
    alike, number = distinct(choices.ravel(), np.tile(np.arange(len(chosen)), len(open_to)))
    counted_with = (alike[number] // len(chosen)).reshape(choices.shape)[:, like]
    counts = np.where(choices[:, like] != 0, counts, 0)
    cells = counted_with * len(left) + np.arange(len(left))
    merged = np.bincount(cells.ravel(), counts.ravel(), counts.size).astype(np.int64)
    merged = merged.reshape(counts.shape)
    entries = merged.any(1)
    if not entries.any():
        return Settlement(Amounts(counts, counts + 1), counts.astype(left.dtype))

    chosen, like = distinct(left, merged := merged[entries])
    shares, pools, leavers = _settle(prizes, open_to[entries], merged[:, chosen], left[chosen])
    cells = (np.cumsum(entries) - 1)[counted_with] * len(chosen) + like
    cells = np.where(counts > 0, cells, -1)
    numerator, denominator, pools = (
        np.append(table, absent)[cells]
        for table, absent in zip((*shares, pools), (0, 1, 0), strict=True)
    )
    return Settlement(Amounts(numerator, denominator), pools, leavers)


def _settle(prizes: CashPrizes, open_to: Array, counts: Array, left: Array) -> Settlement:
    """No two entries of a tie have the same prizes left, and each has some."""
    choices = np.where(counts > 0, open_to[:, None] & left, 0)
    pooled = best_pools(prizes, open_to, counts, left)
    # Players with no prize in common, even through others, are shown as separate pools.
    together = linked(choices)
    pools = pooled & together
    # Where no entry shares a prize with another, each ends up with its own: with less, it leaves.
    apart = (together == choices).all(0)
    if apart.all():
        return Settlement(Amounts(prizes.worth(pools), np.maximum(counts, 1)), pools)

    even, ways = _shared_evenly(prizes.worth(pooled), prizes.best(choices), counts)
    numerator, denominator = even.copy(), np.repeat(ways[None], len(counts), 0)
    numerator[:, apart] = prizes.worth(pools[:, apart])
    denominator[:, apart] = np.maximum(counts[:, apart], 1)
    settlement = Settlement(Amounts(numerator, denominator), pools)

    # Nobody gains on a prize that is no larger than the even share.
    not_for_all = union_of(np.where(counts > 0, left & ~choices, 0))
    ties = np.flatnonzero(~apart & (prizes.best(not_for_all) * ways > even.max(0)))
    if not len(ties):
        return settlement
    stays = Amounts((even * counts)[:, ties], ways[ties])
    own = leaving(prizes, open_to, counts[:, ties], left[ties], stays)
    ties, own = ties[own != 0], own[own != 0]
    if not len(ties):
        return settlement

    inside = choices[:, ties] & own != 0
    part, rest = counts[:, ties] * inside, counts[:, ties] * ~inside
    by_staying = Amounts((even[:, ties] * part).sum(0), ways[ties] * part.sum(0))
    # The part's own prizes admit none of the rest, so what it takes is nothing to them.
    again = _settle_each_once(prizes, open_to, np.hstack([part, rest]), np.append(own, left[ties]))
    for table, both in zip((*settlement.shares, pools), (*again.shares, again.pools), strict=True):
        table[:, ties] = np.where(inside, both[:, : len(ties)], both[:, len(ties) :])
    return settlement._replace(leavers=[Leavers(own, by_staying), *again.leavers])


def _shared_evenly(total: Array, caps: Array, counts: Array) -> tuple[Array, Array]:
    """Each entry's share, over one denominator a tie.

    Nobody gets more than their cap, the best single prize open to them (rule 32B3). What that holds
    back is spread over the others.
    """
    held, money, ways = counts == 0, total, np.maximum(counts.sum(0), 1)
    while (more := ~held & (caps * ways < money)).any():
        held |= more
        money, ways = money - (caps * counts * more).sum(0), ways - (counts * more).sum(0)
    return np.where(held, caps * ways, money), ways


def linked(choices: Array) -> Array:
    """For each entry, its prizes and those of all the entries that it is linked with by prizes."""
    reach, waiting = choices & 0, choices
    while (found := waiting.max(0)).any():
        while True:
            inside = waiting & found != 0
            grown = union_of(waiting * inside)
            if (grown == found).all():
                break
            found = grown
        reach, waiting = reach | found * inside, waiting * ~inside
    return reach
