"""What passes from one score group to the next in the sweep, and what it makes of the players.

Paying is left to the ordinary award code. This module only decides what can be forgotten, so that
more ways through the round look alike.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from itertools import product
from typing import NamedTuple

from clinch.cash.limits import Carry
from clinch.cash.payroll import Payroll, Profile
from clinch.cash.pool import Share
from clinch.cash.purse import after, bits
from clinch.outcomes.budget import Meter
from clinch.outcomes.position import Levels, Position
from clinch.outcomes.sweep.ties import NO_AWARD, Award, Ties, added, steps_to_settle

Kind = tuple[Profile, ...]
"""All that cash knows of a player: their profile in each payroll."""

_NO_PROFILE: Profile = (0, 0)
_Learned = tuple[int, dict[int, Award]]
"""A share's prizes, and the award of each of its entries."""


@dataclass(frozen=True, eq=False)
class View:
    """How the players look once some lists have run out."""

    lists: tuple[int, ...]
    """For each payroll, the lists that can still pay."""
    stand_in: tuple[int | None, ...]
    """For each kind, the first kind that now looks the same; None if it can win nothing."""
    entries: tuple[int, ...]
    """The kinds that stand in for themselves and others."""
    admitted: tuple[int, ...]
    """For each of those, its lists in the first payroll."""
    looks: tuple[Kind, ...]
    """Each kind, cut down to those lists."""
    alive: int
    """The kinds that can still win, as a mask."""
    plain: bool
    """Whether all that is left is one purse, with pooled ties, no limit in play and no bonus."""
    apart: bool
    """Whether several lists are left and none of them can affect another."""


@dataclass(frozen=True, eq=False)
class Stage:
    """The prizes left. There is one object for each distinct stage."""

    carries: tuple[Carry, ...]
    bonus: int
    """The clear winner bonus, until the top score group has been settled."""
    view: View


class Step(NamedTuple):
    """What becomes of one score group."""

    awards: Sequence[tuple[int, Award]]
    """Each kind in the group, with what its players may get."""
    onward: tuple[Stage, ...]
    """The stages in which the sweep goes on; none when the prizes have run out."""
    alive: int
    """The kinds that are sure to have a prize left to play for."""


