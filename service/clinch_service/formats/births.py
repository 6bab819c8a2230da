"""Dates of birth, whose day and month can be told apart only by looking at them all."""

import re
from collections.abc import Sequence
from contextlib import suppress
from datetime import date, datetime

from clinch.report.words import listed
from clinch_service.formats.crosstable import Row

_YEAR = r"((?:19|20)\d\d)"
_YEAR_FIRST = re.compile(rf"{_YEAR}(?:[-/. ]*(\d\d?)[-/. ]*(\d\d?))?(?:[ T][\d:]+|[-/. ]*)")
_YEAR_LAST = re.compile(rf"(\d\d?)([-/.])(\d\d?)\2{_YEAR}(?: [\d:]+)?")
_WORDED = ("%d %b %Y", "%d %B %Y", "%b %d %Y", "%B %d %Y")


def take_births(rows: Sequence[Row], texts: Sequence[str]) -> list[str]:
    """Gives the warnings. A date that cannot be read is only left out, as most events need none."""
    parts = [found for text in texts if (found := _YEAR_LAST.fullmatch(text.strip()))]
    day_first = any(int(each[1]) > 12 or each[2] == "." for each in parts)
    month_first = any(int(each[3]) > 12 for each in parts)
    order = None if day_first == month_first else day_first
    unread, unsure = [], []
    for row, text in zip(rows, map(str.strip, texts), strict=True):
        if born := _birth(text, order):
            row.details["born"] = born
            if len(born) == 4 and _YEAR_LAST.fullmatch(text):
                unsure.append(row.name)
        elif re.search("[1-9]", text):
            unread.append(row.name)
    notes = {
        "cannot be read, and is left out": unread,
        "could have the day or the month first, so only its year is taken": unsure,
    }
    return [
        f"the date of birth of {listed(names)} {fault}; write such dates as 2014-03-09"
        for fault, names in notes.items()
        if names
    ]


def _birth(text: str, day_first: bool | None) -> str | None:
    if found := _YEAR_FIRST.fullmatch(text):
        return _date(*(int(each or 0) for each in found.groups()))
    if found := _YEAR_LAST.fullmatch(text):
        first, second, year = int(found[1]), int(found[3]), int(found[4])
        if day_first is None and first != second and max(first, second) <= 12:
            return str(year)
        swap = first > 12 or (second <= 12 and day_first)
        return _date(year, second, first) if swap else _date(year, first, second)
    if 0 < len(text) < 30:
        for form in _WORDED:
            with suppress(ValueError):
                return datetime.strptime(re.sub(r"[-,. ]+", " ", text), form).date().isoformat()
    return None


def _date(year: int, month: int, day: int) -> str | None:
    """Programs write zeros for a day that they do not know."""
    try:
        return date(year, month, day).isoformat() if month and day else str(year)
    except ValueError:
        return None
