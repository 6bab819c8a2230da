"""The best prizes that tied players can bring into a pool, one prize for each player."""

from collections.abc import Iterable, Mapping, Sequence

from clinch.cash.purse import Item, bits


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
