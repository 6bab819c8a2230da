"""The cell for one player's round, in any dialect."""

import re
from functools import lru_cache

from clinch import InputError
from clinch_service.formats.crosstable import Cell
from clinch_service.formats.dialects import BLACK_LETTERS, DIALECTS, WHITE_LETTERS
from clinch_service.formats.text import DASHES

_GRAMMARS = [(re.compile(cell), dialect.marks) for dialect in DIALECTS for cell in dialect.cells]
_COLOURS = {"b": "b", **dict.fromkeys(WHITE_LETTERS, "w"), **dict.fromkeys(BLACK_LETTERS, "n")}
_HALF = re.compile(r"½|(1/2|(?<!\d)0?[.,]50?|(?<=1)[.,]50?)$")
_LONGEST = 30
_SOMETHING_ELSE = re.compile(r"\d+ ?[^wbs\d]|([$#%<>]|[a-z]{2}) ?\d+", re.I)
"""A cell only under a round's heading: elsewhere 5a is a form, $50 a prize and <1400 a class."""

CELL_IN_TEXT = (
    r"(?:(?:[-+=]?[a-z~$#%?]-{0,3}|[wdla] |[wdl]{2})\d{1,4}(?: ?\([wb]\)|[wb])?|-?[a-z]-*|bye|-+"
    r"|\d{1,4} ?[wbs](?: ?[10½=+-])?|\d{1,4}(?:[a-z]/?[10½=+-]|/[+-])|\d{0,4}:[wdl+=-]?"
    r"|[-+=<>] ?\d{1,4}[bn]|exe|\+|-?(?:[10½]|0?[.,]5))"
)
"""Any dialect's cell, for finding it in a line that has only spaces between its fields."""


@lru_cache(maxsize=20_000)
def read_cell(text: str) -> Cell | None:
    """None for a blank."""
    plain = _HALF.sub("=", "".join(text.split()).lower().lstrip("'").translate(DASHES))
    if plain in (":", "0:") or not plain.strip("-"):
        return None
    if len(plain) <= _LONGEST and (cell := _one_mark(plain) or _two_games(plain)):
        return cell
    if re.fullmatch(r"b\d+", plain):
        raise InputError(f"{text[:20]!r} is a wall chart's, but no running score is under it")
    raise InputError(f"{text[:20]!r} is not a result such as W12, D3 (b), H---, 12w1 or 5b½")


def _one_mark(text: str) -> Cell | None:
    for grammar, marks in _GRAMMARS:
        if found := grammar.fullmatch(text):
            parts = found.groupdict("")
            opponent = int(parts.get("opponent") or 0) or None
            colour = _COLOURS.get(parts.get("colour", ""))
            return marks[parts["mark"]]._replace(opponent=opponent, colour=colour)
    return None


def _two_games(text: str) -> Cell | None:
    """Two cells in one, against the same opponent: W12 D12."""
    for cut in range(2, len(text) - 1):
        one, other = _one_mark(text[:cut].rstrip(",/")), _one_mark(text[cut:])
        if one and other and one.opponent and one.opponent == other.opponent:
            if one.halves is None or other.halves is None:
                return other._replace(colour=one.colour) if one.halves is None else one
            return one._replace(
                halves=one.halves + other.halves,
                first=one.halves,
                forfeit=one.forfeit and other.forfeit,
                whole_round=False,
            )
    return None


def names_opponent(text: str) -> bool:
    try:
        cell = read_cell(text)
    except InputError:
        return False
    return cell is not None and cell.opponent is not None and not _SOMETHING_ELSE.fullmatch(text)
