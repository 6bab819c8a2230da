"""An xlsx workbook's visible sheets, as lines of cells."""

import io
import re
import warnings
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from datetime import datetime
from itertools import islice
from typing import Any, NamedTuple

from clinch import InputError
from clinch_service.formats.tables.columns import is_header
from clinch_service.formats.tables.sources import MOST_COLUMNS, tidied
from clinch_service.formats.tables.table import Line

_LAST_ROW = 1_048_576
# Excel stops at about 65,000 styles, each of a few tags. openpyxl makes an object of every tag.
_MOST_STYLE_TAGS = 1_000_000
# openpyxl's streaming mode, which bounds the memory, tells of neither of these.
_MERGED = re.compile(rb"""<(?:\w+:)?mergeCell ref=["']([A-Z]{1,3}\d{1,7}:[A-Z]{1,3}\d{1,7})""")
_FORMULA_WITH_NO_VALUE = re.compile(
    rb'<c r="(\w+)"(?![^<>]* t="str")[^<>]*><f\b[^<>]*(?:/>|>[^<]*</f>)(?:<v ?/>|<v></v>)?</c>'
)
_WORD = re.compile(r"[^\W\d]{2}")

Merges = dict[int, dict[int, int]]
"""By the first row and column of each merged range, its last row."""


class Sheet(NamedTuple):
    name: str
    rows: Iterable[Sequence[object]]
    merges: Merges


def sheet_lines(load: Callable[[], list[Sheet]], damaged: str) -> Iterator[Line]:
    """For any kind of workbook."""
    try:
        sheets = load()
        for grid, sheet in enumerate(sheets):
            where = f"sheet {sheet.name}, " if len(sheets) > 1 else ""
            if where:
                yield Line(f"{where}name", [sheet.name], grid, heading=True)
            for number, cells in _unmerged(_texts(sheet.rows), sheet.merges):
                yield Line(f"{where}row {number}", cells, grid)
    except (InputError, MemoryError):
        raise
    except Exception as error:  # the libraries pass on whatever a broken workbook makes them raise
        raise InputError(damaged) from error


def workbook_lines(data: bytes, members: Mapping[str, bytes]) -> Iterator[Line]:
    """`members` are the files inside `data`."""
    if members.get("xl/styles.xml", b"").count(b"<") > _MOST_STYLE_TAGS:
        raise InputError("has far too many cell styles; save its table as CSV")
    return sheet_lines(lambda: _sheets(data, members), "the workbook is damaged; save it again")


def _sheets(data: bytes, members: Mapping[str, bytes]) -> list[Sheet]:
    sheets = _visible_sheets(data)
    for sheet, path in sheets:
        if found := _FORMULA_WITH_NO_VALUE.search(members[path]):
            where = f"sheet {sheet.title}, " if len(sheets) > 1 else ""
            raise InputError(
                "its formula has not been calculated; "
                "open the workbook in a spreadsheet and save it again",
                f"{where}cell {found[1].decode()}",
            )
    return [Sheet(sheet.title, _rows(sheet), _merges(members[path])) for sheet, path in sheets]


def _visible_sheets(data: bytes) -> list[tuple[Any, str]]:
    """Each with the path of its XML."""
    from openpyxl.reader.excel import ExcelReader

    reader: Any = ExcelReader(io.BytesIO(data), read_only=True, data_only=True)
    with warnings.catch_warnings(action="ignore"):
        reader.read()
        paths = {sheet.name: link.target for sheet, link in reader.parser.find_sheets()}
    return [(s, paths[s.title]) for s in reader.wb.worksheets if s.sheet_state == "visible"]


def _rows(sheet: Any) -> Iterator[Sequence[object]]:
    # The size that a sheet states for itself is often wrong.
    sheet.reset_dimensions()
    # Left to itself, openpyxl fills every row out to its last cell, which may be the 16,384th.
    yield from sheet.iter_rows(max_col=MOST_COLUMNS, values_only=True)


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


def _merges(xml: bytes) -> Merges:
    from openpyxl.worksheet.cell_range import CellRange

    merges: Merges = {}
    for found in _MERGED.finditer(xml):
        cells = CellRange(found[1].decode())
        merges.setdefault(cells.min_row, {})[cells.min_col - 1] = cells.max_row
    return merges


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
