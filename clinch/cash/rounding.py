"""The one rounding that an award goes through, and what the director's rulings make of it."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping
from fractions import Fraction

from clinch.cash.fund import Fund
from clinch.section import CashRuling, Section
from clinch.section.values import to_cents


class Rounding:
    """Turns a player's exact total, in the fund's units, into cents."""

    def __init__(self, section: Section, fund: Fund) -> None:
        rules = section.rules
        self.up = rules.rounds_up
        self.step = 100 if rules.rounding.endswith("whole") else 1
        self.odd_units_by_tiebreak = not self.up and rules.odd_units == "tiebreak"
        self.limits = {
            player.id: to_cents(limit)
            for player in section.players
            if (limit := section.limit_of(player)) is not None
        }
        self.rulings: dict[int, list[CashRuling]] = {}
        for ruling in section.rulings:
            if isinstance(ruling, CashRuling):
                self.rulings.setdefault(ruling.player, []).append(ruling)
        self._units_per_step = fund.units_per_cent * self.step

    def cents(self, player: int, total: Fraction | int) -> int:
        """Rounded, and never over the player's limit. A larger total never gives less."""
        steps, rest = divmod(total.numerator, total.denominator * self._units_per_step)
        return self._within_limit(player, (steps + (self.up and rest > 0)) * self.step)

    def ruled(self, player: int, cents: int) -> int:
        """The award after the player's rulings, in order. A larger award never gives less."""
        for ruling in self.rulings.get(player, ()):
            kept = cents if ruling.kind == "assign_cash" else 0
            cents = self._within_limit(player, kept + to_cents(ruling.amount))
        return cents

    def odd_units(
        self,
        totals: Mapping[int, Fraction],
        scores: Mapping[int, int],
        best_first: Callable[[Iterable[int]], list[int]],
    ) -> list[int]:
        """Who gets one more unit: a tie's equal leftovers go one each to the best tiebreaks."""
        equals: defaultdict[tuple[int, Fraction], list[int]] = defaultdict(list)
        for player, total in totals.items():
            if leftover := self.leftover(player, total):
                equals[scores[player], leftover].append(player)
        lucky: list[int] = []
        for (_, leftover), players in equals.items():
            if spare := self.spare_units(leftover, len(players)):
                lucky += best_first(players)[:spare]
        return lucky

    def leftover(self, player: int, total: Fraction) -> Fraction:
        """What rounding down takes off a total; nothing if a limit bars one more unit anyway."""
        raised = self.cents(player, total) + self.step
        may_rise = raised == self._within_limit(player, raised)
        return total % self._units_per_step if may_rise else Fraction(0)

    def spare_units(self, leftover: Fraction, players: int) -> int:
        """The whole units in so many equal leftovers."""
        return leftover * players // self._units_per_step

    def _within_limit(self, player: int, cents: int) -> int:
        return min(cents, self.limits.get(player, cents))
