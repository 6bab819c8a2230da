"""FIDE's tournament report file: TRF16, TRF(x), TRF26 and Lichess's variant."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable
from dataclasses import replace
from typing import NamedTuple

from clinch import InputError
from clinch.section.tiebreak_names import OFFICIAL, fide_order, read_tiebreak
from clinch.section.values import LONGEST_NAME, from_halves, to_halves
from clinch_service.formats import fields
from clinch_service.formats.births import take_births
from clinch_service.formats.crosstable import Cell, Row, assemble, last_round_with
from clinch_service.formats.double_rounds import folded, repeats_pairings
from clinch_service.formats.ranking import unknown_tiebreak, with_ranking
from clinch_service.formats.reading import NO_TEAMS, Reading, at, check_players, check_rounds

_PLAYER_LINE = re.compile(r"^001 [ \d]{3}\d [ a-z].{40}", re.MULTILINE | re.IGNORECASE)
_HEADER = re.compile(r"^012 .*\n(?:.*\n){0,3}0[2-9]2\b", re.MULTILINE)
_POINTS = re.compile(r"(?<= )\d{1,2}[.,]\d(?= |$)")
_CELL = re.compile(r"([ \d]{4}) ([WB\- ]) (.) {2}")
_VALUE = re.compile(r"\b([A-Z]{1,3})[ =]{1,9}([.,]?\d[\d.,]*)")
_BEFORE_MARCH = re.compile(r"2026\D+0?[12]\b|\b\d\d?\D+0?[12]\D+2026|jan|feb", re.I)
_ABNORMAL = {"F": "FPB", "H": "HPB", "Z": "ZPB", "+": "FW", "-": "FL", "W": "W", "D": "D", "L": "L"}
_HALVES = dict.fromkeys("1W+F", 2) | dict.fromkeys("=½DH", 1) | dict.fromkeys("0L-Z ", 0)
_USUAL_VALUES = {
    **dict.fromkeys(["W", "WW", "BW", "FW", "FPB"], 2),
    **dict.fromkeys(["D", "WD", "BD", "HPB"], 1),
    **dict.fromkeys(["L", "WL", "BL", "A", "FL", "ZPB"], 0),
}
_WITH_BOTH = "for a player with both, {} is used"
_BYES = {"P": "U", "PAB": "U", "U": "U", "FPB": "F", "HPB": "H"}
"""Those whose value a file may set, each with its letter in a cell."""
_RANKED_BY: dict[str, tuple[Callable[[int | None, int | None], int | None], str]] = {
    "FIDE": (lambda fide, _: fide, "they are not used, as the file says"),
    "NRO": (lambda _, national: national, "only they are used, as the file says"),
    "FIDON": (lambda fide, national: fide or national, _WITH_BOTH.format("the FIDE rating")),
    "NIDOF": (lambda fide, national: national or fide, _WITH_BOTH.format("the national one")),
    "HBFN": (lambda *both: max(filter(None, both), default=None), _WITH_BOTH.format("the higher")),
    "LBFN": (lambda *both: min(filter(None, both), default=None), _WITH_BOTH.format("the lower")),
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
    _refuse_team_systems(lines, kind)
    values = _HALVES | _bye_values(lines)
    players = [_aligned(line) for line in lines["001"]]
    rows = [_row(name, line, values) for name, line in players]
    teams = _teams(lines)
    if teams and not (lines["192"] or "individual" in kind):
        _refuse_team_matches(teams, rows)
    for row in rows:
        if row.number in teams:
            row.details["teams"] = fields.teams({"team": teams[row.number].text})
    by_number = {row.number: row for row in rows}
    _book_byes(lines["240"], by_number, values)
    _adjust(lines["299"], by_number)
    notes = _national_ratings(lines, by_number) + _count_players(lines, len(rows))
    notes += take_births(rows, [line.text[69:79] for _, line in players])
    double = bool(re.search("double[ _-]?swiss", kind))
    planned = _planned_rounds(lines, rows, double)
    reading = assemble(
        rows,
        "FIDE TRF",
        name=next((line.value[:LONGEST_NAME] for line in lines["012"]), None),
        rounds=planned,
        system="round_robin" if re.search("robin|berger", kind) else None,
    )
    section = reading.section
    for row in rows:
        if row.total and not (section.games or section.byes):
            raise InputError("has points but no rounds, so the file looks truncated", row.label)
    # Blanks at the end of a line are rounds not played, so only its line end shows it to be whole.
    no_line_end = text.rpartition("\n")[2].startswith("001")
    if no_line_end and not rows[-1].cell(section.latest_round or 1):
        reading = replace(reading, unsure=frozenset([rows[-1].number]))
    reading = reading.warned(*notes)
    ranks = {row.number: line.text[85:89] for row, (_, line) in zip(rows, players, strict=True)}
    return _with_ranking(_in_double_rounds(reading) if double else reading, ranks, lines)


def _with_ranking(reading: Reading, ranks: dict[int, str], lines: _Lines) -> Reading:
    """From the rank column, the tiebreaks in line 212 or 202, and the date in line 042."""
    orders = (line.value.upper() for line in lines["212"] + lines["202"])
    order = next((each for each in orders if each != "PTS"), "")
    named: list[str] = []
    for code in filter(None, re.split(r"[,;\s]+", order.replace(":GP", ""))):
        try:
            if code != "PTS":
                named.append(OFFICIAL if code == "RANK" else read_tiebreak(code))
            elif named:
                reading = reading.warned(f"the file puts {named[0]} before points; prizes do not")
        except ValueError:
            named.append(OFFICIAL)
            reading = reading.warned(unknown_tiebreak(code))
            break
    numbers = {p: int(rank) for p, rank in ranks.items() if re.fullmatch(r" *[0-9]+ *", rank)}
    if all(player == rank for player, rank in numbers.items()) and not named:
        numbers = {}
    proposed = () if named else fide_order(reading.section.system)
    edition = _edition_on(next((line.value for line in lines["042"]), ""))
    return with_ranking(reading, numbers, named, proposed, edition)


def _edition_on(date: str) -> int:
    """The edition of 2026 holds for events that began on 1 March or later."""
    year = int(found[0]) if (found := re.search(r"\b(19|20)[0-9]{2}\b", date)) else 9999
    return 2024 if year < 2026 or (year == 2026 and _BEFORE_MARCH.search(date[:40])) else 2026


def _in_double_rounds(reading: Reading) -> Reading:
    """A cell holds one game, so a round takes two."""
    section = reading.section
    if section.latest_round > 1 and not repeats_pairings(section):
        raise InputError("is of a double Swiss, but its rounds do not come in pairs")
    reading = folded(reading)
    if not section.rounds:
        return reading
    note = f"the event is taken to have {reading.section.rounds} rounds of two games; check that"
    return reading.warned(note)


def _refuse_team_systems(lines: _Lines, kind: str) -> None:
    for line in lines["092"] + lines["192"]:
        if re.search("team|schiller|scheveningen", line.value.lower()) and "individual" not in kind:
            raise InputError(NO_TEAMS, line.place)


def _teams(lines: _Lines) -> dict[int, _Line]:
    """By player, with the team's name for its text. Line 310 has replaced 013."""
    listed = [(line.place, line.text[8:40], line.text[73:]) for line in lines["310"]]
    listed = listed or [(line.place, line.text[4:36], line.text[36:]) for line in lines["013"]]
    return {
        int(number): _Line(place, name)
        for place, name, players in listed
        for number in re.findall(r"\b\d{1,4}\b", players)
    }


