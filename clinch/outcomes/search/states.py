"""What passes from one score to the next in the search, and what it makes of the players.

Paying is left to the award code. This module only decides what can be forgotten, so that more ways
through the round look alike.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from clinch.cash.allocator import CashAllocator, Kind
from clinch.cash.ties import RemainingPrizes
from clinch.masks import bits, union

Remaining = tuple[int, ...]
"""The fields of one `RemainingPrizes`, as numbers."""

_NO_KIND = Kind(0, 0)
_NOTHING_LEFT: Remaining = (0, 0, 0, 1, 0)


@dataclass(frozen=True, eq=False)
class ActiveKinds:
    """How the kinds of player look once some lists have run out."""

    number: int
    lists: tuple[int, ...]
    """For each allocator, the lists that can still pay."""
    counted_as: tuple[int | None, ...]
    """For each kind, the first kind that now looks the same; None if it can win nothing."""
    mask: int
    """The kinds that can still win."""
    one_list_each: bool
    """Whether there are several, and none has more than one list left."""


@dataclass(frozen=True, eq=False)
class PrizeState:
    """The prizes left. There is one object for each distinct state."""

    remaining: tuple[Remaining, ...]
    """For each allocator."""
    active: ActiveKinds


class PrizeStates:
    def __init__(self, allocators: Sequence[CashAllocator], players: Iterable[int]) -> None:
        self.allocators = allocators
        kinds = {p: tuple([allocator.kinds[p] for allocator in allocators]) for p in players}
        self.kinds = sorted(set(kinds.values()))
        """Each is a player's kind in every allocator. The search knows them by their index."""
        index = {kind: number for number, kind in enumerate(self.kinds)}
        self.kind_of = {player: index[kind] for player, kind in kinds.items()}
        self._active: dict[tuple[tuple[int, ...], bool], ActiveKinds] = {}
        self._states: dict[tuple[Remaining, ...], PrizeState] = {}
        self._onward: dict[tuple[Remaining, ...], tuple[PrizeState, ...]] = {}
        self.start = self._state(tuple(allocator.at_the_start for allocator in allocators))

    def onward(self, remaining: tuple[Remaining, ...]) -> tuple[PrizeState, ...]:
        """The states in which the search goes on; none when the prizes have run out."""
        if remaining not in self._onward:
            state = self._state(remaining)
            parts = self._list_by_list(state) if state.active.one_list_each else [state]
            self._onward[remaining] = tuple([part for part in parts if part.active.mask])
        return self._onward[remaining]

    def _list_by_list(self, state: PrizeState) -> list[PrizeState]:
        """Lists that share no player are searched one at a time, which adds up their states where
        searching them together would multiply them.

        What a limit withholds can pass from one list to another. But it floats down only to those
        who would gain by a capped player's absence, so limits in a single list stay within it.
        """
        parts = []
        for index, allocator in enumerate(self.allocators):
            left, without, withheld, withheld_parts, _ = state.remaining[index]
            prizes = allocator.prizes
            with_limits = prizes.lists_of(left ^ without | (left | without) & allocator.limited)
            if with_limits.bit_count() > int(allocator.float_down):
                return [state]
            for kept in bits(state.active.lists[index]):
                money = (withheld, withheld_parts) if with_limits >> kept & 1 else (0, 1)
                remaining = [_NOTHING_LEFT] * len(self.allocators)
                own = prizes.of_list[kept]
                remaining[index] = (left & own, without & own, *money, 0)
                parts.append(self._state(tuple(remaining)))
        return parts

    def _state(self, remaining: tuple[Remaining, ...]) -> PrizeState:
        if remaining not in self._states:
            pairs = zip(self.allocators, map(RemainingPrizes._make, remaining), strict=True)
            lists = tuple([by.prizes.lists_of(int(each.within_reach)) for by, each in pairs])
            key = lists, any(bonus for *_, bonus in remaining)
            if key not in self._active:
                self._active[key] = self._active_kinds(*key)
            self._states[remaining] = PrizeState(remaining, self._active[key])
        return self._states[remaining]

    def _active_kinds(self, lists: tuple[int, ...], bonus: bool) -> ActiveKinds:
        first: dict[tuple[Kind, ...], int] = {}
        counted_as: list[int | None] = []
        for number, kind in enumerate(self.kinds):
            # While the bonus is to be won, anybody can spoil it by tying for first.
            look = tuple(
                Kind(admitted & left, limit) if admitted & left or bonus else _NO_KIND
                for (admitted, limit), left in zip(kind, lists, strict=True)
            )
            active = bonus or any(each.lists for each in look)
            counted_as.append(first.setdefault(look, number) if active else None)
        mask = union(1 << kind for kind, other in enumerate(counted_as) if other is not None)
        most = max((sum(each.lists.bit_count() for each in look) for look in first), default=0)
        one_each = len(first) > 1 and most == 1 and not bonus
        return ActiveKinds(len(self._active), lists, tuple(counted_as), mask, one_each)
