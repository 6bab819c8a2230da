"""The sheets of any workbook, as lines of cells."""

import re
from collections.abc import Iterable, Iterator, Sequence
from datetime import datetime
from itertools import islice
from typing import NamedTuple

from clinch_service.formats.tables.columns import is_header
from clinch_service.formats.tables.sources import tidied
from clinch_service.formats.tables.table import Line

_LAST_ROW = 1_048_576
_WORD = re.compile(r"[^\W\d]{2}")

Merges = dict[int, dict[int, int]]
"""By the first row and column of each merged range, its last row."""


class Sheet(NamedTuple):
    name: str
    rows: Iterable[Sequence[object]]
    merges: Merges


def sheet_lines(sheets: Sequence[Sheet]) -> Iterator[Line]:
    for grid, sheet in enumerate(sheets):
        where = f"sheet {sheet.name}, " if len(sheets) > 1 else ""
        if where:
            yield Line(f"{where}name", [sheet.name], grid, heading=True)
        for number, cells in _unmerged(_texts(sheet.rows), sheet.merges):
            yield Line(f"{where}row {number}", cells, grid)


def _texts(rows: Iterable[Sequence[object]]) -> Iterator[tuple[int, list[str]]]:
    for number, row in enumerate(islice(rows, _LAST_ROW), 1):
        if filled := len(row) - row.count(None):
            columns = (column for column, value in enumerate(row) if value is not None)
            last = max(islice(columns, filled))
            yield number, tidied([_shown(value) for value in row[: last + 1]])


def _shown(value: object) -> str:
    if isinstance(value, float):
        return f"{value:.12g}"
    if isinstance(value, datetime):
        return value.date().isoformat()
    # Excel writes a carriage return so, and openpyxl leaves it.
    return "" if value is None else str(value).replace("_x000D_", " ")


def _unmerged(
    rows: Iterator[tuple[int, list[str]]], merges: Merges
) -> Iterator[tuple[int, list[str]]]:
    """A cell that is merged downwards, such as a tie's score, stands in each of its rows."""
    above: dict[int, tuple[str, int]] = {}
    for number, cells in rows:
        above = {column: (text, end) for column, (text, end) in above.items() if number <= end}
        whole = cells + [""] * (max(above, default=0) + 1 - len(cells))
        for column, (text, _) in above.items():
            whole[column] = text
        for column, end in merges.get(number, {}).items():
            if column < len(cells):
                above[column] = (cells[column], end)
        # A row with no word of its own is the second line of a player, and not another player.
        apart = whole == cells or any(map(_WORD.search, cells)) or is_header(whole, {})
        yield number, whole if apart else cells
