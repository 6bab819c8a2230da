"""The one rounding that an award goes through, and what the director's rulings make of it."""

from collections.abc import Mapping
from decimal import Decimal
from fractions import Fraction

import numpy as np

from clinch.arrays import PerOutcome, alike, highest, minimum, product, unstacked, where
from clinch.cash.amounts import Amounts
from clinch.cash.fund import Fund
from clinch.section import CashRuling, Section
from clinch.section.values import to_cents
from clinch.standings.order import Standings

Total = Amounts | Fraction | int
"""A player's prizes added up, in the fund's units."""


class Rounding:
    """Turns a player's exact total into cents."""

    def __init__(self, section: Section, fund: Fund) -> None:
        rules = section.rules
        self.up = rules.rounds_up
        self.step = 100 if rules.rounding.endswith("whole") else fund.least_cents
        self._least_cents = fund.least_cents
        self.odd_units_by_tiebreak = not self.up and rules.odd_units == "tiebreak"
        self.limits = {
            player.id: self.payable(limit)
            for player in section.players
            if (limit := section.limit_of(player)) is not None
        }
        self.rulings: dict[int, list[CashRuling]] = {}
        for ruling in section.rulings:
            if isinstance(ruling, CashRuling):
                self.rulings.setdefault(ruling.player, []).append(ruling)
        self.units_per_step = fund.units_per_cent * self.step

    def payable(self, stated: Decimal) -> int:
        """A limit or a ruling in cents, less any fraction that the currency has no coin for."""
        return to_cents(stated) // self._least_cents * self._least_cents

    def cents(self, player: int, total: Total) -> PerOutcome:
        """Rounded, and never over the player's limit. A larger total never gives less."""
        numerator, step = self._over_steps(total)
        steps = -(-numerator // step) if self.up else numerator // step
        return self._within_limit(player, steps * self.step)

    def ruled(self, player: int, cents: PerOutcome) -> PerOutcome:
        """The award after the player's rulings, in order. A larger award never gives less."""
        for ruling in self.rulings.get(player, ()):
            kept = cents if ruling.kind == "assign_cash" else 0
            cents = self._within_limit(player, kept + self.payable(ruling.amount))
        return cents

    def leftover(self, player: int, total: Total) -> Amounts:
        """The part of a unit that rounding down takes off; none if a limit bars one more anyway."""
        raised = self.cents(player, total) + self.step
        numerator, step = self._over_steps(total)
        return Amounts(
            where(raised == self._within_limit(player, raised), numerator % step, 0), step
        )

    def odd_units(
        self, totals: Mapping[int, Amounts], standings: Standings
    ) -> dict[int, PerOutcome]:
        """Who gets one more unit: a tie's equal leftovers go one each to the best tiebreaks."""
        leftovers = {player: self.leftover(player, total) for player, total in totals.items()}
        players = [player for player, each in leftovers.items() if highest(each.numerator)]
        if not players:
            return {}
        keys = standings.keys(players)
        figures = [(*leftovers[p], standings.scores[p], keys[p]) for p in players]
        shape = np.broadcast_shapes(*{np.shape(figure) for row in figures for figure in row})
        part, unit, score, key = (
            np.stack([np.broadcast_to(figure, shape).ravel() for figure in column], 1)
            for column in zip(*figures, strict=True)
        )
        common = np.gcd(part, unit)
        part, unit = part // common, unit // common
        # In each outcome, those with equal leftovers on one score stand together, the best first.
        order = np.lexsort((-key, part, unit, score))
        part, unit, score = (np.take_along_axis(each, order, 1) for each in (part, unit, score))
        starts = np.ones(order.shape, bool)
        starts[:, 1:] = np.any([np.diff(each) != 0 for each in (part, unit, score)], 0)
        first = np.flatnonzero(starts)
        sizes = np.diff(first, append=starts.size)
        ahead = np.arange(starts.size) - first.repeat(sizes)
        spare = product(part.ravel(), sizes.repeat(sizes)) // unit.ravel()
        lucky = np.empty(order.shape, bool)
        np.put_along_axis(lucky, order, (ahead < spare).reshape(order.shape), 1)
        return {player: unstacked(row, shape) for player, row in zip(players, lucky.T, strict=True)}

    def _over_steps(self, total: Total) -> tuple[PerOutcome, PerOutcome]:
        """The total as a fraction of the rounding's step."""
        return alike(total.numerator, product(total.denominator, self.units_per_step))

    def _within_limit(self, player: int, cents: PerOutcome) -> PerOutcome:
        return minimum(cents, self.limits[player]) if player in self.limits else cents
