"""Going through an announcement: which words are rules, which are prizes, and which are neither."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from decimal import Decimal
from itertools import dropwhile, groupby
from typing import Self

from clinch_service.formats.announcement.categories import PLACE, category_of, team_of
from clinch_service.formats.announcement.contests import under_heading
from clinch_service.formats.announcement.fees import fees_in
from clinch_service.formats.announcement.lists import Draft, Lists
from clinch_service.formats.announcement.outline import (
    stated_fund,
    stray_amount,
    under_unknown_headings,
    with_implied_trophies,
)
from clinch_service.formats.announcement.terms import RULES, Terms
from clinch_service.formats.announcement.tokens import PRIZE, Token, kinds_of
from clinch_service.formats.announcement.vocabulary import SYSTEM
from clinch_service.formats.announcement.winners import PLACES, Winners, winners_in, winners_of

_SET_ASIDE = ("fee", "aside", "other_contest")
_ENDS_A_CLAUSE = ("comma", "stop", "trophies_to", "dollars", "fund", *_SET_ASIDE, *RULES)
_LEAST_RATING = 1000
"""From here up, a number with no sign may be a rating or a year."""


@dataclass
class Parser:
    teams_only: bool = False
    """For the words about a whole event, where a player's prize belongs to no section."""
    terms: Terms = field(default_factory=Terms)
    teams: list[Draft] = field(default_factory=list)
    unplaced: list[Token] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)

    _waiting: list[Token] = field(default_factory=list)
    """Winners whose prize is yet to come."""
    _shared: list[Token] = field(default_factory=list)
    """A prize that came before its winners, and so may go to more of them."""
    _after_comma: bool = False
    _left_out: set[str] = field(default_factory=set)
    """Which of places and classes have had a condition that is unknown, in this sentence."""
    _most_cash: Decimal = Decimal(0)
    """The largest amount that is cash beyond doubt."""
    _after_dollars: int | None = None
    """Where the first amount after $$ starts."""

    @property
    def lists(self) -> Lists:
        return self.terms.lists

    def parse(self, tokens: list[Token]) -> Self:
        fees = set(fees_in(tokens))
        tokens = [t for t in tokens if t.kind != "filler" and t not in fees]
        headed = set(under_unknown_headings(tokens))
        self.unplaced += fees | headed
        tokens = with_implied_trophies([token for token in tokens if token not in headed])
        if any(token.kind == "trophies_to" and not token.text for token in tokens):
            self.warnings.append('A count such as "top 3" with no award is taken as trophies.')
        sure = (
            token.amounts[0]
            for before, token in zip([*tokens[:1], *tokens], tokens, strict=False)
            if token.kind == "amounts" and (before.kind == "ordinals" or not token.is_bare)
        )
        self._most_cash = max(sure, default=Decimal(0))
        fund = stated_fund(tokens)
        self.terms.fund = fund.amounts[0] if fund else None
        kinds = dict.fromkeys(stray_amount(tokens), "aside") | ({fund: "fund"} if fund else {})
        kinds |= dict.fromkeys(_between_prizes(tokens), "comma")
        announced = dropwhile(lambda token: token.kind != "dollars", tokens)
        self._after_dollars = next(
            (t.start for t in announced if t.kind == "amounts" and t != fund), None
        )
        clause: list[Token] = []
        for token in tokens:
            clause = self._take(clause, token._replace(kind=kinds.get(token, token.kind)))
        self._clause(clause)
        self._end_sentence()
        self._take_out_teams()
        self.terms.settle()
        self.unplaced += self.terms.unplaced
        return self

    def _take(self, clause: list[Token], token: Token) -> list[Token]:
        """The clause so far, after this token."""
        if token.kind == "colon" and not clause:
            return []
        if token.kind not in _ENDS_A_CLAUSE:
            return [*clause, token]
        self._clause(clause)
        paid = self.terms.after_prize or not kinds_of(clause).isdisjoint(PRIZE)
        self.terms.after_prize = paid and token.kind != "stop"
        self.terms.in_a_clause = bool(clause)
        one_a_line = token.text == "\n" and [each.kind for each in clause] == ["amounts"]
        self._after_comma = token.kind == "comma" or one_a_line
        if token.kind in (*RULES, *_SET_ASIDE):
            self._rule(token)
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

    def _rule(self, token: Token) -> None:
        if token.kind in ("ties_too", "everyone") and self._waiting and self._shared:
            self._give(self._waiting, self._shared, each=True)
            self._waiting = []
        if token.kind == "other_contest":
            self._other_contest(token)
        # "U1000: medals to all" is not for everyone.
        if token.kind in _SET_ASIDE or (token.kind == "everyone" and self._waiting):
            self.unplaced.append(token)
        else:
            self.terms.take(token)

    def _clause(self, tokens: list[Token]) -> None:
        if self._goes_on_from_left_out(tokens):
            self.unplaced += self._waiting + tokens
            self._waiting = []
            return
        tokens = self._less_strange_words(_less_class_words(self._less_doubtful_numbers(tokens)))
        each = any(token.kind == "each" for token in tokens)
        runs = _runs([token for token in tokens if token.kind != "each"])
        if not runs:
            return
        if self._waiting:
            if runs[0][0].kind in PRIZE:
                runs.insert(0, [])
            runs[0] = self._waiting + runs[0]
            self._waiting = []
        self._pair(runs, each)

    def _less_doubtful_numbers(self, tokens: list[Token]) -> list[Token]:
        """A number with no sign is cash only next to its winners, or next in a row of amounts."""
        if not any(token.is_bare for token in tokens):
            return tokens
        named = kinds_of(winners_in(self._waiting + tokens))
        in_a_row = self._after_comma and any(draft.cash for draft in self.lists.latest)
        counting = "trophies_to" in kinds_of(tokens) | kinds_of(self._shared)

        def is_doubtful(token: Token) -> bool:
            if not token.is_bare or token.start == self._after_dollars:
                return False
            large = token.amounts[0] >= _LEAST_RATING and token.amounts[0] > self._most_cash
            return (
                counting
                or not (named or in_a_row)
                or (large and "ordinals" not in named and not in_a_row)
            )

        return [token._replace(kind="word") if is_doubtful(token) else token for token in tokens]

    def _goes_on_from_left_out(self, tokens: list[Token]) -> bool:
        """As the last prize does in "best performance U2000 $100, U1800 $100"."""
        named = _places_or_classes(winners_in(tokens))
        return bool(named) and named <= self._left_out and tokens[0].kind != "top"

    def _less_strange_words(self, tokens: list[Token]) -> list[Token]:
        """Words after a prize can be set aside. Any others may change who it is for."""
        first = next((n for n, token in enumerate(tokens) if token.kind == "word"), len(tokens))
        known, rest = tokens[:first], tokens[first:]
        kinds = [token.kind for token in known if token.kind not in ("and", "each")]
        named = self._waiting or len(_runs(known)) > 1
        joined = bool(known) and known[-1].kind == "and"
        is_series = any(token.is_series for token in known)
        if not rest or (kinds and kinds[-1] in PRIZE and (named or joined or is_series)):
            self.unplaced += rest
            return known
        self.unplaced += self._waiting + tokens
        self._waiting, self._shared, self.lists.latest = [], [], []
        if any(token.kind in PRIZE for token in tokens):
            self._left_out = _places_or_classes(winners_in(rest))
        return []

    def _pair(self, runs: list[list[Token]], each: bool) -> None:
        """Runs of winners and of prizes alternate, and either may come first."""
        prize_first = runs[0][0].kind in PRIZE
        if prize_first and len(runs) % 2:
            self._give([], runs.pop(0), each)
            prize_first = False
        elif len(runs) == 3 and [*map(_places_or_classes, runs[::2])] == [{"classes"}, {"places"}]:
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
        needs_fund = any("%" in token.text for token in prize) and self.terms.fund is None
        if needs_fund:
            self.warnings.append("Percentages need a fund, such as $$500.")
        fits = not needs_fund and self._may_win(winners, prize)
        if not (fits and self.lists.add(winners, prize, after_comma=self._after_comma)):
            self.unplaced += words + prize
            self.lists.latest = []
            return
        if all(draft.category.is_team for draft in self.lists.latest):
            self.unplaced += words + prize
        self.unplaced += (word for each in winners if _is_team(each) for word in each.words)
        if any(token.says(rf"\b{SYSTEM}\b") for token in words):
            self.warnings.append("A class names a rating system: the section's ratings are used.")
        if len(self.lists.latest) > 1 and not each and any(t.kind == "amounts" for t in prize):
            names = ", ".join(draft.category.name for draft in self.lists.latest)
            self.warnings.append(f"{names}: each is taken to get the same prizes.")

    def _may_win(self, winners: list[Winners], prize: list[Token]) -> bool:
        """An award that has no cash, no count and no place is talk: "Trophies! Team medals!"."""
        by_class = any(each.categories for each in winners)
        for_teams = all(map(_is_team, winners)) if by_class else self._goes_on_with_teams()
        counted = "amounts" in kinds_of(prize) or any(token.numbers for token in prize)
        placed = any(
            each.ranks or each.follow_on or "top" in kinds_of(each.words) for each in winners
        )
        if not (counted or placed or (by_class and not for_teams)):
            return False
        return for_teams or not self.teams_only

    def _goes_on_with_teams(self) -> bool:
        return any(draft.category.is_team for draft in self.lists.latest)

    def _end_sentence(self) -> None:
        if self._waiting and self._shared:
            self._give(self._waiting, self._shared, each=True)
        else:
            self.unplaced += self._waiting
        self._waiting, self._shared = [], []

    def _other_contest(self, token: Token) -> None:
        if found := under_heading(token):
            inner = Parser().parse(found[1])
            self.terms.team_size = self.terms.team_size or inner.terms.team_size
            self.teams += inner.teams
            if draft := inner.lists.drafts.get(PLACE.name):
                self.teams.append(replace(draft, category=team_of(found[0])))

    def _take_out_teams(self) -> None:
        """Teams with a condition, such as U1000 teams, are no contest, and stay not placed."""
        for name, draft in list(self.lists.drafts.items()):
            if draft.category.is_team:
                del self.lists.drafts[name]
                if len(draft.category.fields) == 1 and not draft.in_percent:
                    self.teams.append(draft)


