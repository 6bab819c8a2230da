"""A simulated Swiss, its files in every format, and what must be the same once one is read."""

import functools
import json
import random

from clinch import Section
from clinch_service.formats import read_files
from tests.formats.containers import aligned, delimited, page, workbook, zipped
from tests.formats.programs import (
    chess_results_rows,
    in_language,
    papi,
    rating_report,
    sjson,
    sjson_section,
    swiss_perfect,
    swisssys_rows,
    trf,
    turns,
    us_chess,
    vega_page,
    vega_text,
    wall_chart_rows,
    wintd,
    wintd_wall_chart,
)


@functools.cache
def swiss(players=9, rounds=3, open_games=2, seed=1, name="Player {}"):
    """Random pairings, with byes and a forfeit. The last round's top boards are still running."""
    rng = random.Random(seed)
    people = [
        {"id": n, "name": name.format(n), "rating": None if n == 4 else rng.randint(900, 2300)}
        for n in range(1, players + 1)
    ]
    games, byes = [], []
    for round_ in range(1, rounds + 1):
        order = rng.sample(range(1, players + 1), players)
        if players % 2:
            byes.append(
                {"round": round_, "player": order.pop(), "points": ["1", "0.5"][round_ % 2]}
            )
        for board, (white, black) in enumerate(zip(order[::2], order[1::2], strict=True), 1):
            result = "1F-0F" if (round_, board) == (1, 1) else rng.choice(["1-0", "0-1", "1/2-1/2"])
            result = None if round_ == rounds and board <= open_games else result
            games.append(
                {"round": round_, "board": board, "white": white, "black": black, "result": result}
            )
    return Section.parse({"players": people, "games": games, "byes": byes})


def read(*files, update=False):
    """The one reading of these texts or bytes."""
    (reading,) = read_all(*files, update=update)
    return reading


def read_all(*files, update=False):
    named = [(f"file{n}", f.encode() if isinstance(f, str) else f) for n, f in enumerate(files, 1)]
    return read_files(named, update=update)


def gist(section):
    """What prizes depend on, by name: each player's rating, score and opponent in an open game."""
    names = {player.id: player.name for player in section.players}
    facing = {game.white: game.black for game in section.open_games}
    facing |= {black: white for white, black in facing.items()}
    scores = section.scores()
    return {p.name: (p.rating, scores[p.id], names.get(facing.get(p.id))) for p in section.players}


def history(section):
    """Each player's rounds by name, whoever had White."""
    names = {player.id: player.name for player in section.players}
    return {
        names[player]: [(turn.halves, names.get(turn.opponent), turn.played) for turn in rounds]
        for player, rounds in turns(section).items()
    }


def before_last_round(section):
    last = section.latest_round
    return section.changed(
        games=[game for game in section.games if game.round < last],
        byes=[bye for bye in section.byes if bye.round < last],
    )


TEXT_WRITERS = {
    "section file": lambda s: json.dumps(s.to_json(), ensure_ascii=False, indent=1),
    "trf": trf,
    "sjson": lambda s: sjson(sjson_section(s)),
    "swisssys tsv": lambda s: delimited(swisssys_rows(s), "\t"),
    "swisssys csv": lambda s: delimited(swisssys_rows(s)),
    "swisssys text": lambda s: aligned(swisssys_rows(s)),
    "swisssys html": lambda s: page(swisssys_rows(s)),
    "chess-results csv": lambda s: delimited(chess_results_rows(s), ";"),
    "chess-results html": lambda s: page(chess_results_rows(s)),
    "wintd": wintd,
    "us chess": us_chess,
    "vega html": vega_page,
    "vega text": vega_text,
    "swiss perfect": swiss_perfect,
    "swiss-chess": lambda s: aligned(in_language(s, "Nr. Teilnehmer TWZ Punkte", "{}", "ws", "/")),
    "papi html": papi,
    "wall chart html": lambda s: page(wall_chart_rows(s)),
    "wall chart text": lambda s: aligned(wall_chart_rows(s)),
    "wintd wall chart": wintd_wall_chart,
}
WRITERS = TEXT_WRITERS | {
    "xlsx": lambda s: workbook(chess_results_rows(s)),
    "dbf in a zip": lambda s: zipped(*rating_report(s)),
}
