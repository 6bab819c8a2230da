"""FIDE's tournament report file: TRF16, TRF(x), TRF26 and Lichess's variant."""

import re
from collections import defaultdict
from collections.abc import Callable
from dataclasses import replace
from operator import itemgetter
from typing import NamedTuple

from clinch import InputError
from clinch.section.values import to_halves
from clinch_service.formats import fields
from clinch_service.formats.crosstable import Cell, Row, assemble
from clinch_service.formats.double_rounds import folded, repeats_pairings
from clinch_service.formats.reading import NO_TEAMS, Reading, at, check_players, check_rounds

_PLAYER_LINE = re.compile(r"^001 [ \d]{3}\d [ a-z].{40}", re.MULTILINE | re.IGNORECASE)
_HEADER = re.compile(r"^012 .*\n(?:.*\n){0,3}0[2-9]2\b", re.MULTILINE)
_POINTS = re.compile(r"(?<= )\d{1,2}[.,]\d(?= |$)")
_CELL = re.compile(r"([ \d]{4}) ([WB\- ]) (.) {2}")
_HALVES = {"1": 2, "W": 2, "+": 2, "F": 2, "=": 1, "½": 1, "D": 1, "H": 1} | dict.fromkeys(
    "0L-Z ", 0
)
_USUAL_VALUES = {
    **dict.fromkeys(["W", "WW", "BW", "FW", "FPB"], 2),
    **dict.fromkeys(["D", "WD", "BD", "HPB"], 1),
    **dict.fromkeys(["L", "WL", "BL", "A", "FL", "ZPB"], 0),
}
_RANKED_BY: dict[str, tuple[Callable[[list[int]], int], str]] = {
    "FIDON": (itemgetter(0), "the FIDE rating"),
    "NRO": (itemgetter(-1), "the national one"),
    "NIDOF": (itemgetter(-1), "the national one"),
    "HBFN": (max, "the higher"),
    "LBFN": (min, "the lower"),
}
"""Line 172's codes, each with its choice between a FIDE and a national rating."""


class _Line(NamedTuple):
    place: str
    text: str

    @property
    def value(self) -> str:
        return fields.tidy(self.text[4:])


_Lines = defaultdict[str, list[_Line]]


def is_trf(text: str) -> bool:
    return bool(_PLAYER_LINE.search(text) or _HEADER.search(text))


def read_trf(text: str) -> Reading:
    lines: _Lines = defaultdict(list)
    for number, line in enumerate(text.split("\n"), 1):
        if len(line) > 4:
            lines[line[:3].upper()].append(_Line(f"line {number}", line.rstrip()))
            check_players(len(lines["001"]))
    kind = " ".join(line.value for line in lines["092"] + lines["192"]).lower()
    _refuse_teams(lines, kind)
    bye_halves = _pairing_bye(lines)
    rows = [_row(line, bye_halves) for line in lines["001"]]
    by_number = {row.number: row for row in rows}
    _book_byes(lines["240"], by_number)
    notes = _national_ratings(lines, by_number) + _count_players(lines, len(rows))
    double = bool(re.search("double[ _-]?swiss", kind))
    planned = _planned_rounds(lines, rows, double)
    reading = assemble(
        rows,
        "FIDE TRF",
        name=next((line.value[:200] for line in lines["012"]), None),
        rounds=planned,
        system="round_robin" if re.search("robin|berger", kind) else None,
    )
    section = reading.section
    for row in rows:
        if row.total and not (section.games or section.byes):
            raise InputError("has points but no rounds, so the file looks truncated", row.label)
    # Blanks at the end of a line are rounds not played, so only its line end shows it to be whole.
    cut = text.rpartition("\n")[2].startswith("001") and not rows[-1].cell(
        section.latest_round or 1
    )
    unsure = frozenset([rows[-1].number] if cut else [])
    reading = replace(reading, warnings=reading.warnings + notes, unsure=unsure)
    return _in_double_rounds(reading) if double else reading


def _in_double_rounds(reading: Reading) -> Reading:
    """A cell holds one game, so a round takes two."""
    section = reading.section
    if section.latest_round > 1 and not repeats_pairings(section):
        raise InputError("is of a double Swiss, but its rounds do not come in pairs")
    reading = folded(reading)
    if not section.rounds:
        return reading
    note = f"the event is taken to have {reading.section.rounds} rounds of two games; check that"
    return replace(reading, warnings=(*reading.warnings, note))


def _refuse_teams(lines: _Lines, kind: str) -> None:
    # An individual event may list its clubs as teams, and then says that it is individual.
    marks = [line for line in lines["092"] + lines["192"] if "team" in line.value.lower()]
    marks += lines["310"] + lines["013"]
    if marks and "individual" not in kind:
        raise InputError(NO_TEAMS, marks[0].place)