def _is_team(winners: Winners) -> bool:
    return any(category.is_team for category in winners.categories)


def _between_prizes(tokens: list[Token]) -> Iterator[Token]:
    """An "and" that does a comma's work: "$100 and $50", "$100-50 plus $25 for U1500"."""
    for index, (one, word, other) in enumerate(zip(tokens, tokens[1:], tokens[2:], strict=False)):
        if (one.kind, word.kind, other.kind) == ("amounts", "and", "amounts"):
            named = any(each.kind not in ("comma", "stop") for each in tokens[index + 3 :][:1])
            if named or word.text.lower() == "and":
                yield word


def _less_class_words(tokens: list[Token]) -> list[Token]:
    """The word "grading" adds nothing to a class, but with none it must not pass for a place."""
    if any(map(category_of, tokens)) or all(token.kind not in PRIZE for token in tokens):
        return [token for token in tokens if token.kind != "some_class"]
    if any(token.kind == "some_class" for token in tokens):
        return [token._replace(kind="word") for token in tokens]
    return tokens


def _places_or_classes(tokens: list[Token]) -> set[str]:
    return {"places" if token.kind in PLACES else "classes" for token in tokens}


def _runs(tokens: list[Token]) -> list[list[Token]]:
    """Runs of prizes and of other words, less those that only join two prizes."""
    runs: list[list[Token]] = []
    for is_prize, group in groupby(tokens, lambda token: token.kind in PRIZE):
        run = list(group)
        if not (is_prize or winners_in(run)):
            continue
        if runs and is_prize and runs[-1][0].kind in PRIZE:
            runs[-1] += run
        else:
            runs.append(run)
    return runs
