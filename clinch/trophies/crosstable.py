"""Each player's rounds, from their own side of the board. Points are in halves."""

import copy
from collections.abc import Iterable
from typing import NamedTuple, Self

from clinch.section import Game, Result, Section
from clinch.section.values import to_halves


class Cell(NamedTuple):
    opponent: int | None
    """None unless the game was played: byes, forfeits and absences are all alike to tiebreaks."""
    halves: int
    black: bool = False


_ABSENT = Cell(None, 0)


class Crosstable:
    """The rounds that the section lists. An open game counts as unplayed until `after` ends it."""

    def __init__(self, section: Section) -> None:
        listed = sorted({game.round for game in section.games})
        self._column = {round_: column for column, round_ in enumerate(listed)}
        self.rounds = section.latest_round
        self.ratings = {player.id: player.rating for player in section.players}
        self.rows = {player.id: [_ABSENT] * len(listed) for player in section.players}
        for game in section.games:
            if game.result is not None:
                self._enter(game, game.result)
        for bye in section.byes:
            if bye.round in self._column:
                self.rows[bye.player][self._column[bye.round]] = Cell(None, to_halves(bye.points))
        self.carried = {
            player: score - sum(cell.halves for cell in self.rows[player])
            for player, score in section.scores().items()
        }
        """Points from the rounds that are not listed."""

    @property
    def is_whole(self) -> bool:
        """Whether every round is listed, so that the tiebreaks are the true ones."""
        return 0 < len(self._column) == self.rounds and not any(self.carried.values())

    def after(self, results: Iterable[tuple[Game, Result]]) -> Self:
        table = copy.copy(self)
        table.rows = dict(self.rows)
        for game, result in results:
            for player in (game.white, game.black):
                table.rows[player] = list(table.rows[player])
            table._enter(game, result)
        return table

    def score(self, player: int) -> int:
        return self.carried[player] + sum(cell.halves for cell in self.rows[player])

    def adjusted_score(self, player: int) -> int:
        """The score as opponents count it: half a point for every round not played."""
        cells = self.rows[player]
        return self.carried[player] + sum(1 if c.opponent is None else c.halves for c in cells)

    def games(self, player: int) -> list[tuple[int, int]]:
        """The player's played games, as (opponent, the player's own half points)."""
        return [(c.opponent, c.halves) for c in self.rows[player] if c.opponent is not None]

    def _enter(self, game: Game, result: Result) -> None:
        column = self._column[game.round]
        white, black = result.halves
        played = result.played
        self.rows[game.white][column] = Cell(game.black if played else None, white)
        self.rows[game.black][column] = Cell(
            game.white if played else None, black, played and game.colours
        )
