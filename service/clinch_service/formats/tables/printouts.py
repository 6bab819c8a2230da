"""Text that is laid out for the eye, with nothing but spaces between its fields."""

import io
import re
from collections.abc import Iterable, Iterator
from itertools import pairwise
from typing import NamedTuple

from clinch import InputError
from clinch_service.formats.cells import CELL_IN_TEXT
from clinch_service.formats.dialects import TITLE
from clinch_service.formats.fields import RATING_IN_TEXT, tidy
from clinch_service.formats.reading import check_lines, check_players
from clinch_service.formats.tables.columns import Chosen, is_header, is_stacked, kind_of, kinds_of
from clinch_service.formats.tables.table import Line
from clinch_service.formats.tables.us_chess import rating_report_lines

_LONGEST_LINE = 1_000
_MOST_LOOSE_COLUMNS = 6
_FIGURE = r"(?:\d{1,4}(?:[.,]\d{1,3}| ?½)?|½|[.,]5)"
_PLACE = r"(?:t-?|=)?\d{1,4}(?:st|nd|rd|th)?(?:-\d{1,4}(?:st|nd|rd|th)?)?[.)t=]?"
_RATING = f"{RATING_IN_TEXT}|0"
# A tie's places, or the first rating with no words after it; and then a score.
_UNNUMBERED_ROW = re.compile(
    rf"(?:\s*\d+-\d+\s+[^\s-].*|(?>.*?\s(?:{_RATING})(?=\s))(?:(?![a-z]{{3}}).)*)"
    r"\s(\d|\d\d?[.,]\d|\d?½)(\s|$)",
    re.I,
)
_TITLE = re.compile(r"\b(round|page|section) \d\d?(?![\d.,½])|\b(standings|pairings)\b", re.I)
_WALL_CHART_LINE = re.compile(
    r"(?!.*\b(page|chart)\b)(\s*\d{1,4}\.?\s|\s.*(\d{3}|\d[.,]\d|unr))", re.I
)
_FIELDS = {
    **dict.fromkeys(["number", "start", "board"], r" (\d{1,4})[.)]?"),
    **dict.fromkeys(["first_name", "last_name"], r" (\S+)"),
    "name": r" (\S.{0,80}?)",
    "rank": f"(?: ({_PLACE}))?",
    **dict.fromkeys(["rating", "other_rating"], f"(?: ({_RATING}))?"),
    "total": r" (\d{1,2}(?:[.,]\d{1,2}| ?½)?|½|[.,]5)",
    "tiebreak": f" ({_FIGURE})",
    "member_id": r"(?: (\d{5,12}))?",
    "region": r"(?: ((?-i:[A-Z]{2,3})))?",
    "title": r"(?: (w?[gifcn]m))?",
}
_ANY_FIGURE = r"(?: (\$?\d[\d.,]{0,9}))?"
_SLOT = r"(_+|[01½=xf]{1,2}|[01]?\.[05]|1/2)"
_WINTD_BOARD = re.compile(rf"(\d+)\.? {_SLOT} (.+?\)) (?:{_SLOT} )?(.+)", re.I)
_WINTD_SLOTS = ["Board", "Result", "White", "Result", "Black"]


class _Heading(NamedTuple):
    text: str
    start: int
    end: int


