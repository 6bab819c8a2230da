"""A table's headings with some of what is under them, for the director to say which is which."""

from collections.abc import Iterable
from itertools import islice
from typing import Literal

from typing_extensions import TypedDict

from clinch_service.formats.tables.columns import Chosen, heading_key, is_header, kind_of
from clinch_service.formats.tables.table import Line

Kind = Literal[
    "other",
    "name",
    "first_name",
    "last_name",
    "rating",
    "total",
    "number",
    "member_id",
    "born",
    "age",
    "grade",
    "sex",
    "section",
    "board",
    "white",
    "black",
    "result",
]
"""What a director may say that a column holds."""

_MOST_LINES = 300
_EXAMPLES = 3


class Column(TypedDict):
    heading: str
    kind: str
    """What it is read as; `other` if it is not read, or known only by its cells."""
    recognised: bool
    """Whether the heading is known without the director's word."""
    examples: list[str]


def first_columns(lines: Iterable[Line], chosen: Chosen) -> list[Column]:
    """Of the first table. Where no header is recognised, it is the first line as wide as most."""
    rows = [line.cells for line in islice(lines, _MOST_LINES) if sum(map(bool, line.cells)) > 1]
    widths = sorted(sum(map(bool, cells)) for cells in rows)
    wide = (n for n, cells in enumerate(rows) if sum(map(bool, cells)) >= widths[len(rows) // 2])
    top = next((n for n, cells in enumerate(rows) if is_header(cells, chosen)), next(wide, None))
    if top is None or not rows[top + 1 :]:
        return []
    columns = {
        key: Column(
            heading=heading[:60],
            kind=kind if (kind := kind_of(heading)) != "other" else chosen.get(key, kind),
            recognised=kind != "other",
            examples=[c[:60] for row in rows[top + 1 :] for c in row[n : n + 1] if c][:_EXAMPLES],
        )
        for n, heading in enumerate(rows[top])
        if (key := heading_key(heading))
    }
    return list(columns.values())
