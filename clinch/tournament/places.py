"""The best and the worst place that a team can finish in, for any number of open games.

A team's total never falls when one of its players scores more. So at its best it wins all its games
against others, and what is left is to hold its rivals down; at its worst, the other way round. Most
rivals are above it or below it whatever happens, and can be given any result. That settles their
opponents in turn, and only the games between rivals that are still in doubt are worked through.
"""

from collections.abc import Mapping, Sequence
from itertools import product
from typing import Literal, NamedTuple, cast

import numpy as np

from clinch.arrays import Array, PerOutcome, integer_type
from clinch.outcomes.budget import OverBudget, Spending
from clinch.tournament.elimination import MOST_GAMES_AT_ONCE, Costs, least_sums

MOST_GAMES_WITHIN_A_TEAM = 6
"""Past this, each team-mate is taken to have the result that suits, which only gives bounds."""

Assigned = dict[int, int]
"""White's half points, for some of the games."""

Counting = Literal["above", "not_below", "both"]
"""Which count of a `Finish` to take to its extreme. With just one, the other is the same number."""


class Entrant(NamedTuple):
    """A team's player. Each of their values is given for the half points that their games bring."""

    seats: Sequence[tuple[int, int]]
    """Their open games, with their side in each: 0 for White."""
    low: Sequence[int]
    high: Sequence[int]


class Finish(NamedTuple):
    above: int
    """How many rivals have a higher total."""
    not_below: int


class Extreme(NamedTuple):
    """A team at its best, or at its worst."""

    total: int
    finishes: Sequence[Finish]
    """Each that no other outdoes on both counts."""
    exact: bool
    results: Assigned
    """Some of the results that lead there."""


def _for_white(side: int, halves: PerOutcome) -> PerOutcome:
    """White's half points where this side gets so many, and the other way round."""
    return 2 - halves if side else halves


class _Team:
    def __init__(self, entrants: Sequence[Entrant], best: int, start: int) -> None:
        floor = sorted(each.low[0] for each in entrants)[-best:][0]
        self.entrants = [each for each in entrants if each.high[-1] >= floor]
        self._best, self._start = best, start
        seats = {seat for each in self.entrants for seat in each.seats}
        within = {game for game, side in seats if (game, 1 - side) in seats}
        self.side = {game: side for game, side in sorted(seats) if game not in within}
        """In each game against a player who is not of this team."""
        self.exact = len(within) <= MOST_GAMES_WITHIN_A_TEAM
        self._within = sorted(within) if self.exact else []
        self._white_where_it_gets = [
            [_for_white(x, n) for x in self.side.values()] for n in range(3)
        ]
        self._totals: dict[object, int] = {}

    def total(self, assigned: Assigned, up: bool, others: int) -> int:
        """The highest total if `up`, else the lowest, over the games within the team.

        Its players get `others` from each game against another team that is not `assigned`.
        """
        results = [*map(assigned.get, self.side, self._white_where_it_gets[others])]
        key = (up, *results)
        if key not in self._totals:
            outside = cast(Assigned, dict(zip(self.side, results, strict=True)))
            endings = product(range(3), repeat=len(self._within))
            within = (dict(zip(self._within, each, strict=True)) for each in endings)
            totals = (self.summed(outside | each, up) for each in within)
            self._totals[key] = (max if up else min)(totals)
        return self._totals[key]

    def summed(self, assigned: Assigned, up: bool) -> int:
        """A game that is not assigned goes the way of `up` for both its players."""
        values = []
        for seats, low, high in self.entrants:
            got = (_for_white(side, assigned[g]) if g in assigned else 2 * up for g, side in seats)
            values.append((high if up else low)[sum(got)])
        return sum(sorted(values)[-self._best :], self._start)

    def totals(self, assigned: Assigned, up: bool) -> tuple[tuple[int, ...], Array]:
        """As `total`, with an axis for each of its games against others that is not assigned."""
        games = tuple(game for game in self.side if game not in assigned)
        axes = [*self._within, *games]
        if len(axes) > MOST_GAMES_AT_ONCE:
            raise OverBudget
        white = assigned | dict(zip(axes, np.indices([3] * len(axes), sparse=True), strict=True))
        kind = integer_type(
            self._best * max(abs(each.high[-1]) + abs(each.low[0]) for each in self.entrants)
        )
        values: Array = np.empty((*[3] * len(axes), len(self.entrants)), kind)
        for index, (seats, low, high) in enumerate(self.entrants):
            got = sum(_for_white(side, white[g]) if g in white else 2 * up for g, side in seats)
            values[..., index] = np.array(high if up else low, kind)[got]
        totals = np.sort(values)[..., -self._best :].sum(-1).reshape(-1, *[3] * len(games))
        return games, (totals.max(0) if up else totals.min(0)) + self._start


