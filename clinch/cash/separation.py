"""Finding the part of a tie that does better alone, on the prizes open to nobody else."""

from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property
from itertools import accumulate

from clinch.cash.matching import Matching
from clinch.cash.purse import Item, bits, union
from clinch.errors import InputError

MOST_PARTS = 50_000


class TooTangledError(InputError):
    """A tie that the search gave up on."""


class Part:
    """The players of some union of lists. It knows which entries they are, not how many."""

    def __init__(
        self,
        open_to: Mapping[int, int],
        members: int,
        usable: Sequence[Item],
        later: Sequence[int],
        passed: Sequence[int],
    ) -> None:
        """A *circle* is the entries of one list. The part may grow by the `later` circles, but
        never so as to take in one that it has `passed`; so the search meets each union once."""
        self.members = members
        self.entries = tuple(bits(members))
        self._open_to = open_to
        self._usable = usable
        self._later = later
        self._passed = passed
        self.amounts = [item.amount for item in usable]
        """The prizes that this part or a larger one might have to itself, best first."""
        self.tops = list(accumulate(self.amounts, initial=0))
        self.reach = tuple(bits(members | union(later)))

    @classmethod
    def nobody(cls, items: Sequence[Item], open_to: Mapping[int, int]) -> "Part":
        """The empty part, from which all others grow, senior lists first. None is everyone."""
        everyone = union(open_to.values())
        items = [item for item in items if open_to[item.list] != everyone]
        circles = list(dict.fromkeys([open_to[item.list] for item in items]))
        return cls(open_to, 0, items, circles, [everyone])

    @cached_property
    def own(self) -> Matching:
        """The prizes that admit nobody outside the part."""
        open_to, outside = self._open_to, ~self.members
        return Matching([x for x in self._usable if not open_to[x.list] & outside], open_to)

    @cached_property
    def larger(self) -> list["Part"]:
        return list(self._grown())

    def _grown(self) -> Iterator["Part"]:
        open_to, usable, passed = self._open_to, self._usable, self._passed
        for index, circle in enumerate(self._later):
            if circle & ~self.members:
                members = self.members | circle
                if all(earlier & ~members for earlier in passed):
                    yield Part(open_to, members, usable, self._later[index + 1 :], passed)
                passed = [*passed, circle]
                usable = [item for item in usable if open_to[item.list] != circle]


class Separation:
    """The search for one score group. It counts its steps, so that it fails alike everywhere."""

    def __init__(self) -> None:
        self.tried = 0

    def leaver(
        self, nobody: Part, counts: Sequence[int], stays: Sequence[int], even: int, scale: int
    ) -> tuple[Part, int, int] | None:
        """Of the parts that would gain, the one with the highest average, then the largest.

        `stays` is what each entry gets by staying and `even` is the even share, both multiplied by
        `scale` to keep them whole. Returns the part, what it gets by staying, and its size.
        """
        # Nobody gains on a prize that is no larger than the even share.
        if not nobody.amounts or nobody.amounts[0] * scale <= even:
            return None
        best = None
        best_total, best_size = 0, 1
        waiting = nobody.larger[::-1]
        while waiting:
            self._count_a_step()
            part = waiting.pop()
            size = staying = 0
            for entry in part.entries:
                size += counts[entry]
                staying += stays[entry]

            # No union that holds this one can gain more, average more or be larger.
            top = part.tops[min(size, len(part.amounts))]
            spare = sum([x * scale - even for x in part.amounts[size:] if x * scale > even])
            if top * scale + spare <= staying:
                continue
            if best is not None:
                reach = sum([counts[entry] for entry in part.reach])
                if (top * best_size, reach) <= (best_total * size, best_size):
                    continue

            total, _ = part.own.best(counts)
            if total * scale > staying and (total * best_size, size) > (
                best_total * size,
                best_size,
            ):
                best, best_total, best_size = (part, staying, size), total, size
            waiting += part.larger[::-1]
        return best

    def _count_a_step(self) -> None:
        self.tried += 1
        if self.tried > MOST_PARTS:
            raise TooTangledError(
                f"the lists overlap too much to settle a tie in time (the limit is {MOST_PARTS:,} "
                "combinations for one tie); let some of them stack, or use the rank policy",
                "prizes",
            )
