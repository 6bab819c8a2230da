"""All that an announcement states beside its lists: guarantees, limits, ties, awards by score."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from decimal import Decimal
from typing import Any

from clinch.section.values import read_points
from clinch_service.formats.announcement import statements, tiebreaks
from clinch_service.formats.announcement.categories import PLACE
from clinch_service.formats.announcement.lists import Draft, Lists
from clinch_service.formats.announcement.tokens import Token, numbers_in


@dataclass
class Terms:
    lists: Lists = field(default_factory=Lists)
    fund: Decimal | None = None
    rules: dict[str, Any] = field(default_factory=dict)
    based_on: dict[str, Any] = field(default_factory=dict)
    entry_weights: dict[str, Decimal] = field(default_factory=dict)
    team_size: int | None = None
    unplaced: list[Token] = field(default_factory=list)

    in_a_clause: bool = False
    """Whether the next rule runs on from other words, with no comma between."""
    after_prize: bool = False
    """Whether a prize comes before the next rule in its sentence."""

    _plus_scores: dict[Decimal, Decimal] = field(default_factory=dict)
    _by_score: list[dict[str, Any]] = field(default_factory=list)
    _guaranteeing: bool = False
    _parts: list[Token] = field(default_factory=list)
    """Such as "60% guaranteed", which means something only if the fund is based on entries."""
    _tie_rules: list[tuple[Token, statements.TieRule, list[Draft]]] = field(default_factory=list)

    def take(self, token: Token) -> None:
        if not RULES[token.kind](self, token):
            self.unplaced.append(token)

    def settle(self) -> None:
        """The rules that wait for the whole text."""
        self.unplaced += (token for token in self._parts if not self._settle_part(token))
        paying = [d for d in self.lists.drafts.values() if d.cash and d.category.by_standing]
        for token, rule, latest in self._tie_rules:
            if not self._settle_ties(rule, [d for d in paying if _is_meant(d, rule, latest)]):
                self.unplaced.append(token)
        # The Hort system has its own shares, and gives every other prize whole.
        clash = any(d.ties and (d.ties != "rank" or d.category is PLACE) for d in paying)
        if self.rules.get("ties") == "hort" and (clash or "least_share" in self.rules):
            del self.rules["ties"]
            self.unplaced += (token for token, ties, _ in self._tie_rules if ties.rule == "hort")

    def weigh_reentries(self, counted: Sequence["Terms"]) -> None:
        """For the based-on, where all the sections that are `counted` in it say the same."""
        said = {
            next((part for who, part in each.entry_weights.items() if is_reentries(who)), None)
            for each in counted
        }
        if "goal" in self.based_on and len(said) == 1 and None not in said:
            self.based_on["reentry_weight"] = said.pop()

    def setup(self) -> dict[str, Any]:
        prizes = [draft.to_json(self.fund) for draft in self.lists.drafts.values()]
        if plus := self._plus_scores:
            prizes.append({"name": "Plus score", "on_scores": [*plus], "cash": [*plus.values()]})
        # A player takes the first award that fits, so the highest score comes first.
        prizes += sorted(self._by_score, key=lambda each: -(each["min_score"] or 0))
        based_on = self.based_on if "goal" in self.based_on else None
        return {"prizes": prizes, "rules": {**self.rules, "based_on": based_on}}

    def _amount(self, token: Token) -> bool:
        key = {"limit": "unrated_limit", "bonus": "clear_winner_bonus"}.get(token.kind, token.kind)
        if key in self.rules or "%" in token.text:
            return False
        self.rules[key] = token.amounts[-1]
        if token.kind == "bonus" and token.says("tie|play"):
            self.rules["bonus_on_tie"] = True
        return True

    def _raised(self, _: Token) -> bool:
        if "goal" in self.based_on:
            self.based_on["raised"] = True
        return "goal" in self.based_on

    def _playoff(self, token: Token) -> bool:
        playoff = statements.playoff(token)
        if playoff is None or self.rules.setdefault("playoff", playoff) != playoff:
            return False
        if token.says("bonus"):
            self.rules["bonus_on_tie"] = True
        return True

    def _tiebreaks(self, token: Token) -> bool:
        order = tiebreaks.order_in(token.text)
        return order is not None and self.rules.setdefault("tiebreaks", order) == order

    def _tie_rule(self, token: Token) -> bool:
        if rule := statements.tie_rule(token, after_prize=self.after_prize):
            self._tie_rules.append((token, rule, self.lists.latest))
        return rule is not None

    def _settle_ties(self, ties: statements.TieRule, meant: list[Draft]) -> bool:
        rule, scope = ties
        if (scope == "all" and rule != "lowest_rated") or (scope, rule) == ("place", "hort"):
            self.rules["ties"] = rule
            return True
        if rule == "hort":
            return False
        for draft in meant:
            draft.ties = None if rule == self.rules.get("ties", "pool") else rule
        return bool(meant) or (scope, rule) == ("trophies", "rank")

    def _ties_too(self, token: Token) -> bool:
        place = self.lists.drafts.get(PLACE.name)
        drafts = self.lists.latest if self.after_prize or place is None else [place]
        named = token.numbers[-1:]
        if not all(each.trophies and named in ([], [max(each.trophies)]) for each in drafts):
            return False
        for draft in drafts:
            last = draft.trophies[max(draft.trophies)].split()[-1].capitalize()
            draft.ties_too = statements.award_name(token) or last
        return bool(drafts)

    def _everyone(self, token: Token) -> bool:
        prizes = statements.everyone(token)
        if any(each["name"] == prizes["name"] for each in self._by_score):
            return False
        self._by_score.append(prizes)
        return True

    def _entry_weights(self, token: Token) -> bool:
        weights = statements.entry_weights(token)
        self.entry_weights |= weights
        return bool(weights)

    def _team_size(self, token: Token) -> bool:
        """Like all that is said of teams, it is in none of a section's lists or rules."""
        if count := re.search(r"(?i)(?:top|best|highest) \w+ (?:indiv|scor|player)", token.text):
            self.team_size = next(iter(numbers_in(count[0])), None)
        return False

    def _based_on(self, token: Token) -> bool:
        if "goal" in self.based_on:
            return False
        self.based_on |= {"goal": token.numbers[0], "class_only": token.says("class")}
        if self._guaranteeing:
            self.based_on.setdefault("guaranteed_places", self.lists.places)
        return True

    def _guaranteed(self, token: Token) -> bool:
        if token.kind == "guaranteed_places":
            self.based_on["guaranteed_places"] = token.numbers[-1]
        elif self.in_a_clause and [each.category for each in self.lists.latest] == [PLACE]:
            self.based_on["guaranteed_places"] = self.lists.places
        elif self.in_a_clause or "goal" in self.based_on:
            # Only place prizes can be kept out of the scaling.
            return False
        else:
            self._guaranteeing = True
        return True

    def _guaranteed_part(self, token: Token) -> bool:
        self._parts.append(token)
        return True

    def _settle_part(self, token: Token) -> bool:
        if token.kind == "guaranteed_part":
            part = statements.fraction(token.text)
        elif self.fund:
            part = round(token.amounts[0] / self.fund, 8)
        else:
            return False
        percent = Decimal(f"{(100 * part).normalize():f}")
        if "goal" in self.based_on and percent <= 100:
            return bool(self.based_on.setdefault("guaranteed_percent", percent) == percent)
        return percent == 100

    def _plus_score(self, token: Token) -> bool:
        score = read_points(token.text[0] + ("½" if token.text[1:].startswith(("½", ".5")) else ""))
        return self._plus_scores.setdefault(score, token.amounts[-1]) == token.amounts[-1]


