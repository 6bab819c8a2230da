"""SwissSys's own file. It can hold addresses, which are never taken from it."""

import re
from functools import partial
from typing import Any

from clinch import InputError
from clinch.section.values import LONGEST_NAME
from clinch_service.formats import fields
from clinch_service.formats.births import take_births
from clinch_service.formats.crosstable import Cell, Row, assemble, last_round_with
from clinch_service.formats.reading import (
    NO_TEAMS,
    Reading,
    at,
    check_players,
    check_rounds,
    check_sections,
    each_that_reads,
)

_HALVES = {"+": 2, "X": 2, "B": 2, "=": 1, "H": 1, "Z": 1, "-": 0, "F": 0, "U": 0}
_HALVES |= {"$": 4, "#": 3, "%": 2}
_CURRENT = {"1": "+", "W": "+", "0": "-", "L": "-", "1F": "X", "1X": "X", "0F": "F"}
_CURRENT |= dict.fromkeys(["½", "1/2", ".5", "0.5", "D"], "=")
"""What may be typed in "Current result", as the signs above."""
_NOT_IN = ("", "~", "\0")
_SYSTEMS = {"0": "swiss", "3": "round_robin"}


def is_sjson(data: object) -> bool:
    return isinstance(data, dict) and "Sections" in data


def read_sjson(data: dict[str, Any]) -> list[Reading]:
    sections = _list(data, "Sections", dict)
    check_sections(len(sections))
    named = [
        (str(section.get("Section name") or number).strip()[:LONGEST_NAME], section)
        for number, section in enumerate(sections, 1)
        if section.get("Players")
    ]
    return each_that_reads((name, partial(_named, name, section)) for name, section in named)


def _named(name: str, data: dict[str, Any]) -> Reading:
    with at(f"section {name[:60]}"):
        return _section(data)


def _list(data: dict[str, Any], key: str, kind: type) -> list[Any]:
    items = data.get(key) or []
    if not isinstance(items, list) or not all(isinstance(item, kind) for item in items):
        raise InputError("is not the list that SwissSys writes", key)
    return items


def _text(data: dict[str, Any], key: str) -> str:
    value = data.get(key)
    if isinstance(value, list | dict):
        raise InputError("should be a single value", key)
    return "" if value is None else str(value).strip()


def _count(data: dict[str, Any], key: str) -> int:
    return fields.whole(_text(data, key) or "0", key)


def _section(data: dict[str, Any]) -> Reading:
    players = _list(data, "Players", dict)
    check_players(len(players))
    warnings = []
    if (kind := _text(data, "Type") or "0") not in _SYSTEMS:
        if data.get("Teams"):
            raise InputError(NO_TEAMS)
        warnings.append(f"the section is of SwissSys's type {kind[:9]}, and is read as a Swiss")
    if _text(data, "Rating to use") not in ("", "0"):
        warnings.append("SwissSys is set to use another rating; the first rating is read")
    stated = _count(data, "Number of players")
    if stated > len(players):
        warnings.append(f"the section should have {stated} players, but lists {len(players)}")
    rows = [_row(player, position) for position, player in enumerate(players, 1)]
    born = next((key for p in players for key in p if re.search("(?i)birth|^dob$", key)), "")
    warnings += take_births(rows, [_text(player, born) for player in players])
    paired, played = _count(data, "Rounds paired"), _count(data, "Rounds played")
    listed = max(len(row.cells) for row in rows)
    if paired > listed:
        raise InputError(
            f"round {paired} is paired, but the players' results end at round {listed}"
        )
    running = any(cell and cell.halves is None for row in rows for cell in row.cells)
    if paired > played or (paired and running):
        _take_current_results(rows, players, paired)
    reached = max(paired, last_round_with(rows, lambda cell: True))
    planned = _planned_rounds(data, reached)
    for row, player in zip(rows, players, strict=True):
        with at(row.label):
            _book_byes(row, _text(player, "Reserved byes"), reached, planned)
    if prizes := _place_prizes(data):
        warnings.append(
            "its place prizes are taken, but not based-on, limits or other prize settings; "
            "check the prizes"
        )
    reading = assemble(
        rows,
        "SwissSys .sjson",
        name=_text(data, "Section name"),
        rounds=planned,
        system=_SYSTEMS.get(kind),
        prizes=prizes,
    )
    return reading.warned_first(*warnings)


