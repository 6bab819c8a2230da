"""The best and the worst place that a team can finish in, for any number of open games.

A team's total never falls when one of its players scores more. So at its best it wins all its games
against others, and what is left is to hold its rivals down; at its worst, the other way round. Most
rivals are above it or below it whatever happens, and can be given any result. That settles their
opponents in turn, and only the few games between rivals that are still in doubt are searched.
"""

from collections.abc import Iterator, Mapping, Sequence
from itertools import product
from typing import NamedTuple

from clinch.outcomes.budget import OverBudget, Spending

MOST_GAMES_WITHIN_A_TEAM = 6
"""Past this, each team-mate is taken to have the result that suits, which only gives bounds."""

Assigned = dict[int, int]
"""White's half points, for some of the games."""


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
    finishes: Mapping[Finish, Assigned]
    """Each that no other outdoes on both counts, with results that bring it about."""
    exact: bool


class _Team:
    def __init__(self, entrants: Sequence[Entrant], best: int) -> None:
        floor = sorted(each.low[0] for each in entrants)[-best:][0]
        self.entrants = [each for each in entrants if each.high[-1] >= floor]
        self._best = best
        seats = [seat for each in self.entrants for seat in each.seats]
        within = {game for game, side in seats if (game, 1 - side) in seats}
        self.side = {game: side for game, side in seats if game not in within}
        """In each game against a player who is not of this team."""
        self.exact = len(within) <= MOST_GAMES_WITHIN_A_TEAM
        self._within = sorted(within) if self.exact else []
        self._totals: dict[object, tuple[int, Assigned]] = {}

    def total(self, assigned: Assigned, up: bool, others: int) -> tuple[int, Assigned]:
        """The highest total if `up`, else the lowest, with the games within the team that give it.

        Its players get `others` from each game against another team that is not `assigned`.
        """
        key = (up, others, *map(assigned.get, self.side))
        if key not in self._totals:
            points = dict.fromkeys(self.side, others) | {
                game: abs(2 * side - assigned[game])
                for game, side in self.side.items()
                if game in assigned
            }
            endings = product(range(3), repeat=len(self._within))
            within = (dict(zip(self._within, each, strict=True)) for each in endings)
            totals = ((self.summed(points, each, up), each) for each in within)
            self._totals[key] = (max if up else min)(totals, key=lambda each: each[0])
        return self._totals[key]

    def summed(self, points: Mapping[int, int], within: Assigned, up: bool) -> int:
        """A game that is in neither goes the way of `up` for both its players."""
        values = []
        for seats, low, high in self.entrants:
            got = (
                abs(2 * side - within[game]) if game in within else points.get(game, 2 * up)
                for game, side in seats
            )
            values.append((high if up else low)[sum(got)])
        return sum(sorted(values)[-self._best :])


class TeamPlaces:
    def __init__(self, teams: Mapping[int, Sequence[Entrant]], best: int) -> None:
        self._teams = {team: _Team(entrants, best) for team, entrants in teams.items()}
        self._playing: dict[tuple[int, int], int] = {
            seat: team for team, each in self._teams.items() for seat in each.side.items()
        }
        self.loosely = {
            team: (each.summed({}, {}, False), each.summed({}, {}, True))
            for team, each in self._teams.items()
        }
        """Each team's totals if all its players lose, and if all win, even against each other."""

    def games_of(self, team: int) -> set[int]:
        """Those that can change its total."""
        return {game for each in self._teams[team].entrants for game, _ in each.seats}

    def extreme(self, team: int, best: bool, spending: Spending, *, odd: bool = False) -> Extreme:
        """With `odd`, both of two team-mates may lose. Past the budget the answer is a bound."""
        own = self._teams[team]
        assigned = {game: abs(2 * side - 2 * best) for game, side in own.side.items()}
        total, within = own.total(assigned, best, 0)
        total = self.loosely[team][best] if odd else total
        near = [x for x, (low, high) in self.loosely.items() if low <= total <= high and x != team]
        above = sum(low > total for other, (low, _) in self.loosely.items() if other != team)
        search = _Search(self._teams, self._playing, total, best, spending)
        try:
            finishes = search.finishes(near, assigned)
            exact = all(self._teams[each].exact for each in (team, *near))
        except OverBudget:
            finishes, exact = {search.counted(near, assigned): {}}, False
        shifted = {
            Finish(x + above, y + above): assigned | within | how
            for (x, y), how in finishes.items()
        }
        return Extreme(total, shifted, exact)


