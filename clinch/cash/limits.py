"""Prize limits (rule 32C6): paying one score group, given what the groups above left behind."""

import math
from collections import defaultdict
from collections.abc import Mapping, Sequence
from fractions import Fraction
from typing import NamedTuple

from clinch.cash.purse import Group, Purse, Settle, Settlement, Used


class Carry(NamedTuple):
    """All that passes from one score group to the next."""

    used: Used
    """The prizes gone, ignoring limits."""
    used_by_uncapped: Used
    """The prizes that would be gone had the capped players been absent."""
    balance: Fraction
    """What limits have withheld and nobody has had yet."""

    @classmethod
    def start(cls, purse: Purse) -> "Carry":
        return cls(purse.untouched, purse.untouched, Fraction(0))

    @property
    def key(self) -> tuple[Used, Used, tuple[int, int]]:
        """Stands for the carry in a cache, since a fraction is slow to hash."""
        return self.used, self.used_by_uncapped, self.balance.as_integer_ratio()

    @property
    def floats(self) -> bool:
        """Whether a limit has left any trace."""
        return bool(self.balance) or self.used != self.used_by_uncapped

    def lists_left(self, purse: Purse) -> int:
        """The lists that can still pay, if only out of what limits have withheld."""
        return purse.open_lists(self.used) | purse.open_lists(self.used_by_uncapped)

    def is_spent(self, purse: Purse) -> bool:
        """Whether nothing can reach a lower group."""
        return self.used == purse.spent and (not self.balance or self.used_by_uncapped == self.used)


class Payout(NamedTuple):
    amounts: tuple[Fraction, ...]
    """For each entry of the group, what each of its players is paid."""
    natural: Settlement
    """The same group with no limits. The bonus is in its shares."""
    carry: Carry


def pay_group(
    settle: Settle,
    purse: Purse,
    carry: Carry,
    group: Group,
    limits: Sequence[int | None],
    *,
    float_down: bool,
    bonus: int = 0,
) -> Payout:
    """Pay a group whose entries have these limits. A `bonus` is for a group of one."""
    natural = settle(carry.used, group)
    if bonus:
        natural = natural._replace(shares=tuple(share + bonus for share in natural.shares))
    capped = _over(limits, natural.shares)
    if not capped and not carry.floats:
        return Payout(natural.shares, natural, Carry(natural.used, natural.used, carry.balance))
    if float_down:
        return _float_down(settle, purse, carry, group, limits, natural, capped)

    tie = _Capped(group, natural.shares, capped)
    ceilings = {
        entry: min(purse.best(carry.used, kind), limit) if limit else purse.best(carry.used, kind)
        for entry, ((kind, _), limit) in enumerate(zip(group, limits, strict=True))
    }
    amounts = tie.raise_the_lowest(ceilings, tie.excess)
    return Payout(amounts, natural, Carry(natural.used, natural.used, Fraction(0)))


def _float_down(
    settle: Settle,
    purse: Purse,
    carry: Carry,
    group: Group,
    limits: Sequence[int | None],
    natural: Settlement,
    capped: dict[int, int],
) -> Payout:
    """Give what limits withhold to those who would have won more had the capped been absent."""

    def pay(capped: Mapping[int, int]) -> Payout:
        uncapped = [(kind, 0 if e in capped else count) for e, (kind, count) in enumerate(group)]
        without = settle(carry.used_by_uncapped, uncapped)
        tie = _Capped(group, natural.shares, capped, carry.balance, *without.shares)
        balance = tie.whole(carry.balance) + tie.excess
        gains = {
            entry: gain * count
            for entry, (_, count) in enumerate(uncapped)
            if count and (gain := tie.whole(without.shares[entry]) - tie.amounts[entry]) > 0
        }
        ceilings = {entry: purse.best(carry.used_by_uncapped, group[entry][0]) for entry in gains}
        given = min(balance, sum(gains.values()))
        left = Carry(natural.used, without.used, Fraction(balance - given, tie.parts))
        return Payout(tie.raise_the_lowest(ceilings, given), natural, left)

    payout = pay(capped)
    lifted: dict[int, int] = {}
    while too_far := _over(limits, payout.amounts):
        lowest = min(too_far.values())
        lifted |= {entry: limit for entry, limit in too_far.items() if limit == lowest}
        payout = pay(capped | lifted)
    # Capping one player can bring another back under their own limit. That limit then does not
    # bind, and must change nothing. Players who differ only in lists that have run out are alike,
    # so they are tried together.
    left = carry.lists_left(purse) if lifted else 0
    standing = {e: (-limit, group[e][0] & left, natural.shares[e]) for e, limit in lifted.items()}
    for alike in sorted(set(standing.values())) if len(lifted) > 1 else ():
        others = {other: limit for other, limit in lifted.items() if standing[other] != alike}
        trial = pay(capped | others)
        if not _over(limits, trial.amounts):
            payout, lifted = trial, others
    return payout


def _over(limits: Sequence[int | None], amounts: Sequence[Fraction]) -> dict[int, int]:
    """The entries that are over their limits, with those limits."""
    return {
        entry: limit
        for entry, limit in enumerate(limits)
        if limit is not None and amounts[entry] > limit
    }


class _Capped:
    """A group's shares after capping. Fractions are slow, so money is counted in `parts` of the
    fund's unit, small enough to make these shares and any `other_amounts` whole."""

    def __init__(
        self,
        group: Group,
        shares: Sequence[Fraction],
        capped: Mapping[int, int],
        *other_amounts: Fraction,
    ) -> None:
        self._counts = [count for _, count in group]
        self.parts = math.lcm(*[each.denominator for each in (*shares, *other_amounts)])
        self.amounts = [self.whole(share) for share in shares]
        self.excess = 0
        for entry, limit in capped.items():
            self.excess += (self.amounts[entry] - limit * self.parts) * self._counts[entry]
            self.amounts[entry] = limit * self.parts

    def whole(self, amount: Fraction) -> int:
        numerator, denominator = amount.as_integer_ratio()
        return numerator * (self.parts // denominator)

    def raise_the_lowest(self, ceilings: Mapping[int, int], money: int) -> tuple[Fraction, ...]:
        """The amounts once the money is spent on the lowest-paid first, as water fills a basin.

        Only the entries in `ceilings` rise, each at most to its own, which is in the fund's units.
        """
        tops = {entry: ceiling * self.parts for entry, ceiling in ceilings.items()}
        rising = {e: top for e, top in tops.items() if self._counts[e] and top > self.amounts[e]}
        joining: defaultdict[int, int] = defaultdict(int)
        for entry, top in rising.items():
            joining[self.amounts[entry]] += self._counts[entry]
            joining[top] -= self._counts[entry]
        level = players = 0
        ways = 1
        for height in sorted(joining):
            cost = (height - level) * players
            if cost > money:
                level, ways = level * players + money, players
                break
            money -= cost
            level, players = height, players + joining[height]
        raised = [amount * ways for amount in self.amounts]
        for entry, top in rising.items():
            raised[entry] = max(raised[entry], min(level, top * ways))
        exact = {amount: Fraction(amount, self.parts * ways) for amount in set(raised)}
        return tuple([exact[amount] for amount in raised])
