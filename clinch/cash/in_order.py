"""The tie rules under which the order within a tie counts: rank, and the Hort system."""

import numpy as np

from clinch.arrays import Array
from clinch.cash.amounts import Amounts
from clinch.cash.prizes import CashPrizes, first_of, size_of
from clinch.cash.ties import Leavers, Settlement, Ties
from clinch.masks import bits


def settle_rank(prizes: CashPrizes, ties: Ties, left: Array) -> Settlement:
    """Cash is not shared: the one player whose turn it is takes the best prize open to them."""
    taken = first_of(ties.open_to & left, ties.counts)
    return Settlement(Amounts(prizes.best(taken), np.ones(taken.shape, np.int64)), taken)


def settle_hort(prizes: CashPrizes, ties: Ties, left: Array) -> Settlement:
    """Half of one's own place, plus an even share of the other halves.

    Restricted prizes are not shared. The best-placed player whose restricted prize is worth more
    than their Hort share takes it whole and leaves, and the rest are worked out again.
    """
    staying = ties.counts > 0
    places, restricted = left & prizes.places, left & prizes.all - prizes.places
    # Places go from the top down, so those that are left follow on from those that are gone.
    amounts = prizes.best(prizes.masks([*(1 << bit for bit in bits(prizes.places)), 0]))
    gone = len(amounts) - 1 - size_of(places)
    numerator, denominator = (
        np.zeros(staying.shape, amounts.dtype),
        np.ones(staying.shape, np.int64),
    )
    pools, leavers = np.zeros(staying.shape, left.dtype), []

    at = np.arange(len(left))
    while len(at):
        inside = staying[:, at]
        ways = inside.sum(0)
        pooled = first_of(places[at], ways)
        own = amounts[np.minimum(gone[at] + inside.cumsum(0) - 1, len(amounts) - 1)]
        shares = Amounts(own * ways + prizes.worth(pooled), 2 * np.maximum(ways, 1))
        choices = ties.only(at).open_to & restricted[at]
        gains = inside & (prizes.best(choices) * shares.denominator > shares.numerator)

        settled = inside & ~gains.any(0)
        entry, tie = np.nonzero(settled)
        cells = entry, at[tie]
        numerator[cells], denominator[cells] = shares.numerator[settled], shares.denominator[tie]
        pools[cells] = pooled[tie]

        tie = np.flatnonzero(gains.any(0))
        entry, at = gains[:, tie].argmax(0), at[tie]
        taken = choices[entry, tie] & -choices[entry, tie]
        numerator[entry, at], pools[entry, at] = prizes.best(taken), taken
        staying[entry, at] = False
        restricted[at] &= ~taken
        leavers.append(Leavers(taken, Amounts(shares.numerator[entry, tie], 2 * ways[tie])))
    return Settlement(Amounts(numerator, denominator), pools, leavers)
