"""Who gets each trophy in every outcome at once: `Shelf.deal`, as arrays."""

from collections.abc import Mapping, Sequence
from functools import partial
from itertools import groupby

import numpy as np

from clinch.outcomes.grid.cells import Cells, Grid, Sheet
from clinch.outcomes.grid.ranking import Ranking
from clinch.outcomes.position import Levels
from clinch.outcomes.trophies.ladder import Rung, moves_up
from clinch.section import Prize
from clinch.trophies.shelf import Deal, Shelf

NOBODY = -1

_Standing = tuple[tuple[int, int], ...]
"""For each place on a shelf: who has it, and on what score."""


class Dealer:
    """Deals one run of shelves. Holders are given by their index in `players`."""

    def __init__(
        self, grid: Grid, ranking: Ranking, rungs: Sequence[Rung], upsets: Levels | None
    ) -> None:
        """`rungs` must include every earlier one that shares a contender with one of them."""
        self._grid = grid
        self._levels = upsets or grid.position.scores
        self.players = sorted({player for rung in rungs for player in rung.contenders})
        self._index = {player: index for index, player in enumerate(self.players)}
        grid.make_room(len(self.players))
        self._keys = ranking.keys(self.players, upsets) if self.players else {}
        if upsets:
            self._keys = {
                player: np.where(grid.own(player, upsets[player]) > 0, key, NOBODY)
                for player, key in self._keys.items()
            }
        self.holders: dict[Prize, Cells] = {}
        served: dict[int, Cells] = {}
        for shelf, its_rungs in groupby(rungs, lambda rung: rung.shelf):
            self._deal(shelf, list(its_rungs), served)

    def _deal(self, shelf: Shelf, rungs: Sequence[Rung], served: dict[int, Cells]) -> None:
        dealt = dict(served) if moves_up(shelf) else served
        skipped: dict[str, dict[int, Cells]] = {}
        for rung in rungs:
            passed = skipped.setdefault(rung.slot.prize.list, {})
            offers = []
            for player in rung.contenders:
                key = self._keys[player]
                for gone in (dealt, passed):
                    key = np.where(gone[player], NOBODY, key) if player in gone else key
                offers.append(key)
                self._grid.spend(key, 4)
            best = self._grid.constant(NOBODY)
            for key in sorted(offers, key=np.size):
                best = np.maximum(best, key)
            holder = np.where(best < 0, NOBODY, best % max(len(self.players), 1)).astype(np.int16)
            self.holders[rung.slot.prize] = holder
            self._mark(passed if rung.slot.trophy is None else dealt, holder)
        if moves_up(shelf):
            self._move_up(shelf)
            for slot in shelf.slots:
                if slot.trophy is not None:
                    self._mark(served, self.holders[slot.prize])

    def _mark(self, gone: dict[int, Cells], holder: Cells) -> None:
        for player, holds in self.holdings(holder).items():
            gone[player] = gone[player] | holds if player in gone else holds

    def holdings(self, holder: Cells) -> Mapping[int, Cells]:
        """For each player who ever holds the place, the outcomes in which they do."""
        ever = np.flatnonzero(np.bincount(holder.ravel() + 1)[1:]).tolist()
        self._grid.spend(holder, 2 + len(ever))
        return {self.players[index]: holder == index for index in ever}

    def _move_up(self, shelf: Shelf) -> None:
        """Left to the ordinary code, once for each distinct deal."""
        grid = self._grid
        deals: Sheet[_Standing] = grid.fixed(())
        for slot in shelf.slots:
            holder, score = self.holders[slot.prize], grid.constant(0)
            for player, holds in self.holdings(holder).items():
                score = np.where(holds, grid.own(player, self._levels[player]), score)
            place = grid.combine(lambda p, x: ((p, x),), grid.sheet(holder), grid.sheet(score))
            deals = grid.combine(tuple.__add__, deals, place)
        moved = grid.combine(_moved_up, deals, grid.fixed(shelf))
        for index, slot in enumerate(shelf.slots):
            self.holders[slot.prize] = moved.spread(partial(_at, index))


def _moved_up(standing: _Standing, shelf: Shelf) -> tuple[int, ...]:
    deal = Deal(frozenset())
    for slot, (player, _) in zip(shelf.slots, standing, strict=True):
        if player != NOBODY:
            (deal.skipped if slot.trophy is None else deal.holders)[slot.prize] = player
    shelf.move_up(deal, dict(standing))
    return tuple(deal.holders.get(slot.prize, NOBODY) for slot in shelf.slots)


def _at(index: int, holders: tuple[int, ...]) -> int:
    return holders[index]
