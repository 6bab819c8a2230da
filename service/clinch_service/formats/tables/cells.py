"""The cell for one player's round, in the grammar of each family of programs."""

import re
from collections.abc import Callable
from functools import lru_cache

from clinch import InputError
from clinch_service.formats.crosstable import Cell

_POINTS = {"1": 2, "+": 2, "=": 1, "0": 0, "-": 0}
_LETTERS = {"w": 2, "x": 2, "b": 2, "d": 1, "h": 1, "z": 1, "l": 0, "f": 0, "u": 0, "n": 0}

CELL_IN_TEXT = (
    r"(?:(?:[-+=]?[a-z~$#%?]-{0,3}|[wdla] )\d{1,4}(?: ?\([wb]\)|[wb])?|-?[a-z]-*|bye|-+"
    r"|\d{1,4} ?[wbs](?: ?[10½=+-])?|-?(?:[10½]|0?[.,]5))"
)
"""Any family's cell, for finding it in a line that has only spaces between its fields."""


def _lettered(text: str) -> Cell | None:
    """SwissSys, WinTD and US Chess: W8 (b), L--14, D2W, H---, -B-, X0, and A2 while it runs."""
    found = re.fullmatch(r"-?([wdlxfzhbuna~?$#%])-*(\d{0,5})-*(?:\(?([wb-])\)?)?", text)
    if not found:
        return None
    letter, opponent = found[1], int(found[2] or 0) or None
    colour = found[3] if found[3] in ("w", "b") else None
    if letter in "$#%":
        raise InputError("this is a double round; only one game a round can be read")
    if letter in "a~?":
        return Cell(None, opponent, colour) if opponent else None
    if letter == "b" and opponent:
        raise InputError("this looks like a wall chart; export the standings or the crosstable")
    if letter in "hun" and opponent:
        return None
    # A forfeited draw is half a point each for no game, just as two half-point byes are.
    return Cell(_LETTERS[letter], None if letter == "z" else opponent, colour, letter in "xf")


def _opponent_first(text: str) -> Cell | None:
    """Swiss-Manager and chess-results: 12w1, 5b½, 9b+, and 13b while it runs."""
    found = re.fullmatch(r"([1-9]\d{0,4})([wbs])([10=+-]?)", text)
    if not found:
        return None
    colour = "w" if found[2] == "w" else "b"
    return Cell(_POINTS.get(found[3]), int(found[1]), colour, found[3] in ("+", "-"))


def _sign_first(text: str) -> Cell | None:
    """Vega: +W12, =B3."""
    found = re.fullmatch(r"([+=-])([wb])([1-9]\d{0,4})", text)
    return Cell(_POINTS[found[1]], int(found[3]), found[2]) if found else None


def _points_alone(text: str) -> Cell | None:
    """Any family's round with no opponent: -1, -½, 0, bye."""
    found = re.fullmatch(r"-?([10=])(?:[.,]0+)?|([+=]?)bye", text)
    return Cell(_POINTS[found[1] or found[2] or "1"]) if found else None


_GRAMMARS: tuple[Callable[[str], Cell | None], ...] = (
    _sign_first,
    _lettered,
    _opponent_first,
    _points_alone,
)


@lru_cache(maxsize=4096)
def read_cell(text: str) -> Cell | None:
    """None for a blank."""
    plain = re.sub("[\u2010-\u2015\u2212]", "-", "".join(text.split()).lower().lstrip("'"))
    plain = re.sub(r"(½|1/2|(?<!\d)0?[.,]50?)$", "=", plain)
    if not plain.strip("-"):
        return None
    for grammar in _GRAMMARS:
        if cell := grammar(plain):
            return cell
    raise InputError(f"{text[:20]!r} is not a result such as W12, D3 (b), H---, 12w1 or 5b½")


def names_opponent(text: str) -> bool:
    try:
        cell = read_cell(text)
    except InputError:
        return False
    return cell is not None and cell.opponent is not None
