"""The best prizes that tied players can bring into a pool, one prize for each player (rule 32B2).

Go through the prizes from the best down, keeping each one if all those kept can still go to
different players. That is bipartite matching, which is done here in the way that is quicker for the
number of ties: by augmenting paths for a few, by Hall's theorem for many at once.
"""

from collections.abc import Iterator, Sequence

import numpy as np

from clinch.arrays import Array, slices
from clinch.cash.prizes import CashPrizes, first_of, union_of
from clinch.masks import bits

FEW_TIES = 12
_MOST_PARTS = 1024
_CELLS_AT_ONCE = 1_000_000


def best_pools(prizes: CashPrizes, open_to: Array, counts: Array, left: Array) -> Array:
    """The pool of each tie, from the prizes `left` to it. `open_to` has one mask for each entry."""
    every = int(union_of(left))
    open_to = open_to & every
    if len(open_to) == 1:
        return first_of(left & open_to, counts[0])
    if len(left) > FEW_TIES:
        parts = open_to[:1] & 0
        for prize_list in lists_among(prizes, every):
            parts = np.union1d(parts, with_list(parts, prize_list, open_to))
            if len(parts) > _MOST_PARTS:
                break
        else:
            runs = slices(len(left), _CELLS_AT_ONCE // len(parts))
            return np.concatenate([_by_hall(parts, open_to, counts[:, r], left[r]) for r in runs])
    entries_of = {
        index: sum([1 << entry for entry, mask in enumerate(open_to.tolist()) if mask & each])
        for index, each in enumerate(prizes.of_list)
        if each & every
    }
    admitted = [entries_of.get(each.list, 0) for each in prizes.in_order]
    ties = zip(counts.T.tolist(), left.tolist(), strict=True)
    return prizes.masks([_by_paths(admitted, room, each) for room, each in ties])


def lists_among(prizes: CashPrizes, left: int) -> Iterator[int]:
    """The prizes left in each list that has any, the list with the best prize first."""
    while left:
        first = prizes.in_order[(left & -left).bit_length() - 1]
        yield prizes.of_list[first.list] & left
        left &= ~prizes.of_list[first.list]


def with_list(parts: Array, prize_list: int, open_to: Array) -> Array:
    """Each part with the players of one more list.

    A *part* of a tie is the players of some lists. It is given by the prizes open to nobody else.
    """
    outside = np.where((parts[:, None] | prize_list) & open_to == 0, open_to, 0)
    larger: Array = union_of(open_to[:, None]) & ~union_of(outside, 1)
    return larger


def members_of(parts: Array, open_to: Array) -> Array:
    """For each part and entry, whether the entry is in it."""
    members: Array = parts[:, None] & open_to != 0
    return members


def sizes_of(parts: Array, open_to: Array, counts: Array) -> Array:
    """For each part and tie, the number of players."""
    members = members_of(parts, open_to).astype(np.int16)
    sizes: Array = np.einsum("pe,et->pt", members, counts.astype(np.int16, order="C"))
    return sizes


def _by_hall(parts: Array, open_to: Array, counts: Array, left: Array) -> Array:
    """Prizes can go to different players unless some part has more of them than it has players."""
    room = sizes_of(parts, open_to, counts)
    pools = left & 0
    for bit in bits(int(union_of(left) & union_of(parts))):
        inside = np.flatnonzero(parts >> bit & 1)
        theirs = room[inside]
        kept = (left >> bit & 1 != 0) & theirs.all(0)
        if kept.any():
            room[inside] = theirs - kept
            pools |= kept.astype(pools.dtype) << bit
    return pools


def _by_paths(admitted: Sequence[int], free: list[int], left: int) -> int:
    """First-fit is not enough: an earlier prize may have to move to make way for a later one.

    `admitted` gives the entries that each prize is open to, and `free` the players in each entry.
    """
    held: list[list[int]] = [[] for _ in free]
    players, tried = sum(free), 0

    def seat(entries: int) -> bool:
        nonlocal tried
        untried = bits(entries & ~tried)
        tried |= entries
        for entry in untried:
            if free[entry]:
                free[entry] -= 1
                held[entry].append(entries)
                return True
        for entry in untried:
            for position, other in enumerate(held[entry]):
                if other & ~tried and seat(other):
                    held[entry][position] = entries
                    return True
        return False

    pool = full = 0
    for bit in bits(left):
        if not players:
            break
        if admitted[bit] & ~full:
            tried = full
            if seat(admitted[bit]):
                pool |= 1 << bit
                players -= 1
            else:
                # Every entry that the failed search reached is full, and stays so.
                full = tried
    return pool
