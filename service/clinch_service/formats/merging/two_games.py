"""Merging where a round has two games, which most files do not tell apart."""

from collections import Counter
from itertools import product

from clinch import InputError, Result, Section
from clinch.section import Game
from clinch.section.results import ORDINARY_RESULTS
from clinch_service.formats.double_rounds import (
    Match,
    repeats_pairings,
    unfolded,
    with_second_games,
    with_two_games,
)
from clinch_service.formats.merging.questions import Director
from clinch_service.formats.merging.seating import Seat, Seating
from clinch_service.formats.reading import Reading
from clinch_service.formats.rounds import pairing_of


def on_equal_terms(
    section: Section, reading: Reading, director: Director
) -> tuple[Section, Reading | None]:
    """The two with as many games a round. No reading, where that waits for the director's word."""
    if section.games_per_round == 2:
        return section, with_two_games(reading)
    if reading.section.games_per_round == 1:
        return section, reading
    if reading.kind == "results":
        raise InputError(f"has double rounds, but {section.name} has one game a round")
    if repeats_pairings(section):
        return section, unfolded(reading)
    text = "The file has two games a round, but the section has one."
    # Until a result is in, nothing in a file need show that the rounds are double.
    if any(game.result for game in section.games):
        if not director.agrees("rounds", text, ask="Make it two? Nothing is taken until then."):
            return section, None
    elif not director.side_by_side:
        director.warnings.append("the file has two games a round, and now so has the section")
    return with_second_games(section), reading


def numbered(seats: list[Seat], live: Seating) -> list[Seat]:
    """PGN's games, each as the one of its pairing that has its colours, or else in their order."""
    seen: Counter[object] = Counter()
    games: list[Seat] = []
    for game in (seat for seat in seats if isinstance(seat, Game) and seat.result):
        seen[pairing := pairing_of(game)] += 1
        same = [ours for ours in live.pairing(game) if ours.colours and ours.white == game.white]
        number = same[0].game if len(same) == 1 else min(seen[pairing], 2)
        games.append(game.model_copy(update={"game": number}))
    return games


def line_up(file: Seating, live: Seating, director: Director) -> None:
    """Share each of the file's match scores between its games as the section does, if it can be."""
    for first in (game for game in file.games if game.game == 1):
        theirs, ours = file.pairing(first), live.pairing(first)
        if len(theirs) == len(ours) == 2 and any(game.result for game in ours):
            match = _closest(_match(theirs, first.white), ours, first.white, director)
            for game, result in zip(theirs, match, strict=True):
                seen = game.turned(first.white).model_copy(update={"result": result})
                file.put(seen.turned(game.white))


def _closest(given: Match, ours: list[Game], white: int, director: Director) -> Match:
    here = _match(ours, white)
    ways: list[Match] = [given, (given[1], given[0])]
    if all(result and result.played for result in given):
        # A score does not show that one of its games was forfeited.
        choices = ({*ORDINARY_RESULTS, result or Result.DRAW} for result in here)
        ways += (
            (one, other)
            for one, other in product(*map(sorted, choices))
            if _score((one, other)) == _score(given)
        )

    def agreement(way: Match) -> int:
        sides = zip(way, here, ours, strict=True)
        return sum(1 + director.entered(game) for a, b, game in sides if a and a == b)

    return max(ways, key=agreement)


def _match(games: list[Game], white: int) -> Match:
    return games[0].turned(white).result, games[1].turned(white).result


def _score(match: Match) -> list[int]:
    return [sum(result.halves[side] for result in match if result) for side in (0, 1)]
