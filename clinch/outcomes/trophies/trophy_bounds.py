"""Who can possibly get each trophy, from the best and the worst that each player can finish.

Each place in turn goes to the best eligible player who has not had an earlier one, so it is enough
to count how many may be ahead. Every bound here holds for any number of open games.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np

from clinch.arrays import Array
from clinch.masks import union
from clinch.outcomes.budget import Spending
from clinch.outcomes.trophies.finish_bounds import FinishBounds
from clinch.standings.order import NOBODY
from clinch.trophies.groups import TrophyGroup, TrophyPlace, TrophyTier


@dataclass
class PlaceBounds:
    tier: TrophyTier
    place: TrophyPlace
    contenders: dict[int, int]
    """Each with a mask of the half points that allow it."""
    filled: bool
    """Whether somebody is sure to get it."""


class TrophyBounds:
    """The places of one trophy group. Its arrays are shaped like those of `FinishBounds`."""

    def __init__(self, group: TrophyGroup, finishes: FinishBounds) -> None:
        self._group = group
        self.finishes = finishes
        self.places: list[PlaceBounds] = []
        self.served = np.zeros(finishes.best.shape, bool)
        """Where a player is sure to have been given a trophy."""

    def work_out(self, spending: Spending) -> None:
        """Bounds each place in turn. If the budget runs out, those already bounded stand."""
        earlier: list[tuple[str, int]] = []
        for tier in self._group.tiers:
            eligible = {each.name: self._eligible(each.name) for each in tier.lists}
            skipping: set[str] = set()
            first = len(earlier)
            for place in tier.places:
                spending.spend(50 + len(earlier) + self.served.size // 100)
                name = place.prize.list
                waiting = eligible[name] & ~self.served
                contending, filled, within = self._bounded(waiting, name, earlier)
                earlier.append((name, _mask(contending)))
                contenders = self.finishes.possible_for(contending)
                self.places.append(PlaceBounds(tier, place, contenders, filled))
                if place.trophy is None:
                    skipping.add(name)
                elif name not in skipping and not tier.moves_up:
                    self.served |= within
            if tier.moves_up:
                anyone = union(mask for _, mask in earlier[first:])
                earlier[first:] = [(name, anyone) for name, _ in earlier[first:]]

    def _eligible(self, name: str) -> Array:
        eligible = np.zeros(self.served.shape[1:], bool)
        for player in self._group.eligible[name]:
            eligible[self.finishes.seat_of[player]] = True
        return eligible & (self.finishes.best > NOBODY)

    def _bounded(
        self, waiting: Array, name: str, earlier: Sequence[tuple[str, int]]
    ) -> tuple[Array, bool, Array]:
        """Who may get a list's next place, whether somebody must, and who must have it or better.

        `earlier` has the contenders for each earlier place, with its list.
        """
        finishes, mask = self.finishes, _mask(waiting)
        worst, best = (np.where(waiting, x, NOBODY) for x in (finishes.worst, finishes.best))
        same = [each for other, each in earlier if other == name and each & mask]
        others = [each & mask for other, each in earlier if other != name and each & mask]
        floor = self._floor(worst, len(same), others)
        if places := self._open_to_all(name):
            others = [
                each & mask for other, each in earlier[places:] if other != name and each & mask
            ]
            floor = max(floor, self._floor_after_places(worst, len(same), others, places))
        gone = sum(not each & ~mask for each in same)
        contending = waiting & (best >= floor) & (worst <= _nth(best, np.max, gone))
        return contending, floor > NOBODY, worst > _nth(best, np.max, gone + 1)

    def _floor(self, worst: Array, gone: int, others: Sequence[int]) -> int:
        """A key that the next place's winner has at least, once so many of the list's are `gone`.

        The places of `others` take one player each at most, and none but their own contenders.
        """
        if not others:
            return _nth(worst, np.min, gone)
        elsewhere = _cells(union(others), worst.shape)
        return max(
            _nth(worst, np.min, gone + min(len(others), int(elsewhere.any(0).sum()))),
            _nth(np.where(elsewhere, NOBODY, worst), np.min, gone),
        )

    def _open_to_all(self, name: str) -> int:
        """How many places go straight down the standings before this list has its turn."""
        first = self._group.tiers[0]
        straight = first.lists[0].is_place and all(place.trophy for place in first.places)
        return len(first.places) if straight and all(x.name != name for x in first.lists) else 0

    def _floor_after_places(
        self, worst: Array, gone: int, others: Sequence[int], places: int
    ) -> int:
        """A list's players cannot all take place trophies: the more of them do, the fewer of the
        other players may be ahead of them. So each number that do is tried."""
        rest = np.where(worst == NOBODY, self.finishes.worst, NOBODY)
        floors = []
        for placed in range(places + 1):
            left_over = np.where(
                self.finishes.best < _nth(rest, np.min, places - placed), worst, NOBODY
            )
            floors.append(
                max(self._floor(left_over, gone, others), self._floor(worst, gone + placed, others))
            )
        return min(floors)


def _nth(keys: Array, over_endings: Callable[[Array, int], Array], skipped: int) -> int:
    """A bound on the best key after `skipped` others, taking each table's players together.

    A table offers its best-placed player, its second and so on, each at the extreme of its endings.
    """
    offers = over_endings(np.sort(keys, 1), 0).ravel()
    return int(np.sort(offers)[-1 - skipped]) if skipped < len(offers) else NOBODY


def _mask(cells: Array) -> int:
    return int.from_bytes(np.packbits(cells, bitorder="little").tobytes(), "little")


def _cells(mask: int, shape: tuple[int, ...]) -> Array:
    size = int(np.prod(shape))
    packed = np.frombuffer(mask.to_bytes(size // 8 + 1, "little"), np.uint8)
    return np.unpackbits(packed, count=size, bitorder="little").reshape(shape) > 0
