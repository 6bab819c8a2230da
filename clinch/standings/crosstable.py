"""Each player's rounds, from their own side of the board. Points are in halves."""

import copy
from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property
from typing import NamedTuple, Self

from clinch.arrays import PerOutcome, total, where
from clinch.section import Game, Result, Section
from clinch.section.values import to_halves


class Results(NamedTuple):
    """How one game ends in each of several outcomes. It reads as a single `Result` does."""

    halves: tuple[PerOutcome, PerOutcome]
    played: PerOutcome


Ended = Iterable[tuple[Game, Result | Results]]


class Cell(NamedTuple):
    opponent: int | None
    """None for a bye or an absence, and for a game that has no result."""
    halves: PerOutcome
    played: PerOutcome = False
    black: bool = False


_ABSENT = Cell(None, 0)


class Row:
    def __init__(self, cells: Sequence[Cell], carried: int, games_per_round: int) -> None:
        self.cells = cells
        """One for each game of each round. A bye's points are all in its round's first."""
        self._games_per_round = games_per_round
        self.carried = carried
        """Points from the rounds that are not listed."""

    @cached_property
    def rounds(self) -> list[Sequence[Cell]]:
        games = self._games_per_round
        return [self.cells[first : first + games] for first in range(0, len(self.cells), games)]

    @cached_property
    def score(self) -> PerOutcome:
        return self.carried + total([cell.halves for cell in self.cells])

    @cached_property
    def adjusted_score(self) -> PerOutcome:
        """The score as opponents count it: half a point for every game not played."""
        return self.carried + total([where(cell.played, cell.halves, 1) for cell in self.cells])

    @cached_property
    def games(self) -> list[tuple[int, Cell]]:
        """Each opponent with their game, if it is played in some outcome."""
        return [
            (c.opponent, c) for c in self.cells if c.opponent is not None and c.played is not False
        ]


class Crosstable:
    """The rounds that the section lists. An open game counts as unplayed until `after` ends it."""

    def __init__(self, section: Section) -> None:
        listed = sorted({game.round for game in section.games})
        self.games_per_round = games = section.games_per_round
        self._column = {round_: index * games for index, round_ in enumerate(listed)}
        self.rounds = section.latest_round
        self.ratings = {player.id: player.rating for player in section.players}
        cells = {player.id: [_ABSENT] * len(listed) * games for player in section.players}
        self._enter(cells, ((game, game.result) for game in section.games if game.result))
        for bye in section.byes:
            if bye.round in self._column:
                cells[bye.player][self._column[bye.round]] = Cell(None, to_halves(bye.points))
        scores = section.scores()
        self.rows = {}
        for player in section.players:
            own = sum([cell.halves for cell in cells[player.id]]) + to_halves(player.adjustment)
            self.rows[player.id] = Row(cells[player.id], scores[player.id] - own, games)

    @property
    def is_whole(self) -> bool:
        """Whether every round is listed, so that the tiebreaks are the true ones."""
        carried = any(row.carried for row in self.rows.values())
        return 0 < len(self._column) == self.rounds and not carried

    def after(self, ended: Ended) -> Self:
        ended = list(ended)
        players = {player for game, _ in ended for player in (game.white, game.black)}
        cells = {player: list(self.rows[player].cells) for player in players}
        self._enter(cells, ended)
        table = copy.copy(self)
        table.rows = self.rows | {
            p: Row(cells[p], self.rows[p].carried, self.games_per_round) for p in players
        }
        return table

    def _enter(self, cells: Mapping[int, list[Cell]], ended: Ended) -> None:
        for game, result in ended:
            column, (white, black) = self._column[game.round] + game.game - 1, result.halves
            cells[game.white][column] = Cell(game.black, white, result.played)
            cells[game.black][column] = Cell(game.white, black, result.played, game.colours)
