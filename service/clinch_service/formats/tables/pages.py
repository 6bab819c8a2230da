"""A web page's tables and titles, as lines of cells."""

import re
from collections.abc import Iterator
from itertools import islice
from typing import Any

from clinch import InputError
from clinch_service.formats.dialects import DIALECTS, Page
from clinch_service.formats.fields import tidy
from clinch_service.formats.tables.columns import Chosen
from clinch_service.formats.tables.sources import MOST_COLUMNS, split_lines, tidied
from clinch_service.formats.tables.table import Line

_HEADINGS = ("h1", "h2", "h3", "h4", "h5", "h6", "caption")
_ENCLOSING = ("table", "pre")


def is_html(text: str) -> bool:
    start = text.lstrip()[:1] == "<"
    return start and bool(re.search(r"<(html|table|pre|body)\b", text, re.IGNORECASE))


def html_lines(text: str, chosen: Chosen) -> Iterator[Line]:
    page = _parsed(text)
    if page is None:
        return
    known = (dialect.page for dialect in DIALECTS if dialect.page)
    style = next((each for each in known if re.search(each.sign, text)), None)
    for element in page.xpath(style.unread) if style else ():
        element.clear(keep_tail=True)
    if style and style.titled and (title := page.findtext(".//title")):
        yield Line("the title", tidied([title]), -1, heading=True)
    tables: dict[object, int] = {}
    rows: dict[int, int] = {}
    spans: dict[int, tuple[str, int]] = {}
    for element in list(page.iter("tr", "pre", "p", *_HEADINGS)):
        if element.tag == "pre":
            yield from split_lines(_text(element), chosen)
        elif element.tag != "tr":
            row = next(element.iterancestors("tr"), None)
            if element.tag != "p" or row is None or _is_layout(row):
                cells = tidied([_text(element)])
                yield Line(f"line {element.sourceline}", cells, -1, element.tag != "p")
        elif not _is_layout(element):
            grid = tables.setdefault(next(element.iterancestors("table"), None), len(tables) + 1)
            rows[grid] = rows.get(grid, 0) + 1
            spans = spans if rows[grid] > 1 else {}
            cells, parts = _cells(element, rows[grid], spans, style)
            yield Line(f"table row {rows[grid]}", tidied(cells), grid, parts=parts)


def _parsed(text: str) -> Any:
    from lxml import etree

    parser = etree.HTMLParser(encoding="utf-8", remove_comments=True)
    page: Any = etree.fromstring(text.encode(errors="replace"), parser)
    if page is None:
        return None
    if any(error.level_name == "FATAL" for error in parser.error_log):
        raise InputError("the page is too broken, or too deeply nested, to be read to its end")
    if any(text.lower().rfind(f"<{tag}") > text.lower().rfind(f"</{tag}") for tag in _ENCLOSING):
        raise InputError("the page ends inside a table, so it looks truncated")
    etree.strip_elements(page, "script", "style", with_tail=False)
    for line_break in page.iter("br"):
        line_break.text = "\n"
    return page


def _text(element: Any) -> str:
    return "".join(element.itertext())


def _is_layout(row: Any) -> bool:
    return next(row.iterdescendants("tr"), None) is not None


def _cells(
    row: Any, number: int, spans: dict[int, tuple[str, int]], style: Page | None
) -> tuple[list[str], dict[tuple[int, str], str]]:
    """With their parts. `spans` keeps each column's latest text, and the row where that ends."""
    cells = {column: text for column, (text, end) in spans.items() if number < end}
    parts: dict[tuple[int, str], str] = {}
    free = (column for column in range(MOST_COLUMNS) if column not in cells)
    for cell in list(islice(row.iter("td", "th"), MOST_COLUMNS)):
        whole, found = _taken_apart(cell, style) if style else (_text(cell), {})
        for text, column in zip([whole, *[""] * (_span(cell, "colspan") - 1)], free, strict=False):
            cells[column] = text
            spans[column] = (text, number + _span(cell, "rowspan"))
            parts |= {(column, kind): value for kind, value in found.items() if text}
    return [cells.get(column, "") for column in range(max(cells, default=-1) + 1)], parts


def _taken_apart(cell: Any, style: Page) -> tuple[str, dict[str, str]]:
    """The cell's own text, and by their kinds the other things that the page puts in it."""
    parts: dict[str, str] = {}
    for element in cell.findall(".//*[@class]")[:MOST_COLUMNS][::-1]:
        for name in element.get("class").split():
            parts.update(style.facts.get(name, {}))
            if name in style.prefixes:
                element.addprevious(prefix := element.makeelement("i"))
                prefix.text = style.prefixes[name]
            elif name in style.parts:
                parts[style.parts[name]] = tidy(_text(element))
                element.clear(keep_tail=True)
    text = tidy(_text(cell))
    for mark, facts in style.marks.items():
        text, found = re.subn(mark, "", text)
        parts.update(facts if found else {})
    return text, parts


def _span(cell: Any, way: str) -> int:
    span = cell.get(way, "").strip()
    return int(span) if re.fullmatch(r"\d{1,3}", span) else 1
