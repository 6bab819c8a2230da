"""Delimited text, cut into lines of cells."""

import csv
import io
import re
from collections.abc import Iterator
from itertools import islice

from clinch import InputError
from clinch_service.formats.fields import tidy
from clinch_service.formats.tables.columns import Chosen, is_header
from clinch_service.formats.tables.printouts import printed_lines
from clinch_service.formats.tables.table import Line
from clinch_service.formats.tables.us_chess import fold_us_chess, is_us_chess
from clinch_service.formats.tables.vega_list import is_vega_list, vega_list_lines

MOST_COLUMNS = 200
_MOST_TITLE_LINES = 300
_LONGEST_CELL = 2_000
_SEPARATORS = "\t;,|"


def text_lines(text: str, chosen: Chosen) -> Iterator[Line]:
    # After a last line end, this is a line that does not exist.
    last = "line " + str(text.count("\n") + 1)
    lines = split_lines(text, chosen)
    return (line._replace(open_end=True) if line.place == last else line for line in lines)


def split_lines(text: str, chosen: Chosen) -> Iterator[Line]:
    """Split by the separator that makes a header of some line, or else as a printout."""
    if is_vega_list(text):
        return vega_list_lines(text)
    for line in islice(io.StringIO(text), _MOST_TITLE_LINES):
        for separator in _SEPARATORS:
            if is_header(line[:_LONGEST_CELL].split(separator), chosen):
                lines = _delimited(text, separator)
                return fold_us_chess(lines) if is_us_chess(text) else lines
    return printed_lines(text, chosen)


def likely_lines(text: str) -> Iterator[Line]:
    """Where no header tells the separator: by the one that most lines have."""
    lines = list(islice(io.StringIO(text), _MOST_TITLE_LINES))
    separator = max(_SEPARATORS, key=lambda each: sum(each in line for line in lines))
    if 2 * sum(separator in line for line in lines) > sum(bool(line.strip()) for line in lines):
        return _delimited(text, separator)
    return (Line("", tidied(re.split(r"\s{2,}", line.strip()))) for line in lines)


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


def tidied(cells: list[str]) -> list[str]:
    return [tidy(cell[:_LONGEST_CELL]) for cell in cells[:MOST_COLUMNS]]
