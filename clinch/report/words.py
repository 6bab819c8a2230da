"""Prizes, amounts and lists of names, as a director says them."""

import math
from collections.abc import Iterable, Sequence
from decimal import Decimal
from fractions import Fraction
from itertools import groupby

from clinch.awards import Awarder
from clinch.money import money
from clinch.section import Prize

MOST_NAMED = 10


def ordinal(rank: int) -> str:
    ending = {1: "st", 2: "nd", 3: "rd"}.get(rank % 10, "th")
    return f"{rank}{'th' if 11 <= rank % 100 <= 13 else ending}"


def listed(words: Sequence[str]) -> str:
    """ "A, B and C". A long list ends in "and 3 more"."""
    if len(words) > MOST_NAMED:
        words = [*words[:MOST_NAMED], f"{len(words) - MOST_NAMED} more"]
    return " and ".join(filter(None, [", ".join(words[:-1]), *words[-1:]]))


def counted(count: int, one: str, many: str | None = None) -> str:
    return f"{count} {one if count == 1 else many or one + 's'}"


def halves_as_text(halves: int) -> str:
    """4, 4½, ½."""
    whole = "" if abs(halves) == 1 else abs(halves) // 2
    return f"{'−' * (halves < 0)}{whole}{'½' * (halves % 2)}"


def points(halves: int) -> str:
    """4 points, 4½ points, ½ point."""
    return f"{halves_as_text(halves)} point{'' if halves in (1, 2) else 's'}"


def _scores(lowest: float, highest: float) -> str:
    if highest == math.inf:
        return "Everyone" if lowest == -math.inf else f"{points(int(lowest))} or more"
    if lowest in (-math.inf, highest):
        return f"{'Up to ' * (lowest < highest)}{points(int(highest))}"
    return f"{halves_as_text(int(lowest))} to {points(int(highest))}"


class Words:
    """The words that depend on one section's players and lists."""

    def __init__(self, awarder: Awarder) -> None:
        section = awarder.section
        self.lists = {each.name: each for each in section.prizes}
        self.name = {player.id: player.name for player in section.players}
        self._awarder = awarder
        self.entrant = awarder.entrant
        places = [
            each.name
            for each in section.prizes
            if each.is_place
            and not each.stacks
            and (each.cash or each.trophies or not each.everyone)
        ]
        self.by_score, self.stacking_awards = awarder.score_awards, awarder.stacking_awards
        self._main_list = places[0] if len(places) == 1 else None

    def names(self, players: Iterable[int]) -> str:
        return listed([self.name[player] for player in players])

    def money(self, amount: Fraction | Decimal) -> str:
        return money(amount, self._awarder.section.currency)

    def cash(self, units: Fraction | int) -> str:
        return self.money(Fraction(units, 100 * self._awarder.fund.units_per_cent))

    def cents(self, cents: int) -> str:
        return self.money(Fraction(cents, 100))

    def label(self, prize: Prize) -> str:
        prize_list = self.lists[prize.list]
        if award := self.by_score.get(prize):
            if award.last_trophy:
                return f"Tied with {self.label(award.last_trophy)}"
            whom = _scores(*award.scores)
            others = any(x.kind == "trophy" and x != prize for x in self._awarder.prizes)
            whom += " else" * (whom == "Everyone" and others and not award.stacks)
            return " ".join([prize.list] * (not prize_list.is_place) + [whom])
        if prize_list.on_scores:
            return f"{prize.list} for {prize_list.on_scores[prize.rank - 1]}"
        if prize_list.special and max(len(prize_list.cash), len(prize_list.trophies)) == 1:
            return prize.list
        rank = ordinal(prize.rank)
        return rank if prize.list == self._main_list else f"{prize.list} {rank}"

    def labels(self, prizes: Iterable[Prize]) -> str:
        """ "2nd to 5th and U1800 1st"."""
        seniority = sorted(prizes, key=lambda prize: (self.lists[prize.list].precedence, prize))
        parts: list[str] = []
        for _, run in groupby(
            enumerate(seniority),
            lambda at: at[1] if at[1] in self.by_score else (at[1].list, at[1].rank - at[0]),
        ):
            following = [prize for _, prize in run]
            if len(following) > 2:
                parts.append(f"{self.label(following[0])} to {ordinal(following[-1].rank)}")
            else:
                parts += map(self.label, following)
        return listed(parts)

    def trophy(self, prize: Prize) -> str:
        return self.lists[prize.list].awards[prize.rank - 1] or ""

    def worth(self, prize: Prize) -> str:
        """ "2nd (100)" or "Cup (1st)"."""
        if prize.kind == "trophy":
            return f"{self.trophy(prize)} ({self.label(prize)})"
        return f"{self.label(prize)} ({self.cash(self._awarder.amount_of(prize))})"
