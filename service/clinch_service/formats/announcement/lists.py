"""The prize lists, as an announcement fills them place by place."""

import re
from dataclasses import dataclass, field
from decimal import Decimal
from typing import Any

from clinch.report.words import ordinal
from clinch.section.prize_lists import MOST_PLACES
from clinch_service.formats.announcement.categories import PLACE, Category
from clinch_service.formats.announcement.tokens import Token
from clinch_service.formats.announcement.winners import Winners


@dataclass
class Draft:
    category: Category
    cash: dict[int, Decimal] = field(default_factory=dict)
    trophies: dict[int, str] = field(default_factory=dict)
    in_percent: bool = False
    ties: str | None = None
    ties_too: str | None = None

    def goes_on_with(self, rank: int, amounts: list[Decimal]) -> bool:
        """Whether a prize with this rank and no category of its own can be this list's next."""
        if not amounts:
            return rank > 1 and rank - 1 in self.cash | self.trophies and rank not in self.trophies
        return rank not in self.cash and self.cash.get(rank - 1, Decimal(-1)) >= amounts[0]

    def to_json(self, fund: Decimal | None) -> dict[str, Any]:
        return {
            "name": self.category.name,
            **self.category.fields,
            "cash": [self.cash.get(n + 1, 0) for n in range(max(self.cash, default=0))],
            "trophies": [self.trophies.get(n + 1) for n in range(max(self.trophies, default=0))],
            "percent_of": fund if self.in_percent else None,
            "ties": self.ties,
            "ties_too": self.ties_too,
        }


class Lists:
    def __init__(self) -> None:
        self.drafts: dict[str, Draft] = {}
        self.latest: list[Draft] = []
        """The lists that the last prize went to."""

    @property
    def places(self) -> int:
        return max(self._draft(PLACE).cash, default=0)

    def add(self, winners: list[Winners], prize: list[Token], *, after_comma: bool) -> bool:
        """Give the prize to these winners. Gives nothing, and says so, unless all of it fits."""
        money = [token for token in prize if token.kind == "amounts"]
        trophy = next((token for token in prize if token.kind.startswith("troph")), None)
        if len(money) > 1:
            return False
        amounts = money[0].amounts if money else []
        in_percent = bool(money) and "%" in money[0].text
        count = len(amounts) or (trophy.numbers if trophy and trophy.numbers else [1])[0]
        planned = []
        for each in winners or [self._unnamed(amounts, after_comma)]:
            ranks = self._ranks(each, min(count, MOST_PLACES), counted=not amounts and count > 1)
            if len(amounts) not in (0, 1, len(ranks)):
                return False
            planned += [(draft, ranks) for draft in self._drafts(each, ranks, amounts)]
        if not planned or any(_clashes(*plan, amounts, in_percent) for plan in planned):
            return False
        for draft, ranks in planned:
            self.drafts[draft.category.name] = draft
            draft.in_percent |= in_percent
            draft.cash.update(zip(ranks, amounts * len(ranks), strict=False))
            if trophy:
                # In "$200-100 and trophy" only the winner gets one.
                only_one = len(amounts) > 1 and not trophy.says("s$")
                for rank in ranks[:1] if only_one else ranks:
                    draft.trophies[rank] = _trophy_name(trophy, draft.category, rank)
        self.latest = [draft for draft, _ in planned]
        return True

    def _ranks(self, winners: Winners, count: int, *, counted: bool) -> list[int]:
        if len(winners.ranks) > 1:
            return winners.ranks
        first = (winners.ranks or [1])[0]
        # In "3 trophies, 10 medals" the medals go on where the trophies end.
        if winners.follow_on or (counted and not winners.ranks):
            draft = self._draft((winners.categories or [PLACE])[0])
            first = max(draft.trophies or (draft.cash if winners.follow_on else ()), default=0) + 1
        return list(range(first, first + (winners.follow_on or count)))

    def _draft(self, category: Category) -> Draft:
        return self.drafts.get(category.name) or Draft(category)

    def _unnamed(self, amounts: list[Decimal], after_comma: bool) -> Winners:
        """A prize that names no winners goes on with the last list, or is the place prizes."""
        if after_comma and amounts and self.latest:
            rank = max(self.latest[0].cash, default=0) + 1
            if self.latest[0].goes_on_with(rank, amounts):
                return Winners([], [rank])
        return Winners([PLACE])

    def _drafts(self, winners: Winners, ranks: list[int], amounts: list[Decimal]) -> list[Draft]:
        if winners.categories or not ranks:
            return [self._draft(category) for category in winners.categories]
        if self.latest and all(draft.goes_on_with(ranks[0], amounts) for draft in self.latest):
            return self.latest
        return [self._draft(PLACE)]


def _clashes(draft: Draft, ranks: list[int], amounts: list[Decimal], in_percent: bool) -> bool:
    if not amounts:
        return not draft.trophies.keys().isdisjoint(ranks)
    return bool(draft.cash) and (
        in_percent != draft.in_percent or any(n in draft.cash for n in ranks)
    )


def _trophy_name(trophy: Token, category: Category, rank: int) -> str:
    if trophy.kind == "trophy" and " " in trophy.text and not trophy.numbers:
        return trophy.text
    thing = next(iter(re.findall("plaque|medal|cup|ribbon", trophy.text.lower())), "trophy")
    overall = category is PLACE or category.is_team
    place = f"{ordinal(rank)} place" if overall else f"{category.name} {ordinal(rank)}"
    return f"{place} {thing}"
