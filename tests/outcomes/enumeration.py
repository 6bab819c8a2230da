"""Plain enumeration: the definition of a forecast, against which the engine is tested.

Every outcome goes through the award code by itself, as a finished section does.
"""

from collections import defaultdict
from collections.abc import Iterable
from functools import partial
from itertools import permutations, product

from clinch.awards import Awarder, Awards, awards_of
from clinch.outcomes.prospects import Span
from clinch.section import Prize

Holding = frozenset[tuple[int, int]]
"""Who takes or shares a prize, each with their total cash (0 for a trophy)."""


def remembering(section):
    """An awarder that settles each tie only once."""
    awarder = Awarder(section)
    for allocator in awarder.allocators:
        allocator.pay = partial(_pay_once, allocator.pay, {})
    return awarder


def _pay_once(pay, known, remaining, ties, tied, spend):
    tables = (*remaining, *ties, tied)
    key = tuple(tuple(table.ravel().tolist()) for table in tables if table is not None)
    if key not in known:
        known[key] = pay(remaining, ties, tied, spend)
    return known[key]


def outcomes(awarder, results):
    """Each way to give the open games these results, with its awards.

    Each outcome ends in the finishes of the announced playoff, if it comes to one.
    """
    for outcome in product(results, repeat=len(awarder.open_games)):
        playing_off = awarder.section.rules.playoff and awarder.standings(outcome).playoff_players()
        for finishes in permutations(range(len(playing_off or ()))):
            yield (*outcome, finishes), awards_of(awarder, outcome, finishes)


def cash_spans(all_awards: Iterable[Awards]) -> dict[int, Span]:
    """The least and the most cash of each player who is ever paid."""
    paydays = {frozenset(awards.cash.items()) for awards in all_awards}
    paid: defaultdict[int, list[int]] = defaultdict(list)
    for payday in paydays:
        for player, cents in payday:
            paid[player].append(cents)
    return {
        player: Span(min(amounts) if len(amounts) == len(paydays) else 0, max(amounts))
        for player, amounts in paid.items()
    }


def holding(awards: Awards, prize: Prize) -> Holding:
    """A prize is clinched when this is the same, and not empty, in every outcome."""
    cash = awards.cash if prize.kind == "cash" else {}
    return frozenset((player, cash.get(player, 0)) for player in awards.takers.get(prize, ()))
