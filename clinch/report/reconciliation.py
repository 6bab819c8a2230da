"""Reconciling the awards to the fund."""

from collections.abc import Iterable
from typing import NamedTuple

from clinch.awards import Awarder, Awards
from clinch.report.withheld import Withheld
from clinch.section import Prize


class Totals(NamedTuple):
    """In cents. Paid + unawarded = fund + rounding + added."""

    fund: int
    paid: int
    unawarded: int
    rounding: int
    added: int


def fixed_units(awarder: Awarder, prizes: Iterable[Prize]) -> int:
    """What these prizes add to the fund. Plus-score prizes add only what they turn out to pay."""
    plus_scores = {prize for prize, *_ in awarder.plus_scores}
    return sum(awarder.amount_of(p) for p in prizes if p.kind == "cash" and p not in plus_scores)


def reconcile(awarder: Awarder, awards: Awards, withheld: Withheld) -> Totals:
    fund = fixed_units(awarder, awarder.prizes)
    fund += sum(awarder.amount_of(p) for p, _ in awards.fixed_sums if p not in awarder.given)
    fund += sum(tie.bonus for tie in awards.ties)
    fund += awarder.bonus_on_tie * (awards.bonus_on_tie is not None)
    won = sum(awards.totals.values()) - sum(withheld.cut_totals.values())

    in_cents = awarder.fund.nearest_cents
    rounded, paid = sum(awards.rounded.values()), sum(awards.cash.values())
    unawarded = in_cents(fund - won)
    # Rulings draw on the unawarded money first, and what they take away goes back to it.
    left = unawarded - (paid - rounded)
    return Totals(
        fund=in_cents(fund),
        paid=paid,
        unawarded=max(left, 0),
        rounding=rounded + unawarded - in_cents(fund),
        added=max(-left, 0),
    )
