"""US Chess's published crosstables, recast as a header and one line for each player."""

import re
from collections.abc import Iterable, Iterator

from clinch_service.formats.fields import tidy
from clinch_service.formats.tables.table import Line

_SECOND_HEADER = re.compile(r"(uscf|us\s+chess)\s+id\s*/", re.IGNORECASE)
_REPORT_ROW = re.compile(
    r"(\d{8}) (\d{1,4})\.? (.{1,40}?)(?: [A-Z]{2})? (\d{1,4}[*/]\S*|(?i:unr\S*|new)|0)(?: [\d*/]+)?"
    r"((?: [A-Z][-\d]{4})+) (\d+\.\d)"
)


def is_us_chess(text: str) -> bool:
    return bool(_SECOND_HEADER.search(text))


def rating_report_lines(block: list[tuple[str, str]]) -> Iterator[Line]:
    """US Chess's old rating report, whose rows are known by their shape and not by a header."""
    for place, line in block:
        if found := _REPORT_ROW.fullmatch(tidy(line)):
            *player, played, total = found.groups()
            rounds = [f"Rd {n}" for n, _ in enumerate(played.split(), 1)]
            yield Line(place, ["ID", "No", "Name", "Rating", *rounds, "Total"])
            yield Line(place, [*player, *played.split(), total])
        else:
            yield Line(place, [tidy(line)])


def fold_us_chess(lines: Iterable[Line]) -> Iterator[Line]:
    """Join the two lines that US Chess's published crosstables give to each player."""
    held = None
    for line in filter(lambda line: line.text, lines):
        under = line.cells[1] if len(line.cells) > 3 else ""
        details = re.match(r"(\d*) ?/ ?\w{1,2}: ?(.*?) ?(?:->|$)", under)
        if held and _SECOND_HEADER.match(under):
            rounds = (f"Rd {cell}" if cell else "" for cell in line.cells[3:])
            held = held._replace(cells=["ID", "Rating", "No", "Name", "Total", *rounds])
        elif held and details and held.cells[0].isdigit():
            colours = line.cells[3:] + [""] * len(held.cells)
            played = (
                f"{cell}({colour})" if colour else cell
                for cell, colour in zip(held.cells[3:], colours, strict=False)
            )
            held = held._replace(cells=[*details.groups(), *held.cells[:3], *played])
        elif not (held and re.match(r"/? ?[A-Z]{1,2}: ?\w+.*->", under)):
            # What is skipped here is a third line, with the player's quick or blitz rating.
            if held:
                yield held
            held = line
    if held:
        yield held
