"""The teams' players as the search for places takes them, from the sections' positions."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable

from clinch.masks import bits
from clinch.outcomes.budget import Spending
from clinch.outcomes.position import Position
from clinch.outcomes.trophies.finish_bounds import TiebreakBounds
from clinch.section.results import ORDINARY_RESULTS
from clinch.tournament.awarder import TeamAwarder
from clinch.tournament.places import Entrant
from clinch.tournament.teams import Member

_ANY_TIEBREAK = 2**40

_Key = tuple[float, ...]
"""A score, and then its tiebreaks."""


class Entrants:
    def __init__(self, awarder: TeamAwarder) -> None:
        self._awarder = awarder
        self._positions = [Position(part, ORDINARY_RESULTS) for part in awarder.parts]
        self._bounds: dict[int, TiebreakBounds] = {}

    def by_score(self) -> dict[int, list[Entrant]]:
        return {
            team.id: [
                Entrant(self._seats(*x), *[self._scores(*x)] * 2) for x in map(_ids, team.members)
            ]
            for team in self._awarder.teams.values()
        }

    def with_tiebreaks(
        self, closely: Collection[int], spending: Spending
    ) -> dict[int, list[Entrant]]:
        """Each value bounds a score with its tiebreaks, but only in the `closely` teams.

        The others must be out of the trophies, so that a tie with one of them decides none.
        """
        teams = self._awarder.teams
        bounds = {
            member: self._bounded(*member, team.id in closely, spending)
            for team in teams.values()
            for member in map(_ids, team.members)
        }
        # They become the digits of one number, each so wide that a team's sum never carries.
        # The last is left for the order of teams that nothing parts.
        highs = [x for team in closely for m in teams[team].members for x in bounds[_ids(m)][1]]
        digits = range(1 + len(self._awarder.contest.tiebreaks))
        mosts = [int(max((key[digit] for key in highs), default=0)) for digit in digits]

        def packed(key: _Key) -> int:
            number = int(key[0])
            for value, most in zip(key[1:], mosts[1:], strict=True):
                number = number * (self._awarder.contest.best * most + 1) + min(int(value), most)
            return number * len(teams)

        return {
            team.id: [
                Entrant(self._seats(*x), *([*map(packed, keys)] for keys in bounds[x]))
                for x in map(_ids, team.members)
            ]
            for team in teams.values()
        }

    def _seats(self, section: int, player: int) -> list[tuple[int, int]]:
        first, seats = self._awarder.first_game[section], self._positions[section].seats
        return [(first + game, side) for game, side in seats.get(player, ())]

    def games_ranking(self, teams: Iterable[int]) -> int:
        """The games that can change the order of these teams."""
        players: defaultdict[int, list[int]] = defaultdict(list)
        for section, player in (x for team in teams for x in self._awarder.teams[team].members):
            players[section].append(player.id)
        first = self._awarder.first_game
        return sum(
            self._positions[n].games_ranking(each) << first[n] for n, each in players.items()
        )

    def leanings(self, team: int) -> tuple[Counter[int], Counter[int]]:
        """For each game, how many more of the team's players have White than Black; and how many
        more of their opponents, whose scores go into most tiebreaks."""
        own, met = Counter[int](), Counter[int]()
        members = [*map(_ids, self._awarder.teams[team].members)]
        floor = sorted(self._scores(*x)[0] for x in members)[-self._awarder.contest.best :][0]
        for section, player in (x for x in members if self._scores(*x)[-1] >= floor):
            for count, players in (
                (own, [player]),
                (met, self._positions[section].opponents(player)),
            ):
                for game, side in (seat for x in players for seat in self._seats(section, x)):
                    count[game] += 1 - 2 * side
        return own, met

    def _scores(self, section: int, player: int) -> list[int]:
        position = self._positions[section]
        return [position.score_with(player, x) for x in bits(position.any_points(player))]

    def _bounded(
        self, section: int, player: int, closely: bool, spending: Spending
    ) -> tuple[list[_Key], list[_Key]]:
        position, count = self._positions[section], len(self._awarder.contest.tiebreaks)
        scores = self._scores(section, player)
        bounds: list[list[_Key]] = [[(0,) * count, (_ANY_TIEBREAK,) * count] for _ in scores]
        if closely and not position.too_linked:
            if section not in self._bounds:
                self._bounds[section] = TiebreakBounds(position)
            bounds = [[] for _ in scores]
            for ending, points in enumerate(position.points(player)):
                spending.spend(200)
                bounds[points] += (key[:count] for key in self._bounds[section].of(player, ending))
        low, high = (
            [(score, *extreme(each)) for score, each in zip(scores, bounds, strict=True)]
            for extreme in (min, max)
        )
        # The search needs values that rise with the points, which a fixed prize score undoes.
        if len(set(scores)) == 1:
            low, high = [min(low)] * len(low), [max(high)] * len(high)
        return low, high


def _ids(member: Member) -> tuple[int, int]:
    return member.section, member.player.id
