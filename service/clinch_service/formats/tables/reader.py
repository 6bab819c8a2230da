"""From lines of cells to readings."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace

from clinch import InputError
from clinch_service.formats import fields
from clinch_service.formats.reading import NO_TEAMS, NO_WALL_CHARTS, Reading, at, check_sections
from clinch_service.formats.tables.columns import STACKED, is_pairing_header
from clinch_service.formats.tables.pairings import read_pairings
from clinch_service.formats.tables.standings import read_standings
from clinch_service.formats.tables.table import Line, Table, find_tables

_DATE = re.compile(r"\d{4}-\d\d-\d\d|(Jan|Feb)-\d\d|\d\d?-(Jan|Feb)")


def read_tables(lines: Iterable[Line]) -> list[Reading]:
    tables = find_tables(lines)
    if not tables:
        raise InputError(
            "is not a section file, TRF, .sjson, DBF or PGN, and has no table of players: that "
            "needs a header such as Name, Rating, Score or Board, White, Black, with rows under it"
        )
    readings: list[Reading] = []
    for table in tables:
        with at(table.header.place):
            _refuse_other_kinds(table)
        _refuse_dates(table)
        # In a sheet of the director's own, a lone line above the header may be anything.
        title = table.titles.name if len(tables) > 1 or table.titles.by_a_program else None
        for name, part in table.split("section"):
            doubts = tuple(_doubts(part))
            readings += (
                replace(each, warnings=doubts + each.warnings)
                for each in _read(part, name[:200] or title)
            )
            check_sections(len(readings))
    return readings


def _read(table: Table, name: str | None) -> Iterator[Reading]:
    if not is_pairing_header(table.kinds):
        yield read_standings(table, name)
        return
    for round_, part in table.split("which_round"):
        with at(part.rows[0].place):
            number = fields.whole(round_, "the round") if round_ else table.titles.round
        yield read_pairings(part, name, number)


def _refuse_other_kinds(table: Table) -> None:
    named = not {"name", "last_name", "white"}.isdisjoint(table.kinds)
    if not named or "team" in table.titles.event_type:
        raise InputError(NO_TEAMS)
    if any(map(STACKED.match, table.header.cells)):
        raise InputError(NO_WALL_CHARTS)
    if table.titles.is_extract:
        raise InputError(
            "this report of Clinchboard's leaves out players or unfinished games; "
            "give the section file, or the pairing program's own file"
        )


def _refuse_dates(table: Table) -> None:
    for column in table.columns("result", "total", "round", "figure"):
        for row in table.rows:
            if _DATE.fullmatch(row.cells[column]):
                raise InputError(
                    f"{row.cells[column]} is a date, which a spreadsheet makes of 1-0 or 1/2; "
                    "format the column as text and type it again",
                    row.place,
                )


def _doubts(table: Table) -> Iterator[str]:
    # A line with one cell is a title or a footnote, unless it stands where a player would.
    names = table.columns("name")[:1] if not table.columns("round", "number", "rank") else []
    last = [line for line in table.below if any(any(line.cells[n : n + 1]) for n in names)]
    for line in (table.left_out + [line for line in last if line.grid == table.header.grid])[:20]:
        yield f"{line.place}: {line.text[:60]!r} has too few cells for a row, and is left out"
    for line in table.joined[:1]:
        yield (
            f"{line.place}: the header comes again, and the table is taken to go on; "
            "if another section begins here, put its name above it"
        )
