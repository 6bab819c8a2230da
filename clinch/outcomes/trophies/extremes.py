"""The best and the worst that each player can finish, after each result of their own game."""

import copy
import math
from collections.abc import Collection, Iterator
from fractions import Fraction

import numpy as np

from clinch.outcomes.budget import Meter
from clinch.outcomes.grid.cells import Cells
from clinch.outcomes.position import Levels, Position
from clinch.section import TieRuling
from clinch.trophies.crosstable import Cell, Crosstable
from clinch.trophies.standings import last_resort
from clinch.trophies.tiebreaks import METHODS

_Key = tuple[float | Fraction, ...]
_ANY_TIEBREAKS: tuple[_Key, _Key] = ((-math.inf,), (math.inf,))

OUT = -1
"""In place of a key, where there is nobody in the line."""


class Extremes:
    """Arrays of keys, higher being better, indexed by result, side and table.

    A table is an open game, or one player who has none.
    """

    def __init__(
        self, position: Position, upsets: Levels | None, closely: Collection[int], meter: Meter
    ) -> None:
        """Tiebreaks are bounded for the players in `closely`; the others go by score alone."""
        self._games = tables = len(position.games)
        self.seat_of: dict[int, tuple[int, int]] = {}
        for player in position.scores:
            table, side = position.seats.get(player) or (tables, 0)
            self.seat_of[player] = side, table
            tables += player not in position.seats
        self._player_at = {seat: player for player, seat in self.seat_of.items()}

        tiebreaks = _TiebreakBounds(position) if closely else None
        keys: list[tuple[tuple[int | slice, int, int], _Key, _Key]] = []
        for player, scores in position.scores.items():
            for result, score in enumerate(scores):
                if not (upset := upsets[player][result] if upsets else 1):
                    continue
                worst, best = _ANY_TIEBREAKS
                if tiebreaks and player in closely:
                    meter.spend(200)
                    worst, best = tiebreaks.of(player, result)
                cell = (result if len(scores) > 1 else slice(None), *self.seat_of[player])
                keys.append((cell, (upset, score, *worst), (upset, score, *best)))
        number = {key: n for n, key in enumerate(sorted({k for _, *both in keys for k in both}))}
        self.worst = np.full((len(position.results), 2, tables), OUT)
        self.best = self.worst.copy()
        for cell, worst, best in keys:
            self.worst[cell], self.best[cell] = number[worst], number[best]

    def players_in(self, cells: Cells) -> dict[int, int]:
        """Each player marked in such an array, with the results of their own game as a mask."""
        results = np.tensordot(1 << np.arange(len(cells)), cells, 1)
        marked = zip(np.argwhere(results).tolist(), results[results > 0].tolist(), strict=True)
        return {
            self._player_at[side, table]: mask if table < self._games else 1
            for (side, table), mask in marked
        }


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
            return _ANY_TIEBREAKS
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
