"""Cash prizes of which a player may win only one.

A set of them is a bit mask, in the order in which ties take them: the best prize is the lowest bit.
"""

from collections.abc import Iterable, Sequence
from functools import cached_property
from typing import NamedTuple

import numpy as np

from clinch.arrays import Array, integer_type
from clinch.cash.fund import Fund
from clinch.masks import bits, union
from clinch.section import Player, Prize, PrizeList


class CashPrize(NamedTuple):
    amount: int
    """In the fund's units."""
    list: int
    prize: Prize


class CashPrizes:
    def __init__(self, lists: Iterable[PrizeList], fund: Fund, players: int) -> None:
        paying = (each for each in lists if any(fund.amounts[each.name]))
        self.lists = tuple(sorted(paying, key=lambda each: each.precedence))
        """In the order of rule 32B4."""
        # A place that pays nothing is no prize: it must not bring its player into a pool.
        prizes = (
            CashPrize(amount, index, Prize(each.name, rank, "cash"))
            for index, each in enumerate(self.lists)
            for rank, amount in enumerate(fund.amounts[each.name], 1)
            if amount
        )
        self.in_order = sorted(prizes, key=lambda each: (-each.amount, each.list))
        self.all = (1 << len(self.in_order)) - 1
        self.of_list = [0] * len(self.lists)
        for bit, each in enumerate(self.in_order):
            self.of_list[each.list] |= 1 << bit
        self.places = self.of_lists(sum(each.is_place << n for n, each in enumerate(self.lists)))

        amounts = [each.amount for each in self.in_order]
        self.room = (sum(amounts) + fund.bonus + 1) * (players + 1) ** 2
        """No sum or product that settling a tie takes is larger."""
        self._amounts: Array = np.array([*amounts, 0], integer_type(self.room))
        self._mask_type = integer_type(self.all)

    def masks(self, masks: Sequence[int]) -> Array:
        return np.array(masks, self._mask_type)

    def admitting(self, player: Player) -> int:
        """The lists that are open to a player, as a mask."""
        return sum([1 << n for n, each in enumerate(self.lists) if each.admits(player)])

    def of_lists(self, lists: int) -> int:
        return union([self.of_list[index] for index in bits(lists)])

    def lists_of(self, prizes: int) -> int:
        return sum([1 << index for index, each in enumerate(self.of_list) if each & prizes])

    def named(self, prizes: int) -> list[CashPrize]:
        return [self.in_order[bit] for bit in bits(prizes)]

    def best(self, prizes: Array) -> Array:
        """The amount of the best prize in each set; 0 where it is empty."""
        prizes = prizes | self.all + 1
        return self._amounts[size_of((prizes & -prizes) - 1)]

    def worth(self, prizes: Array) -> Array:
        """The prizes of each set added up."""
        worth = np.zeros(prizes.shape, self._amounts.dtype)
        for byte, table in enumerate(self._worth_of_bytes):
            worth += table[(prizes >> 8 * byte & 255).astype(np.intp, copy=False)]
        return worth

    @cached_property
    def _worth_of_bytes(self) -> list[Array]:
        tables = []
        for first in range(0, len(self.in_order), 8):
            table = [0]
            for each in self.in_order[first : first + 8]:
                table += [worth + each.amount for worth in table]
            tables.append(np.array(table, self._amounts.dtype))
        return tables


def size_of(prizes: Array) -> Array:
    """How many prizes each set has."""
    return np.bitwise_count(prizes).astype(np.intp)


def first_of(prizes: Array, count: Array) -> Array:
    """The best so many prizes of each set."""
    rest = prizes
    for taken in range(int(np.minimum(count, size_of(prizes)).max())):
        rest = np.where(count > taken, rest & rest - 1, rest)
    first: Array = prizes & ~rest
    return first


def union_of(prizes: Array, axis: int = 0) -> Array:
    every: Array = np.bitwise_or.reduce(prizes, axis)
    return every
