"""A table with a row for each board, read row by row."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from decimal import Decimal

from clinch import InputError, Result
from clinch.section import Player
from clinch.section.results import ODD_RESULTS
from clinch_service.formats import fields
from clinch_service.formats.languages import LANGUAGES
from clinch_service.formats.reading import LOOKS_CUT, at
from clinch_service.formats.tables.columns import heading_key
from clinch_service.formats.tables.table import Line, Table
from clinch_service.formats.tables.typed_results import (
    NO_RESULT,
    bye_in,
    results_in,
    winners_result,
)

_RESULT = re.compile(r"(1|0|½|1/2) ?[-–:] ?(1|0|½|1/2)")
_NAMES = ("white", "black", "name")
_MAY_GO_ON = ("0-1", "½", "1/2", "0.5", ".5")
"""Results that others begin with: 0-1/2 and ½-0."""
_NOTE = re.compile(r"(.+?) ?\(([^()]*)\)")
_SCORE = re.compile(r"\d{1,2}(\.\d|½)?|½")
_RATING = re.compile(fields.RATING_IN_TEXT, re.IGNORECASE)

_Side = dict[str, str]


@dataclass
class Board:
    place: str
    players: list[Player]
    """White and Black, or one with a bye. They have no ids yet."""
    number: int | None = None
    results: tuple[Result | None, ...] = ()
    """One for each game, from White's side."""
    bye: Decimal = Decimal(0)
    whole_round: bool = False
    """Whether the bye counts for each game, where a round has two."""
    postponed: bool = False
    whole: bool = True
    """Whether the row cannot be the mere beginning of one that says something else."""
    looks_cut: str | None = None
    blank_scores: tuple[bool, ...] = ()
    """For each player, whether their cell in the column of scores is empty."""


def read_boards(table: Table, warnings: list[str]) -> list[Board]:
    sides = _sides(table)
    warnings += _unread_results(table)
    boards = []
    for line in table.rows:
        with at(line.place):
            cells = [{kind: line.cells[n] for kind, n in side.items()} for side in sides]
            if (board := _board(table, line, cells, warnings)).players:
                boards.append(board)
    if not any(board.results for board in boards):
        raise InputError("the pairing sheet has no games", table.header.place)
    return boards


def last_name(table: Table) -> str | None:
    """As in `Reading`."""
    line, column = table.rows[-1], max(_name_columns(table))
    stops = line.open_end and not any(line.cells[column + 1 :])
    return line.cells[column] if stops and not fields.is_nobody(line.cells[column]) else None


def _board(table: Table, line: Line, cells: list[_Side], warnings: list[str]) -> Board:
    seated = [side for side in cells if side["name"] and not fields.is_nobody(side["name"])]
    board = Board(line.place, [_player(side) for side in seated])
    board.blank_scores = tuple(
        "total" in side and "score" not in player.model_fields_set
        for player, side in zip(board.players, seated, strict=True)
    )
    typed = _typed_result(table, line, cells)
    if len(seated) == 2:
        if text := table.cell(line, "board"):
            board.number = fields.whole(text, "the board")
        board.results = _results(table, line, typed, board.players)
        board.postponed = table.cell(line, "result").lower() == "postponed"
    elif seated:
        side = cells.index(seated[0])
        own = typed if len(typed) == 2 else [each.strip() for each in re.split("[-–:]", typed[0])]
        points, board.whole_round = bye_in(own[side if own[1:] else 0], cells[1 - side]["name"])
        board.bye = Decimal(1) if points is None else points
        if points is None:
            name = seated[0]["name"]
            warnings.append(f"{line.place}: {name} has no opponent, and is given a full-point bye")
    board.whole = _is_whole(table, line, cells, board)
    return board


def _is_whole(table: Table, line: Line, cells: list[_Side], board: Board) -> bool:
    stated = any(_typed_result(table, line, cells))
    if not (stated or all(side["name"] for side in cells)):
        return False
    if not line.open_end:
        return True
    last = table.kinds[-1]
    if not board.results:
        return stated and last in _NAMES and bool(line.cells[-1])
    # 0.5-0.5 begins with 0.5-0.
    if board.results[-1] in ODD_RESULTS and last == "result" and line.cells[-1].endswith("0"):
        board.looks_cut = f"{line.place}: stops at the result {board.results[-1]}, {LOOKS_CUT}"
        return False
    may_go_on = line.cells[-1] in _MAY_GO_ON or (board.results[1:] and "0-1" in line.cells[-1])
    return last in _NAMES or (last == "result" and not may_go_on)


