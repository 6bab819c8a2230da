"""What each prize is worth, after percentages and based-on scaling (rule 32C4)."""

import math
from collections import defaultdict
from decimal import Decimal
from fractions import Fraction

from clinch.money import in_dollars, least_cents
from clinch.section import BasedOn, PrizeList, Section

HALF_GUARANTEED_ABOVE = 500
"""A US Chess rule, and so in dollars."""
MOST_RAISED = 10


def advertised(prize_list: PrizeList) -> list[Fraction]:
    """The list's amounts as announced."""
    total = prize_list.percent_of
    unit = Fraction(1) if total is None else Fraction(total) / 100
    return [Fraction(figure) * unit for figure in prize_list.cash]


def advertised_total(section: Section) -> Fraction:
    """The lists added up. Plus-score prizes have no fixed total and the bonus may go unpaid."""
    return sum(
        (amount for each in section.prizes if not each.on_scores for amount in advertised(each)),
        Fraction(0),
    )


def entries(section: Section, terms: BasedOn | None = None) -> Decimal:
    """As the event's `terms` count them, or else the section's own.

    A person any of whose rows has a weight of its own is counted just as the rows say.
    """
    if section.rules.entries is not None:
        return section.rules.entries
    terms = terms or section.rules.based_on
    again = terms.reentry_weight if terms else None
    people: defaultdict[int, list[Decimal]] = defaultdict(list)
    for row in (section if again is None else section.as_awarded()).players:
        if not row.ineligible:
            people[row.id if row.replaced_by is None else row.replaced_by].append(row.entry_weight)
    total = Decimal(0)
    for first, *others in people.values():
        if again is not None and {first, *others} == {1}:
            others = [again] * len(others)
        total += sum(others, first)
    return total if again is None else Decimal(f"{total.normalize():f}")


def based_on_factor(section: Section) -> Fraction:
    """The part of each prize that is paid, unless the prize is guaranteed."""
    based_on = section.rules.based_on
    if based_on is None:
        return Fraction(1)
    if based_on.goal is None:
        return Fraction(based_on.percent or 0) / 100
    turnout = Fraction(entries(section)) / Fraction(based_on.goal)
    turnout = min(turnout, Fraction(MOST_RAISED if based_on.raised else 1))
    factor = max(turnout, Fraction(based_on.guaranteed_percent or 0) / 100)
    funds = (based_on.event_fund, section.rules.advertised_fund, advertised_total(section))
    fund = next(each for each in funds if each is not None)
    half = fund > HALF_GUARANTEED_ABOVE and in_dollars(section.currency)
    return max(factor, Fraction(1, 2)) if half else factor


class Fund:
    """A section's prizes as whole numbers of one unit, so that ties are settled in integers.

    The unit is the cent, or the part of a cent that scaling makes necessary.
    """

    def __init__(self, section: Section) -> None:
        factor = based_on_factor(section)
        based_on = section.rules.based_on

        def place_factor(rank: int) -> Fraction:
            guaranteed = based_on and (based_on.class_only or rank <= based_on.guaranteed_places)
            in_full = max(factor, Fraction(1)) if based_on and based_on.raised else Fraction(1)
            return in_full if guaranteed else factor

        def scaled(prize_list: PrizeList) -> list[Fraction]:
            amounts = advertised(prize_list)
            if prize_list.on_scores:
                return amounts
            if prize_list.is_place:
                return [amount * place_factor(rank) for rank, amount in enumerate(amounts, 1)]
            return [amount * factor for amount in amounts]

        worth = {each.name: scaled(each) for each in section.prizes}
        bonus = Fraction(section.rules.clear_winner_bonus or 0) * place_factor(1)
        everything = [bonus, *(amount for amounts in worth.values() for amount in amounts)]

        self.units_per_cent = math.lcm(*((amount * 100).denominator for amount in everything))
        self.amounts = {name: tuple(map(self.units, each)) for name, each in worth.items()}
        """By list name, in the order of the places."""
        self.bonus = self.units(bonus)
        self.least_cents = least_cents(section.currency)
        self._rounds_up = section.rules.rounds_up

    def units(self, amount: Fraction | Decimal) -> int:
        return int(Fraction(amount) * 100 * self.units_per_cent)

    def listed_cents(self, units: int) -> int:
        """For showing one prize: rounded the way that its sole winner's cash would be."""
        coins, rest = divmod(units, self.units_per_cent * self.least_cents)
        return (coins + (self._rounds_up and rest > 0)) * self.least_cents

    def nearest_cents(self, units: Fraction | int) -> int:
        """For showing a total. What is paid goes through the section's rounding instead."""
        coins = Fraction(units, self.units_per_cent * self.least_cents)
        return math.floor(coins + Fraction(1, 2)) * self.least_cents
