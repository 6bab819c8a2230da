"""What the search finds: the shares that a player of each kind can get on each score."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import cache

import numpy as np

from clinch.arrays import Array, distinct
from clinch.cash.allocator import CashAllocator
from clinch.outcomes.position import Position
from clinch.outcomes.search.award_ranges import NO_SHARE, AwardRanges, Share
from clinch.outcomes.search.paying import Shares
from clinch.outcomes.search.states import ActiveKinds


class Findings:
    def __init__(self, position: Position, allocators: Sequence[CashAllocator]) -> None:
        self.active: defaultdict[int, set[ActiveKinds]] = defaultdict(set)
        """For each score, the ways that the kinds can look on it."""
        self._shares: defaultdict[tuple[int, int, int], dict[Share, int]] = defaultdict(dict)
        """By score, the number of the active kinds, and the kind that is counted."""
        self._dropped: defaultdict[tuple[int, int], int] = defaultdict(int)
        """By score and a mask of kinds: the endings with which their last prize can go there."""
        self._ranges: dict[tuple[int, int], AwardRanges | None] = {}

        @cache
        def prize_mask(*pools: int) -> int:
            named = (by.prizes.named(pool) for by, pool in zip(allocators, pools, strict=True))
            return position.prize_mask(each.prize for pool in named for each in pool)

        self._prize_mask = prize_mask

    def enter(self, score: int, active: Array, shares: Shares, endings: Array) -> None:
        """For each tie, `active` has the number of its active kinds, and `endings` its mask."""
        tie, *figures, pools = shares
        for each, mask in with_endings([active[tie], *figures, *pools], endings[tie]):
            number, kind, numerator, denominator, *prizes = each
            known, share = (
                self._shares[score, number, kind],
                (numerator, denominator, self._prize_mask(*prizes)),
            )
            known[share] = known.get(share, 0) | mask

    def enter_any_of(
        self, score: int, active: ActiveKinds, kind: int, shares: Iterable[Share], endings: int
    ) -> None:
        self.active[score].add(active)
        self._shares[score, active.number, kind] = dict.fromkeys(shares, endings)

    def drop(self, score: int, kinds: int, endings: int) -> None:
        if kinds:
            self._dropped[score, kinds] |= endings

    def ranges(self, score: int, kind: int) -> AwardRanges | None:
        """None where such a player wins nothing. To be asked only once the search is over."""
        if (score, kind) not in self._ranges:
            shares: defaultdict[Share, int] = defaultdict(int)
            for active in self.active.get(score, ()):
                if (counted := active.counted_as[kind]) is not None:
                    for share, endings in self._shares[score, active.number, counted].items():
                        shares[share] |= endings
            if wins := any(numerator or prizes for numerator, _, prizes in shares):
                for (above, kinds), endings in self._dropped.items():
                    if above > score and kinds >> kind & 1:
                        shares[NO_SHARE] |= endings
            self._ranges[score, kind] = AwardRanges(shares) if wins else None
        return self._ranges[score, kind]


def with_endings(rows: Sequence[Array], endings: Array) -> Iterator[tuple[tuple[int, ...], int]]:
    """Each distinct column of the rows, with the endings of all the columns like it."""
    if len(endings):
        chosen, like = distinct(*rows)
        merged = np.zeros(len(chosen), endings.dtype)
        np.bitwise_or.at(merged, like, endings)
        columns = zip(*(row[chosen].tolist() for row in rows), strict=True)
        yield from zip(columns, merged.tolist(), strict=True)