def _planned_rounds(data: dict[str, Any], reached: int) -> int | None:
    planned = _count(data, "Final round")
    check_rounds(planned)
    # "Blitz" lists a round's two games as two rounds, and its plan could count either.
    return planned if planned >= max(reached, 1) and not data.get("Blitz") else None


def _place_prizes(data: dict[str, Any]) -> list[dict[str, object]]:
    """Only where they are the whole set-up: without its classes, they would be paid wrongly."""
    prizes = data.get("Prizes")
    if not isinstance(prizes, dict) or [key for key in prizes if prizes[key]] != ["Place prizes"]:
        return []
    places = _list(prizes, "Place prizes", dict)
    cash = [_text(place, "Value") or "0" for place in places]
    trophies = [_text(place, "Description") or None for place in places]
    return [{"name": "Place", "cash": cash, "trophies": trophies if any(trophies) else []}]


def _row(player: dict[str, Any], position: int) -> Row:
    place = f"player {position}"
    with at(place):
        number = fields.whole(_text(player, "Pair number") or str(position), "Pair number")
        row = Row(place, number, fields.person(_text(player, "Name")))
    with at(row.label):
        row.details = {
            "pairing_number": number,
            "rating": fields.rating(_text(player, "Rating")),
            "member_id": fields.member_id(_text(player, "ID")),
            "teams": fields.teams(
                {kind: _text(player, kind.title()) for kind in fields.TEAM_KINDS}
            ),
            "tags": fields.sex_tags(_text(player, "Sex")),
        }
        results = _list(player, "Results", str)
        check_rounds(len(results))
        for round_, text in enumerate(results, 1):
            with at(f"round {round_}"):
                row.cells.append(_cell(text))
    return row


def _cell(text: str) -> Cell | None:
    result, against, colour, board, *_ = (part.strip() for part in f"{text.upper()};;;".split(";"))
    opponent = fields.whole(against or "0", "the opponent") if against[:1] != "-" else 0
    if result in _NOT_IN and not opponent:
        return None
    seat = Cell(
        None,
        opponent or None,
        colour.lower() if colour in ("W", "B") else None,
        board=fields.whole(board, "the board") or None if board.isdigit() else None,
    )
    return _scored(seat, result)


def _scored(cell: Cell, result: str) -> Cell:
    if result in _NOT_IN:
        return cell
    if result not in _HALVES:
        raise InputError(f"{result[:20]!r} is not a result that SwissSys is known to write")
    if result in "BHZU":
        return Cell(_HALVES[result], whole_round=True)
    return cell._replace(
        halves=_HALVES[result],
        forfeit=result in "XF",
        whole_round=result == "X",
        first=1 if result == "%" else None,
    )


def _take_current_results(rows: list[Row], players: list[dict[str, Any]], round_: int) -> None:
    """While a round runs, a result may be only in "Current result"."""
    for row, player in zip(rows, players, strict=True):
        with at(f"{row.label}, Current result"):
            current = _text(player, "Current result").upper()
            result, cell = _CURRENT.get(current, current), row.cell(round_)
            if result in _NOT_IN:
                continue
            if cell and cell.halves is not None:
                if cell.opponent and _HALVES.get(result) != cell.halves:
                    raise InputError(
                        f"{current[:20]!r} is not the result listed for round {round_}"
                    )
                continue
            row.put(round_, _scored(cell or Cell(None), result))


def _book_byes(row: Row, reserved: str, reached: int, planned: int | None) -> None:
    """Half-point byes for rounds to come; a z after the round makes one worth nothing."""
    for word in reserved.lower().replace(",", " ").split():
        round_ = fields.whole(word.removesuffix("z"), "a reserved bye's round")
        if reached < round_ <= (planned or round_):
            row.put(round_, Cell(0 if word.endswith("z") else 1, whole_round=True))
