"""The cell for one player's round, in the grammar of each family of programs."""

import re
from collections.abc import Callable

from clinch import InputError
from clinch_service.formats.crosstable import Cell
from clinch_service.formats.reading import NO_DOUBLE_ROUNDS, NO_WALL_CHARTS
from clinch_service.formats.text import DASHES

_POINTS = {"1": 2, "+": 2, "=": 1, "0": 0, "-": 0}
_LETTERS = {"w": 2, "x": 2, "b": 2, "d": 1, "h": 1, "z": 1, "l": 0, "f": 0, "u": 0, "n": 0}
_LETTERED = re.compile(r"-?([wdlxfzhbuna~?$#%])-*(\d{0,5})-*(?:\(?([wb-])\)?)?")
_OPPONENT_FIRST = re.compile(r"([1-9]\d{0,4})([wbs])([10=+-]?)")
_SIGN_FIRST = re.compile(r"([+=-])([wb])([1-9]\d{0,4})")
_POINTS_ALONE = re.compile(r"-?([10=])(?:[.,]0+)?|([+=]?)bye")
_HALF = re.compile(r"(½|1/2|(?<!\d)0?[.,]50?)$")

CELL_IN_TEXT = (
    r"(?:(?:[-+=]?[a-z~$#%?]-{0,3}|[wdla] )\d{1,4}(?: ?\([wb]\)|[wb])?|-?[a-z]-*|bye|-+"
    r"|\d{1,4} ?[wbs](?: ?[10½=+-])?|-?(?:[10½]|0?[.,]5))"
)
"""Any family's cell, for finding it in a line that has only spaces between its fields."""


def _lettered(text: str) -> Cell | None:
    """SwissSys, WinTD and US Chess: W8 (b), L--14, D2W, H---, -B-, X0, and A2 while it runs."""
    found = _LETTERED.fullmatch(text)
    if not found:
        return None
    letter, opponent = found[1], int(found[2] or 0) or None
    colour = found[3] if found[3] in ("w", "b") else None
    if letter in "$#%":
        raise InputError(NO_DOUBLE_ROUNDS)
    if letter in "a~?":
        return Cell(None, opponent, colour) if opponent else None
    if letter == "b" and opponent:
        raise InputError(NO_WALL_CHARTS)
    if letter in "hun" and opponent:
        return None
    # A forfeited draw is half a point each for no game, just as two half-point byes are.
    return Cell(_LETTERS[letter], None if letter == "z" else opponent, colour, letter in "xf")


def _opponent_first(text: str) -> Cell | None:
    """Swiss-Manager and chess-results: 12w1, 5b½, 9b+, and 13b while it runs."""
    found = _OPPONENT_FIRST.fullmatch(text)
    if not found:
        return None
    colour = "w" if found[2] == "w" else "b"
    return Cell(_POINTS.get(found[3]), int(found[1]), colour, found[3] in ("+", "-"))


def _sign_first(text: str) -> Cell | None:
    """Vega: +W12, =B3."""
    found = _SIGN_FIRST.fullmatch(text)
    return Cell(_POINTS[found[1]], int(found[3]), found[2]) if found else None


def _points_alone(text: str) -> Cell | None:
    """Any family's round with no opponent: -1, -½, 0, bye."""
    found = _POINTS_ALONE.fullmatch(text)
    return Cell(_POINTS[found[1] or found[2] or "1"]) if found else None


_GRAMMARS: tuple[Callable[[str], Cell | None], ...] = (
    _sign_first,
    _lettered,
    _opponent_first,
    _points_alone,
)


def read_cell(text: str) -> Cell | None:
    """None for a blank."""
    plain = _HALF.sub("=", "".join(text.split()).lower().lstrip("'").translate(DASHES))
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
