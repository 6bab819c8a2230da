"""A table with a row for each player: a crosstable, or plain standings."""

import re
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from typing import Any

from clinch import InputError, Section
from clinch.report.words import listed
from clinch_service.formats import fields
from clinch_service.formats.births import take_births
from clinch_service.formats.cells import read_cell
from clinch_service.formats.crosstable import Row, assemble, has_two_games, last_round_with
from clinch_service.formats.reading import BLANK_SCORE, Reading, at, check_players
from clinch_service.formats.tables.all_play_all import is_grid, read_grid
from clinch_service.formats.tables.layout import round_columns, settle_columns
from clinch_service.formats.tables.legend import first_tiebreak_is_points
from clinch_service.formats.tables.ranking import with_table_ranking
from clinch_service.formats.tables.table import Line, Table

_WINTD_HEADING = re.compile(r"name ?\(team\)", re.IGNORECASE)
_WINTD_NAME = re.compile(r"(.+?) ?\((\d{1,4})(?:,([^()]*))?\)[ .]*")
_QUOTED_FORMULA = re.compile("^'(?=[-+=@])")
"""An export puts a quote before a name that a spreadsheet would take for a formula."""
_DOTTED_LINE = re.compile(r" ?\.{2,}$")
_WITHDRAWN = re.compile(r"withdr[ae]wn?|w/?d", re.IGNORECASE)
_OUT_OF = re.compile(r" ?/ ?([3-9]|\d\d)$")
_YES = ("y", "yes", "true", "x", "1", "wd")
_NO = ("n", "no", "false", "0", "-")


def _yes(text: str) -> bool:
    if text.lower() not in _YES + _NO:
        raise InputError(f"{text[:20]!r} should be yes or no")
    return text.lower() in _YES


_DETAILS: dict[str, Callable[[str], object]] = {
    "age": lambda text: fields.whole(text, "the age"),
    "grade": fields.grade,
    "limit": str,
    "prize_score": fields.points,
    "withdrawn": _yes,
    "ineligible": _yes,
}


def read_standings(table: Table, name: str | None) -> Reading:
    check_players(len(table.rows))
    grid = is_grid(table)
    if grid and table.titles.of_a_swiss and "total" in table.kinds:
        # Its blanks are not games to come, and it leaves out the byes.
        table.kinds = ["other" if kind == "figure" else kind for kind in table.kinds]
        grid = False
    rounds = [] if grid else round_columns(table)
    warnings = settle_columns(table)
    rows = [_row(table, line, n, rounds) for n, line in enumerate(table.rows, 1)]
    if "born" in table.kinds:
        warnings += take_births(rows, table.values(table.kinds.index("born")))
    played = last_round_with(rows, lambda cell: cell.opponent)
    paired = played > 0
    _number(table, rows, paired)
    _points_as_first_tiebreak(table, rows, paired)
    ids = [row.number for row in rows]
    scored = bool(grid or rounds) or any(row.total is not None for row in rows)
    blank = frozenset(row.number for row in rows if not row.cells and row.total is None)
    if grid:
        return with_table_ranking(read_grid(table, rows, name, warnings), table, ids)
    planned, after, to_come = table.titles.planned_rounds, None, False
    # Results show for themselves whether rounds are double. A title may mean two rounds a day.
    finished = last_round_with(rows, lambda cell: cell.opponent and cell.halves is not None)
    double = table.titles.double and not finished
    if not paired:
        double |= has_two_games(rows)
        after = _rounds_scored(rows) or table.titles.after_round
        planned = planned or (len(rounds) if after and after < len(rounds) else None)
        to_come = scored and _more_to_play(table, after or table.titles.round, planned)
        warnings += _keep_only_totals(table, rows, scored, double)
    elif not planned:
        # Vega's columns end at the round that is being played, however many are planned.
        running = played < len(rounds) == table.titles.after_round
        planned = len(rounds) if played < len(rounds) and not running else None
        to_come = not planned and (running or table.titles.interim)
        to_come = to_come and (running or played == table.titles.after_round)
    reading = assemble(
        rows,
        "crosstable" if paired else "standings",
        double=double,
        name=name,
        rounds=planned,
        system="round_robin" if "robin" in table.titles.event_type else None,
    )
    reading = replace(
        reading,
        section=_mind_blank_last_round(reading.section, rows, warnings),
        warnings=(*warnings, *reading.warnings),
        scores_known=scored,
        blank_scores=blank if scored and not paired else frozenset(),
        ratings_known="rating" in table.kinds,
        after_round=after,
        rounds_to_come=to_come,
        titled_round=None if paired or not scored else table.titles.round,
        unsure=frozenset([] if _ends_whole(table, rows[-1], played) else [rows[-1].number]),
    )
    return with_table_ranking(reading, table, ids)


