"""Vega's pairings sorted by name, which give each board twice, once from each side."""

import io
import re
from collections.abc import Iterator

from clinch import InputError
from clinch_service.formats.fields import tidy
from clinch_service.formats.reading import check_lines
from clinch_service.formats.tables.table import Line

_SIDE = r" plays with (white|black) VS "
_BOARD = re.compile(rf"(.+?){_SIDE}(.+?) in board (\d+)")
_LONGEST_LINE = 300


def is_vega_list(text: str) -> bool:
    return bool(re.search(_SIDE, text[: 10 * _LONGEST_LINE]))


def vega_list_lines(text: str) -> Iterator[Line]:
    boards: dict[tuple[str, ...], str] = {}
    for number, whole in enumerate(io.StringIO(text), 1):
        check_lines(number)
        place, line = f"line {number}", tidy(whole[:_LONGEST_LINE])
        if found := _BOARD.fullmatch(line):
            one, colour, other, board = found.groups()
            seats = (one, other) if colour == "white" else (other, one)
            boards.setdefault((board, *seats), place)
        elif " plays with" in line:
            raise InputError("does not name both players and the board", place)
        elif not boards:
            yield Line(place, [line])
    yield Line("line 1", ["Board", "White", "Black"])
    yield from (Line(place, [*cells]) for cells, place in boards.items())
