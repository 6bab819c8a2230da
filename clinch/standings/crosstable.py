"""Each player's rounds, from their own side of the board. Points are in halves."""

import copy
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property, reduce
from itertools import accumulate
from operator import or_
from typing import NamedTuple, Self

from clinch.arrays import PerOutcome, highest, total, where
from clinch.section import Bye, Game, Result, Section
from clinch.section.official import official_ranks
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
    voluntary: PerOutcome = False
    """Whether the player chose not to play: a requested bye, an absence, or a forfeit loss."""


_ABSENT = Cell(None, 0, voluntary=True)


class Row:
    def __init__(self, cells: Sequence[Cell], carried: int, games_per_round: int) -> None:
        self.cells = cells
        """One for each game of each round. A bye's points are spread over its round's."""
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

    @cached_property
    def met(self) -> list[tuple[int, PerOutcome]]:
        """Each round's opponent, once even if there are two games, with whether any is played."""
        met = []
        for games in self.rounds:
            opponent = next((game.opponent for game in games if game.opponent is not None), None)
            played = reduce(or_, [game.played for game in games])
            if opponent is not None and played is not False:
                met.append((opponent, played))
        return met

    @cached_property
    def cumulative(self) -> PerOutcome:
        """The scores after each round added up, less the points that came without a game."""
        by_round = [sum([game.halves for game in games]) for games in self.rounds]
        running = sum(accumulate(by_round)) + self.carried * len(by_round)
        return running - sum([(1 - cell.played) * cell.halves for cell in self.cells])

    @cached_property
    def margins(self) -> dict[int, PerOutcome]:
        """Games won less games lost, against each of those opponents."""
        margins: dict[int, PerOutcome] = {}
        for opponent, game in self.games:
            margins[opponent] = margins.get(opponent, 0) + game.played * (game.halves - 1)
        return margins

    @cached_property
    def pairings(self) -> list[tuple[int, Cell]]:
        """Each opponent with their game, played or forfeited."""
        return [(cell.opponent, cell) for cell in self.cells if cell.opponent is not None]

    @cached_property
    def fide_adjusted_score(self) -> PerOutcome:
        """The score as opponents count it under FIDE's article 16.3: a requested bye is a draw
        if the player never comes back."""
        score, gone = self.score, True
        for cell in reversed(self.cells):
            gone = gone & cell.voluntary
            if not highest(gone):
                break
            if cell.opponent is None:
                score = score + gone * (1 - cell.halves)
        return score

    @cached_property
    def last_round_drawn(self) -> "Row":
        earlier, last = self.cells[: -self._games_per_round], self.cells[-self._games_per_round :]
        drawn = [c if c.opponent is None else Cell(c.opponent, 1, True, c.black) for c in last]
        return Row([*earlier, *drawn], self.carried, self._games_per_round)


class Crosstable:
    """The rounds that the section lists. An open game counts as unplayed until `after` ends it."""

    def __init__(self, section: Section) -> None:
        listed = sorted({game.round for game in section.games})
        self.games_per_round = games = section.games_per_round
        self._column = {round_: index * games for index, round_ in enumerate(listed)}
        self.rounds = section.latest_round
        self.ratings = {player.id: player.rating for player in section.players}
        self.all_rated = None not in self.ratings.values()
        self.numbers = {player.id: player.number for player in section.players}
        self.official_ranks = official_ranks(section)
        self.fide_edition = section.fide_edition
        self.round_robin = section.system == "round_robin"
        paired = Counter(player for game in section.games for player in (game.white, game.black))
        self.most_games = (
            max(paired.values()) if self.round_robin and paired else self.rounds * games
        )
        """In a round robin of an odd number, everybody sits out a round."""
        cells = {player.id: [_ABSENT] * len(listed) * games for player in section.players}
        self._enter(cells, ((game, game.result) for game in section.games if game.result))
        for bye in section.byes:
            if bye.round in self._column:
                first = self._column[bye.round]
                cells[bye.player][first : first + games] = _unplayed(bye, games)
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

    def staying_away(self, games: Iterable[Game]) -> Self:
        """With these games taken as missed by choice, whatever they score: the most that opponents
        can count, since a forfeit loss can turn earlier byes into draws."""
        table = copy.copy(self)
        table.rows = dict(self.rows)
        for game in games:
            column = self._column[game.round] + game.game - 1
            for player in (game.white, game.black):
                cells = list(table.rows[player].cells)
                cells[column] = cells[column]._replace(voluntary=True)
                table.rows[player] = Row(cells, self.rows[player].carried, self.games_per_round)
        return table

    def _enter(self, cells: Mapping[int, list[Cell]], ended: Ended) -> None:
        for game, result in ended:
            column, (white, black) = self._column[game.round] + game.game - 1, result.halves
            played = result.played
            away = [played is not True and where(played, False, x == 0) for x in (white, black)]
            cells[game.white][column] = Cell(game.black, white, played, False, away[0])
            cells[game.black][column] = Cell(game.white, black, played, game.colours, away[1])


def _unplayed(bye: Bye, games: int) -> list[Cell]:
    """A full-point bye is never the player's own choice (FIDE's article 16.2)."""
    each, odd = divmod(to_halves(bye.points), games)
    voluntary = bye.requested is not False and each < 2
    return [Cell(None, each + (game < odd), voluntary=voluntary) for game in range(games)]
