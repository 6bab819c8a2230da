"""An announced order of tiebreaks, as in "Tiebreaks: Buchholz Cut 1, Buchholz, SB"."""

import re
from contextlib import suppress
from typing import get_args

from clinch.section.tiebreak_names import MOST_TIEBREAKS, TeamTiebreak, read_tiebreak
from clinch.standings.fide import COMMON_CODES
from clinch.standings.tiebreaks import METHODS
from clinch_service.formats.announcement.vocabulary import NEXT_ITEM, TIEBREAKS_ARE

_BETWEEN = re.compile(rf"(?i){NEXT_ITEM}|(?:, | )(?:and then|and|then) |[,:;]\s")
_OTHER_NAMES = {
    "DE": ("direct encounter",),
    "BH": ("buchholz total", "total buchholz", "full buchholz"),
    "BH/M1": ("median buchholz", "buchholz median"),
    "WIN": ("number of wins", "most wins", "greater number of wins", "number of victories"),
    "BPG": ("number of games with black", "number of games played with black"),
    "PS": ("progressive", "sum of progressive scores"),
}


def _key(name: str) -> str:
    return re.sub(r"\bthe\b|[\W_]", "", name.lower())


_US_CHESS = {_key(METHODS[x].title): x for x in (*get_args(TeamTiebreak), "head_to_head")}
_FIDE = {_key(METHODS[code].title): code for code in COMMON_CODES}
_FIDE |= {_key(name): code for code, names in _OTHER_NAMES.items() for name in names}


def order_in(text: str) -> list[str] | None:
    """None unless all are known and are one body's: a guess here would move money."""
    items = [each for each in _BETWEEN.split(re.sub(TIEBREAKS_ARE, ":", text, flags=re.I)) if each]
    for order in ([*map(_fide, items)], [_US_CHESS.get(_key(each)) for each in items]):
        known = [*filter(None, order)]
        if 0 < len(set(known)) == len(order) <= MOST_TIEBREAKS:
            return known
    return None


def _fide(item: str) -> str | None:
    """By its name or its code, or by both if they agree: "Buchholz Cut 1 (BH-C1)"."""
    codes = {_code(each) for each in re.split(r" \(", item.removesuffix(")"))}
    return codes.pop() if len(codes) == 1 else None


def _code(name: str) -> str | None:
    with suppress(ValueError):
        if (code := read_tiebreak(name)).isupper():
            return code
    return _FIDE.get(_key(name))
