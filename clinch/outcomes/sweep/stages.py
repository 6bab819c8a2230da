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
from clinch.cash.purse import after
from clinch.masks import bits, union
from clinch.outcomes.awards import (
    NO_AWARD,
    Award,
    added,
    steps_to_settle,
)
from clinch.outcomes.budget import Meter
from clinch.outcomes.position import Levels, Position
from clinch.outcomes.sweep.ties import Ties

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
    limited: tuple[int, ...]
    """Indexes of the entries that have a limit."""
    disjoint: bool
    """Whether there are several entries, and none has more than one list left."""


@dataclass(frozen=True, eq=False)
class Stage:
    """The prizes left. There is one object for each distinct stage."""

    carries: tuple[Carry, ...]
    bonus: int
    """The clear winner bonus, until the top score group has been settled."""
    view: View
    plain: bool
    """Whether there is just one purse, with pooled ties, no bonus and nothing floating down."""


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
        self._views: dict[tuple[tuple[int, ...], bool], View] = {}
        self._onward: dict[object, tuple[tuple[Stage, ...], int]] = {}
        self._stages: dict[tuple[tuple[Carry, ...], int], Stage] = {}

        as_given = {p: tuple([each.profiles[p] for each in payrolls]) for p in levels}
        plain = {kind: self._without_idle_limits(kind) for kind in set(as_given.values())}
        self.kinds = sorted(set(plain.values()))
        index = {kind: number for number, kind in enumerate(self.kinds)}
        self.kind_of = {player: index[plain[kind]] for player, kind in as_given.items()}
        self.start = self._stage(tuple(Carry.start(each.purse) for each in payrolls), bonus)

    def settle(self, stage: Stage, counts: Sequence[int], meter: Meter) -> Step:
        """Pay a score group, given as a count for each of the view's entries."""
        present = len(counts) - counts.count(0)
        if not present:
            return Step((), (stage,), stage.view.alive)
        meter.spend(steps_to_settle(present))
        if stage.plain and not any(map(counts.__getitem__, stage.view.limited)):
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
        """The commonest case, by a shorter way: with no limits, the pools are the payout."""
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
        key = tuple([carry.key for carry in carries])
        if key not in self._onward:
            stage = self._stage(carries, 0)
            parts = self._one_list_each(stage) if stage.view.disjoint else [stage]
            alive = union([part.view.alive for part in parts])
            self._onward[key] = tuple(part for part in parts if part.view.alive), alive
        return self._onward[key]

    def _one_list_each(self, stage: Stage) -> list[Stage]:
        """Lists that share no player are swept one at a time, which adds up their states where
        sweeping them together would multiply them.

        What a limit withholds can pass from one list to another. But it floats down only to those
        who would gain by a capped player's absence, so limits in a single list stay within it.
        """
        with_limits = [self._lists_with_limits(i, carry) for i, carry in enumerate(stage.carries)]
        for payroll, lists in zip(self.payrolls, with_limits, strict=True):
            if lists.bit_count() > int(payroll.float_down):
                return [stage]
        spent = [Carry(each.purse.spent, each.purse.spent, Fraction(0)) for each in self.payrolls]
        parts = []
        for index, (carry, lists) in enumerate(zip(stage.carries, stage.view.lists, strict=True)):
            for kept in bits(lists):
                gone = spent[index].used
                used, uncapped = ((*gone[:kept], x[kept], *gone[kept + 1 :]) for x in carry[:2])
                balance = carry.balance if with_limits[index] >> kept & 1 else Fraction(0)
                carries = (*spent[:index], Carry(used, uncapped, balance), *spent[index + 1 :])
                parts.append(self._stage(carries, 0))
        return parts

    def _lists_with_limits(self, index: int, carry: Carry) -> int:
        """The lists of a payroll in which a limit has made a difference, or may yet make one."""
        pairs = enumerate(zip(carry.used, carry.used_by_uncapped, strict=True))
        return self._capping(index, carry) | sum(
            1 << n for n, (one, other) in pairs if one != other
        )

    def _capping(self, index: int, carry: Carry) -> int:
        """The lists left that are open to somebody with a limit."""
        admitted = union([kind[index][0] for kind in self.kinds if kind[index][1]])
        return admitted and admitted & carry.lists_left(self.payrolls[index].purse)

    def _stage(self, carries: tuple[Carry, ...], bonus: int) -> Stage:
        carries = tuple(self._plainest(index, carry) for index, carry in enumerate(carries))
        if (carries, bonus) not in self._stages:
            purses = (payroll.purse for payroll in self.payrolls)
            key = tuple(map(Carry.lists_left, carries, purses)), bool(bonus)
            if key not in self._views:
                self._views[key] = self._view(*key)
            pooled = [payroll.ties for payroll in self.payrolls] == ["pool"]
            plain = pooled and not bonus and not carries[0].floats
            self._stages[carries, bonus] = Stage(carries, bonus, self._views[key], plain)
        return self._stages[carries, bonus]

    def _plainest(self, index: int, carry: Carry) -> Carry:
        """Forget what limits have done, once it can no longer come to any money."""
        if not carry.floats:
            return carry
        owed = carry.balance and carry.used != carry.used_by_uncapped
        if carry.is_spent(self.payrolls[index].purse) or not (owed or self._capping(index, carry)):
            return Carry(carry.used, carry.used, Fraction(0))
        return carry

    def _view(self, lists: tuple[int, ...], bonus: bool) -> View:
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
        admitted = tuple(look[0][0] for look in first)
        limited = tuple(entry for entry, look in enumerate(first) if any(x for _, x in look))
        disjoint = len(first) > 1 and max(choices) == 1
        entries = tuple(first.values())
        return View(lists, stand_in, entries, admitted, looks, alive, limited, disjoint)

    def _without_idle_limits(self, kind: Kind) -> Kind:
        """A limit that no single prize reaches never binds, as no share is larger than that."""
        plain = []
        for index, (payroll, (admitted, limit)) in enumerate(zip(self.payrolls, kind, strict=True)):
            purse, bonus = payroll.purse, 0 if index else self._bonus
            binds = limit and limit < purse.best(purse.untouched, admitted) + bonus
            plain.append((admitted, limit if binds else 0))
        return tuple(plain)