def _name_columns(table: Table) -> list[int]:
    if "white" in table.kinds and "black" in table.kinds:
        return [table.kinds.index("white"), table.kinds.index("black")]
    return table.columns("name")


def _sides(table: Table) -> list[dict[str, int]]:
    """White's and Black's columns. Of two with one heading, the first is the first player's."""
    white, black = _name_columns(table)
    sides = [{"name": white}, {"name": black}]
    for kind in ("rating", "total", "result", "member_id"):
        both = table.columns(kind)[:: 1 if white < black else -1]
        both = table.columns(f"white {kind}") + table.columns(f"black {kind}") or both
        if len(both) == 2:
            sides[0][kind], sides[1][kind] = both
        elif kind == "total" and both and "result" not in table.kinds:
            table.kinds[both[0]] = "result"
    if "result" not in table.kinds and not _game_columns(table):
        for column in table.columns("other"):
            if any(map(_RESULT.fullmatch, table.values(column))):
                table.kinds[column] = "result"
                break
    return sides


def _game_columns(table: Table) -> list[int]:
    """Game 1 and Game 2, where a round has two."""
    headings = enumerate(table.header.cells)
    found = [n for n, text in headings if re.fullmatch(r"(?i)(game|g|result|res) ?#?[12]", text)]
    return found if len(found) == 2 else []


def _unread_results(table: Table) -> Iterator[str]:
    if {"result", "white result", "winner"}.isdisjoint(table.kinds) and not _game_columns(table):
        for column in table.columns("other"):
            if table.header.cells[column] and any(table.values(column)):
                yield (
                    f"{table.header.place}: the column {table.header.cells[column][:60]!r} is not "
                    "read, and every game is open; if it holds results, head it Result or Winner"
                )


def _player(side: _Side) -> Player:
    """WinTD and SwissSys put the score and the rating in brackets after the name."""
    name, score, rating = side["name"], side.get("total"), side.get("rating")
    if noted := _NOTE.fullmatch(name):
        notes = re.split(r"[, ]+", noted[2])
        scores, ratings = (list(filter(each.fullmatch, notes)) for each in (_SCORE, _RATING))
        if scores or ratings:
            name = noted[1]
            score, rating = next(iter(scores), score), next(reversed(ratings), rating)
    data: dict[str, object] = {"id": 0, "name": fields.person(name)}
    if score := (score or "").strip("()[] "):
        data["score"] = fields.points(score)
    if rating is not None:
        data["rating"] = fields.rating(rating)
    if len(side.get("member_id", "")) >= fields.SHORTEST_MEMBER_ID:
        data["member_id"] = fields.member_id(side["member_id"])
    return Player.parse(data)


def _typed_result(table: Table, line: Line, cells: list[_Side]) -> list[str]:
    """What is typed for the result: in one cell, or in one beside each player."""
    typed = [side["result"] for side in cells if "result" in side] or [table.cell(line, "result")]
    return [
        "" if NO_RESULT.fullmatch(each) and len(typed) == 1 else each.strip("_ ") for each in typed
    ]


def _in_plain_signs(table: Table, result: str) -> str:
    """The language that the White column is headed in may have signs of its own."""
    white = heading_key(table.header.cells[_name_columns(table)[0]])
    for language in LANGUAGES:
        if language.results and re.fullmatch(language.headings["white"], white):
            return language.results.get(result.replace(" ", "").lower(), result)
    return result


def _results(
    table: Table, line: Line, typed: list[str], players: list[Player]
) -> tuple[Result | None, ...]:
    by_game = tuple(results_in(line.cells[column])[0] for column in _game_columns(table))
    running = not any(typed) or typed == ["xxx", "xxx"]
    if by_game and (any(by_game) or running):
        return by_game
    results = (None,) if running else results_in(_in_plain_signs(table, "-".join(typed)))
    named = winners_result(table.cell(line, "winner"), [player.name for player in players])
    if named is None or results[1:]:
        return results
    if results[0] and results[0].halves != named.halves:
        raise InputError(f"the result is {results[0]}, but the winner's column gives {named}")
    return (results[0] or named,)
