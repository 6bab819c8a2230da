"""Delimited text and web pages, cut into lines of cells."""

import csv
import io
import re
from collections.abc import Iterator
from itertools import islice
from typing import Any

from clinch import InputError
from clinch_service.formats.fields import tidy
from clinch_service.formats.tables.columns import is_header
from clinch_service.formats.tables.printouts import printed_lines
from clinch_service.formats.tables.table import Line
from clinch_service.formats.tables.us_chess import fold_us_chess, is_us_chess

MOST_COLUMNS = 200
_MOST_TITLE_LINES = 300
_LONGEST_CELL = 2_000
_HEADINGS = ("h1", "h2", "h3", "h4", "h5", "h6", "caption")
_ENCLOSING = ("table", "pre")


def is_html(text: str) -> bool:
    start = text.lstrip()[:1] == "<"
    return start and bool(re.search(r"<(html|table|pre|body)\b", text, re.IGNORECASE))


def text_lines(text: str) -> Iterator[Line]:
    # After a last line end, this is a line that does not exist.
    last = "line " + str(text.count("\n") + 1)
    return (line._replace(open_end=True) if line.place == last else line for line in _split(text))


def _split(text: str) -> Iterator[Line]:
    """Split by the separator that makes a header of some line, or else as a printout."""
    for line in islice(io.StringIO(text), _MOST_TITLE_LINES):
        for separator in "\t;,|":
            if is_header(line[:_LONGEST_CELL].split(separator)):
                lines = _delimited(text, separator)
                return fold_us_chess(lines) if is_us_chess(text) else lines
    return printed_lines(text)


def _delimited(text: str, separator: str) -> Iterator[Line]:
    reader = csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True)
    start = 1
    try:
        for cells in reader:
            if reader.line_num > start and any(cell.count(separator) > 1 for cell in cells):
                raise InputError("a quotation mark is not closed", f"line {start}")
            if any(cells):
                yield Line(f"line {start}", tidied(cells))
            start = reader.line_num + 1
    except csv.Error:
        raise InputError(
            "a cell is far too long, or its quotes are open", f"line {start}"
        ) from None


def html_lines(text: str) -> Iterator[Line]:
    from lxml import etree

    parser = etree.HTMLParser(encoding="utf-8", remove_comments=True)
    page: Any = etree.fromstring(text.encode(errors="replace"), parser)
    if page is None:
        return
    if any(error.level_name == "FATAL" for error in parser.error_log):
        raise InputError("the page is too broken, or too deeply nested, to be read to its end")
    if any(text.lower().rfind(f"<{tag}") > text.lower().rfind(f"</{tag}") for tag in _ENCLOSING):
        raise InputError("the page ends inside a table, so it looks truncated")
    etree.strip_elements(page, "script", "style", with_tail=False)
    for line_break in page.iter("br"):
        line_break.text = "\n"
    tables: dict[object, int] = {}
    rows: dict[int, int] = {}
    spans: dict[int, tuple[str, int]] = {}
    for element in page.iter("tr", "pre", "p", *_HEADINGS):
        if element.tag == "pre":
            yield from _split("".join(element.itertext()))
        elif element.tag != "tr":
            row = next(element.iterancestors("tr"), None)
            if element.tag != "p" or row is None or _is_layout(row):
                cells = tidied(["".join(element.itertext())])
                yield Line(f"line {element.sourceline}", cells, -1, element.tag != "p")
        elif not _is_layout(element):
            grid = tables.setdefault(next(element.iterancestors("table"), None), len(tables) + 1)
            rows[grid] = rows.get(grid, 0) + 1
            spans = spans if rows[grid] > 1 else {}
            cells = _html_cells(element, rows[grid], spans)
            yield Line(f"table row {rows[grid]}", tidied(cells), grid)


def _is_layout(row: Any) -> bool:
    return next(row.iterdescendants("tr"), None) is not None


def _html_cells(row: Any, number: int, spans: dict[int, tuple[str, int]]) -> list[str]:
    """`spans` keeps each column's latest text, and the row at which its cell ends."""
    cells = {column: text for column, (text, end) in spans.items() if number < end}
    free = (column for column in range(MOST_COLUMNS) if column not in cells)
    for cell in islice(row.iter("td", "th"), MOST_COLUMNS):
        texts = ["".join(cell.itertext()), *[""] * (_span(cell, "colspan") - 1)]
        for text, column in zip(texts, free, strict=False):
            cells[column] = text
            spans[column] = (text, number + _span(cell, "rowspan"))
    return [cells.get(column, "") for column in range(max(cells, default=-1) + 1)]


def _span(cell: Any, way: str) -> int:
    span = cell.get(way, "").strip()
    return int(span) if re.fullmatch(r"\d{1,3}", span) else 1


def tidied(cells: list[str]) -> list[str]:
    return [tidy(cell[:_LONGEST_CELL]) for cell in cells[:MOST_COLUMNS]]