class _Search:
    """Holds rivals down against one total if `best`, and otherwise lifts them up to it and past."""

    def __init__(
        self,
        teams: Mapping[int, _Team],
        playing: Mapping[tuple[int, int], int],
        total: int,
        best: bool,
        spending: Spending,
    ) -> None:
        self._teams, self._playing, self._total, self._best = teams, playing, total, best
        self._spending = spending
        self._suits = 0 if best else 2
        """The half points that a rival's player is wanted to get."""

    def counted(self, rivals: Sequence[int], assigned: Assigned) -> Finish:
        """If every game that is not assigned could suit both its teams."""
        standing = [self._standing(rival, assigned, self._suits) for rival in rivals]
        return Finish(standing.count(1), len(standing) - standing.count(-1))

    def finishes(self, rivals: Sequence[int], assigned: Assigned) -> dict[Finish, Assigned]:
        assigned, in_doubt = dict(assigned), list(rivals)
        while True:
            self._spending.spend(100 * len(in_doubt))
            in_doubt = [
                x
                for x in in_doubt
                if self._standing(x, assigned, 0) != self._standing(x, assigned, 2)
            ]
            free = {
                game: abs(2 * side - self._suits)
                for rival in in_doubt
                for game, side, other in self._games(rival, assigned)
                if other not in in_doubt
            }
            if not free:
                break
            assigned |= free
        settled = [rival for rival in rivals if rival not in in_doubt]
        how = dict(assigned)
        for rival in settled:
            how |= self._teams[rival].total(assigned, not self._best, 2 - self._suits)[1]
        finishes = {self.counted(settled, assigned): how}
        for linked in self._linked(in_doubt, assigned):
            busiest = max(linked, key=lambda rival: len(self._games(rival, assigned)))
            game = self._games(busiest, assigned)[0][0]
            more: dict[Finish, Assigned] = {}
            for halves in range(3):
                more |= self.finishes(linked, assigned | {game: halves})
            pairs = product(finishes.items(), self._unbeaten(more).items())
            finishes = self._unbeaten(
                {Finish(a + c, b + d): x | y for ((a, b), x), ((c, d), y) in pairs}
            )
        return finishes

    def _standing(self, rival: int, assigned: Assigned, others: int) -> int:
        """1 above the total, 0 level with it, -1 below."""
        total, _ = self._teams[rival].total(assigned, not self._best, others)
        return (total > self._total) - (total < self._total)

    def _games(self, rival: int, assigned: Assigned) -> list[tuple[int, int, int | None]]:
        """Those not yet assigned, each with the rival's side and the other team, if any."""
        sides = self._teams[rival].side.items()
        return [
            (g, side, self._playing.get((g, 1 - side))) for g, side in sides if g not in assigned
        ]

    def _linked(self, rivals: Sequence[int], assigned: Assigned) -> Iterator[list[int]]:
        waiting = list(rivals)
        while waiting:
            linked = [waiting.pop()]
            for rival in linked:
                for _, _, other in self._games(rival, assigned):
                    if other in waiting:
                        linked.append(waiting.pop(waiting.index(other)))
            yield linked

    def _unbeaten(self, finishes: dict[Finish, Assigned]) -> dict[Finish, Assigned]:
        kept: dict[Finish, Assigned] = {}
        extreme = min if self._best else max
        for finish in sorted(finishes, reverse=not self._best):
            if all(extreme(each.not_below, finish.not_below) != each.not_below for each in kept):
                kept[finish] = finishes[finish]
        return kept