class Stages:
    def __init__(
        self, position: Position, payrolls: Sequence[Payroll], levels: Levels, bonus: int
    ) -> None:
        self.payrolls = payrolls
        self.ties = [Ties(payroll, position.bit_of) for payroll in payrolls]
        self._bonus = bonus
        self._bit_of = position.bit_of
        self._shares: dict[Share, _Learned] = {}
        self._views: dict[tuple[tuple[int, ...], bool, bool], View] = {}
        self._onward: dict[object, tuple[tuple[Stage, ...], int]] = {}
        self._stages: dict[tuple[tuple[Carry, ...], int], Stage] = {}

        as_given = {p: tuple([each.profiles[p] for each in payrolls]) for p in levels}
        plain = {kind: self._without_idle_limits(kind) for kind in set(as_given.values())}
        self.kinds = sorted(set(plain.values()))
        index = {kind: self.kinds.index(plainer) for kind, plainer in plain.items()}
        self.kind_of = {player: index[kind] for player, kind in as_given.items()}
        self.start = self._stage(tuple(Carry.start(each.purse) for each in payrolls), bonus)

    def settle(self, stage: Stage, counts: Sequence[int], meter: Meter) -> Step:
        """Pay a score group, given as a count for each of the view's entries."""
        present = len(counts) - counts.count(0)
        if not present:
            return Step((), (stage,), stage.view.alive)
        meter.spend(steps_to_settle(present))
        if stage.view.plain:
            return self._settle_plainly(stage, counts)
        group = [each for each in zip(stage.view.entries, counts, strict=True) if each[1]]
        bonus = stage.bonus if sum(counts) == 1 else 0
        awards, endings = self._settle_each_payroll(stage, group, bonus, meter)
        onward: dict[Stage, None] = {}
        alive = stage.view.alive
        for ending in endings:
            stages, left = self._after(ending)
            onward.update(dict.fromkeys(stages))
            alive &= left
        return Step(awards, tuple(onward), alive)

    def _settle_plainly(self, stage: Stage, counts: Sequence[int]) -> Step:
        """The commonest case, by a shorter way: the pools are then all there is to a payout."""
        view, used = stage.view, stage.carries[0].used
        sharing = self.payrolls[0].pooling.share_out(used, view.admitted, counts)
        awards = {entry: NO_AWARD for entry, count in enumerate(counts) if count}
        taken = 0
        for share, _ in sharing:
            prizes, members = self._shares.get(share) or self._learn(share)
            taken |= prizes
            awards.update(members)
        if (stage, taken) not in self._onward:
            used = after(used, [item for share, _ in sharing for item in share.pool.items])
            self._onward[stage, taken] = self._after((Carry(used, used, Fraction(0)),))
        by_kind = [(view.entries[entry], award) for entry, award in awards.items()]
        return Step(by_kind, *self._onward[stage, taken])

    def _learn(self, share: Share) -> _Learned:
        prizes = sum([self._bit_of[item.prize] for item in share.pool.items])
        amounts = zip(share.pool.members, share.amounts, strict=True)
        self._shares[share] = prizes, {e: (x.numerator, x.denominator, prizes) for e, x in amounts}
        return self._shares[share]

    def _settle_each_payroll(
        self, stage: Stage, group: Sequence[tuple[int, int]], bonus: int, meter: Meter
    ) -> tuple[list[tuple[int, Award]], list[tuple[Carry, ...]]]:
        looks = stage.view.looks
        totals = [(kind, NO_AWARD) for kind, _ in group]
        carries_of_each = []
        for index, (ties, carry) in enumerate(zip(self.ties, stage.carries, strict=True)):
            merged: dict[Profile, int] = {}
            for kind, count in group:
                profile = looks[kind][index]
                if profile != _NO_PROFILE or stage.bonus:
                    merged[profile] = merged.get(profile, 0) + count
            counts = tuple(sorted(merged.items()))
            if not counts:
                carries_of_each.append([carry])
                continue
            awards, carries = ties.settle(carry, counts, 0 if index else bonus, meter)
            totals = [
                (kind, total if more == NO_AWARD else added(total, more))
                for kind, total in totals
                for more in awards.get(looks[kind][index], (NO_AWARD,))
            ]
            carries_of_each.append(list(carries))
            meter.spend(5 * len(totals))
        meter.spend(10 * math.prod(map(len, carries_of_each)))
        return totals, list(product(*carries_of_each))

    def _after(self, carries: tuple[Carry, ...]) -> tuple[tuple[Stage, ...], int]:
        # A fraction is slow to hash, and the balance is nearly always nothing.
        key = tuple([(used, uncapped, balance or None) for used, uncapped, balance in carries])
        if key not in self._onward:
            stage = self._stage(carries, 0)
            parts = self._one_list_each(stage) if stage.view.apart else [stage]
            self._onward[key] = tuple(part for part in parts if part.view.alive), stage.view.alive
        return self._onward[key]

    def _one_list_each(self, stage: Stage) -> list[Stage]:
        """Lists that share no player are swept one at a time, which adds up their states where
        sweeping them together would multiply them."""
        parts = []
        for index, lists in enumerate(stage.view.lists):
            for kept in bits(lists):
                carries = []
                for other, (payroll, carry) in enumerate(
                    zip(self.payrolls, stage.carries, strict=True)
                ):
                    used = list(payroll.purse.spent)
                    if other == index:
                        used[kept] = carry.used[kept]
                    carries.append(Carry(tuple(used), tuple(used), carry.balance))
                parts.append(self._stage(tuple(carries), 0))
        return parts

    def _stage(self, carries: tuple[Carry, ...], bonus: int) -> Stage:
        carries = tuple(self._plainest(index, carry) for index, carry in enumerate(carries))
        if (carries, bonus) not in self._stages:
            lists = tuple(
                payroll.purse.open_lists(carry.used)
                | payroll.purse.open_lists(carry.used_by_uncapped)
                for payroll, carry in zip(self.payrolls, carries, strict=True)
            )
            floating = any(carry.balance for carry in carries)
            key = (lists, bool(bonus), floating)
            if key not in self._views:
                self._views[key] = self._view(*key)
            self._stages[carries, bonus] = Stage(carries, bonus, self._views[key])
        return self._stages[carries, bonus]

    def _plainest(self, index: int, carry: Carry) -> Carry:
        """Forget what limits have done, once it can no longer come to any money."""
        if carry.used == carry.used_by_uncapped and not carry.balance:
            return carry
        purse = self.payrolls[index].purse
        lists = purse.open_lists(carry.used) | purse.open_lists(carry.used_by_uncapped)
        may_be_capped = any(kind[index][1] and kind[index][0] & lists for kind in self.kinds)
        if carry.is_spent(purse) or not (carry.balance or may_be_capped):
            return Carry(carry.used, carry.used, Fraction(0))
        return carry

    def _view(self, lists: tuple[int, ...], bonus: bool, floating: bool) -> View:
        # While the bonus is to be won, anybody can spoil it by tying for first.
        looks = tuple(
            tuple(
                (admitted & left, limit) if admitted & left or bonus else _NO_PROFILE
                for (admitted, limit), left in zip(kind, lists, strict=True)
            )
            for kind in self.kinds
        )
        choices = [sum(admitted.bit_count() for admitted, _ in look) for look in looks]
        first: dict[Kind, int] = {}
        stand_in = tuple(
            first.setdefault(look, kind) if choices[kind] or bonus else None
            for kind, look in enumerate(looks)
        )
        alive = sum(1 << kind for kind, other in enumerate(stand_in) if other is not None)
        limits = floating or any(limit for look in looks for _, limit in look)
        apart = len(first) > 1 and max(choices) == 1 and not limits and not bonus
        plain = [payroll.ties for payroll in self.payrolls] == ["pool"] and not limits and not bonus
        admitted = tuple(look[0][0] for look in first)
        return View(lists, stand_in, tuple(first.values()), admitted, looks, alive, plain, apart)

    def _without_idle_limits(self, kind: Kind) -> Kind:
        """A limit that no single prize reaches never binds, as no share is larger than that."""
        plain = []
        for index, (payroll, (admitted, limit)) in enumerate(zip(self.payrolls, kind, strict=True)):
            purse, bonus = payroll.purse, 0 if index else self._bonus
            binds = limit and limit < purse.best(purse.untouched, admitted) + bonus
            plain.append((admitted, limit if binds else 0))
        return tuple(plain)
