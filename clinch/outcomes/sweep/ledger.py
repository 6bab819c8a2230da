"""What the sweep finds: the awards that a player of each kind can get on each level."""

from collections import defaultdict
from collections.abc import Iterable
from fractions import Fraction
from typing import NamedTuple

from clinch.outcomes.position import Position
from clinch.outcomes.sweep.stages import Step, View
from clinch.outcomes.sweep.ties import NO_AWARD, Award

NOTHING = Fraction(0)


class Page:
    """One level's awards in one view, each with the tokens of the results that go with it."""

    def __init__(self) -> None:
        self.awards: defaultdict[int, dict[Award, int]] = defaultdict(dict)
        """By kind."""
        self.survivors: dict[int, int] = {}
        """By the mask of the kinds that still have something to play for below this level."""

    def enter(self, step: Step, tokens: int) -> None:
        for kind, award in step.awards:
            known = self.awards[kind]
            known[award] = known.get(award, 0) | tokens
        self.survivors[step.alive] = self.survivors.get(step.alive, 0) | tokens


class Chance(NamedTuple):
    """What a player can get from some payrolls, in the fund's units."""

    least: Fraction
    most: Fraction
    sometimes: int
    """The prizes that they take or share in some outcome, as a mask."""
    always: int


NO_CHANCE = Chance(NOTHING, NOTHING, 0, 0)


class Account:
    """Everything that the players of one kind can get on one level."""

    def __init__(self, awards: dict[Award, int]) -> None:
        by_amount: defaultdict[tuple[int, int], int] = defaultdict(int)
        self._by_prizes: defaultdict[int, int] = defaultdict(int)
        for (numerator, denominator, prizes), tokens in awards.items():
            by_amount[numerator, denominator] |= tokens
            self._by_prizes[prizes] |= tokens
        # Distinct fractions differ by at least 1 / scale, so whole numbers can sort them.
        scale = max(denominator for _, denominator in by_amount) ** 2
        rising = sorted(by_amount.items(), key=lambda each: each[0][0] * scale // each[0][1])
        self._lows = _firsts(rising)
        self._highs = _firsts(reversed(rising))
        self.with_both_extremes = self._lows[0][1] & self._highs[0][1]
        """The results that leave the whole range possible."""

    def chance(self, tokens: int) -> Chance:
        """Over the outcomes that have any of these results."""
        sometimes, always = 0, -1
        for prizes, possible in self._by_prizes.items():
            if possible & tokens:
                sometimes |= prizes
                always &= prizes
        least = next(amount for amount, possible in self._lows if possible & tokens)
        most = next(amount for amount, possible in self._highs if possible & tokens)
        return Chance(least, most, sometimes, always)


class Ledger:
    def __init__(self, position: Position) -> None:
        self._results = len(position.results)
        self.all_tokens = (1 << len(position.games) * self._results) - 1
        self.pages: defaultdict[int, dict[View, Page]] = defaultdict(dict)
        self._accounts: dict[tuple[int, int], Account | None] = {}

    def token(self, game: int, result: int) -> int:
        """The bit that stands for one result of one game."""
        return 1 << game * self._results + result

    def page(self, level: int, view: View) -> Page:
        pages = self.pages[level]
        if view not in pages:
            pages[view] = Page()
        return pages[view]

    def account(self, level: int, kind: int) -> Account | None:
        """None where such a player wins nothing. To be asked only once the ledger is full."""
        if (level, kind) not in self._accounts:
            awards: defaultdict[Award, int] = defaultdict(int)
            for view, page in self.pages.get(level, {}).items():
                if (stand_in := view.stand_in[kind]) is not None:
                    for award, tokens in page.awards[stand_in].items():
                        awards[award] |= tokens
            if wins := any(numerator or prizes for numerator, _, prizes in awards):
                awards[NO_AWARD] |= self._left_with_nothing(level, kind)
            self._accounts[level, kind] = Account(awards) if wins else None
        return self._accounts[level, kind]

    def _left_with_nothing(self, level: int, kind: int) -> int:
        """The results with which the kind's prizes can all be gone above this level."""
        tokens = 0
        for above, pages in self.pages.items():
            for view, page in pages.items() if above > level else ():
                if view.alive >> kind & 1:
                    for alive, possible in page.survivors.items():
                        if not alive >> kind & 1:
                            tokens |= possible
        return tokens


def _firsts(amounts: Iterable[tuple[tuple[int, int], int]]) -> list[tuple[Fraction, int]]:
    """Only the amounts that are the first for some token, each with those tokens."""
    firsts = []
    seen = 0
    for ratio, tokens in amounts:
        if tokens & ~seen:
            firsts.append((Fraction(*ratio), tokens & ~seen))
            seen |= tokens
    return firsts
