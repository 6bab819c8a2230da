"""Finding the part of a tie that does better alone, on the prizes open to nobody else."""

from collections.abc import Mapping, Sequence
from functools import cached_property
from itertools import accumulate
from typing import NamedTuple

from clinch.cash.matching import Matching
from clinch.cash.purse import Item
from clinch.errors import InputError
from clinch.masks import bits, union

MOST_PARTS = 20_000
_FEW_CIRCLES = 3
"""With no more to add than this, trying them is quicker than bounding them."""


class TooTangledError(InputError):
    """A tie that the search gave up on."""


class Part:
    """The players of some union of lists. It knows which entries they are, but not how many."""

    def __init__(
        self,
        items: Sequence[Item],
        open_to: Mapping[int, int],
        members: int,
        later: Sequence[int],
        passed: Sequence[int],
    ) -> None:
        """A *circle* is the entries of one list. The part may grow by the `later` circles, but
        never so as to take in one that it has `passed`; so the search meets each union once."""
        self.members = members
        self.entries = tuple(bits(members))
        self.later = [circle for circle in later if circle & ~members]
        self._items, self._open_to, self._passed = items, open_to, passed
        self._own = [item for item in items if not open_to[item.list] & ~members]
        self.own_tops = list(accumulate([item.amount for item in self._own], initial=0))
        """The sum of the best so many of the prizes that admit nobody outside the part."""

    @classmethod
    def nobody(cls, items: Sequence[Item], open_to: Mapping[int, int]) -> "Part":
        """The empty part, from which all others grow, senior lists first. None is everyone."""
        everyone = union(open_to.values())
        items = [item for item in items if open_to[item.list] != everyone]
        circles = list(dict.fromkeys([open_to[item.list] for item in items]))
        return cls(items, open_to, 0, circles, [everyone])

    @cached_property
    def own(self) -> Matching:
        return Matching(self._own, self._open_to)

    @cached_property
    def larger(self) -> list["Part"]:
        parts = []
        for index, circle in enumerate(self.later):
            members, passed = self.members | circle, [*self._passed, *self.later[:index]]
            if all(earlier & ~members for earlier in passed):
                later = self.later[index + 1 :]
                parts.append(Part(self._items, self._open_to, members, later, passed))
        return parts

    @cached_property
    def within_reach(self) -> list[int]:
        """The amounts that the part or a larger one might have to itself, best first."""
        passed = set(self._passed)
        return [item.amount for item in self._items if self._open_to[item.list] not in passed]

    @cached_property
    def offers(self) -> list[tuple[int, tuple[int, ...]]]:
        """Each later circle's prize money, with the entries that it would add; fewest first."""
        money = dict.fromkeys(self.later, 0)
        for item in self._items:
            if self._open_to[item.list] in money:
                money[self._open_to[item.list]] += item.amount
        offers = [(money[circle], tuple(bits(circle & ~self.members))) for circle in self.later]
        return sorted(offers, key=lambda offer: len(offer[1]))

    def most_to_spare(self, size: int, costs: Sequence[int], scale: int) -> int:
        """No larger part has more prize money over, once each entry in it is paid its cost.

        Costs and the answer are multiplied by `scale`. A circle brings its money only together
        with all of its entries, so each entry's cost can be charged to the circles that it is in.
        """
        uncharged = list(costs)
        spare = self.own_tops[min(size, len(self._own))] * scale
        spare -= sum([costs[entry] for entry in self.entries])
        for money, entries in self.offers:
            money *= scale
            for entry in entries:
                charge = min(money, uncharged[entry])
                uncharged[entry] -= charge
                money -= charge
            spare += money
        return spare


class Leaver(NamedTuple):
    part: Part
    total: int
    size: int
    staying: int
    """What its players get between them by staying, multiplied by the scale."""


class Separation:
    """The search for one score group. It counts its steps, so that it fails alike everywhere."""

    def __init__(self) -> None:
        self.tried = 0

    def leaver(
        self, nobody: Part, counts: Sequence[int], stays: Sequence[int], scale: int
    ) -> Leaver | None:
        """Of the parts that would gain, the one with the highest average, then the largest.

        `stays` is what each entry gets by staying, multiplied by `scale` to keep it whole.
        """
        best = None
        growing = [(nobody, 0)]
        while growing:
            smaller, size = growing.pop()
            if len(smaller.later) > _FEW_CIRCLES and _hopeless(
                smaller, size, counts, stays, scale, best
            ):
                continue
            for part in smaller.larger:
                self._count_a_step()
                size = staying = 0
                for entry in part.entries:
                    size += counts[entry]
                    staying += stays[entry]
                at_most = part.own_tops[min(size, len(part.own_tops) - 1)]
                if at_most * scale > staying and _beats(at_most, size, best):
                    total, _ = part.own.best(counts)
                    if total * scale > staying and _beats(total, size, best):
                        best = Leaver(part, total, size, staying)
                if part.later:
                    growing.append((part, size))
        return best

    def _count_a_step(self) -> None:
        self.tried += 1
        if self.tried > MOST_PARTS:
            raise TooTangledError(
                f"the lists overlap too much to settle a tie in time (the limit is {MOST_PARTS:,} "
                "combinations for one tie); let some of them stack, or use the rank policy",
                "prizes",
            )


def _beats(total: int, size: int, best: Leaver | None) -> bool:
    return best is None or (total * best.size, size) > (best.total * size, best.size)


def _hopeless(
    part: Part,
    size: int,
    counts: Sequence[int],
    stays: Sequence[int],
    scale: int,
    best: Leaver | None,
) -> bool:
    """Whether it is plain that no larger part can both gain and match the best average."""
    if best is not None:
        if sum(part.within_reach[:size]) * best.size < best.total * size:
            return True
        if part.most_to_spare(size, [count * best.total for count in counts], best.size) < 0:
            return True
    return part.most_to_spare(size, stays, scale) <= 0
