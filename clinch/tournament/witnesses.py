"""Shows that the bounds on team trophies are exact, by finding an outcome for all that they allow.

The search starts from the results that the bounds themselves rest on, and varies those that come
nearest. Every outcome goes through the award code, so a poor guess only costs time.
"""

from collections.abc import Mapping
from contextlib import suppress

import numpy as np

from clinch.arrays import Array, stacked
from clinch.outcomes.budget import OverBudget, Spending
from clinch.outcomes.prospects import Span
from clinch.standings.crosstable import Results
from clinch.tournament.awarder import TeamAwarder
from clinch.tournament.entrants import Entrants
from clinch.tournament.places import Extreme

_MOST_OUTCOMES_AT_ONCE = 2000
_MOST_RESULTS_AT_ONCE = 300_000
_TRIES_IN_VAIN = 3
"""In a row. A try is in vain unless it finds a tenth of what is still wanted."""
_PARENTS = 3


def not_witnessed(
    awarder: TeamAwarder,
    entrants: Entrants,
    places: Mapping[int, Span],
    ends: Mapping[int, tuple[Extreme, Extreme]],
    spending: Spending,
) -> set[int]:
    """The teams for which some trophy in their span of places, or going without, was not found.

    `places` must have every team that may get a trophy.
    """
    search = _Search(awarder, places)
    with suppress(OverBudget):
        spending.spend(search.steps)
        outcomes, in_vain = search.from_bounds(entrants, ends), 0
        while in_vain < _TRIES_IN_VAIN:
            spending.spend(search.steps)
            before = len(search.wanted)
            turns, merit = search.tried(outcomes)
            if not search.wanted:
                break
            in_vain = in_vain + 1 if len(search.wanted) > 0.9 * before else 0
            outcomes = search.varied(outcomes, turns, merit)
    return {search.teams[team] for team, _ in search.wanted}


class _Search:
    """Outcomes are columns of White's half points, with a row for each game."""

    def __init__(self, awarder: TeamAwarder, places: Mapping[int, Span]) -> None:
        self._awarder, self.teams = awarder, list(places)
        self._none = none = len(awarder.contest.trophies)
        self.wanted = sorted(
            {
                (team, min(turn, none))
                for team, (best, worst) in enumerate(places.values())
                for turn in range(best - 1, worst)
                if best <= none
            }
        )
        """A team by its index, and a turn from 0. All turns past the trophies count as one."""
        self._games = len(awarder.open_games)
        self._width = min(_MOST_OUTCOMES_AT_ONCE, _MOST_RESULTS_AT_ONCE // self._games + 1)
        self.steps = self._games * self._width
        self._random = np.random.default_rng(0)

    def from_bounds(self, entrants: Entrants, ends: Mapping[int, tuple[Extreme, Extreme]]) -> Array:
        """Around each team's best and worst. Games that the bounds leave open lean the same way."""
        own, met = np.zeros((2, len(self.teams), self._games))
        for index, team in enumerate(self.teams):
            for row, leaning in zip((own, met), entrants.leanings(team), strict=True):
                row[index, list(leaning)] = list(leaning.values())
        most, least = np.array([[end.total for end in ends[x]] for x in self.teams], float).T
        parts, each = [], self._width // (2 * len(self.teams)) + 1
        for index, team in enumerate(self.teams):
            for way, end in zip((1, -1), ends[team], strict=True):
                rivals = (least <= end.total) & (end.total <= most)
                pulls = -self._random.random((each, len(self.teams))) * rivals
                pulls[:, index] = 2
                part = 1 + np.sign(way * pulls @ (2 * own + met)).T.astype(np.int64)
                part[list(end.results)] = np.array([*end.results.values()], np.int64)[:, None]
                parts.append(self._changed(part, np.linspace(-0.4, 1, each).clip(0) ** 2))
        return np.concatenate(parts, 1)

    def tried(self, outcomes: Array) -> tuple[Array, Array]:
        """Each team's turn in each outcome, and a measure of how far apart the teams are."""
        standings = self._awarder.standings([Results((x, 2 - x), True) for x in outcomes])
        keys, shape = standings.keys(self.teams), (len(self.teams), outcomes.shape[1])

        def table(figures: Mapping[int, Array]) -> Array:
            return np.broadcast_to(stacked([figures[team] for team in self.teams])[0], shape)

        turns = (-table(keys)).argsort(0).argsort(0)
        seen = np.minimum(turns, self._none)
        self.wanted = [(team, turn) for team, turn in self.wanted if turn not in seen[team]]
        merit = table(standings.scores).astype(float)
        for name in self._awarder.contest.tiebreaks[:1]:
            values = table({x: standings.tiebreak(name, x, bool) for x in self.teams})
            merit += (values - values.min()) / (np.ptp(values) + 1)
        return turns, merit

    def varied(self, outcomes: Array, turns: Array, merit: Array) -> Array:
        """For each turn that is wanted, crosses of the outcomes that came nearest."""
        in_order, rows = -np.sort(-merit, 0), np.arange(len(self.teams))[:, None]
        wanted = self._random.permutation(self.wanted)[: self._width // 20 + 1]
        parts, each = [], self._width // len(wanted)
        for team, turn in wanted:
            too_low = (turn <= rows) & (rows < turns[team]) & (turn < self._none)
            too_high = (turns[team] < rows) & (rows <= turn)
            distance = ((abs(in_order - merit[team]) + 0.1) * (too_low | too_high)).sum(0)
            # Of those equally near, any will do: the search must be able to drift.
            nearest = np.lexsort((self._random.random(len(distance)), distance))[:_PARENTS]
            one, other = (outcomes[:, x] for x in self._random.choice(nearest, (2, each)))
            part = np.where(self._random.random((self._games, each)) < 0.5, one, other)
            part[:, 0] = outcomes[:, nearest[0]]
            parts.append(self._changed(part, np.linspace(0, 8 / self._games, each)))
        return np.concatenate(parts, 1)

    def _changed(self, outcomes: Array, shares: Array) -> Array:
        """With a share of each outcome's results drawn afresh."""
        afresh = self._random.integers(0, 3, outcomes.shape)
        return np.where(self._random.random(outcomes.shape) < shares, afresh, outcomes)
