"""Following the money that limits withhold: from whom, to whom, and what nobody got."""

from collections import defaultdict, deque
from fractions import Fraction

from clinch.awards import Awarder, Awards
from clinch.awards.working import PaidTie


class Withheld:
    """In the fund's units. What a higher score withheld is passed on first, and within one score
    in proportion."""

    def __init__(self, awarder: Awarder, awards: Awards) -> None:
        self.taken: defaultdict[int, Fraction] = defaultdict(Fraction)
        self.passed: defaultdict[tuple[int, int], Fraction] = defaultdict(Fraction)
        """By the capped player and the one who got the money."""
        self.cut_totals: dict[int, Fraction] = {}
        """What came off a player's total where several prizes added up to more than the limit."""

        for allocator in awarder.allocators:
            waiting: deque[dict[int, Fraction]] = deque()
            for tie in awards.ties:
                if tie.allocator is allocator:
                    self._follow(tie, waiting if allocator.float_down else deque())
        for player, total in awards.totals.items():
            limit = awarder.rounding.limits.get(player)
            if limit is not None and (cut := total - limit * awarder.fund.units_per_cent) > 0:
                self.cut_totals[player] = cut
                self.taken[player] += cut

    def unawarded(self) -> dict[int, Fraction]:
        left = dict(self.taken)
        for (player, _), amount in self.passed.items():
            left[player] -= amount
        return {player: amount for player, amount in left.items() if amount}

    def _follow(self, tie: PaidTie, waiting: deque[dict[int, Fraction]]) -> None:
        shifts = [(player, paid - tie.shares[player]) for player, paid in tie.paid.items()]
        if capped := {player: -shift for player, shift in shifts if shift < 0}:
            waiting.append(capped)
            for player, amount in capped.items():
                self.taken[player] += amount
        for player, shift in shifts:
            while shift > 0:
                held = waiting.popleft()
                whole = sum(held.values())
                part = min(shift / whole, Fraction(1))
                for source, amount in held.items():
                    self.passed[source, player] += amount * part
                shift -= whole * part
                if part < 1:
                    waiting.appendleft({source: each * (1 - part) for source, each in held.items()})