def _refuse_team_matches(team: dict[int, _Line], rows: list[Row]) -> None:
    """An individual event may list its clubs as teams. In a team event, team plays team."""
    met = defaultdict(set)
    for row in rows:
        for round_, cell in enumerate(row.cells):
            if cell and cell.opponent:
                met[round_, team.get(row.number)].add(team.get(cell.opponent))
    matches = all(
        own and len(others) == 1 and own not in others for (_, own), others in met.items()
    )
    if matches and (met or all(row.number in team for row in rows)):
        raise InputError(NO_TEAMS, next(iter(team.values())).place)


def _bye_values(lines: _Lines) -> dict[str, int]:
    """Half points, by the letter in a cell. Other scoring systems are refused."""
    given = [
        (line, symbol, value)
        for code in ("162", "XXS", "BBW", "BBD", "BBU")
        for line in lines[code]
        for symbol, value in _VALUE.findall(
            (line.text[2:] if code[0] == "B" else line.value).upper()
        )
    ]
    given += (
        (line, _ABNORMAL[line.text[4]], line.text[13:17].strip())
        for line in lines["299"]
        if line.text[4:5] in _ABNORMAL and not line.text[22:].strip("0 ")
    )
    halves = {"U": 2}
    for line, symbol, value in given:
        with at(line.place):
            worth = to_halves(fields.points(value))
            if symbol in _BYES and worth <= 2:
                halves[_BYES[symbol]] = worth
            elif _USUAL_VALUES.get(symbol, worth) != worth:
                raise InputError(f"{symbol} scores {value}; games must be scored 1, ½ and 0")
    return halves


def _adjust(lines: list[_Line], rows: dict[int, Row]) -> None:
    """Line 299: points added or taken away, or given for a round in place of its result's."""
    adjustments: Counter[int] = Counter()
    for line in lines:
        with at(line.place):
            for number in (fields.whole(each, "a player") for each in line.text[22:].split()):
                if number and number not in rows:
                    raise InputError(f"there is no player {number}")
                adjustments[number] += _adjustment(line, rows[number]) if number else 0
    for row in rows.values():
        row.details["adjustment"] = points = from_halves(adjustments[row.number])
        # Programs differ on whether the points column has them already.
        if row.total is not None and points and to_halves(row.total) != row.halves:
            row.total -= points


