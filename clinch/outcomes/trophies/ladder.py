"""Who can possibly get each trophy, from the best and the worst that each player can finish.

The best-placed player chooses first, and all prefer the trophies in the same order. So each place
in turn goes to the best eligible player who has not had an earlier one, and it is enough to count
how many may be ahead. Every bound here holds for any number of open games.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np

from clinch.masks import union
from clinch.outcomes.budget import Meter
from clinch.outcomes.grid.cells import Cells
from clinch.outcomes.position import Levels, Position
from clinch.outcomes.trophies.extremes import OUT, Extremes
from clinch.trophies.shelf import Shelf, Slot


@dataclass
class Rung:
    """One place on a shelf, with bounds on who gets it."""

    shelf: Shelf
    slot: Slot
    contenders: dict[int, int]
    """Each with the results of their own game that allow it, as a mask."""
    filled: bool
    """Whether somebody is sure to get it."""


def moves_up(shelf: Shelf) -> bool:
    """Whether a trophy can change hands after the deal, to a player on a skipped place."""
    return shelf.moves_up and any(slot.trophy is None for slot in shelf.slots)


def line_of(position: Position, run: Sequence[Shelf]) -> Levels | None:
    """The upset scores by which a run of shelves goes; None if it goes by the standings."""
    method = run[0].lists[0].upset
    return position.upsets(method) if method else None


class Ladder:
    """The places of one run of shelves. Its arrays are shaped like those of `Extremes`."""

    def __init__(self, run: Sequence[Shelf], extremes: Extremes) -> None:
        self._run = run
        self.extremes = extremes
        self.rungs: list[Rung] = []
        self.served = np.zeros(extremes.best.shape, bool)
        """Where a player is sure to have been dealt a trophy."""

    def climb(self, meter: Meter) -> None:
        """Add each rung in turn. If the budget runs out, those already added stand."""
        extremes = self.extremes
        earlier: list[tuple[str, int]] = []
        for shelf in self._run:
            eligible = {each.name: self._eligible(shelf, each.name) for each in shelf.lists}
            skipping: set[str] = set()
            first = len(earlier)
            for slot in shelf.slots:
                meter.spend(50 + len(earlier) + self.served.size // 100)
                name = slot.prize.list
                waiting = eligible[name] & ~self.served
                worst, best = (np.where(waiting, x, OUT) for x in (extremes.worst, extremes.best))
                at_most, at_least = self._taken_from(_mask(waiting), name, earlier)
                floor = _nth(worst, np.min, at_most)
                contending = waiting & (best >= floor) & (worst <= _nth(best, np.max, at_least))
                earlier.append((name, _mask(contending)))
                self.rungs.append(Rung(shelf, slot, extremes.players_in(contending), floor > OUT))
                if slot.trophy is None:
                    skipping.add(name)
                elif name not in skipping and not moves_up(shelf):
                    # Too few can be ahead of these for this place and the earlier to go to others.
                    self.served |= worst > _nth(best, np.max, at_least + 1)
            if moves_up(shelf):
                anyone = union(mask for _, mask in earlier[first:])
                earlier[first:] = [(name, anyone) for name, _ in earlier[first:]]

    def _eligible(self, shelf: Shelf, name: str) -> Cells:
        eligible = np.zeros(self.served.shape[1:], bool)
        for player, seat in self.extremes.seat_of.items():
            if name in shelf.open_to[player]:
                eligible[seat] = True
        return eligible & (self.extremes.best > OUT)

    def _taken_from(
        self, waiting: int, name: str, earlier: Sequence[tuple[str, int]]
    ) -> tuple[int, int]:
        """The most and the fewest of the waiting players whom earlier places have taken."""
        same = [mask for other, mask in earlier if other == name and mask & waiting]
        others = [mask & waiting for other, mask in earlier if other != name and mask & waiting]
        seats, anywhere = self.served[0].size, union(others)
        players = union(anywhere >> seats * r for r in range(len(self.served))) & (1 << seats) - 1
        at_most = len(same) + min(len(others), players.bit_count())
        return at_most, sum(not mask & ~waiting for mask in same)


def _nth(keys: Cells, over_results: Callable[[Cells, int], Cells], skipped: int) -> int:
    """A bound on the best key after `skipped` others, taking each game's results together.

    Each table offers its better side and its worse side, each at its extreme over the results.
    """
    offers = np.concatenate([over_results(keys.max(1), 0), over_results(keys.min(1), 0)])
    return int(np.sort(offers)[-1 - skipped]) if skipped < len(offers) else OUT


def _mask(cells: Cells) -> int:
    return int.from_bytes(np.packbits(cells, bitorder="little").tobytes(), "little")
