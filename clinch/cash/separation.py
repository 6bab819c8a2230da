"""Finding the part of a tie that does better alone, on the prizes open to nobody else."""

from collections.abc import Sequence

import numpy as np

from clinch.arrays import Array, distinct, slices
from clinch.cash.amounts import Amounts
from clinch.cash.matching import best_pools, lists_among, members_of, sizes_of, with_list
from clinch.cash.prizes import CashPrizes, first_of, union_of
from clinch.errors import InputError

MOST_PARTS = 40_000
FEW_PARTS = 64
"""With no more than this, trying them all on one tie is quicker than ruling some out."""
FEW_PARTS_OF_MANY_TIES = 2_048
_CELLS_AT_ONCE = 500_000


class TooTangledError(InputError):
    """A tie that the search gave up on."""


def leaving(
    prizes: CashPrizes, open_to: Array, counts: Array, left: Array, stays: Amounts
) -> Array:
    """For each tie, the own prizes of the part that leaves it; 0 where none does.

    Of the parts that would gain, that is the one with the highest average, then the largest.
    `stays` is what each entry's players get between them by staying, over one denominator a tie.
    """
    present = np.flatnonzero(counts.any(1))
    every = int(union_of(left))
    search = _Search(prizes, open_to[present] & every, counts[present], left, stays, present)
    # A list that admits everyone makes no part.
    lists = [each for each in lists_among(prizes, every) if not (search.open_to & each).all()]
    seen, growing, untried = {0}, left[:1] & 0, left[:1] & 0
    for index, prize_list in enumerate(lists):
        larger = set(with_list(growing, prize_list, search.open_to).tolist()) - seen
        seen |= larger
        growing, untried = (np.append(x, np.array([*larger], x.dtype)) for x in (growing, untried))
        if len(growing) <= (FEW_PARTS_OF_MANY_TIES if len(left) > 1 else FEW_PARTS):
            continue
        if len(left) > 1:
            # What rules a part out differs from tie to tie, and fewer ties have fewer parts.
            halves = slices(len(left), len(left) / 2)
            return np.concatenate(
                [leaving(prizes, open_to, counts[:, h], left[h], _only(stays, h)) for h in halves]
            )
        if len(seen) > MOST_PARTS:
            raise TooTangledError(
                f"the lists overlap too much to settle a tie in time (the limit is {MOST_PARTS:,} "
                "combinations for one tie); let some of them stack, or use the rank policy",
                "prizes",
            )
        search.consider(untried)
        growing, untried = growing[search.may_grow(growing, lists[index + 1 :])], untried[:0]
    search.consider(untried)
    return search.own


def _only(stays: Amounts, ties: slice) -> Amounts:
    return Amounts(stays.numerator[:, ties], stays.denominator[ties])


