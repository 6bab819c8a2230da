"""What a player is sure of while their award can still change, and why."""

from collections.abc import Collection, Iterable
from functools import cache, cached_property
from itertools import groupby

from clinch.awards import Awarder
from clinch.outcomes.position import Position
from clinch.outcomes.prospects import Prospects
from clinch.report.words import Words, counted, ordinal, points
from clinch.section import Prize, PrizeList
from clinch.section.results import ORDINARY_RESULTS


def one_of(words: Words, possible: Collection[Prize]) -> str:
    """ "a trophy, 3rd to 7th". An award by score goes first and by name: it may be a ribbon."""
    places = sorted(
        (prize for prize in possible if not words.is_by_score(prize)),
        key=lambda prize: (words.lists[prize.list].precedence, prize),
    )
    parts = []
    for _, run in groupby(places, lambda prize: prize.list):
        best, *rest = run
        joint = "or" if rest and rest[-1].rank == best.rank + 1 else "to"
        parts.append(words.label(best) + (f" {joint} {ordinal(rest[-1].rank)}" if rest else ""))
    by_score = dict.fromkeys(words.trophy(x) for x in sorted(possible) if words.is_by_score(x))
    return " or ".join([*by_score, *[f"a trophy, {', or '.join(parts)}"] * bool(parts)])


class Reasons:
    """The least score that a player can end on, and how many can pass it."""

    def __init__(self, awarder: Awarder, words: Words) -> None:
        self._awarder, self._words = awarder, words
        self._rivals = cache(self._admitted)

    @cached_property
    def _position(self) -> Position:
        return Position(self._awarder, ORDINARY_RESULTS)

    def of(self, player: int, prospects: Prospects) -> str:
        floor = f"Cannot end below {points(self._awarder.scores[player])}"
        races = []
        for each in self._lists(player, prospects):
            ahead = self.most_ahead(player, self._rivals(each.name))
            places = len(each.cash if prospects.least else each.trophies)
            races.append((max(0, ahead + 1 - places), each.precedence, ahead, each.name))
        if not races:
            return f"{floor}."
        *_, ahead, name = min(races)
        rivals = f"at most {counted(ahead, 'rival')}" if ahead else "no rival"
        among = "" if self._words.lists[name].is_place else f" in {name}"
        return f"{floor}, and {rivals}{among} can score more."

    def most_ahead(self, player: int, rivals: Collection[int]) -> int:
        """Never too few. Two rivals who have only each other to play cannot both win."""
        position, scores = self._position, self._awarder.scores
        passing = {p for p in rivals if p != player and position.reach(p)[-1] > scores[player]}
        ahead = len(passing)
        for game in position.games:
            pair = game.white, game.black
            if passing.issuperset(pair) and all(len(position.reach(p)) == 3 for p in pair):
                ahead -= sum(max(0, scores[player] + 1 - scores[p]) for p in pair) > 2
        return ahead

    def _lists(self, player: int, prospects: Prospects) -> Iterable[PrizeList]:
        """Those that go by the standings, and may give what the player is sure of."""
        named = {prize.list for prize in prospects.possible_trophies}
        return (
            each
            for each in self._words.lists.values()
            if each.by_standing
            and player in self._rivals(each.name)
            and (each.cash if prospects.least else each.trophies and each.name in named)
        )

    def _admitted(self, name: str) -> frozenset[int]:
        section, admits = self._awarder.section, self._words.lists[name].admits
        return frozenset(p.id for p in section.players if section.may_win(p) and admits(p))