def _ends_whole(table: Table, last: Row, played: int) -> bool:
    """3 may be the beginning of 3.5, but a crosstable's total is checked against its rounds."""
    line = table.rows[-1]
    cell = last.cell(played) if played else None
    if table.kinds[-1] in ("round", "figure"):
        checked = bool(cell and (cell.opponent or last.total is not None))
        checked &= played == len(last.cells)
    else:
        checked = bool(cell and table.kinds[-1] in ("total", "tiebreak") and line.cells[-1])
    return not line.open_end or checked


def _more_to_play(table: Table, reached: int | None, planned: int | None) -> bool:
    facing = any(
        table.cell(row, "opponent") and not table.cell(row, "result") for row in table.rows
    )
    short = reached < planned if reached and planned else table.titles.interim
    return facing or table.titles.before_a_round or short


def _rounds_scored(rows: list[Row]) -> int:
    return last_round_with(rows, lambda cell: cell.halves)


def _mind_blank_last_round(section: Section, rows: list[Row], warnings: list[str]) -> Section:
    """Blanks in the latest round may be games that are still running, and not absences."""
    last = section.latest_round
    playing = (row for row in rows if not row.details.get("withdrawn"))
    blank = {row.number: row.name for row in playing if last and row.cell(last) is None}
    if len(blank) < 2:
        return section
    note = f"round {last} is blank for {listed([*blank.values()])}"
    if _blank_means_absent(rows, last):
        warnings.append(f"{note}, who count as absent; if they are playing, add the pairing sheet")
        return section
    warnings.append(f"{note}, who may still be playing; add the pairing sheet or mark them absent")
    byes = [bye for bye in section.byes if bye.round != last or bye.player not in blank]
    return section.changed(byes=byes)


def _blank_means_absent(rows: list[Row], last: int) -> bool:
    """Whether earlier rounds have blanks too, and the table has no other mark for an absence."""
    marked = any(c and not (c.opponent or c.halves) for row in rows for c in row.cells)
    seen = [row for row in rows if row.cell(last - 1 or 1)]
    most_play_on = 2 * sum(row.cell(last) is not None for row in seen) >= len(seen)
    return not marked and most_play_on and any(None in row.cells[: last - 1] for row in rows)


def _row(table: Table, line: Line, position: int, rounds: list[int]) -> Row:
    cells = table.by_kind(line)
    name = fields.person(cells["name"] or f"{cells['last_name']}, {cells['first_name']}")
    if not name:
        raise InputError("has no name", line.place)
    name = _QUOTED_FORMULA.sub("", name)
    details: dict[str, Any] = {}
    teams = {kind: cells[kind] for kind in fields.TEAM_KINDS}
    if (wintd := _WINTD_NAME.fullmatch(name)) and _WINTD_HEADING.search(table.header.text):
        name, details["pairing_number"] = wintd[1], int(wintd[2])
        teams["team"] = teams["team"] or wintd[3] or ""
    details["teams"] = fields.teams(teams)
    row = Row(line.place, position, _DOTTED_LINE.sub("", name), details)
    with at(row.label):
        details["rating"] = fields.rating(cells["rating"])
        details["member_id"] = fields.member_id(cells["member_id"])
        tags = filter(None, map(str.strip, cells["tags"].replace(";", ",").split(",")))
        details["tags"] = (*tags, *fields.sex_tags(cells["sex"]))
        for kind, read in _DETAILS.items():
            if text := cells[kind]:
                details[kind] = read(text)
        if _WITHDRAWN.fullmatch(cells["status"]):
            details["withdrawn"] = True
        if total := cells["total"]:
            row.total = fields.points(_OUT_OF.sub("", total))
        for round_, column in enumerate(rounds, 1):
            with at(f"round {round_}"):
                row.cells.append(read_cell(line.cells[column]))
    return row


