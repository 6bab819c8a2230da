"""Ties under rule 32B: pool the prizes, share them evenly, and let a part leave if it gains."""

from collections.abc import Iterable, Mapping, Sequence
from fractions import Fraction

from clinch.cash.matching import best_pool
from clinch.cash.purse import Group, Item, Pool, Purse, Settlement, Used, after, bits, union
from clinch.cash.separation import Separation

NOTHING = Fraction(0)


def settle_pool(purse: Purse, used: Used, group: Group) -> Settlement:
    """Settle one score group. The order of its entries does not matter."""
    tie = _Tie(purse, used, group)
    tie.settle([entry for entry, (_, count) in enumerate(group) if count], -1, None)
    return Settlement(tuple(tie.shares), tie.used, tuple(tie.pools))


def linked_lists(kinds: Iterable[int]) -> list[int]:
    """The lists of these kinds, in sets that have no kind in common."""
    sets: list[int] = []
    for kind in kinds:
        if kind:
            linked = kind | sum([lists for lists in sets if lists & kind])
            sets = [*(lists for lists in sets if not lists & kind), linked]
    return sets


class _Tie:
    def __init__(self, purse: Purse, used: Used, group: Group) -> None:
        self._purse = purse
        self._group = group
        self._separation = Separation()
        self.used = used
        self.shares = [NOTHING] * len(group)
        self.pools: list[Pool] = []

    def settle(self, members: Iterable[int], lists: int, instead_of: Fraction | None) -> None:
        """Settle these entries on these lists."""
        group = self._group
        lists &= self._purse.open_lists(self.used)
        kind_of = {entry: kind for entry in members if (kind := group[entry][0] & lists)}
        kinds = set(kind_of.values())
        if len(kinds) == 1 or all(kind.bit_count() == 1 for kind in kinds):
            # Those who have the same lists, which are open to nobody else, end up sharing the
            # best of them: any less and they would leave.
            for kind in sorted(kinds):
                self._share_alike([e for e in kind_of if kind_of[e] == kind], kind, instead_of)
            return

        items = self._purse.left(self.used, union(kinds))
        open_to = _open_to(kind_of)
        caps = _best_single_prizes(items, open_to)
        room = [count if entry in caps else 0 for entry, (_, count) in enumerate(group)]
        pooled = best_pool(items, open_to, room)
        level, held = _even_share(sum([item.amount for item in pooled]), caps, room)

        if part := self._separation.leaver(items, open_to, room, level, held):
            self.settle(bits(part.members), part.lists, part.instead_of)
            self.settle([e for e in kind_of if not part.members >> e & 1], lists, instead_of)
        elif len(sets := linked_lists(kinds)) > 1:
            # No set gains by leaving, so each gets just its own prizes: they are not one pool.
            for linked in sorted(sets):
                self.settle(kind_of, linked, instead_of)
        else:
            for entry in caps:
                self.shares[entry] = Fraction(held[entry]) if entry in held else level
            self._take(Pool(tuple(kind_of), tuple(pooled), tuple(held), instead_of))

    def _share_alike(self, members: list[int], kind: int, instead_of: Fraction | None) -> None:
        players = sum([self._group[entry][1] for entry in members])
        pooled = self._purse.left(self.used, kind)[:players]
        share = Fraction(sum([item.amount for item in pooled]), players)
        for entry in members:
            self.shares[entry] = share
        self._take(Pool(tuple(members), tuple(pooled), (), instead_of))

    def _take(self, pool: Pool) -> None:
        self.pools.append(pool)
        self.used = after(self.used, pool.items)


def _open_to(kind_of: Mapping[int, int]) -> dict[int, int]:
    """For each list, the entries that it admits, as a mask."""
    open_to: dict[int, int] = {}
    for entry, kind in kind_of.items():
        for prize_list in bits(kind):
            open_to[prize_list] = open_to.get(prize_list, 0) | 1 << entry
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
