"""The forecast of a last round: which method answers which question, and in what time."""

import heapq
import math
from contextlib import suppress
from typing import Literal

from clinch.awards import Awarder
from clinch.cash.separation import TooTangledError
from clinch.outcomes.budget import Budget, OverBudget, Spending
from clinch.outcomes.collation import collated
from clinch.outcomes.grid.cash import cash_ranges
from clinch.outcomes.grid.grid import Grid, fits
from clinch.outcomes.position import Position
from clinch.outcomes.proof import narrowed
from clinch.outcomes.prospects import Forecast, Span
from clinch.outcomes.ranges import CashRange, CashRanges
from clinch.outcomes.safety import with_safe_awards
from clinch.outcomes.search.cash import SearchedCash
from clinch.outcomes.trophies.races import trophy_races
from clinch.section.results import ORDINARY_RESULTS

FEW_GAMES = 10
"""Up to here a forecast is exact under every option, given the time."""

Task = Literal[
    "everything", "first_look", "estimates", "safe_for_finished", "safe_for_all", "recall"
]
"""What to work on. A first look gives safe amounts and estimates only the little time that most
sections need. The tasks after it take the ranges from what is proved, if anything is."""

_STEPS_FOR_SAFETY = 400_000
_WRITING_OVER_READING = 5


def forecast(
    awarder: Awarder, budget: Budget, proved: Forecast | None = None, task: Task = "everything"
) -> Forecast:
    """What the open games can still change, for a section in its last round.

    It returns in about the time that the budget allows; if that is too short, the ranges are wider
    than need be and `exact` is false. It never says less than what is `proved` already.
    """
    spending = Spending(budget)
    found = proved
    if found is None or (task in ("everything", "first_look") and not found.exact):
        position = Position(awarder, ORDINARY_RESULTS)
        if not position.too_linked:
            position.scores()
        # Writing out the answer cannot be cut short, and grows with the section as reading it does.
        spending.keep_back(_WRITING_OVER_READING * spending.seconds_used())
        trophies = trophy_races(position, spending.part(0.6))
        found = narrowed(collated(position, cash_of(position, spending.part(1)), trophies), proved)
    if task in ("estimates", "recall"):
        return found
    steps = math.inf
    if task == "first_look":
        steps = _STEPS_FOR_SAFETY
    elif task == "everything" and len(awarder.open_games) > FEW_GAMES:
        steps = _STEPS_FOR_SAFETY * max(budget.seconds / Budget().seconds, 1)
    return with_safe_awards(awarder, found, spending, steps, playing=task != "safe_for_finished")


def cash_of(position: Position, spending: Spending) -> CashRanges:
    """Every outcome, for a few games. For more, the search; and where that cannot tell without
    tiebreaks, every outcome of the games that it finds to matter, if those are few."""
    awarder = position.awarder
    games = position.all_games & ~(0 if awarder.cash_by_tiebreak else position.playoff)
    on_a_grid = (len(position.games) <= FEW_GAMES or position.too_linked) and fits(
        position, games, cash=True
    )
    if on_a_grid:
        with suppress(OverBudget, TooTangledError):
            return cash_ranges(Grid(position, games, spending.part(0.9)), _near_the_money(awarder))
    if position.too_linked:
        return _anything(position)
    searched = SearchedCash(position, spending.part(0.5) if awarder.cash_by_tiebreak else spending)
    found = searched.ranges()
    if not (found.exact or on_a_grid):
        players = searched.in_play()
        if fits(position, games := position.games_paying(players), cash=True):
            with suppress(OverBudget, TooTangledError):
                return cash_ranges(Grid(position, games, spending), len(players))
    return found


def _anything(position: Position) -> CashRanges:
    """Any player may get anything up to the whole fund."""
    awarder, rounding = position.awarder, position.awarder.rounding
    cash = [prize for prize in awarder.prizes if prize.kind == "cash"]
    fund, prizes = sum(map(awarder.amount_of, cash)) + awarder.fund.bonus, position.prize_mask(cash)
    found = CashRanges(exact=False)
    found.games[prizes] = position.all_games
    named = (player for player in awarder.given.values() if player is not None)
    for player in {*awarder.players, *rounding.rulings, *named}:
        most = rounding.cents(player, fund) + rounding.step * rounding.odd_units_by_tiebreak
        span = Span(rounding.ruled(player, 0), rounding.ruled(player, most))
        found.players[player] = CashRange({0: span}, {}, position.all_games, prizes, 0)
    return found


def _near_the_money(awarder: Awarder) -> int:
    """About how many players may be paid. It only tells how many outcomes to take at once."""
    near: set[int] = set()
    for allocator in awarder.allocators:
        prizes = allocator.prizes
        for index, own in enumerate(prizes.of_list):
            scores = {
                p: awarder.scores[p]
                for p, kind in allocator.kinds.items()
                if kind.lists >> index & 1
            }
            best = heapq.nlargest((own | prizes.places).bit_count(), scores.values())
            near.update(player for player, score in scores.items() if score + 2 >= best[-1])
    return len(near)
