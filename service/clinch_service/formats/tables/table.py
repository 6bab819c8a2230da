"""Finding the tables in lines of cells: each header, with its rows and the titles above it."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from clinch import InputError
from clinch_service.formats.fields import points
from clinch_service.formats.reading import at, check_lines, check_players, check_sections
from clinch_service.formats.tables.columns import Chosen, is_header, is_stacked, kinds_of
from clinch_service.formats.tables.titles import Titles, is_round_title

_SUMMARY = re.compile(
    r"(((grand|sub) ?)?totals?|sum|average|mean)( (rating|score|points))?:?", re.I
)
_RECENT_ROWS = 20
"""How many rows are looked at, to tell whether a table is in order of score."""
_RULE = re.compile(r"[-=_+:|`* ]*")


class Line(NamedTuple):
    place: str
    cells: list[str]
    grid: int = 0
    """Which of a page's tables or a workbook's sheets it is in."""
    heading: bool = False
    """Whether the source itself marks it as a title."""
    open_end: bool = False
    """Whether the text stops in it with no line end, as a file does while it is being saved."""
    parts: Mapping[tuple[int, str], str] = {}
    """What the source packs into a cell beside its text, by the cell's column and its own kind."""

    @property
    def text(self) -> str:
        return " ".join(cell for cell in self.cells if cell)


@dataclass
class Table:
    header: Line
    titles: Titles
    kinds: list[str]
    rows: list[Line] = field(default_factory=list)
    left_out: list[Line] = field(default_factory=list)
    """Lines among the rows that are not rows."""
    below: list[Line] = field(default_factory=list)
    joined: list[Line] = field(default_factory=list)
    """Headers that came again, with nothing to tell a further page from another section."""

    @property
    def numbering(self) -> list[int]:
        return self.columns("number", "rank", "board")[:1]

    @property
    def stacked(self) -> bool:
        """Whether the header says that each player has several lines."""
        return any(map(is_stacked, self.header.cells))

    def with_parts(self) -> "Table":
        """With a column for each kind of part that names have, unless there is one already."""
        sides = {"name": "", "white": "white ", "black": "black "}
        found = dict.fromkeys(part for row in self.rows for part in row.parts)
        kinds = {(n, k): sides[self.kinds[n]] + k for n, k in found if self.kinds[n] in sides}
        new = {part: kind for part, kind in kinds.items() if kind not in self.kinds}
        if not new:
            return self
        # In front, as it is the last column that tells whether a row is whole.
        header = self.header._replace(cells=[*new.values(), *self.header.cells])
        rows = [
            row._replace(cells=[*(row.parts.get(part, "") for part in new), *row.cells])
            for row in self.rows
        ]
        return replace(self, header=header, kinds=[*new.values(), *self.kinds], rows=rows)

    def columns(self, *kinds: str) -> list[int]:
        return [index for index, kind in enumerate(self.kinds) if kind in kinds]

    def cell(self, row: Line, kind: str) -> str:
        return row.cells[self.kinds.index(kind)] if kind in self.kinds else ""

    def by_kind(self, row: Line) -> Mapping[str, str]:
        """As `cell` gives them: the first of each kind, and a blank for any other."""
        return defaultdict(str, reversed(list(zip(self.kinds, row.cells, strict=False))))

    def values(self, column: int) -> list[str]:
        return [row.cells[column] for row in self.rows]

    def split(self, kind: str) -> Iterator[tuple[str, "Table"]]:
        """A table for each value in a column. A blank stands for the value above it."""
        parts: dict[str, tuple[str, Table]] = {}
        value = ""
        for row in self.rows:
            value = self.cell(row, kind) or value
            # 1, 01 and 1.0 are one round.
            number = re.fullmatch(r"(\d{1,9})[.,]?0*", value) if kind == "which_round" else None
            key = str(int(number[1])) if number else value.casefold()
            if key not in parts:
                part = replace(self, kinds=[*self.kinds], rows=[])
                if parts:
                    part.left_out, part.joined = [], []
                parts[key] = (value, part)
                check_sections(len(parts))
            parts[key][1].rows.append(row)
        return iter(parts.values())

    def is_row(self, line: Line) -> bool:
        filled = len(line.cells) - line.cells.count("")
        # Before any result, a wall chart's second line has only the rating and the id.
        enough = filled > 1 or (self.stacked and not line.cells[0] and filled == 1)
        titled = line.heading or (
            enough
            and is_round_title(line.cells[0])
            and self.kinds[0] not in ("which_round", "section", "other")
        )
        return line.grid == self.header.grid and enough and not titled

    def is_summary(self, line: Line) -> bool:
        """A row of totals. With a first name beside it, Sum or Mean is somebody's surname."""
        worded = _SUMMARY.fullmatch(next(filter(None, line.cells)))
        return bool(worded) and not self.by_kind(line)["first_name"]

    def add(self, line: Line) -> None:
        width = len(self.kinds)
        if any(line.cells[width:]):
            raise InputError(
                f"has more cells than the {width} of the header; "
                "a name or a number with the separator in it needs quotes",
                line.place,
            )
        self.rows.append(line._replace(cells=line.cells + [""] * (width - len(line.cells))))
        self.left_out += self.below
        self.below = []
        if "section" not in self.kinds and "which_round" not in self.kinds:
            with at(line.place):
                check_players(len(self.rows))

    def starts_again(self, line: Line) -> bool:
        """Whether a row begins a section: its number is the first's, or the scores fall no more."""
        for n in self.numbering:
            first = self.rows[0].cells[n]
            return bool(first) and line.cells[n : n + 1] == [first]
        for n in self.columns("total")[:1]:
            with suppress(InputError, IndexError):
                *scores, next_ = (
                    points(row.cells[n]) for row in (*self.rows[-_RECENT_ROWS:], line)
                )
                falling = len(scores) > 2 and scores == sorted(scores, reverse=True)
                return falling and scores[0] > scores[-1] < next_
        return False


