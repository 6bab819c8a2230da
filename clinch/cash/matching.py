"""The best prizes that tied players can bring into a pool, one prize for each player."""

from collections.abc import Iterable, Mapping, Sequence

from clinch.cash.purse import Item
from clinch.masks import bits, union


class Matching:
    """Some prizes, and the best pool from them for any numbers of players in the entries."""

    def __init__(self, items: Sequence[Item], open_to: Mapping[int, int]) -> None:
        self._items = items
        self._open_to = open_to
        prizes: dict[int, int] = {}
        for item in items:
            prizes[item.list] = prizes.get(item.list, 0) + 1
        self.lists = sum([1 << prize_list for prize_list in prizes])
        self._circles = {open_to[prize_list] for prize_list in prizes}
        self._depths = [0] * union(self._circles).bit_length()
        """How many prizes are open to each entry. More players than that add nothing."""
        for prize_list, count in prizes.items():
            for entry in bits(open_to[prize_list]):
                self._depths[entry] += count
        self._pools: dict[tuple[int, ...], tuple[int, tuple[Item, ...]]] = {}

    def best(self, counts: Sequence[int]) -> tuple[int, tuple[Item, ...]]:
        """The pool's total, and its prizes."""
        room = tuple(map(min, self._depths, counts))
        if room not in self._pools:
            alike = len(self._circles) == 1
            pooled = (
                self._items[: sum(room)] if alike else best_pool(self._items, self._open_to, room)
            )
            self._pools[room] = sum([item.amount for item in pooled]), tuple(pooled)
        return self._pools[room]


def best_pool(items: Iterable[Item], open_to: Mapping[int, int], room: Sequence[int]) -> list[Item]:
    """Go through the prizes, keeping each one if all those kept still fit different players.

    `open_to` gives for each list a mask of the group's entries that it admits, and `room` how many
    players each entry has. First-fit is not enough: an earlier prize may have to move to another
    player to make way for a later one.
    """
    free = list(room)
    held: list[list[int]] = [[] for _ in room]
    players = sum(room)
    tried = 0

    def seat(prize_list: int) -> bool:
        nonlocal tried
        entries = list(bits(open_to[prize_list] & ~tried))
        tried |= open_to[prize_list]
        for entry in entries:
            if free[entry]:
                free[entry] -= 1
                held[entry].append(prize_list)
                return True
        for entry in entries:
            for position, other in enumerate(held[entry]):
                if open_to[other] & ~tried and seat(other):
                    held[entry][position] = prize_list
                    return True
        return False

    kept: list[Item] = []
    full = 0
    for item in items:
        if not open_to[item.list] & ~full:
            continue
        tried = full
        if seat(item.list):
            kept.append(item)
            if len(kept) == players:
                break
        else:
            # Every entry that the failed search reached is full, and stays so.
            full = tried
    return kept
