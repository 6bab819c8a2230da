"""Wall charts, recast as crosstables. A player has colours and opponents above running scores."""

import re
from dataclasses import replace

from clinch import InputError
from clinch.section.values import from_halves, to_halves
from clinch_service.formats import fields
from clinch_service.formats.reading import at
from clinch_service.formats.tables.layout import round_columns
from clinch_service.formats.tables.table import Line, Table

_PAIRED = re.compile(r"(?P<sign>[wbxf]{1,2})[ -]*(?P<opponent>[1-9]\d{0,4})", re.I)
_RUNNING_SCORE = re.compile(r"(?P<sign>[a-z]?) ?(?P<score>[\d.,½]+) ?(?P<after>[a-z]?)", re.I)
_BOTH_LINES = re.compile(r"(.*?) ?((?<![\d.,])[a-z]?\d+[.,]\d)", re.I)
_RATING = re.compile(rf"(?<!\S)({fields.RATING_IN_TEXT})(?![\w/])", re.I)
_MEMBER_ID = re.compile(rf"(?:\bID:? ?)?(\d{{{fields.SHORTEST_MEMBER_ID},}})")
_NUMBER = re.compile(r"(\d{1,4})\.? +")
_TEAM_BELOW = re.compile(r"(st|state|group) ?/ ?(tm|team)", re.I)
_LOSS = re.compile(r"L(\d+)(\(.\))")


def is_wall_chart(table: Table) -> bool:
    if table.stacked:
        return True
    cells = (cell for column in table.columns("round", "figure") for cell in table.values(column))
    unnumbered = any(not value for column in table.numbering for value in table.values(column))
    return unnumbered and any(re.fullmatch(r"B ?[1-9]\d*", cell) for cell in cells)


def as_crosstable(table: Table) -> Table:
    players: list[list[Line]] = []
    for line in table.rows:
        if players and _goes_on(table, players[-1][0], line):
            players[-1].append(line)
        else:
            players.append([line])
    rows, rounds = [], round_columns(table)
    for lines in players:
        with at(lines[0].place):
            rows.append(_one_line(table, rounds, lines))
    _open_what_nobody_has_won(table, rows)
    return replace(table, rows=rows)


def _goes_on(table: Table, first: Line, line: Line) -> bool:
    for column in table.numbering:
        return line.cells[column] in ("", first.cells[column])
    if _NUMBER.match(table.cell(first, "name")):
        return not re.match(r"\d+\. ", table.cell(line, "name"))
    return not re.search(r"[^\W\d]{3}", _RATING.sub("", table.cell(line, "name")))


def _one_line(table: Table, rounds: list[int], lines: list[Line]) -> Line:
    top, below = lines[0].cells, (lines[1] if lines[1:] else lines[0]).cells
    cells = [upper or lower for upper, lower in zip(top, below, strict=False)]
    column = table.kinds.index("name")
    under = " ".join(line.cells[column] for line in lines[1:])
    cells[column], parts = _name(top[column], under, "rating" in table.kinds)
    for n, heading in enumerate(table.header.cells):
        if lines[1:] and _TEAM_BELOW.fullmatch(heading):
            parts["team"] = below[n]
    so_far = 0
    for n in rounds:
        # One row of a page may have both lines in each cell.
        both = None if lines[1:] else _BOTH_LINES.fullmatch(top[n])
        pairing, score = both.groups() if both else (top[n], below[n] if lines[1:] else "")
        cells[n], so_far = _cell(pairing, score, so_far)
    return lines[-1]._replace(
        place=lines[0].place, cells=cells, parts={(column, k): v for k, v in parts.items()}
    )


def _name(top: str, under: str, rated_elsewhere: bool) -> tuple[str, dict[str, str]]:
    parts = {}
    if number := _NUMBER.match(top):
        parts["number"], top = number[1], top[number.end() :]
    for kind, pattern in (("member_id", _MEMBER_ID), ("rating", _RATING)):
        if found := pattern.search(under):
            parts[kind] = found[1]
        elif (found := pattern.search(top)) and not (kind == "rating" and rated_elsewhere):
            parts[kind], top = found[1], top[: found.start()] + top[found.end() :]
    return top, parts


def _cell(pairing: str, score: str, before: int) -> tuple[str, int]:
    """In SwissSys's letters, and the half points so far."""
    paired, running = _PAIRED.fullmatch(pairing), _RUNNING_SCORE.fullmatch(score)
    sign = paired["sign"].lower() if paired else ""
    colour = "".join(f"({letter})" for letter in sign[:1] if letter in "wb")
    if not running:
        if score.strip("-_"):
            raise InputError(f"{score[:20]!r} is not a running score")
        if paired:
            return f"A{paired['opponent']}{colour}", before
        return _unscored_bye(pairing), before
    now = to_halves(fields.points(running["score"]))
    if not 0 <= (gain := now - before) <= 4:
        raise InputError(f"the running score goes from {from_halves(before)} to {running['score']}")
    if not paired:
        return f"-{from_halves(gain)}" if gain else "U" if pairing else "", now
    forfeit = set(f"{sign}{running['sign']}{running['after']}".lower()) & {"x", "f"}
    letter = ("X" if gain else "F") if forfeit else "LDW#$"[gain]
    return f"{letter}{paired['opponent']}{colour}", now


def _unscored_bye(pairing: str) -> str:
    """With no running score under it yet, only its words tell what it is worth."""
    word = pairing.strip("-").upper()
    if word in ("", "H", "B"):
        return word
    if (halves := fields.bye_halves(word)) is not None:
        return "UHB"[halves]
    return "B" if "BYE" in word else "U"


def _open_what_nobody_has_won(table: Table, rows: list[Line]) -> None:
    """A chart may carry the scores forward while a game runs."""
    name = table.kinds.index("name")
    numbers = [
        "".join(row.cells[n] for n in table.numbering).strip(".") or row.parts.get((name, "number"))
        for row in rows
    ]
    for column in table.columns("round", "figure"):
        cells = zip(numbers, (_LOSS.fullmatch(row.cells[column]) for row in rows), strict=True)
        lost = {number: found[1] for number, found in cells if found}
        for number, row in zip(numbers, rows, strict=True):
            if number in lost and lost.get(lost[number]) == number:
                row.cells[column] = "A" + row.cells[column][1:]
