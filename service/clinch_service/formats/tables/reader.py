"""From lines of cells to readings."""

import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from functools import partial

from clinch import InputError
from clinch.section.values import LONGEST_NAME
from clinch_service.formats import fields
from clinch_service.formats.reading import (
    NO_TEAMS,
    Reading,
    at,
    check_sections,
    each_that_reads,
)
from clinch_service.formats.tables.columns import Chosen, is_pairing_header
from clinch_service.formats.tables.pairings import read_pairings
from clinch_service.formats.tables.standings import read_standings
from clinch_service.formats.tables.table import Line, Table, find_tables
from clinch_service.formats.tables.wall_charts import as_crosstable, is_wall_chart

_DATE = re.compile(r"\d{4}-\d\d-\d\d|(Jan|Feb)-\d\d|\d\d?-(Jan|Feb)")


def read_tables(lines: Iterable[Line], chosen: Chosen) -> list[Reading]:
    tables = find_tables(lines, chosen)
    if not tables:
        raise InputError(
            "is not a section file, TRF, .sjson, DBF or PGN, and has no table of players: that "
            "needs a header such as Name, Rating, Score or Board, White, Black, with rows under it"
        )
    sections: list[tuple[str, Callable[[], Reading]]] = []
    for table in tables:
        # In a sheet of the director's own, a lone line above the header may be anything.
        title = table.titles.name if len(tables) > 1 or table.titles.by_a_program else None
        for value, part in table.split("section"):
            name = value[:LONGEST_NAME] or title
            if is_pairing_header(part.kinds):
                # Without its pairing sheet a section would seem finished, so none is left out.
                sheets = list(_sheets(part, name))
                sections += ((value, partial(replace, sheet)) for sheet in sheets)
            else:
                sections.append((name or "", partial(_standings, part, name)))
            check_sections(len(sections))
    return each_that_reads(sections)


def _standings(table: Table, name: str | None) -> Reading:
    _refuse_other_kinds(table)
    _refuse_dates(table)
    whole = as_crosstable(table) if is_wall_chart(table) else table
    reading = replace(read_standings(whole.with_parts(), name), unnamed=name is None)
    return reading.warned_first(*_doubts(table))


def _sheets(table: Table, name: str | None) -> Iterator[Reading]:
    _refuse_other_kinds(table)
    _refuse_dates(table)
    for round_, part in table.split("which_round"):
        with at(part.rows[0].place):
            number = fields.whole(round_, "the round") if round_ else table.titles.round
        yield read_pairings(part.with_parts(), name, number).warned_first(*_doubts(part))


def _refuse_other_kinds(table: Table) -> None:
    named = not {"name", "last_name", "white"}.isdisjoint(table.kinds)
    if not named or table.titles.of_teams:
        raise InputError(NO_TEAMS, table.header.place)
    if table.titles.is_extract:
        raise InputError(
            "this report of Clinchboard's leaves out players or unfinished games; "
            "give the section file, or the pairing program's own file",
            table.header.place,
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