RULES = {
    "limit": Terms._amount,
    "bonus": Terms._amount,
    "least_share": Terms._amount,
    "based_on": Terms._based_on,
    "guaranteed": Terms._guaranteed,
    "guaranteed_places": Terms._guaranteed,
    "guaranteed_part": Terms._guaranteed_part,
    "guaranteed_sum": Terms._guaranteed_part,
    "raised": Terms._raised,
    "plus_score": Terms._plus_score,
    "playoff": Terms._playoff,
    "tie_rule": Terms._tie_rule,
    "tiebreaks": Terms._tiebreaks,
    "ties_too": Terms._ties_too,
    "everyone": Terms._everyone,
    "entry_weights": Terms._entry_weights,
    "team_size": Terms._team_size,
}
"""For each kind of word, what takes it and says whether it could be placed."""


def is_reentries(who: str) -> bool:
    """Not "re-entries and GMs", which a director has to finish by hand."""
    return re.fullmatch(r"(?i)\W*(?:an? |each |all )?re-?entr(?:y|ies)", who) is not None


def _is_meant(draft: Draft, ties: statements.TieRule, latest: list[Draft]) -> bool:
    return {
        "place": draft.category is PLACE,
        "rating": draft.category.aspects == {"rating"},
        "other": draft.category is not PLACE,
        "latest": any(draft is each for each in latest),
    }.get(ties.scope, False)
