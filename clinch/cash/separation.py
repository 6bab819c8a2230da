"""Finding the part of a tie that does better alone, on the prizes open to nobody else."""

from collections.abc import Mapping, Sequence
from fractions import Fraction
from typing import NamedTuple

from clinch.cash.matching import best_pool
from clinch.cash.purse import Item, bits, union
from clinch.errors import InputError

MOST_PARTS = 50_000


class TooTangledError(InputError):
    """A tie that the search gave up on."""


class Part(NamedTuple):
    members: int
    lists: int
    """The lists that admit nobody outside the part."""
    total: int
    size: int
    instead_of: Fraction


class Separation:
    """The search for one score group. It counts its steps, so that it fails alike everywhere."""

    def __init__(self) -> None:
        self.tried = 0

    def leaver(
        self,
        items: Sequence[Item],
        open_to: Mapping[int, int],
        room: Sequence[int],
        level: Fraction,
        held: Mapping[int, int],
    ) -> Part | None:
        """Of the parts that would gain, the one with the highest average, then the largest.

        Members get `level` by staying, except for those `held` to a cap below it. A part is the
        players of some union of lists; the search meets each union once, senior lists first.
        """
        everyone = sum(1 << entry for entry, count in enumerate(room) if count)
        items = [item for item in items if open_to[item.list] != everyone]
        # Nobody gains on a prize that is no larger than the even share.
        if not items or items[0].amount <= level:
            return None
        circles = list(dict.fromkeys(open_to[item.list] for item in items))
        # Scaled by the level's denominator, so that the search stays in integers.
        even, scale = level.numerator, level.denominator
        stays = [n * (held[e] * scale if e in held else even) for e, n in enumerate(room)]
        best: Part | None = None

        def size_of(members: int) -> int:
            return sum(room[entry] for entry in bits(members))

        def extend(members: int, start: int, usable: list[Item], passed: list[int]) -> None:
            nonlocal best
            for index in range(start, len(circles)):
                circle = circles[index]
                if not circle & ~members:
                    continue
                part = members | circle
                if part != everyone and all(earlier & ~part for earlier in passed):
                    self._count_a_step()
                    size = size_of(part)
                    staying = sum(stays[entry] for entry in bits(part))
                    top = sum(item.amount for item in usable[:size])
                    spare = sum(max(item.amount * scale - even, 0) for item in usable[size:])
                    reach = size_of(part | union(circles[index:]))
                    # No union that holds this one can gain more, average more or be larger.
                    if top * scale + spare > staying and _beats(top, size, reach, best):
                        own = [item for item in usable if not open_to[item.list] & ~part]
                        inside = [n if part >> e & 1 else 0 for e, n in enumerate(room)]
                        total = sum(item.amount for item in best_pool(own, open_to, inside))
                        if total * scale > staying and _beats(total, size, size, best):
                            lists = union(1 << item.list for item in own)
                            best = Part(part, lists, total, size, Fraction(staying, scale * size))
                        extend(part, index + 1, usable, passed)
                passed = [*passed, circle]
                usable = [item for item in usable if open_to[item.list] != circle]

        extend(0, 0, items, [])
        return best

    def _count_a_step(self) -> None:
        self.tried += 1
        if self.tried > MOST_PARTS:
            raise TooTangledError(
                f"the lists overlap too much to settle a tie in time (the limit is {MOST_PARTS:,} "
                "combinations for one tie); let some of them stack, or use the rank policy",
                "prizes",
            )


def _beats(total: int, players: int, size: int, best: Part | None) -> bool:
    """Whether an average of total / players, in a part of this size, outranks the best so far."""
    return best is None or (total * best.size, size) > (best.total * players, best.size)
