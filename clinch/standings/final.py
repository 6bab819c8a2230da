"""The standings of one outcome, with what parts each pair of players, for explaining awards."""

from collections.abc import Iterable

from clinch.section import Section, TieRuling
from clinch.standings.order import Standings, score_groups, tie_rulings


class FinalStandings:
    def __init__(self, section: Section, standings: Standings) -> None:
        self.scores: dict[int, int] = standings.scores
        self.scores_for = standings.scores_for
        self.groups = score_groups(self.scores)
        self._standings = standings
        self._rulings = tie_rulings(section)
        self._orders: dict[int, list[int]] = {}
        self._values: dict[int, tuple[int, ...]] = {}

    def order(self, score: int) -> list[int]:
        """The players on this score, best first."""
        if score not in self._orders:
            keys = self._standings.keys(self.groups[score])
            self._orders[score] = sorted(keys, key=keys.__getitem__, reverse=True)
        return self._orders[score]

    def best_first(self, players: Iterable[int]) -> list[int]:
        return sorted(players, key=lambda p: (-self.scores[p], self.order(self.scores[p]).index(p)))

    def values(self, player: int) -> tuple[int, ...]:
        """The player's tiebreaks, in the section's order."""
        if player not in self._values:
            group = self.groups[self.scores[player]]
            _, values = self._standings.tiebreaks(group)
            self._values |= {each: tuple([figures[each] for figures in values]) for each in group}
        return self._values[player]

    def ruling_between(self, one: int, other: int) -> TieRuling | None:
        """The playoff or coin toss that parts two players on the same score, if one does."""
        level = self.values(one) == self.values(other)
        rulings = (each for each in reversed(self._rulings) if level or each.kind == "playoff")
        return next((each for each in rulings if {one, other} <= set(each.players)), None)
