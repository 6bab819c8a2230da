"""What the sweep finds: the awards that a player of each kind can get on each level."""

from collections import defaultdict

from clinch.outcomes.awards import (
    NO_AWARD,
    Award,
)
from clinch.outcomes.chances import Chances
from clinch.outcomes.position import Position
from clinch.outcomes.sweep.stages import Step, View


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


class Findings:
    def __init__(self, position: Position) -> None:
        self._results = len(position.results)
        self.all_tokens = (1 << len(position.games) * self._results) - 1
        self.pages: defaultdict[int, dict[View, Page]] = defaultdict(dict)
        self._chances: dict[tuple[int, int], Chances | None] = {}

    def token(self, game: int, result: int) -> int:
        """The bit that stands for one result of one game."""
        return 1 << game * self._results + result

    def page(self, level: int, view: View) -> Page:
        pages = self.pages[level]
        if view not in pages:
            pages[view] = Page()
        return pages[view]

    def chances(self, level: int, kind: int) -> Chances | None:
        """None where such a player wins nothing. To be asked only once the sweep is over."""
        if (level, kind) not in self._chances:
            awards: defaultdict[Award, int] = defaultdict(int)
            for view, page in self.pages.get(level, {}).items():
                if (stand_in := view.stand_in[kind]) is not None:
                    for award, tokens in page.awards[stand_in].items():
                        awards[award] |= tokens
            if wins := any(numerator or prizes for numerator, _, prizes in awards):
                awards[NO_AWARD] |= self._left_with_nothing(level, kind)
            self._chances[level, kind] = Chances(awards) if wins else None
        return self._chances[level, kind]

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
