"""The visible sheets of Excel's older .xls and of OpenDocument's .ods, as lines of cells."""

import io
from collections.abc import Iterator
from typing import Any

from clinch_service.formats.reading import check_lines
from clinch_service.formats.tables.sources import MOST_COLUMNS
from clinch_service.formats.tables.table import Line
from clinch_service.formats.tables.workbook import Merges, Sheet, sheet_lines


def is_xls(data: bytes) -> bool:
    """True of any older Office file, and of a locked .xlsx."""
    return data.startswith(b"\xd0\xcf\x11\xe0")


def xls_lines(data: bytes) -> Iterator[Line]:
    damaged = "is a damaged or locked Office file, or no workbook; save it as .xlsx or CSV"
    return sheet_lines(lambda: _xls_sheets(data), damaged)


def ods_lines(data: bytes) -> Iterator[Line]:
    return sheet_lines(lambda: _ods_sheets(data), "the workbook is damaged; save it again")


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
