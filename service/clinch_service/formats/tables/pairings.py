"""A table with a row for each board: one round's pairing sheet."""

import re
from collections.abc import Iterator
from decimal import Decimal
from typing import Any

from clinch import InputError, Result, Section
from clinch.section import Bye, Game, Player
from clinch.section.results import ODD_RESULTS
from clinch_service.formats import fields
from clinch_service.formats.reading import (
    LOOKS_CUT,
    Reading,
    at,
    check_players,
    check_rounds,
    likely_round,
)
from clinch_service.formats.tables.table import Line, Table
from clinch_service.player_names import name_words

_NO_RESULT = re.compile(
    r"[-–_*?:. ]?|[_ ]*-?[_ ]*|vs?\.?|x+|adj\w*|in progress|playing|pending", re.IGNORECASE
)
_RESULT = re.compile(r"(1|0|½|1/2) ?[-–:] ?(1|0|½|1/2)")
_BYE_MARKS = {"+": "1", "B": "1", "X": "1", "=": "½", "H": "½", "U": "0", "F": "0"}
_NAMES = ("white", "black", "name")
_MAY_GO_ON = ("0-1", "½", "1/2", "0.5", ".5")
"""Results that others begin with: 0-1/2 and ½-0."""
_COLOURS = ({"white", "w"}, {"black", "b"})
_DRAW = re.compile(r"d|drawn?|tied?|½|0?[.,]5", re.IGNORECASE)
_NOTE = re.compile(r"(.+?) ?\(([^()]*)\)")
_SCORE = re.compile(r"\d{1,2}(\.\d|½)?|½")
_RATING = re.compile(r"\d{3,4}([p/*]\d*)?|n{4}|unr\w*\.?", re.IGNORECASE)


def read_pairings(table: Table, name: str | None, round_: int | None) -> Reading:
    sides = _sides(table)
    warnings = list(_unread_results(table))
    players: list[Player] = []
    games: list[Game] = []
    byes: list[dict[str, Any]] = []
    seen: dict[object, str] = {}
    unsure: set[int] = set()
    for line in table.rows:
        with at(line.place):
            cells = [{kind: line.cells[n] for kind, n in side.items()} for side in sides]
            seated = [side for side in cells if side["name"] and not fields.is_nobody(side["name"])]
            for side in seated:
                player = _player(side, len(players) + 1)
                _only_once(seen, (player.name, player.rating), player.name, line)
                players.append(player)
                check_players(len(players))
            if len(seated) == 2:
                games.append(_game(table, line, cells, len(players), seen))
            elif seated:
                points = _bye_points(table, line, cells, cells.index(seated[0]), warnings)
                byes.append({"player": len(players), "points": points})
            if not _is_whole(table, line, cells, games[-1] if len(seated) == 2 else None):
                unsure.update(player.id for player in players[len(players) - len(seated) :])
    if not games:
        raise InputError("the pairing sheet has no games", table.header.place)
    taken_as = round_ or likely_round(players)
    check_rounds(taken_as)
    section = Section.parse(
        {
            **({"name": name} if name else {}),
            "rounds": table.titles.planned_rounds,
            "players": players,
            "games": [game.changed(round=taken_as) for game in games],
            "byes": [Bye.parse({"round": taken_as, **bye}) for bye in byes],
        }
    )
    return Reading(
        section,
        "pairing sheet",
        tuple(warnings),
        kind="pairings",
        round_known=round_ is not None,
        scores_known=round_ == 1 or all("score" in player.model_fields_set for player in players),
        ratings_known=any("rating" in player.model_fields_set for player in players),
        unsure=frozenset(unsure),
        last_name=_last_name(table.rows[-1], sides),
    )


def _is_whole(table: Table, line: Line, cells: list[dict[str, str]], game: Game | None) -> bool:
    """Whether the row cannot be the mere beginning of one that says something else."""
    stated = any(_typed_result(table, line, cells))
    if not (stated or all(side["name"] for side in cells)):
        return False
    if not line.open_end:
        return True
    last = table.kinds[-1]
    if game is None:
        return stated and last in _NAMES and bool(line.cells[-1])
    # 0.5-0.5 begins with 0.5-0.
    if game.result in ODD_RESULTS and last == "result" and line.cells[-1].endswith("0"):
        raise InputError(f"stops at the result {game.result}, {LOOKS_CUT}")
    return last in _NAMES or (last == "result" and line.cells[-1] not in _MAY_GO_ON)


def _last_name(line: Line, sides: list[dict[str, int]]) -> str | None:
    column = max(side["name"] for side in sides)
    stops = line.open_end and not any(line.cells[column + 1 :])
    return line.cells[column] if stops and not fields.is_nobody(line.cells[column]) else None


def _sides(table: Table) -> list[dict[str, int]]:
    """White's and Black's columns. Of two with one heading, the first is the first player's."""
    if "white" in table.kinds and "black" in table.kinds:
        white, black = table.kinds.index("white"), table.kinds.index("black")
    else:
        white, black = table.columns("name")
    sides = [{"name": white}, {"name": black}]
    for kind in ("rating", "total", "result", "member_id"):
        both = table.columns(kind)[:: 1 if white < black else -1]
        both = table.columns(f"white {kind}") + table.columns(f"black {kind}") or both
        if len(both) == 2:
            sides[0][kind], sides[1][kind] = both
        elif kind == "total" and both and "result" not in table.kinds:
            table.kinds[both[0]] = "result"
    for column in table.columns("other"):
        if "result" not in table.kinds and any(map(_RESULT.fullmatch, table.values(column))):
            table.kinds[column] = "result"
    return sides


