"""What one payroll pays a score group whose tiebreaks are not known."""

import math
from collections.abc import Collection, Iterator, Mapping, Sequence

from clinch.cash.limits import Carry, Payout
from clinch.cash.payroll import Payroll, Profile
from clinch.outcomes.budget import Meter
from clinch.section import Prize

Counts = tuple[tuple[Profile, int], ...]
Award = tuple[int, int, int]
"""An amount in the fund's units, and the prizes that it is a share of, as a mask.

The amount is given as a numerator and a denominator, because fractions are slow to hash.
"""

Settled = tuple[Mapping[Profile, Collection[Award]], Sequence[Carry]]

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


def lists_left(payroll: Payroll, carry: Carry) -> int:
    """The lists that can still pay, if only out of what limits have withheld."""
    return payroll.purse.open_lists(carry.used) | payroll.purse.open_lists(carry.used_by_uncapped)


def floats(carry: Carry) -> bool:
    """Whether a limit has left any trace."""
    return bool(carry.balance) or carry.used != carry.used_by_uncapped


def pays_in_turn(payroll: Payroll, carry: Carry, limits: bool) -> bool:
    """Whether a tie is paid one player after another, each as a group of one.

    So it is by rank. So it is by Hort too once the places are gone, unless limits come into it.
    """
    purse = payroll.purse
    places = purse.open_lists(carry.used) & purse.places
    return payroll.ties == "rank" or not (places or limits or floats(carry))


class Ties:
    def __init__(self, payroll: Payroll, bit_of: Mapping[Prize, int]) -> None:
        self._payroll = payroll
        self._bit_of = bit_of
        self._settled: dict[object, Settled] = {}
        self.guessed = False
        """Whether the order within some tie mattered, so that every order had to be allowed."""

    def settle(self, carry: Carry, counts: Counts, bonus: int, meter: Meter) -> Settled:
        """What each profile may get, and what may pass down: one of each, where ties are pooled."""
        key = (carry.used, carry.used_by_uncapped, carry.balance or None, counts, bonus)
        if key not in self._settled:
            self._settled[key] = self._settle(carry, counts, bonus, meter)
        return self._settled[key]

    def _settle(self, carry: Carry, counts: Counts, bonus: int, meter: Meter) -> Settled:
        payroll = self._payroll
        if payroll.ties == "pool":
            payout = payroll.payout(carry, counts, bonus)
            paid = zip(counts, awards_of(payout, self._bit_of), strict=True)
            return {profile: (award,) for (profile, _), award in paid}, (payout.carry,)

        awards: dict[Profile, dict[Award, None]] = {profile: {} for profile, _ in counts}
        in_turn = pays_in_turn(payroll, carry, any(limit for (_, limit), _ in counts))
        in_any_order = self._one_by_one if in_turn else self._all_at_once
        carries = in_any_order(carry, counts, bonus, awards, meter)
        self.guessed |= len(carries) > 1 or any(len(each) > 1 for each in awards.values())
        return awards, carries

    def _one_by_one(
        self,
        carry: Carry,
        counts: Counts,
        bonus: int,
        awards: dict[Profile, dict[Award, None]],
        meter: Meter,
    ) -> list[Carry]:
        queues = {(carry, counts): None}
        carries: dict[Carry, None] = {}
        while queues:
            before, queues = queues, {}
            for carry, waiting in before:
                for profile, rest in _next_in_line(waiting):
                    meter.spend(steps_to_settle(1))
                    payout = self._payroll.payout(carry, ((profile, 1),), bonus)
                    awards[profile][awards_of(payout, self._bit_of)[0]] = None
                    if rest and not payout.carry.is_spent(self._payroll.purse):
                        queues[payout.carry, rest] = None
                        continue
                    carries[payout.carry] = None
                    for unpaid, _ in rest:
                        awards[unpaid][NO_AWARD] = None
        return list(carries)

    def _all_at_once(
        self,
        carry: Carry,
        counts: Counts,
        bonus: int,
        awards: dict[Profile, dict[Award, None]],
        meter: Meter,
    ) -> list[Carry]:
        carries: dict[Carry, None] = {}
        lines: list[tuple[Counts, Counts]] = [((), counts)]
        while lines:
            line, waiting = lines.pop()
            meter.spend(len(line) * (1 if waiting else steps_to_settle(1)))
            lines += [((*line, (profile, 1)), rest) for profile, rest in _next_in_line(waiting)]
            if not waiting:
                payout = self._payroll.payout(carry, line, bonus)
                carries[payout.carry] = None
                for (profile, _), award in zip(line, awards_of(payout, self._bit_of), strict=True):
                    awards[profile][award] = None
        return list(carries)


def _next_in_line(waiting: Counts) -> Iterator[tuple[Profile, Counts]]:
    """Each profile that may come next, with those who are then still waiting."""
    for index, (profile, count) in enumerate(waiting):
        fewer = ((profile, count - 1),) if count > 1 else ()
        yield profile, (*waiting[:index], *fewer, *waiting[index + 1 :])
