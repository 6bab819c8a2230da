"""Opening a workbook's visible sheets: Excel's .xlsx and older .xls, and OpenDocument's .ods."""

import io
import re
import warnings
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from typing import Any

from clinch import InputError
from clinch_service.formats.reading import check_lines
from clinch_service.formats.tables.sheets import Merges, Sheet, sheet_lines
from clinch_service.formats.tables.sources import MOST_COLUMNS
from clinch_service.formats.tables.table import Line

_DAMAGED = "the workbook is damaged; save it again"
# Any older Office file begins so, as does a locked .xlsx.
_OLD_OFFICE = b"\xd0\xcf\x11\xe0"
# Excel stops at about 65,000 styles, each of a few tags. openpyxl makes an object of every tag.
_MOST_STYLE_TAGS = 1_000_000
# openpyxl's streaming mode, which bounds the memory, tells of neither of these.
_MERGED = re.compile(rb"""<(?:\w+:)?mergeCell ref=["']([A-Z]{1,3}\d{1,7}:[A-Z]{1,3}\d{1,7})""")
_FORMULA_WITH_NO_VALUE = re.compile(
    rb'<c r="(\w+)"(?![^<>]* t="str")[^<>]*><f\b[^<>]*(?:/>|>[^<]*</f>)(?:<v ?/>|<v></v>)?</c>'
)


def workbook_lines(data: bytes, members: Mapping[str, bytes]) -> Iterable[Line] | None:
    """None if it is no workbook. `members` are the files inside `data`, where that is a zip."""
    if "xl/workbook.xml" in members:
        return _lines(lambda: _xlsx_sheets(data, members), _DAMAGED)
    if members.get("mimetype", b"").endswith(b"opendocument.spreadsheet"):
        return _lines(lambda: _ods_sheets(data), _DAMAGED)
    if data.startswith(_OLD_OFFICE):
        damaged = "is a damaged or locked Office file, or no workbook; save it as .xlsx or CSV"
        return _lines(lambda: _xls_sheets(data), damaged)
    return None


def _lines(load: Callable[[], list[Sheet]], damaged: str) -> Iterator[Line]:
    try:
        yield from sheet_lines(load())
    except (InputError, MemoryError):
        raise
    except Exception as error:  # the libraries pass on whatever a broken workbook makes them raise
        raise InputError(damaged) from error


def _xlsx_sheets(data: bytes, members: Mapping[str, bytes]) -> list[Sheet]:
    from openpyxl.reader.excel import ExcelReader

    if members.get("xl/styles.xml", b"").count(b"<") > _MOST_STYLE_TAGS:
        raise InputError("has far too many cell styles; save its table as CSV")
    reader: Any = ExcelReader(io.BytesIO(data), read_only=True, data_only=True)
    with warnings.catch_warnings(action="ignore"):
        reader.read()
        paths = {sheet.name: link.target for sheet, link in reader.parser.find_sheets()}
    visible = [sheet for sheet in reader.wb.worksheets if sheet.sheet_state == "visible"]
    sheets = []
    for sheet in visible:
        xml = members[paths[sheet.title]]
        if found := _FORMULA_WITH_NO_VALUE.search(xml):
            where = f"sheet {sheet.title}, " if len(visible) > 1 else ""
            raise InputError(
                "its formula has not been calculated; "
                "open the workbook in a spreadsheet and save it again",
                f"{where}cell {found[1].decode()}",
            )
        sheets.append(Sheet(sheet.title, _xlsx_rows(sheet), _xlsx_merges(xml)))
    return sheets


def _xlsx_rows(sheet: Any) -> Iterator[Sequence[object]]:
    # The size that a sheet states for itself is often wrong.
    sheet.reset_dimensions()
    # Left to itself, openpyxl fills every row out to its last cell, which may be the 16,384th.
    yield from sheet.iter_rows(max_col=MOST_COLUMNS, values_only=True)


def _xlsx_merges(xml: bytes) -> Merges:
    from openpyxl.worksheet.cell_range import CellRange

    merges: Merges = {}
    for found in _MERGED.finditer(xml):
        cells = CellRange(found[1].decode())
        merges.setdefault(cells.min_row, {})[cells.min_col - 1] = cells.max_row
    return merges


def _xls_sheets(data: bytes) -> list[Sheet]:
    import xlrd

    book = xlrd.open_workbook(
        file_contents=data, logfile=io.StringIO(), ragged_rows=True, formatting_info=True
    )

    def value(cell: Any) -> object:
        if cell.ctype == xlrd.XL_CELL_DATE:
            return xlrd.xldate_as_datetime(cell.value, book.datemode)
        if cell.ctype == xlrd.XL_CELL_ERROR:
            return xlrd.error_text_from_code[cell.value]
        return None if cell.value == "" else cell.value

    def rows(sheet: Any) -> Iterator[list[object]]:
        return ([*map(value, row[:MOST_COLUMNS])] for row in sheet.get_rows())

    sheets = []
    for sheet in (each for each in book.sheets() if not each.visibility):
        merges: Merges = {}
        for top, end, column, _ in sheet.merged_cells:
            merges.setdefault(top + 1, {})[column] = end
        sheets.append(Sheet(sheet.name, rows(sheet), merges))
    return sheets


def _ods_sheets(data: bytes) -> list[Sheet]:
    from odfdo import Document

    document: Any = Document(io.BytesIO(data))
    sheets = []
    for table in document.body.tables:
        if document.get_table_displayed(table.name):
            # A sheet ends with one blank row that is repeated a million times.
            table.rstrip(aggressive=True)
            check_lines(table.height)
            merges: Merges = {}
            sheets.append(Sheet(table.name, _ods_rows(table, merges), merges))
    return sheets


def _ods_rows(table: Any, merges: Merges) -> Iterator[list[object]]:
    """Adds each row's `merges` as it comes."""
    for number, row in enumerate(table.iter_rows(), 1):
        cells = list(row.iter_cells(0, MOST_COLUMNS - 1))
        for column, cell in enumerate(cells):
            if span := cell.get_attribute_integer("table:number-rows-spanned"):
                merges.setdefault(number, {})[column] = number + span - 1
        yield [cell.value for cell in cells]