def _pairing_bye(lines: _Lines) -> int:
    """The half points for the bye that the pairing gives. Other scoring systems are refused."""
    halves = 2
    for line in (each for code in ("162", "XXS", "BBW", "BBD", "BBU") for each in lines[code]):
        values = line.text[2:] if line.text.startswith("BB") else line.value
        for symbol, value in re.findall(r"\b([A-Z]{1,3})[ =]{1,9}(\d[\d.,]*)", values.upper()):
            with at(line.place):
                worth = to_halves(fields.points(value))
                if symbol in ("P", "PAB", "U") and worth <= 2:
                    halves = worth
                elif _USUAL_VALUES.get(symbol, worth) != worth:
                    raise InputError(f"{symbol} scores {value}; games must be scored 1, ½ and 0")
    return halves


def _aligned(text: str) -> tuple[str, str]:
    """The name, and the line with every other field in its standard column.

    Programs that pad by bytes shift whatever follows a name with accents.
    """
    found = _POINTS.search(text, 64, 100)
    in_place = text.isascii() and _POINTS.fullmatch(text, 81, 84)
    end = 47 + (found.end() - 84 if found and not in_place else 0)
    return fields.person(text[14:end]), (text[:14].ljust(47) + text[end:]).ljust(91)


def _row(line: _Line, bye_halves: int) -> Row:
    name, text = _aligned(line.text)
    with at(line.place):
        row = Row(line.place, fields.whole(text[4:8], "the starting number"), name)
    with at(row.label):
        if (text[47] + text[52] + text[79] + text[84] + text[89:91]).strip():
            raise InputError("the fields are not in the columns that TRF gives them")
        row.details = {
            "pairing_number": row.number,
            "rating": fields.rating(text[48:52]),
            "member_id": fields.member_id(text[57:68]),
            "tags": fields.sex_tags(text[9]),
        }
        row.total = fields.points(text[80:84]) if text[80:84].strip() else None
        starts = range(91, len(text), 10)
        check_rounds(len(starts))
        for round_, start in enumerate(starts, 1):
            with at(f"round {round_}"):
                row.cells.append(_cell(text[start : start + 10].ljust(10).upper(), bye_halves))
    return row


def _cell(text: str, bye_halves: int) -> Cell | None:
    found = _CELL.fullmatch(text)
    if not found:
        raise InputError(f"{text.strip()!r} is not an opponent, a colour and a result")
    opponent = fields.whole(found[1], "the opponent") if found[1].strip() else 0
    colour, result = found[2].strip("- ").lower() or None, found[3]
    if opponent and result in " Z?*":
        return Cell(None, opponent, colour)
    if not opponent and result == " ":
        return None
    halves = bye_halves if result == "U" else _HALVES.get(result)
    if halves is None or (opponent and result in "UFH"):
        raise InputError(f"{text.strip()!r} has a result that TRF does not allow there")
    return Cell(halves, opponent or None, colour, forfeit=result in "+-")


def _book_byes(lines: list[_Line], rows: dict[int, Row]) -> None:
    for line in lines:
        with at(line.place):
            kind, *numbers = line.value.upper().split() or [""]
            if kind not in ("F", "H", "Z") or not numbers:
                raise InputError("a bye needs F, H or Z, a round and the players")
            round_, *players = (fields.whole(each, "a round or a player") for each in numbers)
            for row in (rows[number] for number in players if number in rows and round_):
                row.put(round_, row.cell(round_) or Cell(_HALVES[kind]))


def _national_ratings(lines: _Lines, rows: dict[int, Row]) -> tuple[str, ...]:
    """Rate the players as the file ranks them. One with only a national rating is not unrated."""
    words = [word for line in lines["172"] + lines["032"] for word in line.value.upper().split()]
    national = next((lines[word] for word in words if word.isalpha() and lines.get(word)), [])
    method = next((word for word in words if word in _RANKED_BY), "FIDON")
    choose, told = _RANKED_BY[method]
    for line in national:
        with at(line.place):
            if row := rows.get(fields.whole(line.text[4:8], "the starting number")):
                both = (row.details["rating"], fields.rating(line.text[48:52]))
                known = [rating for rating in both if rating]
                row.details["rating"] = choose(known) if known else None
    return tuple(
        f"{line.place}: the file also has national ratings; for a player with both, {told} is used"
        for line in national[:1]
    )


def _count_players(lines: _Lines, count: int) -> tuple[str, ...]:
    return tuple(
        f"{line.place}: the file should have {line.value} players, but lists {count}"
        for line in lines["062"][:1]
        if re.fullmatch(r"\d{1,5}", line.value) and int(line.value) > count
    )


def _planned_rounds(lines: _Lines, rows: list[Row], double: bool) -> int | None:
    listed = max((len(row.cells) for row in rows), default=0)
    for line in lines["142"] + lines["XXR"]:
        with at(line.place):
            planned = fields.whole(line.value or "0", "the number of rounds")
            # It counts the games, unless no event of double rounds could have that many.
            planned *= 2 if double and (planned % 2 or planned < listed) else 1
            check_rounds(planned)
            if 0 < planned < listed:
                raise InputError(f"{planned} rounds are planned, but the file has {listed}")
        if planned:
            return planned
    dated = max((len(line.text[89:].split()) for line in lines["132"]), default=0)
    return dated if dated > listed else None