class _Search:
    """The best part so far of each tie: its own prizes, their total, and its number of players."""

    def __init__(
        self,
        prizes: CashPrizes,
        open_to: Array,
        counts: Array,
        left: Array,
        stays: Amounts,
        present: Array,
    ) -> None:
        self._prizes, self.open_to, self._counts, self._left = prizes, open_to, counts, left
        self._stays, self._ways = stays.numerator[present], stays.denominator
        self.own = left & 0
        self._total = prizes.worth(self.own)
        self._size = np.ones(len(left), np.int64)

    def consider(self, parts: Array) -> None:
        if len(parts):
            for ties in slices(len(self._left), _CELLS_AT_ONCE // len(parts)):
                self._consider(parts, ties)

    def _consider(self, parts: Array, ties: slice) -> None:
        prizes, left = self._prizes, self._left[ties]
        sizes = sizes_of(parts, self.open_to, self._counts[:, ties])
        members = members_of(parts, self.open_to).astype(self._stays.dtype)
        stays = np.einsum("pe,et->pt", members, self._stays[:, ties])
        chosen, like = distinct(left)
        money = prizes.worth(parts[:, None] & left[chosen])[:, like]
        part, tie = np.nonzero(money * self._ways[ties] > stays)
        if not len(tie):
            return
        own, size, stay = parts[part] & left[tie], sizes[part, tie], stays[part, tie]
        tie += ties.start
        # Matching is slow, and this bound nearly always picks the winner.
        at_most = prizes.worth(first_of(own, size))
        waiting = at_most * self._ways[tie] > stay
        for likeliest_only in (True, False):
            waiting &= at_most * self._size[tie] >= self._total[tie] * size
            now = np.flatnonzero(waiting)
            if likeliest_only:
                now = now[_highest(at_most[now] / size[now], tie[now], len(self._left))]
            if len(now):
                waiting[now] = False
                self._offer(tie[now], own[now], size[now], stay[now])

    def _offer(self, tie: Array, own: Array, size: Array, stay: Array) -> None:
        inside = members_of(own, self.open_to).T
        counts = np.where(inside, self._counts[:, tie], 0)
        chosen, like = distinct(own, counts)
        pools = best_pools(self._prizes, self.open_to, counts[:, chosen], own[chosen])
        total = self._prizes.worth(pools)[like]
        # Absent entries keep no prize from a part.
        others = np.where(~inside & (self._counts[:, tie] > 0), self.open_to[:, None], 0)
        own = self._left[tie] & ~union_of(others)
        better = np.flatnonzero(total * self._ways[tie] > stay)
        while len(better):
            at = tie[better]
            lead = total[better] * self._size[at] - self._total[at] * size[better]
            larger = size[better] - self._size[at]
            # Of parts that are level on both, the one with the best prize that the other lacks.
            differing = own[better] ^ self.own[at]
            senior = own[better] & differing & -differing != 0
            better = better[(lead > 0) | (lead == 0) & ((larger > 0) | (larger == 0) & senior)]
            if len(better):
                one = better[distinct(tie[better])[0]]
                self.own[tie[one]], self._total[tie[one]] = own[one], total[one]
                self._size[tie[one]] = size[one]

    def may_grow(self, parts: Array, lists: Sequence[int]) -> Array:
        """Of a single tie: whether more lists may make each part one that gains and is best."""
        prizes, (total,), (size,) = self._prizes, self._total, self._size
        sizes = sizes_of(parts, self.open_to, self._counts)[:, 0]
        hopeful: Array = prizes.worth(first_of(parts | sum(lists), sizes)) * size >= total * sizes
        for costs, scale, least in (
            (self._counts[:, 0] * total, size, 0),
            (self._stays[:, 0], self._ways[0], 1),
        ):
            if hopeful.any():
                spare = self._most_to_spare(
                    parts[hopeful], sizes[hopeful], lists, costs, int(scale)
                )
                hopeful[hopeful] = spare >= least
        return hopeful

    def _most_to_spare(
        self, parts: Array, sizes: Array, lists: Sequence[int], costs: Array, scale: int
    ) -> Array:
        """No larger part has more prize money over, once each entry in it is paid its cost.

        Costs and the answer are multiplied by `scale`. A list brings its money only together with
        all of its entries, so each entry's cost can be charged to the lists that it is in.
        """
        prizes, members = self._prizes, members_of(parts, self.open_to).T
        uncharged = np.where(members, 0, costs[:, None])
        spare: Array = prizes.worth(first_of(parts, sizes)) * scale
        spare -= costs.sum() - uncharged.sum(0)
        for each in sorted(lists, key=lambda each: np.count_nonzero(self.open_to & each)):
            money = prizes.worth(each & ~parts) * scale
            for entry in np.flatnonzero(self.open_to & each):
                charge = np.minimum(money, uncharged[entry])
                uncharged[entry] -= charge
                money -= charge
            spare += money
        return spare


def _highest(values: Array, tie: Array, ties: int) -> Array:
    """Whether each value is the highest of its tie."""
    values, best = values.astype(float), np.zeros(ties)
    np.maximum.at(best, tie, values)
    highest: Array = values == best[tie]
    return highest
