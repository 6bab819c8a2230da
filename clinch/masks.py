"""Sets of lists, prizes, games or results, kept as the bits of an integer to be quick to hash."""

from collections.abc import Iterable
from functools import lru_cache


@lru_cache(maxsize=4096)
def bits(mask: int) -> tuple[int, ...]:
    """The members, lowest first."""
    members = []
    while mask:
        lowest = mask & -mask
        members.append(lowest.bit_length() - 1)
        mask ^= lowest
    return tuple(members)


def union(masks: Iterable[int]) -> int:
    every = 0
    for mask in masks:
        every |= mask
    return every
