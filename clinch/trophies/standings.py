"""The finishing order of the players who may win, for one way that the games have ended."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from fractions import Fraction
from functools import cached_property

from clinch.section import Player, Section, TieRuling
from clinch.trophies.crosstable import Crosstable
from clinch.trophies.tiebreaks import METHODS

Values = tuple[int | Fraction, ...]


def score_groups(scores: Mapping[int, int]) -> dict[int, list[int]]:
    """The players on each score, from the top score down."""
    groups: defaultdict[int, list[int]] = defaultdict(list)
    for player, score in scores.items():
        groups[score].append(player)
    return dict(sorted(groups.items(), reverse=True))


def last_resort(section: Section, player: Player) -> tuple[int, int, int]:
    """Sorts players whom nothing else parts: by pairing number, after rating if no tiebreaks."""
    rating = -1 if player.rating is None else player.rating
    return (0 if section.tiebreaks else -rating, player.number, player.id)


class Standings:
    """Tiebreaks are worked out only for the score groups that somebody asks to have ordered."""

    def __init__(
        self,
        section: Section,
        players: Mapping[int, Player],
        scores: Mapping[int, int],
        crosstable: Callable[[], Crosstable],
    ) -> None:
        self.scores = scores
        """The score that counts for prizes, in half points."""
        self.groups = score_groups(scores)
        self._section = section
        self._players = players
        self._crosstable = crosstable
        self._values: dict[int, Values] = {}
        self._orders: dict[int, list[int]] = {}

    @cached_property
    def crosstable(self) -> Crosstable:
        return self._crosstable()

    def order(self, score: int) -> list[int]:
        """The players on this score, best first."""
        group = self.groups[score]
        if len(group) > 1 and score not in self._orders:
            order = sorted(group, key=lambda p: last_resort(self._section, self._players[p]))
            order.sort(key=self.values, reverse=True)
            for toss in self._rulings("coin_toss"):
                for values in {self.values(p) for p in toss.players if p in group}:
                    level = [p for p in toss.players if p in group and self.values(p) == values]
                    _rearrange(order, level)
            for playoff in self._rulings("playoff"):
                _rearrange(order, [p for p in playoff.players if p in group])
            self._orders[score] = order
        return self._orders.get(score, group)

    def best_first(self, players: Iterable[int]) -> list[int]:
        return sorted(players, key=lambda p: (-self.scores[p], self.order(self.scores[p]).index(p)))

    def values(self, player: int) -> Values:
        """The player's tiebreaks, in the section's order."""
        if player not in self._values:
            values: dict[int, Values] = dict.fromkeys(self.groups[self.scores[player]], ())
            for name in self._section.tiebreaks:
                level: defaultdict[Values, set[int]] = defaultdict(set)
                for each, so_far in values.items():
                    level[so_far].add(each)
                values = {
                    each: (*so_far, METHODS[name].value(self.crosstable, each, level[so_far]))
                    for each, so_far in values.items()
                }
            self._values.update(values)
        return self._values[player]

    def ruling_between(self, one: int, other: int) -> TieRuling | None:
        """The playoff or coin toss that parts two players on the same score, if one does."""
        rulings = self._rulings("playoff")
        if self.values(one) == self.values(other):
            rulings = self._rulings("coin_toss") + rulings
        return next((r for r in reversed(rulings) if {one, other} <= set(r.players)), None)

    def _rulings(self, kind: str) -> list[TieRuling]:
        return [r for r in self._section.rulings if isinstance(r, TieRuling) and r.kind == kind]


def _rearrange(order: list[int], ruled: Sequence[int]) -> None:
    """Put these players, in this order, into the places that they hold between them."""
    for position, player in zip(sorted(map(order.index, ruled)), ruled, strict=True):
        order[position] = player
