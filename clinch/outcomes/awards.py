"""What a group is paid, in the form in which the sweep and the grid both keep it."""

import math
from collections.abc import Mapping

from clinch.cash.limits import Carry, Payout
from clinch.cash.payroll import Payroll, Profile
from clinch.section import Prize

Counts = tuple[tuple[Profile, int], ...]
Award = tuple[int, int, int]
"""An amount in the fund's units, and the prizes that it is a share of, as a mask.

The amount is given as a numerator and a denominator, because fractions are slow to hash.
"""

NO_AWARD: Award = (0, 1, 0)


def steps_to_settle(entries: int) -> int:
    """What paying a group costs, in the meter's steps."""
    return 50 + 20 * entries * entries


def added(one: Award, other: Award) -> Award:
    numerator, denominator = one[0] * other[1] + other[0] * one[1], one[1] * other[1]
    common = math.gcd(numerator, denominator)
    return numerator // common, denominator // common, one[2] | other[2]


def awards_of(payout: Payout, bit_of: Mapping[Prize, int]) -> list[Award]:
    """For each entry of the group that was paid."""
    prizes = [0] * len(payout.amounts)
    for pool in payout.natural.pools:
        pooled = sum([bit_of[item.prize] for item in pool.items])
        for entry in pool.members:
            prizes[entry] = pooled
    return [(x.numerator, x.denominator, p) for x, p in zip(payout.amounts, prizes, strict=True)]


def pays_in_turn(payroll: Payroll, carry: Carry, limits: bool) -> bool:
    """Whether a tie is paid one player after another, each as a group of one.

    So it is by rank. So it is by Hort too once the places are gone, unless limits come into it.
    """
    purse = payroll.purse
    places = purse.open_lists(carry.used) & purse.places
    return payroll.ties == "rank" or not (places or limits or carry.floats)
