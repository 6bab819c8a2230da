"""Rounds of two games. Files give them as one score, or as two rounds with the same pairings."""

from collections.abc import Collection
from dataclasses import replace

from clinch import InputError, Result, Section
from clinch.section import Bye, Game
from clinch.section.results import match_score
from clinch.section.values import from_halves
from clinch_service.formats.reading import Reading, check_rounds
from clinch_service.formats.rounds import in_round, pairing_of, result_of

Match = tuple[Result | None, Result | None]
"""Both results, from the side of the first game's White."""


def both_games(first: Game, match: Match) -> tuple[Game, Game]:
    """The second has the colours reversed."""
    one, other = (
        first.model_copy(update={"game": number, "result": result})
        for number, result in enumerate(match, 1)
    )
    return one, other.turned(first.black)


def match_of(white: int, black: int, *, played: bool) -> Match | None:
    """From each side's half points so far; None if no two games give them."""
    if single := result_of(white, black, played=played):
        return single, None if white + black else single
    sign = "" if played else "F"
    return match_score(f"{from_halves(white)}{sign}-{from_halves(black)}{sign}")


def with_two_games(reading: Reading) -> Reading:
    """For a file that is of a double-round section, whether or not it shows that itself."""
    section = reading.section
    if section.games_per_round == 2 or reading.kind == "results":
        return reading
    if repeats_pairings(section):
        return folded(reading)
    if any(game.result for game in section.games):
        note = "a single game's result is taken as that of the first of the round's two"
        reading = reading.warned(note)
    return replace(reading, section=with_second_games(section, reading.worded_byes))


def with_second_games(section: Section, worded_byes: Collection[tuple[int, int]] = ()) -> Section:
    return section.changed(
        games_per_round=2,
        games=[each for game in section.games for each in both_games(game, (game.result, None))],
        byes=[
            bye.changed(points=2 * bye.points) if (bye.round, bye.player) in worded_byes else bye
            for bye in section.byes
        ],
    )


def repeats_pairings(section: Section) -> bool:
    """Whether each second round is the return games of the round before it."""
    met = set(map(pairing_of, section.games))
    returns = [(round_ - 1, pair) in met for round_, pair in met if round_ % 2 == 0]
    return bool(returns) and all(returns)


def folded(reading: Reading) -> Reading:
    """From a file that lists each of a round's two games as a round."""
    section = reading.section
    pairings: dict[object, dict[int, Game]] = {}
    for game in section.games:
        half = in_round(game, (game.round + 1) // 2).changed(game=2 - game.round % 2)
        pairings.setdefault(pairing_of(half), {})[half.game] = half
    games: list[Game] = []
    byes: dict[tuple[int, int], Bye] = {}
    listed = {(bye.round, bye.player) for bye in section.byes}
    for pairing in pairings.values():
        one = next(iter(pairing.values()))
        if len(pairing) == 1 and (2 * one.round + 1 - one.game, one.white) in listed:
            name = next(player.name for player in section.players if player.id == one.white)
            raise InputError(f"{name} has an opponent for only one game of round {one.round}")
        other = one.turned(one.black).changed(game=3 - one.game, result=None)
        games += ({other.game: other, **pairing}[n].changed(board=one.board) for n in (1, 2))
    for bye in section.byes:
        key = ((bye.round + 1) // 2, bye.player)
        # A bye that is listed for the first game alone, so far, is for the second too.
        alone = bye.round % 2 and (bye.round + 1, bye.player) not in listed
        points = bye.points * (2 if alone else 1) + (byes[key].points if key in byes else 0)
        byes[key] = in_round(bye, key[0]).changed(points=points)
    rounds = section.rounds and (section.rounds + 1) // 2
    section = section.changed(games_per_round=2, rounds=rounds, games=games, byes=[*byes.values()])
    return replace(reading, section=section)


def unfolded(reading: Reading) -> Reading:
    """For a section that keeps each of a round's two games as a round."""
    section = reading.section
    check_rounds(2 * (section.rounds or section.latest_round))
    games = [in_round(g, 2 * g.round - 2 + g.game).changed(game=1) for g in section.games]
    byes = [
        in_round(bye, 2 * bye.round - 1 + later).changed(
            points=from_halves((int(2 * bye.points) + 1 - later) // 2)
        )
        for bye in section.byes
        for later in (0, 1)
    ]
    rounds = section.rounds and 2 * section.rounds
    section = section.changed(games_per_round=1, rounds=rounds, games=games, byes=byes)
    return replace(reading, section=section)
