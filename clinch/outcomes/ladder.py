"""Who can possibly get each trophy, from the best and the worst that each player can finish.

The best-placed player chooses first, and all prefer the trophies in the same order. So each place
in turn goes to the best eligible player who has not had an earlier one, and it is enough to count
how many may be ahead. Every bound here holds for any number of open games.
"""

import copy
import math
from collections.abc import Callable, Collection, Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction

import numpy as np

from clinch.cash.purse import union
from clinch.outcomes.budget import Meter
from clinch.outcomes.grid.cells import Cells
from clinch.outcomes.position import Levels, Position
from clinch.section import TieRuling
from clinch.trophies.crosstable import Cell, Crosstable
from clinch.trophies.shelf import Shelf, Slot
from clinch.trophies.standings import last_resort
from clinch.trophies.tiebreaks import METHODS

_Key = tuple[float | Fraction, ...]
_OUT = -1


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
    """Arrays here have a row for each open game or finished player, two sides, and the results."""

    def __init__(
        self, position: Position, run: Sequence[Shelf], closely: Collection[int], meter: Meter
    ) -> None:
        """Tiebreaks are bounded for the players in `closely`; the others go by score alone."""
        self._position = position
        self._run = run
        self._meter = meter
        rows = len(position.games)
        self._seat_of: dict[int, tuple[int, int]] = {}
        for player in position.scores:
            self._seat_of[player] = position.seats.get(player) or (rows, 0)
            rows += player not in position.seats
        self._player_at = {seat: player for player, seat in self._seat_of.items()}
        self._shape = (rows, 2, len(position.results))
        self._worst, self._best = self._extremes(closely)
        self.rungs: list[Rung] = []
        self.served = np.zeros(self._shape, bool)
        """Where a player is sure to have been dealt a trophy."""

    def _extremes(self, closely: Collection[int]) -> tuple[Cells, Cells]:
        position, upsets = self._position, line_of(self._position, self._run)
        tiebreaks = _TiebreakBounds(position) if closely else None
        keys: list[tuple[tuple[int, int, int | slice], _Key, _Key]] = []
        for player, scores in position.scores.items():
            for result, score in enumerate(scores):
                upset = upsets[player][result] if upsets else 1
                worst: _Key = (-math.inf,)
                best: _Key = (math.inf,)
                if upset and tiebreaks and player in closely:
                    self._meter.spend(200)
                    worst, best = tiebreaks.of(player, result)
                if upset:
                    cell = (*self._seat_of[player], result if len(scores) > 1 else slice(None))
                    keys.append((cell, (upset, score, *worst), (upset, score, *best)))
        number = {key: n for n, key in enumerate(sorted({k for _, *both in keys for k in both}))}
        lows, highs = np.full(self._shape, _OUT), np.full(self._shape, _OUT)
        for cell, worst, best in keys:
            lows[cell], highs[cell] = number[worst], number[best]
        return lows, highs

    def climb(self, meter: Meter) -> None:
        """Add each rung in turn. If the budget runs out, those already added stand."""
        earlier: list[tuple[str, int]] = []
        for shelf in self._run:
            eligible = {each.name: self._eligible(shelf, each.name) for each in shelf.lists}
            skipping: set[str] = set()
            first = len(earlier)
            for slot in shelf.slots:
                meter.spend(50 + len(earlier) + self.served.size // 100)
                name = slot.prize.list
                waiting = eligible[name] & ~self.served
                worst, best = (np.where(waiting, x, _OUT) for x in (self._worst, self._best))
                at_most, at_least = self._taken_from(_mask(waiting), name, earlier)
                floor = _nth(worst, np.min, at_most)
                contending = waiting & (best >= floor) & (worst <= _nth(best, np.max, at_least))
                earlier.append((name, _mask(contending)))
                self.rungs.append(Rung(shelf, slot, self.players_in(contending), floor > _OUT))
                if slot.trophy is None:
                    skipping.add(name)
                elif name not in skipping and not moves_up(shelf):
                    # Too few can be ahead of these for this place and the earlier to go to others.
                    self.served |= worst > _nth(best, np.max, at_least + 1)
            if moves_up(shelf):
                anyone = union(mask for _, mask in earlier[first:])
                earlier[first:] = [(name, anyone) for name, _ in earlier[first:]]

    def _eligible(self, shelf: Shelf, name: str) -> Cells:
        eligible = np.zeros(self._shape, bool)
        for player, seat in self._seat_of.items():
            if name in shelf.open_to[player]:
                eligible[seat] = True
        eligible &= self._best > _OUT
        return eligible

    def _taken_from(
        self, waiting: int, name: str, earlier: Sequence[tuple[str, int]]
    ) -> tuple[int, int]:
        """The most and the fewest of the waiting players whom earlier places have taken."""
        same = [mask for other, mask in earlier if other == name and mask & waiting]
        others = [mask & waiting for other, mask in earlier if other != name and mask & waiting]
        seats, anywhere = self._shape[0] * 2, union(others)
        players = union(anywhere >> seats * r for r in range(self._shape[2])) & (1 << seats) - 1
        at_most = len(same) + min(len(others), players.bit_count())
        return at_most, sum(not mask & ~waiting for mask in same)

    def players_in(self, cells: Cells) -> dict[int, int]:
        """Each player with the results of their own game, as a mask."""
        results = cells @ (1 << np.arange(self._shape[2]))
        games = len(self._position.games)
        return {
            self._player_at[row, side]: int(results[row, side]) if row < games else 1
            for row, side in np.argwhere(results).tolist()
        }


def _nth(keys: Cells, over_results: Callable[[Cells, int], Cells], skipped: int) -> int:
    """A bound on the best key after `skipped` others, taking each game's results together.

    Each row offers its better side and its worse side, each at its extreme over the results.
    """
    offers = np.concatenate([over_results(keys.max(1), 1), over_results(keys.min(1), 1)])
    return int(np.sort(offers)[-1 - skipped]) if skipped < len(offers) else _OUT


def _mask(cells: Cells) -> int:
    """One bit for each cell, result by result."""
    packed = np.packbits(cells.transpose(2, 0, 1), bitorder="little")
    return int.from_bytes(packed.tobytes(), "little")


class _TiebreakBounds:
    """No tiebreak falls when an opponent scores more, so the ordinary code gives the extremes
    from two made-up crosstables: one where everybody loses, and one where everybody wins."""

    def __init__(self, position: Position) -> None:
        self._position = position
        self._section = section = position.awarder.section
        self._tables = self._where_all_score(0), self._where_all_score(2)
        self._ruled = {p for r in section.rulings if isinstance(r, TieRuling) for p in r.players}

    def _where_all_score(self, halves: int) -> Crosstable:
        position = self._position
        table = copy.copy(position.awarder.crosstable)
        table.rows = table.rows | {
            player: [*table.rows[player][:-1], Cell(position.facing(seat), halves)]
            for player, seat in position.seats.items()
        }
        return table

    def of(self, player: int, result: int) -> tuple[_Key, _Key]:
        if player in self._ruled:
            return (-math.inf,), (math.inf,)
        worst, best = (
            tuple(self._key(table, player, result, hopeful))
            for table, hopeful in zip(self._tables, (False, True), strict=True)
        )
        return worst, best

    def _key(
        self, table: Crosstable, player: int, result: int, hopeful: bool
    ) -> Iterator[Fraction | int]:
        position = self._position
        seat = position.seats.get(player)
        known = (player, position.facing(seat)) if seat else ()
        made_up = {each: table.rows[each] for each in known}
        table.rows.update({each: position.crosstables[result].rows[each] for each in known})
        # Head to head is best among those whom the player has beaten, and worst among the rest.
        margins: dict[int, int] = {}
        for opponent, halves in table.games(player):
            margins[opponent] = margins.get(opponent, 0) + halves - 1
        tied = {opponent for opponent, margin in margins.items() if (margin > 0) == hopeful}
        values = [METHODS[name].value(table, player, tied) for name in self._section.tiebreaks]
        table.rows.update(made_up)
        yield from values
        yield from (-x for x in last_resort(self._section, position.awarder.players[player]))
