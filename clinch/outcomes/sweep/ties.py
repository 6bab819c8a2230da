"""What one payroll pays a score group whose tiebreaks are not known."""

from collections.abc import Collection, Iterator, Mapping, Sequence

from clinch.cash.limits import Carry
from clinch.cash.payroll import Payroll, Profile
from clinch.outcomes.awards import NO_AWARD, Award, Counts, awards_of, pays_in_turn, steps_to_settle
from clinch.outcomes.budget import Meter
from clinch.section import Prize

_Found = dict[Profile, dict[Award, None]]
"""The awards that each profile has had in some order of the tie."""

Settled = tuple[Mapping[Profile, Collection[Award]], Sequence[Carry]]


class Ties:
    def __init__(self, payroll: Payroll, bit_of: Mapping[Prize, int]) -> None:
        self._payroll = payroll
        self._bit_of = bit_of
        self._settled: dict[object, Settled] = {}
        self.guessed = False
        """Whether the order within some tie mattered, so that every order had to be allowed."""

    def settle(self, carry: Carry, counts: Counts, bonus: int, meter: Meter) -> Settled:
        """What each profile may get, and what may pass down: one of each, where ties are pooled."""
        key = (carry.key, counts, bonus)
        if key not in self._settled:
            self._settled[key] = self._settle(carry, counts, bonus, meter)
        return self._settled[key]

    def _settle(self, carry: Carry, counts: Counts, bonus: int, meter: Meter) -> Settled:
        payroll = self._payroll
        if payroll.ties == "pool":
            payout = payroll.payout(carry, counts, bonus)
            paid = zip(counts, awards_of(payout, self._bit_of), strict=True)
            return {profile: (award,) for (profile, _), award in paid}, (payout.carry,)

        awards: _Found = {profile: {} for profile, _ in counts}
        in_turn = pays_in_turn(payroll, carry, any(limit for (_, limit), _ in counts))
        in_any_order = self._one_by_one if in_turn else self._all_at_once
        carries = in_any_order(carry, counts, bonus, awards, meter)
        self.guessed |= len(carries) > 1 or any(len(each) > 1 for each in awards.values())
        return awards, carries

    def _one_by_one(
        self, carry: Carry, counts: Counts, bonus: int, awards: _Found, meter: Meter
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
        self, carry: Carry, counts: Counts, bonus: int, awards: _Found, meter: Meter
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