def _adjustment(line: _Line, row: Row) -> int:
    points = line.text[13:17].strip()
    halves = to_halves(fields.points(points.lstrip("+-"))) * (-1 if points[:1] == "-" else 1)
    if line.text[4] == " ":
        return halves
    round_ = fields.whole(line.text[19:22], "the round")
    if not (round_ and (cell := row.cell(round_))):
        raise InputError(f"{row.name} has no result in round {round_}")
    return 0 if cell.halves is None else halves - cell.halves


def _aligned(line: _Line) -> tuple[str, _Line]:
    """The name, and the line with every other field in its standard column.

    Programs that pad by bytes shift whatever follows a name with accents.
    """
    text = line.text
    found = _POINTS.search(text, 64, 100)
    in_place = text.isascii() and _POINTS.fullmatch(text, 81, 84)
    end = 47 + (found.end() - 84 if found and not in_place else 0)
    standard = (text[:14].ljust(47) + text[end:]).ljust(91)
    return fields.person(text[14:end]), line._replace(text=standard)


def _row(name: str, line: _Line, values: dict[str, int]) -> Row:
    text = line.text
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
                row.cells.append(_cell(text[start : start + 10].ljust(10).upper(), values))
    return row


def _cell(text: str, values: dict[str, int]) -> Cell | None:
    found = _CELL.fullmatch(text)
    if not found:
        raise InputError(f"{text.strip()!r} is not an opponent, a colour and a result")
    opponent = fields.whole(found[1], "the opponent") if found[1].strip() else 0
    colour, result = found[2].strip("- ").lower() or None, found[3]
    if opponent and result in " Z?*":
        return Cell(None, opponent, colour)
    if not opponent and result == " ":
        return None
    halves = values.get(result)
    if halves is None or (opponent and result in "UFH"):
        raise InputError(f"{text.strip()!r} has a result that TRF does not allow there")
    return Cell(halves, opponent or None, colour, forfeit=result in "+-", allocated=result == "U")


def _book_byes(lines: list[_Line], rows: dict[int, Row], values: dict[str, int]) -> None:
    for line in lines:
        with at(line.place):
            kind, *numbers = line.value.upper().split() or [""]
            if kind not in ("F", "H", "Z") or not numbers:
                raise InputError("a bye needs F, H or Z, a round and the players")
            round_, *players = (fields.whole(each, "a round or a player") for each in numbers)
            for row in (rows[number] for number in players if number in rows and round_):
                row.put(round_, row.cell(round_) or Cell(values[kind]))


def _national_ratings(lines: _Lines, rows: dict[int, Row]) -> list[str]:
    """Rate the players as the file ranks them. Unless it says so, either rating will do."""
    words = [word for line in lines["172"] + lines["032"] for word in line.value.upper().split()]
    national = next((lines[word] for word in words if word.isalpha() and lines.get(word)), [])
    if not national:
        return []
    codes = (word for line in lines["172"] for word in line.value.upper().split())
    choose, told = _RANKED_BY[next((code for code in codes if code in _RANKED_BY), "FIDON")]
    ratings = {}
    for line in national:
        with at(line.place):
            number = fields.whole(line.text[4:8], "the starting number")
            ratings[number] = fields.rating(line.text[48:52])
    for number, row in rows.items():
        row.details["rating"] = choose(row.details["rating"], ratings.get(number))
    return [f"{national[0].place}: the file also has national ratings; {told}"]


def _count_players(lines: _Lines, count: int) -> list[str]:
    return [
        f"{line.place}: the file should have {line.value} players, but lists {count}"
        for line in lines["062"][:1]
        if re.fullmatch(r"\d{1,5}", line.value) and int(line.value) > count
    ]


def _planned_rounds(lines: _Lines, rows: list[Row], double: bool) -> int | None:
    listed = max((len(row.cells) for row in rows), default=0)
    # Lichess has written one absence more than there were rounds.
    used = last_round_with(rows, lambda cell: cell.opponent or cell.halves)
    for line in lines["142"] + lines["XXR"]:
        with at(line.place):
            planned = fields.whole(line.value or "0", "the number of rounds")
            # It counts the games, unless no event of double rounds could have that many.
            planned *= 2 if double and (planned % 2 or planned < used) else 1
            check_rounds(planned)
            if 0 < planned < used:
                raise InputError(f"{planned} rounds are planned, but the file has {used}")
        if planned:
            for row in rows:
                del row.cells[planned:]
            return planned
    dated = max((len(line.text[89:].split()) for line in lines["132"]), default=0)
    return dated if dated > listed else None
