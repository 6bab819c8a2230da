"""The cash prizes of which a player may win only one, and the words for settling them.

Players who may win from the same lists always get the same share, so a score group is described
by counts of each *kind*: a bit mask with bit i set where the purse's list i admits the player.
A list's prizes are always taken from the largest down, so a count says which are used.
"""

from collections.abc import Callable, Iterable, Sequence
from fractions import Fraction
from typing import NamedTuple

from clinch.cash.fund import Fund
from clinch.masks import bits
from clinch.section import Player, Prize, PrizeList

Used = tuple[int, ...]
"""For each list, how many of its prizes have gone."""

Group = Sequence[tuple[int, int]]
"""Tied players as (kind, count) entries. A kind may stand in several entries."""


class Item(NamedTuple):
    """One prize of a purse."""

    amount: int
    list: int
    position: int
    """Its index among the list's prizes, largest first."""
    prize: Prize


class Pool(NamedTuple):
    """Prizes that some entries of a group take together."""

    members: tuple[int, ...]
    """Indexes into the group."""
    items: tuple[Item, ...]
    held: tuple[int, ...] = ()
    """The members whom rule 32B3 holds below the even share."""
    instead_of: Fraction | None = None
    """Where the members left a larger tie: what they would average by staying."""
    hort: bool = False


class Settlement(NamedTuple):
    shares: tuple[Fraction, ...]
    """For each entry of the group, what each of its players gets."""
    used: Used
    pools: tuple[Pool, ...]


class Purse:
    def __init__(self, lists: Iterable[PrizeList], fund: Fund) -> None:
        paying = (each for each in lists if any(fund.amounts[each.name]))
        self.lists = tuple(sorted(paying, key=lambda each: each.precedence))
        """In the order of rule 32B4."""
        self.by_list = tuple(
            _items(index, each.name, fund.amounts[each.name])
            for index, each in enumerate(self.lists)
        )
        self.items = tuple(
            sorted(
                (item for items in self.by_list for item in items),
                key=lambda item: (-item.amount, item.list, item.position),
            )
        )
        """Every prize, in the order in which ties take them."""
        self.places = sum(1 << index for index, each in enumerate(self.lists) if each.is_place)
        self.untouched: Used = (0,) * len(self.lists)
        self.spent: Used = tuple(map(len, self.by_list))

    def kind_of(self, player: Player) -> int:
        return sum(1 << index for index, each in enumerate(self.lists) if each.admits(player))

    def open_lists(self, used: Used) -> int:
        """The lists that have a prize left, as a mask."""
        return sum(1 << index for index, gone in enumerate(used) if gone < self.spent[index])

    def left(self, used: Used, lists: int) -> list[Item]:
        """The prizes left in these lists, in order."""
        return [
            item
            for item in self.items
            if lists >> item.list & 1 and item.position >= used[item.list]
        ]

    def best(self, used: Used, kind: int) -> int:
        """The best single prize left to a player of this kind; 0 where there is none."""
        left = (self.by_list[index][used[index] :] for index in bits(kind))
        return max([items[0].amount for items in left if items], default=0)


Settle = Callable[[Used, Group], Settlement]
"""A tie policy, applied to one purse."""


def after(used: Used, taken: Iterable[Item]) -> Used:
    counts = list(used)
    for item in taken:
        counts[item.list] += 1
    return tuple(counts)


def _items(index: int, name: str, amounts: Sequence[int]) -> tuple[Item, ...]:
    # A place that pays nothing is no prize: it must not bring its player into a pool.
    paying = sorted((-amount, rank) for rank, amount in enumerate(amounts, 1) if amount)
    return tuple(
        Item(-negated, index, position, Prize(name, rank, "cash"))
        for position, (negated, rank) in enumerate(paying)
    )
