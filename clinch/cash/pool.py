"""Ties under rule 32B: pool the prizes, share them evenly, and let a part leave if it gains."""

from collections.abc import Sequence
from fractions import Fraction

from clinch.cash.matching import best_pool
from clinch.cash.purse import Group, Item, Pool, Purse, Settlement, Used, after, bits
from clinch.cash.separation import Separation

NOTHING = Fraction(0)


def settle_pool(purse: Purse, used: Used, group: Group) -> Settlement:
    """Settle one score group. The order of its entries does not matter."""
    shares = [NOTHING] * len(group)
    pools: list[Pool] = []
    separation = Separation()

    def settle(members: int, lists: int, instead_of: Fraction | None) -> None:
        nonlocal used
        while members:
            items = purse.left(used, lists)
            open_to = _open_to(items, group, members)
            items = [item for item in items if open_to[item.list]]
            if not items:
                return
            caps = _best_single_prizes(items, open_to)
            members = sum(1 << entry for entry in caps)
            room = [count if entry in caps else 0 for entry, (_, count) in enumerate(group)]
            pooled = best_pool(items, open_to, room)
            level, held = _even_share(sum(item.amount for item in pooled), caps, room)

            if part := separation.leaver(items, open_to, room, level, held):
                settle(part.members, part.lists, part.instead_of)
                members &= ~part.members
                continue
            for entry in caps:
                shares[entry] = Fraction(held[entry]) if entry in held else level
            pools.append(Pool(tuple(bits(members)), tuple(pooled), tuple(held), instead_of))
            used = after(used, pooled)
            return

    present = sum(1 << entry for entry, (_, count) in enumerate(group) if count)
    settle(present, purse.open_lists(used), None)
    return Settlement(tuple(shares), used, tuple(pools))


def _open_to(items: Sequence[Item], group: Group, members: int) -> dict[int, int]:
    """For each list that has a prize left, the members that it admits, as a mask."""
    open_to = dict.fromkeys((item.list for item in items), 0)
    for entry in bits(members):
        kind = group[entry][0]
        for prize_list in open_to:
            if kind >> prize_list & 1:
                open_to[prize_list] |= 1 << entry
    return open_to


def _best_single_prizes(items: Sequence[Item], open_to: dict[int, int]) -> dict[int, int]:
    """The 32B3 cap of each entry that has a prize open to it, largest first."""
    caps: dict[int, int] = {}
    seen = 0
    for item in items:
        if fresh := open_to[item.list] & ~seen:
            caps.update(dict.fromkeys(bits(fresh), item.amount))
            seen |= fresh
    return caps


def _even_share(
    total: int, caps: dict[int, int], room: Sequence[int]
) -> tuple[Fraction, dict[int, int]]:
    """The share of those who are not capped, and the caps of those who are."""
    sharing = sum(room)
    held: dict[int, int] = {}
    for entry, cap in reversed(caps.items()):
        if cap * sharing >= total:
            break
        held[entry] = cap
        total -= cap * room[entry]
        sharing -= room[entry]
    return Fraction(total, sharing), held
