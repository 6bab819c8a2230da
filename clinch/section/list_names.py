"""What a prize list's name says of who may win it, held against its ranges."""

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from clinch.section.players import Player
from clinch.section.prize_lists import PrizeList

_OLDEST = 99
"""A figure up to here is an age, and above it a rating."""
_NARROWEST_CLASS = 49
_US_CLASSES = {
    "master": (2200, None),
    "expert": (2000, 2199),
    "a": (1800, 1999),
    "b": (1600, 1799),
    "c": (1400, 1599),
    "d": (1200, 1399),
    "e": (None, 1199),
}
_FIGURE = r"(?<![\d$€£,.])(\d{1,4})(?![\d%]|[,.]\d)"


class _Range(NamedTuple):
    """An end that is None is one of which nothing is said."""

    of: str
    bottom: int | None
    top: int | None


def belied_range(prizes: PrizeList, players: Iterable[Player]) -> str | None:
    """Which of its ranges ("rating", "age" or "grade") is not the one in its name, if any."""
    readings = list(_readings(prizes))
    said = [each for each in readings if prizes.range_of(each.of) != (None, None)]
    if said:
        # Of a name like "U1600/U1800", any one reading will do.
        return None if any(_agrees(each, prizes) for each in said) else said[0].of
    # With no such range, the name may be the section's own, which all of its players fit.
    tops = [each for each in readings if each.bottom is None and each.of != "grade"]
    for of, _, top in sorted(tops, key=lambda each: each.top or 0)[-1:]:
        if any((getattr(p, of) or 0) > (top or 0) + 1 for p in players if prizes.admits(p)):
            return of
    return None


def _agrees(said: _Range, prizes: PrizeList) -> bool:
    bottom, top = prizes.range_of(said.of)
    return said.bottom in (None, bottom or 0) and said.top in (None, top)


def _readings(prizes: PrizeList) -> Iterator[_Range]:
    """Every range that the name could mean."""
    name = re.sub("[\u2010-\u2015]", "-", prizes.name.casefold())
    for (figure,) in _found(rf"(?:\b(?:u|under|below)|<)[ /-]?{_FIGURE}", name):
        yield from _under(figure, prizes)
    for (figure,) in _found(rf"{_FIGURE} ?(?:and|&|or) (?:under|below)\b", name):
        yield _Range(_kind(figure), None, figure)
    for (figure,) in _found(rf"{_FIGURE}(?:\+| (?:and|&|or) (?:over|above|up)\b)", name):
        yield _Range(_kind(figure), figure, None)
    for (figure,) in _found(rf"\b(?:over|above) {_FIGURE}", name):
        yield from (_Range(_kind(figure), figure + step, None) for step in (0, 1))
    for bottom, top in _found(rf"{_FIGURE} ?(?:-|to) ?{_FIGURE}", name):
        # Not a season, such as 2025-2026, nor a run of places.
        if top - bottom >= _NARROWEST_CLASS or re.search(r"\bages?\b", name):
            yield _Range(_kind(top), bottom, top)
    for grades in _found(r"\bgrades? (k|\d\d?)(?: ?(?:-|to) ?(\d\d?))?$|^(k)-(\d\d?)$", name):
        yield _Range("grade", grades[0], grades[-1])
    # Clubs draw their own classes, so a letter is belied only by another letter's very range.
    letter = name.removeprefix("class ")
    if letter in _US_CLASSES and prizes.range_of("rating") in _US_CLASSES.values():
        yield _Range("rating", *_US_CLASSES[letter])


def _under(figure: int, prizes: PrizeList) -> Iterator[_Range]:
    yield _Range(_kind(figure), None, figure - 1)
    if _kind(figure) == "age":
        # FIDE's U12 takes in the year of turning 12, and some write U14 for U1400.
        yield _Range("age", None, figure)
        if not prizes.asks_age and prizes.max_rating == 100 * figure - 1:
            yield _Range("rating", None, prizes.max_rating)


def _found(pattern: str, name: str) -> Iterator[list[int]]:
    for match in re.finditer(pattern, name):
        yield [0 if each == "k" else int(each) for each in match.groups() if each]


def _kind(figure: int) -> str:
    return "age" if figure <= _OLDEST else "rating"