def printed_lines(text: str, chosen: Chosen) -> Iterator[Line]:
    headings: list[_Heading] = []
    block: list[tuple[str, str]] = []
    for number, line in enumerate(io.StringIO(text), 1):
        line = line[:_LONGEST_LINE].expandtabs().replace("|", " ").rstrip()
        if not line:
            continue
        if not line.lstrip()[0].isdigit() and (found := _headings(line, chosen)):
            yield from _cut(headings, block, chosen)
            headings, block = found, []
        block.append((f"line {number}", line))
        # Titles and second lines count too, so this only stops what is far past the limit.
        check_players(len(block) // 3 if headings else 0)
        check_lines(len(block))
    yield from _cut(headings, block, chosen)


def _headings(line: str, chosen: Chosen) -> list[_Heading]:
    """The line's column headings, if it is a header."""
    headings: list[_Heading] = []
    for word in re.finditer(r"\S+", line):
        start = headings[-1].start if headings else 0
        close = headings and word.start() - headings[-1].end <= (2 if word[0].isdigit() else 1)
        # In "Rating 1 2 3" the 1 is a round's.
        close = close and not re.match(r"1 +2\b", line[word.start() :])
        if close and word[0] != "#" and kinds_of([line[start : word.end()]], chosen) != ["other"]:
            headings[-1] = _Heading(line[start : word.end()], start, word.end())
        else:
            headings.append(_Heading(word[0], *word.span()))
    labels = [heading.text for heading in headings]
    if not is_header(labels, chosen):
        return []
    is_prose = 2 * kinds_of(labels, chosen).count("other") > len(labels)
    return [] if is_prose else headings


def _cut(headings: list[_Heading], block: list[tuple[str, str]], chosen: Chosen) -> Iterator[Line]:
    if not headings:
        yield from rating_report_lines(block)
        return
    (header_place, _), *body = block
    labels = [heading.text for heading in headings]
    kinds = kinds_of(labels, chosen)
    rows = dict(_rows(kinds[0], body))
    if any(map(is_stacked, labels)):
        rows = {place: line for place, line in body if _WALL_CHART_LINE.match(line)}
    slotted = [_WINTD_BOARD.fullmatch(tidy(line)) for line in rows.values()]
    if kinds == ["board", "white", "black"] and any(slotted):
        labels = _WINTD_SLOTS
        cells = [list(found.groups("")) if found else None for found in slotted]
    else:
        cells = _in_columns(headings, list(rows.values())) or _in_turn(kinds, rows.values())
    cut = dict(zip(rows, cells, strict=True))
    yield Line(header_place, labels)
    for place, line in body:
        if (row := cut.get(place, [line])) is None:
            raise InputError(f"does not fit the columns {', '.join(labels)}", place)
        yield Line(place, [tidy(cell) for cell in row])


def _rows(first_kind: str, body: list[tuple[str, str]]) -> Iterator[tuple[str, str]]:
    """The lines that are meant as rows, and not as titles or footnotes."""
    last = 0
    for place, line in body:
        if first_kind in ("number", "start", "board"):
            found = re.match(r"\s*(\d{1,4})[.)]?\s", line)
            # A title may begin with the year.
            if found and not (1900 < int(found[1]) < 2100 and int(found[1]) > last + 100):
                last = int(found[1])
                yield place, line
            elif _is_unnumbered_row(first_kind, line):
                yield place, line
        elif re.search(rf"\s{_FIGURE}(\s|$)", line) and not _TITLE.search(line):
            yield place, line


def _is_unnumbered_row(first_kind: str, line: str) -> bool:
    """A bye has no board, and players who tie may have "1-2" or nothing for a number."""
    if first_kind == "board":
        return bool(re.search(r"(?i)\bbye\b", line))
    return bool(_UNNUMBERED_ROW.match(line)) and not _TITLE.search(line)


def _in_columns(headings: list[_Heading], rows: list[str]) -> list[list[str] | None]:
    """Cut the rows at the gaps that run through them all. Empty unless they line up."""
    inked = {n for row in rows for n, character in enumerate(row) if not character.isspace()}
    inked.update(*(range(heading.start, heading.end) for heading in headings))
    cuts = [0]
    for left, right in pairwise(headings):
        gaps = [n for n in range(left.end, right.start) if n not in inked]
        if not gaps:
            return []
        # Ink with no heading above it is part of the name, where there is a name beside it.
        cuts.append(gaps[0] if kind_of(right.text) in ("name", "white", "black") else gaps[-1])
    for cut, heading in zip(cuts, headings, strict=True):
        if kind_of(heading.text) == "name":
            rows = [_without_title(row, cut, heading.start) for row in rows]
    return [[row[a:b] for a, b in pairwise([*cuts, len(row)])] for row in rows]


def _without_title(row: str, start: int, end: int) -> str:
    """A title may stand in the gap before the names."""
    titled = re.fullmatch(rf" *{TITLE} +", row[start:end])
    return row[:start].ljust(end) + row[end:] if titled else row


def _in_turn(kinds: list[str], rows: Iterable[str]) -> list[list[str] | None]:
    """Take each row's fields one after another, by what each kind of column can hold."""
    rounds = [n for n, kind in enumerate(kinds) if kind in ("round", "figure")]
    parts = [
        _FIELDS.get(kind, _ANY_FIGURE) if n not in rounds[:1] else f"((?> {CELL_IN_TEXT}(?= |$))*)"
        for n, kind in enumerate(kinds)
        if n not in rounds[1:]
    ]
    # Too many fields that may be absent or any length would make the row a guess, and a slow one.
    loose = sum(part.endswith(")?") for part in parts) + 4 * (kinds.count("name") - 1)
    pattern = re.compile("".join(parts), re.I) if loose <= _MOST_LOOSE_COLUMNS else None

    def fields(row: str) -> list[str] | None:
        if len(spaced := re.split(r"\s{2,}", row.strip())) == len(kinds):
            return spaced
        found = pattern and pattern.fullmatch(f" {tidy(row)}")
        if not found:
            return None
        cells = list(found.groups(""))
        for first in rounds[:1]:
            played = re.findall(rf"(?i) ({CELL_IN_TEXT})(?= |$)", cells[first])
            cells[first : first + 1] = played + [""] * (len(rounds) - len(played))
        return cells if len(cells) == len(kinds) else None

    return [fields(row) for row in rows]