def _number(table: Table, rows: list[Row], paired: bool) -> None:
    """Number the rows as the cells point at them: by a column, or by counting."""
    columns: dict[int, list[int]] = {}
    for column in table.columns("number", "start", "rank"):
        with suppress(InputError):
            columns[column] = [fields.whole(value, "") for value in table.values(column)]
    counted = [row.number for row in rows]
    usable = [
        numbers
        for column, numbers in columns.items()
        if (paired and table.kinds[column] != "rank") or len(set(numbers)) == len(rows)
    ]
    best = counted
    if any(numbers != counted for numbers in usable):
        best = max([*usable, counted], key=lambda numbers: _answered(rows, numbers))
    starts = [numbers for column, numbers in columns.items() if table.kinds[column] == "start"]
    for index, row in enumerate(rows):
        row.number = best[index]
        if starts:
            row.details["pairing_number"] = starts[0][index]


def _answered(rows: list[Row], numbers: list[int]) -> int:
    """How many cells point at a row that points back, if the rows had these numbers."""
    pointing = {
        (round_, number, cell.opponent)
        for row, number in zip(rows, numbers, strict=True)
        for round_, cell in enumerate(row.cells)
        if cell and cell.opponent
    }
    return sum((round_, opponent, number) in pointing for round_, number, opponent in pointing)


def _points_as_first_tiebreak(table: Table, rows: list[Row], paired: bool) -> None:
    """chess-results often has no column for the points, and gives them as TB1."""
    if "total" in table.kinds or "tiebreak" not in table.kinds:
        return
    with suppress(InputError):
        totals = [fields.points(table.cell(line, "tiebreak")) for line in table.rows]
        agreeing = sum(total == row.points for total, row in zip(totals, rows, strict=True))
        if (paired and agreeing > 0.9 * len(rows)) or first_tiebreak_is_points(table):
            for row, total in zip(rows, totals, strict=True):
                row.total = total


def _keep_only_totals(table: Table, rows: list[Row], scored: bool, double: bool) -> list[str]:
    """With no opponents named, a round's cell is only points, and tells of no game or bye."""
    if not scored:
        return [f"{table.header.place}: no column of scores was found, so everyone has 0"]
    if len(rows) == 1 and any(rows[0].cells):
        raise InputError("is the only player, so the table looks truncated", rows[0].label)
    warnings = []
    last, planned = _rounds_scored(rows), table.titles.planned_rounds
    waiting = [row for row in rows if last and row.cell(last) is None]
    if waiting[1:] and not any(None in row.cells[: last - 1] for row in rows):
        raise InputError(
            f"round {last} is blank for {listed([row.name for row in waiting])}, who may still "
            "be playing; put 0 for an absence, or clear the round and add its pairing sheet",
            waiting[0].place,
        )
    first: dict[object, Row] = {}
    for row in rows:
        if (twin := first.setdefault((row.name, repr(row.details)), row)) is not row:
            warnings.append(f"{row.label}: looks like the same player as {twin.place}")
        if row.cells and row.total not in (None, row.points):
            raise InputError(row.mismatch(row.points), row.label)
        if planned and row.total and row.total > planned * (1 + double):
            cause = f"{row.total} points are too many for {planned} rounds scored 1, ½ and 0"
            hint = "" if double else "; if each has two games, put 'Double rounds' above the table"
            raise InputError(cause + hint, row.label)
        if last and row.cell(last) is None:
            warnings.append(f"{row.label}: round {last} is blank, and counts as 0")
        elif not row.cells and row.total is None:
            warnings.append(f"{row.label}: {BLANK_SCORE}")
        row.total, row.cells = row.total or row.points, []
    return warnings