def _unread_results(table: Table) -> Iterator[str]:
    if {"result", "white result", "winner"}.isdisjoint(table.kinds):
        for column in table.columns("other"):
            if table.header.cells[column] and any(table.values(column)):
                yield (
                    f"{table.header.place}: the column {table.header.cells[column][:60]!r} is not "
                    "read, and every game is open; if it holds results, head it Result or Winner"
                )


def _player(side: dict[str, str], player_id: int) -> Player:
    """WinTD and SwissSys put the score and the rating in brackets after the name."""
    name, score, rating = side["name"], side.get("total"), side.get("rating")
    if noted := _NOTE.fullmatch(name):
        notes = re.split(r"[, ]+", noted[2])
        scores, ratings = (list(filter(each.fullmatch, notes)) for each in (_SCORE, _RATING))
        if scores or ratings:
            name = noted[1]
            score, rating = next(iter(scores), score), next(reversed(ratings), rating)
    data: dict[str, object] = {"id": player_id, "name": fields.person(name)}
    if score is not None:
        data["score"] = fields.points(score or "0")
    if rating is not None:
        data["rating"] = fields.rating(rating)
    if len(side.get("member_id", "")) >= fields.SHORTEST_MEMBER_ID:
        data["member_id"] = fields.member_id(side["member_id"])
    return Player.parse(data)


def _only_once(seen: dict[object, str], key: object, what: str, line: Line) -> None:
    if key in seen:
        raise InputError(f"{what} is in this round twice: here and at {seen[key]}")
    seen[key] = line.place


def _typed_result(table: Table, line: Line, cells: list[dict[str, str]]) -> list[str]:
    """What is typed for the result: in one cell, or in one beside each player."""
    typed = [side["result"] for side in cells if "result" in side] or [table.cell(line, "result")]
    return [
        "" if _NO_RESULT.fullmatch(each) and len(typed) == 1 else each.strip("_ ") for each in typed
    ]


def _game(
    table: Table, line: Line, cells: list[dict[str, str]], black: int, seen: dict[object, str]
) -> Game:
    board = None
    if text := table.cell(line, "board"):
        board = fields.whole(text, "the board")
        _only_once(seen, board, f"board {board}", line)
    typed = [re.sub(r"^([01])[.,]0$", r"\1", each) for each in _typed_result(table, line, cells)]
    running = not any(typed) or typed == ["xxx", "xxx"]
    # Where a forfeit is "+ - -", a double forfeit is "- - -".
    spelt = "-".join(typed).upper().replace("1X", "1F").replace("- - -", "0F-0F")
    result = None if running else Result.parse(spelt)
    if named := _winners_result(table.cell(line, "winner"), cells):
        if result and result.halves != named.halves:
            raise InputError(f"the result is {result}, but the winner's column gives {named}")
        result = result or named
    return Game.parse(
        {"round": 1, "board": board, "white": black - 1, "black": black, "result": result}
    )


def _winners_result(winner: str, cells: list[dict[str, str]]) -> Result | None:
    """From a column that has the winner's name or colour, or "draw"."""
    if _NO_RESULT.fullmatch(winner):
        return None
    words = set(name_words(winner))
    names = [set(name_words(_player(side, 0).name)) for side in cells]
    sides = [words == name for name in names]
    if not any(sides):
        sides = [words <= name | colour for name, colour in zip(names, _COLOURS, strict=True)]
    if sides.count(True) == 1 and not _DRAW.fullmatch(winner):
        return Result.WHITE_WINS if sides[0] else Result.BLACK_WINS
    try:
        return Result.DRAW if _DRAW.fullmatch(winner) else Result.parse(winner)
    except InputError:
        cause = f"the winner, {winner[:60]!r}, should be one of the two names, White, Black or draw"
        raise InputError(cause) from None


def _bye_points(
    table: Table, line: Line, cells: list[dict[str, str]], side: int, warnings: list[str]
) -> Decimal:
    typed = _typed_result(table, line, cells)
    if len(typed) == 1:
        typed = [each.strip() for each in re.split("[-–:]", typed[0])]
    if text := typed[side if len(typed) == 2 else 0]:
        points = fields.points(_BYE_MARKS.get(text.upper(), text.rstrip("Ff")))
        if points > 1:
            raise InputError(f"a bye is worth 0, ½ or 1, not {points}")
        return points
    words = cells[1 - side]["name"].lower()
    if re.search(r"half|1/2|½|[.,]5|requested", words):
        return Decimal("0.5")
    if re.search(r"zero|\b0\b|paired", words):
        return Decimal(0)
    if "full" not in words:
        name = cells[side]["name"]
        warnings.append(f"{line.place}: {name} has no opponent, and is given a full-point bye")
    return Decimal(1)
