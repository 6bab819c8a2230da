"""Going through an announcement: which words are rules, which are prizes, and which are neither."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from decimal import Decimal
from itertools import groupby
from typing import Any

from clinch.section.values import read_points
from clinch_service.formats.announcement.categories import category_of
from clinch_service.formats.announcement.fees import fees_in
from clinch_service.formats.announcement.lists import Lists
from clinch_service.formats.announcement.outline import (
    doubtful_headings,
    second_section,
    section_heading,
    stated_fund,
    stray_amount,
)
from clinch_service.formats.announcement.tokens import Token
from clinch_service.formats.announcement.winners import winners_of

_PRIZE = ("amounts", "trophy", "trophies_to")
_PLACES = ("ordinals", "top_few")


@dataclass
class Parser:
    lists: Lists = field(default_factory=Lists)
    rules: dict[str, Any] = field(default_factory=dict)
    based_on: dict[str, Any] = field(default_factory=dict)
    plus_scores: dict[Decimal, Decimal] = field(default_factory=dict)
    fund: Decimal | None = None
    unplaced: list[Token] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)

    _guaranteeing: bool = False
    _waiting: list[Token] = field(default_factory=list)
    """Winners whose prize is yet to come."""
    _shared: list[Token] = field(default_factory=list)
    """A prize that came before its winners, and so may go to more of them."""
    _after_comma: bool = False
    _left_out: set[bool] = field(default_factory=set)
    """Whether places (True) or classes (False) in this sentence had a condition that is unknown."""
    _parts: list[Token] = field(default_factory=list)
    """Such as "60% guaranteed", which means something only if the fund is based on entries."""

    def parse(self, tokens: list[Token]) -> None:
        end = second_section(tokens)
        if tokens[end:]:
            self.unplaced += tokens[end:]
            self.warnings.append("It seems to go on to another section; give one at a time.")
        start = section_heading(tokens)
        self.unplaced += tokens[:start]
        fees = set(fees_in(tokens[start:end]))
        self.unplaced += fees
        tokens = [t for t in tokens[start:end] if t.kind != "filler" and t not in fees]
        self.warnings += (
            f"{token.text} is taken as a class. If it is a section, give its prizes alone."
            for token in doubtful_headings(tokens)
        )
        fund = stated_fund(tokens)
        self.fund = fund.amounts[0] if fund else None
        kinds = dict.fromkeys(stray_amount(tokens), "aside") | ({fund: "fund"} if fund else {})
        kinds |= dict.fromkeys(_between_prizes(tokens), "comma")
        clause: list[Token] = []
        for token in tokens:
            clause = self._take(clause, token._replace(kind=kinds.get(token, token.kind)))
        self._clause(clause)
        self._end_sentence()
        self._settle_guaranteed_part()

    def _take(self, clause: list[Token], token: Token) -> list[Token]:
        """The clause so far, after this token."""
        if token.kind == "colon" and any(each.kind == "word" for each in clause):
            self.unplaced += clause
            return [token._replace(kind="heading")]
        if token.kind == "colon" and not clause:
            return []
        ends = token.kind in ("comma", "stop", "trophies_to")
        if not (ends or token.kind in _RULES):
            return [*clause, token]
        self._clause(clause)
        one_a_line = token.text == "\n" and [each.kind for each in clause] == ["amounts"]
        self._after_comma = token.kind == "comma" or one_a_line
        if token.kind in _RULES:
            _RULES[token.kind](self, token, bool(clause))
        elif token.kind == "trophies_to":
            self._end_sentence()
            return [token]
        elif token.kind == "comma" and self._waiting:
            self._waiting.append(token)
        # A heading on a line of its own still stands for the next line.
        elif token.kind == "stop" and (token.text != "\n" or self._shared):
            self._end_sentence()
        if token.kind != "comma":
            self._left_out = set()
        return []

    def _clause(self, tokens: list[Token]) -> None:
        headed = bool(tokens) and tokens[0].kind == "heading"
        if self._goes_on_from_left_out(tokens):
            self.unplaced += self._waiting + tokens
            self._waiting = []
            return
        tokens = self._less_strange_words(_less_class_words(tokens[headed:]))
        each = any(token.kind == "each" for token in tokens)
        runs = _runs([token for token in tokens if token.kind != "each"])
        if not runs:
            return
        if headed and len(runs) == 1 and not any(token.is_series for token in runs[0]):
            # "Parking: $10" has the shape of a prize, but is none.
            self.unplaced += tokens
            return
        if self._waiting:
            if runs[0][0].kind in _PRIZE:
                runs.insert(0, [])
            runs[0] = self._waiting + runs[0]
            self._waiting = []
        self._pair(runs, each)

    def _goes_on_from_left_out(self, tokens: list[Token]) -> bool:
        """As the last prize does in "best performance U2000 $100, U1800 $100"."""
        named = _ranked(_winners_in(tokens))
        return bool(named) and named <= self._left_out and tokens[0].kind != "top"

    def _less_strange_words(self, tokens: list[Token]) -> list[Token]:
        """Words after a prize can be set aside. Any others may change who it is for."""
        first = next((n for n, token in enumerate(tokens) if token.kind == "word"), len(tokens))
        known, rest = tokens[:first], tokens[first:]
        kinds = [token.kind for token in known if token.kind not in ("and", "each")]
        named = self._waiting or len(_runs(known)) > 1
        joined = bool(known) and known[-1].kind == "and"
        is_series = any(token.is_series for token in known)
        if not rest or (kinds and kinds[-1] in _PRIZE and (named or joined or is_series)):
            self.unplaced += rest
            return known
        self.unplaced += self._waiting + tokens
        self._waiting, self._shared, self.lists.latest = [], [], []
        if any(token.kind in _PRIZE for token in tokens):
            self._left_out = _ranked(_winners_in(rest))
        return []

    def _pair(self, runs: list[list[Token]], each: bool) -> None:
        """Runs of winners and of prizes alternate, and either may come first."""
        prize_first = runs[0][0].kind in _PRIZE
        if prize_first and len(runs) % 2:
            self._give([], runs.pop(0), each)
            prize_first = False
        elif len(runs) == 3 and _ranked(runs[2]) == {True} and _ranked(runs[0]) == {False}:
            # As in "U1800: $100 1st".
            runs = [runs[0] + runs[2], runs[1]]
        for one, other in zip(runs[::2], runs[1::2], strict=False):
            winners, prize = (other, one) if prize_first else (one, other)
            self._give(winners, prize, each)
            self._shared = prize if prize_first else []
        if len(runs) % 2:
            self._waiting = runs[-1]

    def _give(self, words: list[Token], prize: list[Token], each: bool) -> None:
        winners = winners_of(words, each=each)
        needs_fund = any("%" in token.text for token in prize) and self.fund is None
        if needs_fund:
            self.warnings.append("Percentages need a fund, such as $$500.")
        if needs_fund or not self.lists.add(winners, prize, after_comma=self._after_comma):
            self.unplaced += words + prize
            self.lists.latest = []
        elif len(self.lists.latest) > 1 and not each and any(t.kind == "amounts" for t in prize):
            names = ", ".join(draft.category.name for draft in self.lists.latest)
            self.warnings.append(f"{names}: each is taken to get the same prizes.")

    def _end_sentence(self) -> None:
        if self._waiting and self._shared:
            self._give(self._waiting, self._shared, each=True)
        else:
            self.unplaced += self._waiting
        self._waiting, self._shared = [], []

    def _amount_rule(self, token: Token, _: bool) -> None:
        key = "unrated_limit" if token.kind == "limit" else "clear_winner_bonus"
        if key in self.rules or "%" in token.text:
            self.unplaced.append(token)
        else:
            self.rules[key] = token.amounts[-1]

    def _based_on(self, token: Token, _: bool) -> None:
        if "goal" in self.based_on:
            self.unplaced.append(token)
            return
        self.based_on |= {"goal": token.numbers[0], "class_only": "class" in token.text.lower()}
        if self._guaranteeing:
            self.based_on.setdefault("guaranteed_places", self.lists.places)

    def _guaranteed(self, token: Token, after_prize: bool) -> None:
        if token.kind == "guaranteed_places":
            self.based_on["guaranteed_places"] = token.numbers[-1]
        elif after_prize and [each.category.name for each in self.lists.latest] == ["Place"]:
            self.based_on["guaranteed_places"] = self.lists.places
        elif after_prize or "goal" in self.based_on:
            # Only place prizes can be kept out of the scaling.
            self.unplaced.append(token)
        else:
            self._guaranteeing = True

    def _guaranteed_part(self, token: Token, _: bool) -> None:
        self._parts.append(token)

    def _settle_guaranteed_part(self) -> None:
        for token in self._parts:
            percent = _percent(token)
            if "goal" in self.based_on and percent <= 100:
                placed = self.based_on.setdefault("guaranteed_percent", percent) == percent
            else:
                placed = percent == 100
            if not placed:
                self.unplaced.append(token)

    def _plus_score(self, token: Token, _: bool) -> None:
        score = read_points(token.text[0] + ("½" if token.text[1:].startswith(("½", ".5")) else ""))
        if self.plus_scores.setdefault(score, token.amounts[-1]) != token.amounts[-1]:
            self.unplaced.append(token)

    def _aside(self, token: Token, _: bool) -> None:
        self.unplaced.append(token)

    def _nothing(self, token: Token, _: bool) -> None:
        """The word only tells what the amount beside it is."""


_RULES = {
    "limit": Parser._amount_rule,
    "bonus": Parser._amount_rule,
    "based_on": Parser._based_on,
    "guaranteed": Parser._guaranteed,
    "guaranteed_places": Parser._guaranteed,
    "plus_score": Parser._plus_score,
    "guaranteed_part": Parser._guaranteed_part,
    "fee": Parser._aside,
    "aside": Parser._aside,
    "other_contest": Parser._aside,
    "dollars": Parser._nothing,
    "fund": Parser._nothing,
}


def _percent(part: Token) -> Decimal:
    if "%" in part.text:
        return Decimal(part.numbers[0])
    top, bottom = part.numbers or (1, 2)
    # Two thirds is cut short, since awards are rounded up.
    return Decimal(10**8 * top // bottom) / 10**6


def _between_prizes(tokens: list[Token]) -> Iterator[Token]:
    """An "and" that does a comma's work: "$100 and $50", "$100-50 plus $25 for U1500"."""
    for index, (one, word, other) in enumerate(zip(tokens, tokens[1:], tokens[2:], strict=False)):
        if (one.kind, word.kind, other.kind) == ("amounts", "and", "amounts"):
            named = any(each.kind not in ("comma", "stop") for each in tokens[index + 3 :][:1])
            if named or word.text.lower() == "and":
                yield word


def _less_class_words(tokens: list[Token]) -> list[Token]:
    """The word "grading" adds nothing to a class, but with none it must not pass for a place."""
    if any(map(category_of, tokens)) or all(token.kind not in _PRIZE for token in tokens):
        return [token for token in tokens if token.kind != "some_class"]
    if any(token.kind == "some_class" for token in tokens):
        return [token._replace(kind="word") for token in tokens]
    return tokens


def _winners_in(tokens: list[Token]) -> list[Token]:
    return [token for token in tokens if token.kind in _PLACES or category_of(token)]


def _ranked(tokens: list[Token]) -> set[bool]:
    return {token.kind in _PLACES for token in tokens}


def _runs(tokens: list[Token]) -> list[list[Token]]:
    """Runs of prizes and of other words, less those that only join two prizes."""
    runs: list[list[Token]] = []
    for is_prize, group in groupby(tokens, lambda token: token.kind in _PRIZE):
        run = list(group)
        if not (is_prize or _winners_in(run)):
            continue
        if runs and is_prize and runs[-1][0].kind in _PRIZE:
            runs[-1] += run
        else:
            runs.append(run)
    return runs
