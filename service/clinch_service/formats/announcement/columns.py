"""A table with a column or a row for each section, written out as a heading for each."""

import re
from itertools import takewhile

from clinch_service.formats.announcement.money import AMOUNT, has_sign, plain
from clinch_service.formats.announcement.sections import NAME
from clinch_service.formats.announcement.tokens import kinds_of, tokens_of

_NOTHING = r"-+|n/a|none"
_CELL = rf"(?:{AMOUNT}(?: ?(?:\+|&) ?(?:trophy|cup|medal))?|trophy|cup|medal|{_NOTHING})"
_CORNER = r"(?i)^(?:(?:position|place|prize|rank|section|category|award)s?\b[ :]*)*"
_MOST_COLUMNS = 20


def without_tables(text: str) -> str:
    """The text made plain. Tabs and wide gaps tell cells apart, so they are looked at first."""
    text = _rows_from_cells(text)
    lines = plain(re.sub(r"[^\S\n]*[\t|][^\S\n\t]*| {2,}", "|", text)).split("\n")
    written = plain(text).split("\n")
    if len(lines) != len(written):
        return "\n".join(written)
    done: list[str] = []
    index = 0
    while index < len(lines):
        table, length = _table(lines[index], lines[index + 1 : index + 100])
        done.append(table or written[index])
        index += 1 + length
    return "\n".join(done)


def _rows_from_cells(text: str) -> str:
    """A table copied from a web page may come with one cell to a line."""
    lines = text.splitlines()
    cells = [
        (n, cell) for n, line in enumerate(lines) if (cell := " ".join(line.split()).strip("| "))
    ]
    marks = "".join(_mark(cell) for _, cell in cells)
    for table in re.finditer(r"(n{2,})(?:[nw]c{2,})+", marks):
        for row in re.finditer(r"n{2,}(?=[nw]c)|[nw]c+", table[0]):
            row_cells = cells[table.start() + row.start() : table.start() + row.end()]
            following = cells[table.start() + row.end() :][:1]
            end = following[0][0] if following else len(lines)
            lines[row_cells[0][0] : end] = ["\0"] * (end - row_cells[0][0])
            lines[row_cells[0][0]] = "\t".join(cell for _, cell in row_cells)
    return "\n".join(line for line in lines if line != "\0")


def _mark(cell: str) -> str:
    """A letter for a section's name, a cell of prizes, or other words."""
    if re.fullmatch(NAME, cell[:100], re.IGNORECASE):
        return "n"
    return "c" if re.fullmatch(_CELL, cell, re.IGNORECASE) else "w"


def _table(header: str, below: list[str]) -> tuple[str, int]:
    """The table that this line heads, if it does, and how many lines that takes."""
    names = _names(header)
    if not 2 <= len(names) <= _MOST_COLUMNS:
        return "", 0
    lines = list(takewhile(lambda line: re.search(r"(?i)\d|trophy|medal|--", line), below))
    rows = [_row(line, len(names)) for line in lines]
    while rows and rows[-1] is None and not _is_short_row(lines[len(rows) - 1]):
        rows.pop()
    full = [row for row in rows if row]
    if not full or not has_sign(header + "".join(lines)):
        return "", 0
    # Nothing says which sections a short row is for, so it goes before them all.
    odd = [f"({_spaced(line)}?)" for line, row in zip(lines, rows, strict=False) if not row]
    grid = [
        (label, name, cell)
        for label, cells in full
        for name, cell in zip(names, cells, strict=True)
    ]
    if all("ordinals" in kinds_of(tokens_of(name)) for name in names[:2]):
        grid = [(name, label, cell) for label, name, cell in grid]
    headed: dict[str, list[str]] = {}
    for place, name, cell in grid:
        if not re.fullmatch(_NOTHING, cell, re.IGNORECASE):
            headed.setdefault(name, []).append(f"{place} {cell}")
    classes = re.match("(?i)overall|general|main", next(iter(headed), ""))
    parts = (
        f"{name if classes else _as_section(name)}: " + "; ".join(prizes) + "."
        for name, prizes in headed.items()
    )
    return "\n".join([*odd, *parts]), len(rows)


def _names(header: str) -> list[str]:
    if re.search(r"[$€£] ?\d", header):
        return []
    header = re.sub(_CORNER, "", header.strip("| "))
    if "|" in header:
        return [name.strip() for name in header.split("|") if name.strip()]
    one = r"under \d+|class \w|(?:section|group) \w\b|\S+(?: (?:place|prize|section))?"
    names: list[str] = re.findall(rf"(?i)(?:{one})(?: \(.*?\))?", header)
    known = rf"(?i:{NAME}|overall|\d+(?:st|nd|rd|th)\b.*)"
    return names if names and re.fullmatch(known, names[0]) else []


def _row(line: str, count: int) -> tuple[str, list[str]] | None:
    cells = [cell.strip() for cell in line.strip().removeprefix("|").split("|")]
    if len(cells) > count and all(re.fullmatch(f"{_CELL}|", c, re.I) for c in cells[1:]):
        label, rest = cells[0], [cell or "-" for cell in cells[1 : count + 1]]
        if any(cells[count + 1 :]):
            return None
    else:
        found = re.fullmatch(rf"(?i)(.{{1,40}}?){rf' ({_CELL})' * count}", _spaced(line))
        if found is None or re.search(r"[$€£]", found[1]):
            return None
        label, *rest = found.groups()
    return re.sub(r"^(\d+)\.?$", r"\1th", label.rstrip(":")), rest


def _is_short_row(line: str) -> bool:
    return re.fullmatch(rf"(?i)[^$€£]{{1,40}}?(?: {_CELL})+", _spaced(line)) is not None


def _spaced(line: str) -> str:
    return " ".join(line.replace("|", " ").split())


def _as_section(name: str) -> str:
    return name if re.search("(?i)section|group|division", name) else f"{name} Section"
