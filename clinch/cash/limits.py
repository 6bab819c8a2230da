"""Prize limits (rule 32C6): paying one score group, given what the groups above left behind."""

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
    if not capped and not carry.balance and carry.used_by_uncapped == carry.used:
        return Payout(natural.shares, natural, Carry(natural.used, natural.used, carry.balance))
    if float_down:
        return _float_down(settle, purse, carry, group, limits, natural, capped)

    amounts, excess = _cap(group, natural.shares, capped)
    ceilings = {
        entry: min(purse.best(carry.used, kind), limit) if limit else purse.best(carry.used, kind)
        for entry, ((kind, _), limit) in enumerate(zip(group, limits, strict=True))
    }
    _raise_the_lowest(amounts, group, ceilings, excess)
    return Payout(tuple(amounts), natural, Carry(natural.used, natural.used, Fraction(0)))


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
        amounts, excess = _cap(group, natural.shares, capped)
        balance = carry.balance + excess
        uncapped = [(kind, 0 if e in capped else count) for e, (kind, count) in enumerate(group)]
        without = settle(carry.used_by_uncapped, uncapped)
        gains = {
            entry: (without.shares[entry] - amounts[entry]) * count
            for entry, (_, count) in enumerate(uncapped)
            if count and without.shares[entry] > amounts[entry]
        }
        ceilings = {entry: purse.best(carry.used_by_uncapped, group[entry][0]) for entry in gains}
        given = min(balance, sum(gains.values(), Fraction(0)))
        _raise_the_lowest(amounts, group, ceilings, given)
        return Payout(tuple(amounts), natural, Carry(natural.used, without.used, balance - given))

    payout = pay(capped)
    lifted: dict[int, int] = {}
    while too_far := _over(limits, payout.amounts):
        lowest = min(too_far.values())
        lifted |= {entry: limit for entry, limit in too_far.items() if limit == lowest}
        payout = pay(capped | lifted)
    # Capping one player can bring another back under their own limit. That limit then does not
    # bind, and must change nothing. Players who differ only in lists that have run out are alike,
    # so they are tried together.
    left = purse.open_lists(carry.used) | purse.open_lists(carry.used_by_uncapped) if lifted else 0
    standing = {e: (-limit, group[e][0] & left, natural.shares[e]) for e, limit in lifted.items()}
    for alike in sorted(set(standing.values())) if len(lifted) > 1 else ():
        others = {other: limit for other, limit in lifted.items() if standing[other] != alike}
        trial = pay(capped | others)
        if trial.carry.balance >= 0 and not _over(limits, trial.amounts):
            payout, lifted = trial, others
    return payout


def _over(limits: Sequence[int | None], amounts: Sequence[Fraction]) -> dict[int, int]:
    """The entries that are over their limits, with those limits."""
    return {
        entry: limit
        for entry, limit in enumerate(limits)
        if limit is not None and amounts[entry] > limit
    }


def _cap(
    group: Group, shares: Sequence[Fraction], capped: Mapping[int, int]
) -> tuple[list[Fraction], Fraction]:
    amounts = [Fraction(capped[e]) if e in capped else share for e, share in enumerate(shares)]
    return amounts, sum(((shares[e] - amounts[e]) * group[e][1] for e in capped), Fraction(0))


def _raise_the_lowest(
    amounts: list[Fraction], group: Group, ceilings: Mapping[int, int], money: Fraction
) -> None:
    """Spend the money on the lowest-paid first, as water fills a basin, each up to a ceiling."""
    rising = {e: top for e, top in ceilings.items() if group[e][1] and top > amounts[e]}
    joining: dict[Fraction, int] = {}
    for entry, top in rising.items():
        for height, sign in ((amounts[entry], 1), (Fraction(top), -1)):
            joining[height] = joining.get(height, 0) + sign * group[entry][1]
    level, players = Fraction(0), 0
    for height in sorted(joining):
        cost = (height - level) * players
        if cost > money:
            level += money / players
            break
        money -= cost
        level, players = height, players + joining[height]
    for entry, top in rising.items():
        amounts[entry] = max(amounts[entry], min(level, Fraction(top)))
