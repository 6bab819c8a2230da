"""What a player is sure of while their award can still change, and why."""

from collections.abc import Collection, Iterable
from functools import cache, cached_property
from itertools import groupby, product

from clinch.awards import Awarder
from clinch.outcomes.position import Position
from clinch.outcomes.prospects import Prospects
from clinch.report.words import Words, counted, ordinal, points
from clinch.section import Prize, PrizeList
from clinch.section.results import ORDINARY_RESULTS


def sure_of(words: Words, prospects: Prospects) -> str | None:
    """What a player is sure to get one of, where it is not yet known which."""
    among = _sure_among(words, prospects)
    return _one_of(words, among) if among else None


def _sure_among(words: Words, prospects: Prospects) -> frozenset[Prize]:
    aside = words.stacking_awards if prospects.sure_beside_stacking else frozenset()
    if not prospects.sure_of_a_trophy or prospects.certain_trophies - aside:
        return frozenset()
    return prospects.possible_trophies - aside


def _one_of(words: Words, possible: Collection[Prize]) -> str:
    """ "Ribbon, Medal or a trophy, 3rd to 7th". What is not a trophy goes first, and by name."""
    places = sorted(
        (prize for prize in possible if prize not in words.by_score),
        key=lambda prize: (words.lists[prize.list].precedence, prize),
    )
    parts = []
    for _, run in groupby(places, lambda prize: prize.list):
        best, *rest = run
        joint = "or" if rest and rest[-1].rank == best.rank + 1 else "to"
        parts.append(words.label(best) + (f" {joint} {ordinal(rest[-1].rank)}" if rest else ""))
    names = []
    awards = (award for prize, award in words.by_score.items() if prize in possible)
    for award in sorted(awards, key=lambda each: (bool(each.last_trophy), each.scores)):
        name = words.trophy(award.prize)
        if award.last_trophy and name.casefold() == "trophy":
            parts.append(f"tied with {words.label(award.last_trophy)}")
        else:
            names.append(name)
    *lesser, last = [*dict.fromkeys(names), *[f"a trophy, {', or '.join(parts)}"] * bool(parts)]
    return " or ".join(filter(None, [", ".join(lesser), last]))


class Reasons:
    """The least score that a player can end on, and how many can pass it."""

    def __init__(self, awarder: Awarder, words: Words) -> None:
        self._awarder, self._words = awarder, words
        self._rivals = cache(self._admitted)
        self._reaching = cache(self._who_can_reach)

    @cached_property
    def _position(self) -> Position:
        return Position(self._awarder, ORDINARY_RESULTS)

    def of(self, player: int, prospects: Prospects) -> str:
        if player in self._awarder.rounding.rulings or player in self._awarder.given.values():
            return "A ruling by the director counts towards it."
        score, cash = self._awarder.scores[player], bool(prospects.least)
        floor = f"Cannot end below {points(score)}"
        if not cash and self._rests_on_score(prospects):
            return f"{floor}."
        # Those who tie share cash. For a trophy they count too, unless it rests on tiebreaks.
        marks = [(score + 1, "score more"), *[(score, "match that")] * (not cash)]
        races = []
        for each, (mark, verb) in product(self._lists(player, prospects), marks):
            able, duels = self._reaching(mark, each.name)
            ahead = len(able) - (player in able) + duels
            excess = max(0, ahead + 1 - len(each.cash if cash else each.trophies))
            races.append((excess, mark, each.precedence, ahead, each.name, verb))
        if not races:
            return f"{floor}."
        *_, ahead, name, verb = min(races)
        rivals = f"at most {counted(ahead, 'rival')}" if ahead else "no rival"
        among = "" if self._words.lists[name].is_place else f" in {name}"
        return f"{floor}, and {rivals}{among} can {verb}."

    def _rests_on_score(self, prospects: Prospects) -> bool:
        """Whether all that is sure may be an award for everyone, which no rival can take away."""
        awards = _sure_among(self._words, prospects) or prospects.certain_trophies
        by_score = self._words.by_score
        return any(x in by_score and by_score[x].sort == "everyone" for x in awards)

    def _who_can_reach(self, mark: int, name: str) -> tuple[set[int], int]:
        """Those of a list who may reach a score, and apart from them the number of games between
        two who may, though not both."""
        position, scores = self._position, self._awarder.scores
        able = {p for p in self._rivals(name) if position.reach(p)[-1] >= mark}
        duels = [
            pair
            for pair in ((game.white, game.black) for game in position.games)
            if able.issuperset(pair)
            and all(len(position.reach(p)) == 3 for p in pair)
            and sum(max(0, mark - scores[p]) for p in pair) > 2
        ]
        return able.difference(*duels), len(duels)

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