def find_tables(lines: Iterable[Line], chosen: Chosen) -> list[Table]:
    tables: list[Table] = []
    above: list[Line] = []
    header, above_header = None, 0
    for count, line in enumerate(lines):
        check_lines(count)
        if all(map(_RULE.fullmatch, line.cells)):
            continue
        table = tables[-1] if tables else None
        if is_header(line.cells, chosen):
            header, above_header = line, len(above)
        elif header and _start(header, [], chosen).is_row(line):
            _turn_page(tables, _start(header, above, chosen), line)
            tables[-1].left_out += above[above_header:]
            above, header = [], None
        elif header is None and table and table.is_row(line):
            if table.is_summary(line):
                continue
            if above and table.starts_again(line):
                _turn_page(tables, _start(table.header, above, chosen), line)
            else:
                table.add(line)
            above = []
        else:
            above.append(line)
            if table and header is None:
                table.below.append(line)
    return tables


def _start(header: Line, above: list[Line], chosen: Chosen) -> Table:
    lines = [(line.text[:2000], line.heading) for line in above[-200:]]
    titles = Titles([text for text, _ in lines], [text for text, heading in lines if heading])
    return Table(header, titles, kinds_of(header.cells, chosen))


def _turn_page(tables: list[Table], new: Table, first: Line) -> None:
    """Begin a table, unless its header only repeats on a further page of the last one."""
    last = tables[-1] if tables else None
    if last and _goes_on(last, new, first):
        if not (last.numbering or new.titles.lines):
            last.joined.append(new.header)
        last.header, last.below = new.header, []
        last.add(first)
        return
    if last:
        last.below = []
    tables.append(new)
    check_sections(len(tables))
    new.add(first)


def _goes_on(last: Table, new: Table, first: Line) -> bool:
    if last.kinds != new.kinds or not new.titles.continues(last.titles):
        return False
    # With no row numbers to run on, any other sign of a new section is enough.
    apart = new.titles.adds_to(last.titles) or new.header.grid != last.header.grid
    return not (last.starts_again(first) or (apart and not last.numbering))