class TeamPlaces:
    def __init__(
        self, teams: Mapping[int, Sequence[Entrant]], best: int, if_level: Sequence[int] = ()
    ) -> None:
        """`if_level` is the order of all teams on equal totals, which must leave a digit for it."""
        start = {team: n for n, team in enumerate(reversed(if_level))}
        self._teams = {team: _Team(each, best, start.get(team, 0)) for team, each in teams.items()}
        self._playing = {seat: team for team, x in self._teams.items() for seat in x.side.items()}
        self.loosely = {
            team: (x.summed({}, False), x.summed({}, True)) for team, x in self._teams.items()
        }
        """Each team's totals if all its players lose, and if all win, even against each other."""

    def games_of(self, team: int) -> set[int]:
        """Those that can change its total."""
        return {game for each in self._teams[team].entrants for game, _ in each.seats}

    def extreme(
        self, team: int, best: bool, spending: Spending, counting: Counting, *, odd: bool = False
    ) -> Extreme:
        """With `odd`, both of two team-mates may lose. Past the budget the answer is a bound."""
        own = self._teams[team]
        assigned = {game: _for_white(side, 2 * best) for game, side in own.side.items()}
        total = self.loosely[team][best] if odd else own.total(assigned, best, 0)
        # A rival is above the team from the first of these totals, and not below from the second.
        marks = total + (counting != "not_below"), total + (counting == "above")
        others = {other: totals for other, totals in self.loosely.items() if other != team}
        near = [x for x, (low, high) in others.items() if low < marks[0] and marks[1] <= high]
        above = sum(low >= marks[0] for low, _ in others.values())

        try:
            in_doubt = self._in_doubt(near, assigned, marks, best, spending)
            finishes = self._worked_through(in_doubt, assigned, marks, best, spending)
            totals = [
                self._teams[x].total(assigned, not best, 0) for x in near if x not in in_doubt
            ]
            exact = all(self._teams[each].exact for each in (team, *near))
        except OverBudget:
            finishes, totals, exact = [Finish(0, 0)], [others[x][not best] for x in near], False
        more = [above + sum(each >= mark for each in totals) for mark in marks]
        return Extreme(
            total, [Finish(x + more[0], y + more[1]) for x, y in finishes], exact, assigned
        )

    def _in_doubt(
        self,
        rivals: Sequence[int],
        assigned: Assigned,
        marks: tuple[int, int],
        best: bool,
        spending: Spending,
    ) -> set[int]:
        """Assigns each game that matters to only one rival, for as long as there are any."""

        def varies(rival: int) -> bool:
            low, high = (self._teams[rival].total(assigned, not best, x) for x in (0, 2))
            return any(low < mark <= high for mark in marks)

        in_doubt = set(rivals)
        while True:
            spending.spend(100 * len(in_doubt))
            in_doubt = set(filter(varies, in_doubt))
            free = {
                game: _for_white(side, 0 if best else 2)
                for rival in in_doubt
                for game, side in self._teams[rival].side.items()
                if game not in assigned and self._playing.get((game, 1 - side)) not in in_doubt
            }
            if not free:
                return in_doubt
            assigned |= free

    def _worked_through(
        self,
        rivals: set[int],
        assigned: Assigned,
        marks: tuple[int, int],
        best: bool,
        spending: Spending,
    ) -> list[Finish]:
        """Among these rivals alone. It assigns their games."""
        costs, both = [], marks[0] != marks[1]
        for rival in sorted(rivals):
            spending.spend(1000)
            games, totals = self._teams[rival].totals(assigned, not best)
            first, second = ((totals >= mark) == best for mark in marks)
            costs.append(Costs.of(games, first & both, second))
        sums, results = least_sums(costs, spending)
        assigned |= results
        pairs = ((first if both else second, second) for first, second in sums)
        return [Finish(*(x if best else len(rivals) - x for x in pair)) for pair in pairs]
