"""Which part of an event's announcement is which of a tournament's sections."""

import operator
import re
from collections.abc import Sequence

_Words = frozenset[str]


def matches(parts: Sequence[str | None], sections: Sequence[str]) -> list[int | None]:
    """For each section's name, the index of the part with that heading, unless that is in doubt.

    The one part of a text with no heading is for every section.
    """
    if list(parts) == [None]:
        return [0] * len(sections)
    found: dict[int, int] = {}
    for fits in (operator.eq, _one_within_the_other):
        for aside in (r"\(.*?\)", r"^[^(]*\(", "$"):
            headings = {n: _words(x or "", aside) for n, x in enumerate(parts)}
            names = {n: _words(x, aside) for n, x in enumerate(sections) if n not in found}
            pairs = [
                (section, part)
                for section, name in names.items()
                for part, heading in headings.items()
                if name and heading and part not in found.values() and fits(heading, name)
            ]
            found |= {
                section: part
                for section, part in pairs
                if sum(section == other or part == its for other, its in pairs) == 1
            }
    return [found.get(section) for section in range(len(sections))]


def _one_within_the_other(one: _Words, other: _Words) -> bool:
    return one <= other or other <= one


def _words(name: str, aside: str) -> _Words:
    """ "Under 1800 Section" and "U1800" are one name, and so are "K-5" and "K5"."""
    name = re.sub(aside, " ", name.casefold())
    name = re.sub(r"\b(?:under|u)[ -]?(?=\d)", "u", name)
    name = re.sub(r"\bk ?[-–] ?(?=\d)", "k", name)
    return frozenset(re.findall(r"\w+", name)) - {"section", "division", "group", "the"}
