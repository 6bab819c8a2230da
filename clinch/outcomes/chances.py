"""Estimates: the ordinary award code, run on a seeded sample of the outcomes, or on all if few."""

import math
import zlib
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from clinch.arrays import Array, PerOutcome, highest, lowest, slices
from clinch.awards import Awarder
from clinch.awards.odds import Odds
from clinch.cash.separation import TooTangledError
from clinch.outcomes.budget import Budget, OverBudget, Spending
from clinch.outcomes.engine import Task
from clinch.outcomes.position import Position
from clinch.outcomes.prospects import Span
from clinch.section import Prize
from clinch.section.results import ORDINARY_RESULTS
from clinch.standings.crosstable import Results
from clinch.trophies.assignment import holding

SAMPLES = 10_000
"""Two points are then at least four standard errors."""
_MOST_WEIGHED = SAMPLES
_TIMES_THE_BUDGET = 10
_STEPS_IN_A_FIRST_LOOK = 150_000
_CELLS_AT_ONCE = 2_000_000
_CELLS_IN_A_STEP = 10
_HALVES = np.array([each.halves for each in ORDINARY_RESULTS]).T


class Estimate(NamedTuple):
    """What one player wins over the outcomes that were tried."""

    chance: float = 0
    trophy_chance: float = 0
    mean_cents: float = 0
    cents: Span = Span(0, 0)
    trophies: frozenset[Prize] = frozenset()
    """Those that they had in some."""
    certain_trophies: frozenset[Prize] = frozenset()
    always_a_trophy: bool = False
    by_points: frozenset[tuple[int, Span]] = frozenset()
    """Ranges of cash that they had, with the half points that their own games brought."""

    def beside(self, other: "Estimate") -> "Estimate":
        """Over the outcomes of both."""
        return Estimate(
            self.chance + other.chance,
            self.trophy_chance + other.trophy_chance,
            self.mean_cents + other.mean_cents,
            Span.covering([self.cents, other.cents]),
            self.trophies | other.trophies,
            self.certain_trophies & other.certain_trophies,
            self.always_a_trophy and other.always_a_trophy,
            self.by_points | other.by_points,
        )


def estimates(awarder: Awarder, budget: Budget, task: Task) -> Mapping[int, Estimate] | None:
    """Of those who won something in some outcome. None if they are off; or if the time does not
    allow every sample, as fewer would give other figures on another machine."""
    if (odds := awarder.odds) is None or task == "recall":
        return None
    steps = _STEPS_IN_A_FIRST_LOOK if task == "first_look" else math.inf
    spending = Spending(replace(budget, seconds=budget.seconds * _TIMES_THE_BUDGET), steps)
    position = Position(awarder, ORDINARY_RESULTS)
    seats = position.playoff_seats
    if 3 ** len(odds) <= _MOST_WEIGHED and not seats:
        results, weights = _every_outcome(odds)
    else:
        results, weights = _sampled(awarder, odds), np.full(SAMPLES, 1 / SAMPLES)
    # Every order of a playoff is taken to be as likely.
    finishes = np.random.default_rng(0).random((seats, len(weights))).argsort(0)
    found: dict[int, Estimate] | None = None
    with suppress(OverBudget, TooTangledError):
        rows = max(len(awarder.players), 2 * len(odds), 1)
        spending.spend(rows * len(weights) // _CELLS_IN_A_STEP)
        for run in slices(len(weights), _CELLS_AT_ONCE / rows):
            part = _awarded(position, results[:, run], finishes[:, run], weights[run], spending)
            if found is not None:
                both, none = found.keys() | part.keys(), Estimate()
                part = {p: found.get(p, none).beside(part.get(p, none)) for p in both}
            found = part
        return found
    return None


def _every_outcome(odds: Sequence[Odds]) -> tuple[Array, Array]:
    results = np.indices([3] * len(odds)).reshape(len(odds), 3 ** len(odds))
    return results, np.take_along_axis(np.reshape(odds, (-1, 3)), results, 1).prod(0)


def _sampled(awarder: Awarder, odds: Sequence[Odds]) -> Array:
    """Each game has its own seed, so that a result moves only the estimates that it bears on."""
    results = np.empty((len(odds), SAMPLES), np.int8)
    for row, game, (wins, draws, _) in zip(results, awarder.open_games, odds, strict=True):
        seed = zlib.crc32(repr((game.round, game.white, game.black, game.game)).encode())
        evenly = (np.random.default_rng(seed).permutation(SAMPLES) + 0.5) / SAMPLES
        row[:] = np.searchsorted([wins, wins + draws], evenly)
    return results


def _awarded(
    position: Position, results: Array, finishes: Array, weights: Array, spending: Spending
) -> dict[int, Estimate]:
    awarder = position.awarder
    ended = [Results((_HALVES[0][each], _HALVES[1][each]), True) for each in results]
    standings = awarder.standings(ended, list(finishes))
    paid = awarder.cash(standings, spending.spend).paid
    holders = awarder.trophies(standings)
    winners = {prize: holding([x]) for prize, x in awarder.ruled_trophies(holders).items()}
    trophies: dict[int, dict[Prize, PerOutcome]] = {player: {} for player in paid}
    for prize, holds in (winners | awarder.by_score(standings, holders)).items():
        for player, has in holds.items():
            trophies.setdefault(player, {})[prize] = has

    def mean(figure: PerOutcome) -> float:
        return float((weights * figure).sum())

    found = {}
    for player, own in trophies.items():
        spending.spend(len(weights) // _CELLS_IN_A_STEP)
        cents, has_one = paid.get(player, 0), sum(own.values()) > 0
        found[player] = Estimate(
            mean(has_one | (cents > 0)),
            mean(has_one),
            mean(cents),
            Span(lowest(cents), highest(cents)),
            frozenset(own),
            frozenset(prize for prize, has in own.items() if lowest(has)),
            bool(lowest(has_one)),
            _by_points(
                cents, [ended[game].halves[side] for game, side in position.seats.get(player, ())]
            ),
        )
    return found


def _by_points(cents: PerOutcome, own_games: Sequence[PerOutcome]) -> frozenset[tuple[int, Span]]:
    if not own_games:
        return frozenset()
    cash, points = np.broadcast_arrays(cents, sum(own_games))
    had = {each: cash[points == each] for each in range(2 * len(own_games) + 1)}
    return frozenset((n, Span(lowest(x), highest(x))) for n, x in had.items() if x.size)
