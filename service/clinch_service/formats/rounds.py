"""Facts about rounds and pairings that the readers and the merge both need."""

import math
from collections.abc import Iterable, Iterator
from typing import TypeVar

from clinch import Result, Section
from clinch.section import Bye, Game, Player
from clinch.section.values import MOST_ROUNDS

GameOrBye = TypeVar("GameOrBye", Game, Bye)

_RESULTS = {(*result.halves, result.played): result for result in Result}


def result_of(white: int, black: int, *, played: bool) -> Result | None:
    """From each side's half points; None if no single game gives them."""
    return _RESULTS.get((white, black, played))


def pairing_of(game: Game) -> tuple[int, frozenset[int]]:
    """The same for both games of a double round, whoever has White."""
    return game.round, frozenset((game.white, game.black))


def both_sides(games: Iterable[Game]) -> Iterator[tuple[int, int, int]]:
    """The round, the player and the opponent, twice for each game."""
    for game in games:
        yield game.round, game.white, game.black
        yield game.round, game.black, game.white


def in_round(seat: GameOrBye, round_: int) -> GameOrBye:
    return seat.model_copy(update={"round": round_})


def played_rounds(section: Section) -> Section:
    """Without the round that is running, as a file's standings are."""
    running = min((game.round for game in section.open_games), default=None)
    if running is None:
        return section
    games = tuple(game for game in section.games if game.round < running)
    byes = tuple(bye for bye in section.byes if bye.round < running)
    return section.model_copy(update={"games": games, "byes": byes})


def round_robin_rounds(players: int) -> int:
    """With an odd number, everybody sits out a round."""
    return players - 1 + players % 2


def fewest_rounds(players: Iterable[Player], games_per_round: int) -> int:
    """The rounds that it takes to make these scores."""
    return math.ceil(max((player.score for player in players), default=0) / games_per_round)


def likely_round(
    players: Iterable[Player], games_per_round: int, planned: int | None = None
) -> int:
    """The earliest round that can follow these scores."""
    return min(fewest_rounds(players, games_per_round) + 1, planned or MOST_ROUNDS)
