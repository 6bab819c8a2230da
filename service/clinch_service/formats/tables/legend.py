"""A table's tiebreak columns, and what the legend under it calls them."""

import re
from collections.abc import Sequence
from decimal import Decimal
from typing import NamedTuple

from clinch.section.tiebreak_names import MOST_TIEBREAKS
from clinch_service.formats.languages import any_word_for
from clinch_service.formats.tables.table import Table

_POINTS = re.compile(r"(game.?)?points", re.I)
_CODE = re.compile(r"\b(DE|WIN|WON|BPG|BWG|PS|REP|KS|AOB|FB|ARO|TPR|PTP|APRO|APPO)\b(?!,)")
_NAMES = {
    r"direct encounter|direkte begegnung|results of the players in the same": "DE",
    r"average of opp\w+.? buchholz": "AOB",
    r"fore.?buchholz": "FB",
    r"(sum of|of the) buchholz|buchholz.?sum|manual|recursive": None,
    r"buchholz|\bbh\b": "BH",
    r"sonneborn|\bs-?b\b": "SB",
    r"progressive|cumulative": "PS",
    r"koya": "KS",
    r"(wins|won|victories) with black": "BWG",
    r"games (played )?with black|most black": "BPG",
    r"number of (victories|wins)|most wins": "WIN",
    r"average rating|rating average": "ARO",
}
"""The first that is found in a legend's entry. None is for what only sounds like the next."""
_NUMBERED = re.compile(
    rf"\b(?!{any_word_for('round')}|round|board)"
    r"(?:tie.?break|tb|wtg|d[ée]p\.?|[^\W\d]{5,20}\.?)\s?([1-9])\s?:",
    re.I,
)
"""What begins an entry of chess-results' legend, in any language."""
_CUT = re.compile(r"\b(cut|median)\b\W{0,2}([12])?|\b(cut|median|c|m)([12])\b", re.I)
_CUTS_OF = {"BH": "CM", "FB": "CM", "ARO": "CM", "SB": "C", "PS": "C"}
"""The tiebreaks that may have a cut (C) or a median (M)."""


class TiebreakColumn(NamedTuple):
    legend: str
    values: dict[int, Decimal]

    @property
    def code(self) -> str | None:
        return _code(self.legend)


def first_tiebreak_is_points(table: Table) -> bool:
    return _code(_numbered(_legend(table)).get(1, "").strip()) == "PTS"


def tiebreak_columns(table: Table, players: Sequence[int]) -> list[TiebreakColumn]:
    """A legend has entries such as "Tie Break2: Koya" or "BH : Buchholz", perhaps on one line."""
    text, headings = _legend(table), table.header.cells
    numbered = _numbered(text)
    text = re.sub(r" (\S{1,12})(?= :)", lambda x: f"\n{x[1]}" if x[1] in headings else x[0], text)
    headed = dict(re.findall(r"(?m)^\W*([\w/ -]{1,12}?) ?[:=](.+)", text))
    indexes = [
        index
        for index, kind in enumerate(table.kinds)
        if kind == "tiebreak" or (kind == "other" and _code(headed.get(headings[index], "")))
    ]
    columns = []
    for number, index in enumerate(indexes[: MOST_TIEBREAKS + 1], 1):
        legend = numbered.get(number) or headed.get(headings[index], "")
        figures = (x.replace(",", ".").replace("½", ".5") for x in table.values(index))
        values = {
            player: Decimal(figure)
            for player, figure in zip(players, figures, strict=True)
            if re.fullmatch(r"[0-9]{1,5}|[0-9]{0,5}\.[0-9]{1,6}", figure)
        }
        columns.append(TiebreakColumn(legend.strip().partition("\n")[0][:200], values))
    return columns


def _legend(table: Table) -> str:
    return "\n".join(line.text[:2000] for line in table.below[:40])


def _numbered(legend: str) -> dict[int, str]:
    parts = _NUMBERED.split(legend)
    return {int(n): entry for n, entry in zip(parts[1::2], parts[2::2], strict=True)}


def _code(legend: str) -> str | None:
    """FIDE's, with its variant; None if the legend names none that is known here."""
    name = _name(legend)
    if name is None:
        return None
    code = name
    if cut := _CUT.search(legend):
        letter = (cut[1] or cut[3])[0].upper()
        if letter not in _CUTS_OF.get(name, ""):
            return None
        code += f"/{letter}{cut[2] or cut[4] or 1}"
    forfeits = name in ("DE", "BH", "SB") and "forfeited games count" in legend.lower()
    return f"{code}/P" if forfeits else code


def _name(legend: str) -> str | None:
    if _POINTS.match(legend):
        return "PTS"
    if code := _CODE.search(legend):
        return code[1]
    return next((name for words, name in _NAMES.items() if re.search(words, legend, re.I)), None)
