"""Ties under rule 32B: pool the prizes, share them evenly, and let a part leave if it gains.

Clinch detection settles thousands of ties that differ only in how many players of each kind they
have. So whatever follows from the kinds and the prizes alone is worked out once, as a `_Tie`.
"""

from collections.abc import Iterable, Sequence
from fractions import Fraction

from clinch.cash.matching import Matching
from clinch.cash.purse import Group, Item, Pool, Purse, Settlement, Used, after
from clinch.cash.separation import Part, Separation
from clinch.masks import bits, union

NOTHING = Fraction(0)

_Kinds = tuple[int, ...]
"""For each entry of a group, the lists that it is competing for; 0 for one that is not."""


class Share:
    """Some entries and the prizes that they take together. Equal shares are mostly one object."""

    __slots__ = ("amounts", "pool")

    def __init__(self, pool: Pool, amounts: Sequence[Fraction]) -> None:
        self.pool = pool
        self.amounts = amounts
        """For each of the pool's members."""


Sharing = Sequence[tuple[Share, tuple[int, int] | None]]
"""Each share and, if its members left a larger tie, their average by staying, as a ratio."""


def linked_lists(kinds: Iterable[int]) -> list[int]:
    """The lists of these kinds, in sets that have no kind in common."""
    sets: list[int] = []
    for kind in kinds:
        if kind:
            linked = kind | sum([lists for lists in sets if lists & kind])
            sets = [*(lists for lists in sets if not lists & kind), linked]
    return sorted(sets)


class Pooling:
    """Settles the ties of one purse, and remembers its working from one to the next."""

    def __init__(self, purse: Purse) -> None:
        self.purse = purse
        self._ties: dict[tuple[Used, _Kinds], _Tie] = {}

    def settle(self, used: Used, group: Group) -> Settlement:
        """Settle one score group. The order of its entries does not matter."""
        amounts = [NOTHING] * len(group)
        pools = []
        for share, staying in self.share_out(used, [k for k, _ in group], [n for _, n in group]):
            pool = share.pool
            pools.append(pool._replace(instead_of=Fraction(*staying)) if staying else pool)
            used = after(used, pool.items)
            for entry, amount in zip(pool.members, share.amounts, strict=True):
                amounts[entry] = amount
        return Settlement(tuple(amounts), used, tuple(pools))

    def share_out(self, used: Used, kinds: Sequence[int], counts: Sequence[int]) -> Sharing:
        """The same settlement, in the form that is quickest to make."""
        present = tuple([kind if count else 0 for kind, count in zip(kinds, counts, strict=True)])
        return self.tie(used, present).settle(counts, Separation())

    def tie(self, used: Used, kinds: _Kinds) -> "_Tie":
        tie = self._ties.get((used, kinds))
        if tie is None:
            # Lists that have run out, and lists that admit nobody here, make no difference.
            lists = self.purse.open_lists(used) & union(kinds)
            plain = (
                tuple([gone if lists >> index & 1 else 0 for index, gone in enumerate(used)]),
                tuple([kind & lists for kind in kinds]),
            )
            tie = self._ties.get(plain) or _Tie(self, *plain)
            self._ties[plain] = self._ties[used, kinds] = tie
        return tie


class _Tie:
    """Some kinds of player and the prizes left to them, however many players there are."""

    def __init__(self, pooling: Pooling, used: Used, kinds: _Kinds) -> None:
        self._pooling, self._used, self._kinds = pooling, used, kinds
        self._entries = tuple([entry for entry, kind in enumerate(kinds) if kind])
        self._items = items = pooling.purse.left(used, union(kinds))
        self._settled: dict[tuple[int, ...], Sharing] = {}
        self._narrowed: dict[tuple[int, int], _Tie] = {}

        distinct = set(kinds) - {0}
        self._sets = linked_lists(distinct)
        self._alike = len(distinct) == 1
        self._one_list_each = all(kind.bit_count() == 1 for kind in distinct)
        if self._alike or self._one_list_each:
            return
        open_to: dict[int, int] = {}
        for entry in self._entries:
            for prize_list in bits(kinds[entry]):
                open_to[prize_list] = open_to.get(prize_list, 0) | 1 << entry
        self._matching = Matching(items, open_to)
        self._nobody = Part.nobody(items, open_to)
        self._caps = _best_single_prizes(items, open_to)[::-1]

    def settle(self, counts: Sequence[int], separation: Separation) -> Sharing:
        key = tuple([counts[entry] for entry in self._entries])
        shares = self._settled.get(key)
        if shares is None:
            if self._alike:
                shares = self._share_alike(sum(key))
            elif self._one_list_each:
                # A list that shares no player with another ends up with its own prizes whatever
                # the others do: with any less, its players would leave.
                shares = self._set_by_set(counts, separation)
            else:
                shares = self._pool(counts, sum(key), separation)
            self._settled[key] = shares
        return shares

    def _share_alike(self, players: int) -> Sharing:
        pooled = tuple(self._items[:players])
        share = Fraction(sum([item.amount for item in pooled]), players)
        return [(Share(Pool(self._entries, pooled), [share] * len(self._entries)), None)]

    def _set_by_set(self, counts: Sequence[int], separation: Separation) -> Sharing:
        ties = (self._among(-1, lists) for lists in self._sets)
        return [share for each in ties for share in each.settle(counts, separation)]

    def _pool(self, counts: Sequence[int], sharing: int, separation: Separation) -> Sharing:
        total, pooled = self._matching.best(counts)
        held: dict[int, int] = {}
        for entry, cap in self._caps:
            if cap * sharing >= total:
                break
            held[entry] = cap
            total -= cap * counts[entry]
            sharing -= counts[entry]

        stays = [count * total for count in counts]
        for entry, cap in held.items():
            stays[entry] = counts[entry] * cap * sharing
        # Nobody gains on a prize that is no larger than the even share.
        tempted = any(best * sharing > total for best in self._nobody.within_reach[:1])
        if tempted and (leaving := separation.leaver(self._nobody, counts, stays, sharing)):
            part, _, size, staying = leaving
            instead_of = staying, sharing * size
            apart = self._among(part.members, part.own.lists).settle(counts, separation)
            # The part's own lists admit none of the rest, so what it took is nothing to them.
            rest = self._among(~part.members, -1).settle(counts, separation)
            return [*[(share, within or instead_of) for share, within in apart], *rest]
        if len(self._sets) > 1:
            # No set gains by leaving, so each gets just its own prizes: they are not one pool.
            return self._set_by_set(counts, separation)
        even = Fraction(total, sharing)
        amounts = [Fraction(held[entry]) if entry in held else even for entry in self._entries]
        return [(Share(Pool(self._entries, pooled, tuple(held)), amounts), None)]

    def _among(self, members: int, lists: int) -> "_Tie":
        """The tie of some of these entries, for some of these lists."""
        if (members, lists) not in self._narrowed:
            kinds = [kind & lists if members >> e & 1 else 0 for e, kind in enumerate(self._kinds)]
            narrowed = self._pooling.tie(self._used, tuple(kinds))
            self._narrowed[members, lists] = narrowed
        return self._narrowed[members, lists]


def _best_single_prizes(items: Sequence[Item], open_to: dict[int, int]) -> list[tuple[int, int]]:
    """Each entry with its 32B3 cap, largest first."""
    caps: list[tuple[int, int]] = []
    seen = 0
    for item in items:
        if fresh := open_to[item.list] & ~seen:
            caps += [(entry, item.amount) for entry in bits(fresh)]
            seen |= fresh
    return caps
