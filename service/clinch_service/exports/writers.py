"""Sheets as files. In each of them a name stays text, whatever it begins with or holds."""

import csv
import io
import json
import re
import textwrap
from collections.abc import Iterator, Sequence
from dataclasses import asdict
from typing import Literal

from clinch.money import decimals, sign
from clinch_service.exports.sheet import Cash, Cell, Sheet, Table, as_data, as_text

_TEXT_WIDTH = 100
_WIDEST_COLUMN = 60


def write_text(title: str, sheets: Sequence[Sheet]) -> bytes:
    blocks = [title]
    for sheet in sheets:
        # The banner stays on one line, so that it can be searched for.
        blocks.append("\n".join(filter(None, [sheet.title, sheet.banner, *_wrap(sheet.notices)])))
        blocks += [_text_table(table, sheet.currency) for table in sheet.tables]
        blocks.append("\n".join(_wrap(sheet.footer)))
    return ("\n\n".join(filter(None, blocks)) + "\n").encode()


def _wrap(lines: Sequence[str]) -> list[str]:
    return [textwrap.fill(line, _TEXT_WIDTH, subsequent_indent="  ") for line in lines]


def _text_table(table: Table, currency: str | None) -> str:
    from tabulate import tabulate

    # Text is pasted into spreadsheets too, where only the start of a line can be a formula.
    rows = [
        [as_text(cell, currency) for cell in (_defused(row[0]), *row[1:])] for row in table.rows
    ]
    return tabulate(
        [["\n".join(textwrap.wrap(cell, _WIDEST_COLUMN)) for cell in row] for row in rows],
        table.headers,
        disable_numparse=True,
        colalign=["right" if figure else "left" for figure in table.figures],
    )


def _defused(cell: Cell) -> Cell:
    """A spreadsheet runs a cell that begins like a formula, unless an apostrophe comes first."""
    return f"'{cell}" if isinstance(cell, str) and re.match(r"\s*[-+=@]", cell) else cell


_Role = Literal["title", "banner", "line", "header", "row"]


def _grid(sheet: Sheet) -> Iterator[tuple[_Role, Sequence[Cell]]]:
    yield "title", [sheet.title]
    if sheet.banner:
        yield "banner", [sheet.banner]
    yield from (("line", [notice]) for notice in sheet.notices)
    for table in sheet.tables:
        yield "line", []
        yield "header", table.headers
        yield from (("row", row) for row in table.rows)
    yield "line", []
    yield from (("line", [line]) for line in sheet.footer)


def write_csv(title: str, sheets: Sequence[Sheet]) -> bytes:
    text = io.StringIO()
    # Quoted throughout: where Excel splits on semicolons, a bare one in a name would start a cell.
    writer = csv.writer(text, quoting=csv.QUOTE_ALL)
    writer.writerows([[_defused(title)]] if title else [])
    for sheet in sheets:
        writer.writerows([as_data(_defused(cell)) for cell in cells] for _, cells in _grid(sheet))
    # Without the byte order mark, Excel misreads accents.
    return text.getvalue().encode("utf-8-sig")


def _number_format(currency: str | None) -> str:
    """A spreadsheet takes the marks between the digits from its reader's settings."""
    before, after = (f'"{each}"' if each else "" for each in sign(currency))
    return before + f"#,##0.{'0' * decimals(currency)}".rstrip(".") + after


def write_xlsx(title: str, sheets: Sequence[Sheet]) -> bytes:
    from xlsxwriter import Workbook

    file = io.BytesIO()
    with Workbook(file, {"in_memory": True}) as book:
        book.set_properties({"title": title})
        styles = {
            "title": book.add_format({"bold": True, "font_size": 14}),
            "banner": book.add_format({"bold": True}),
            "header": book.add_format({"bold": True, "bottom": 1}),
        }
        for number, sheet in enumerate(sheets, 1):
            cents = book.add_format({"num_format": _number_format(sheet.currency)})
            tab = re.sub(r"[\[\]:*?/\\']", " ", f"{number} {sheet.section}")[:31].strip()
            page = book.add_worksheet(tab)
            page.set_landscape()
            page.fit_to_pages(1, 0)
            page.repeat_rows(0, 1 if sheet.banner else 0)
            widths: dict[int, int] = {}
            for row, (role, cells) in enumerate(_grid(sheet)):
                for column, cell in enumerate(cells):
                    if isinstance(cell, str):
                        page.write_string(row, column, cell, styles.get(role))
                    elif cell is not None:
                        page.write_number(
                            row, column, cell, cents if isinstance(cell, Cash) else None
                        )
                    if role in ("header", "row"):
                        widths[column] = max(
                            widths.get(column, 0), len(as_text(cell, sheet.currency))
                        )
            for column, width in widths.items():
                page.set_column(column, column, min(width, _WIDEST_COLUMN) + 2)
    return file.getvalue()


def write_html(title: str, sheets: Sequence[Sheet]) -> bytes:
    from jinja2 import Environment, PackageLoader

    templates = Environment(loader=PackageLoader(__package__, ""), autoescape=True)
    page = templates.get_template("page.html").render(title=title, sheets=sheets, as_text=as_text)
    return page.encode()


def write_json(title: str, sheets: Sequence[Sheet]) -> bytes:
    sections = [
        {key: value for key, value in asdict(sheet).items() if value or key != "currency"}
        for sheet in sheets
    ]
    data = {"title": title, "sections": sections}
    return json.dumps(data, default=as_data, ensure_ascii=False, indent=2).encode() + b"\n"
