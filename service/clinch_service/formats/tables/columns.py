"""What a column holds, going by its heading."""

import re
from collections.abc import Sequence
from functools import lru_cache

_RATING = "(rating|rtg[in]?|rtng|rate|rat|elo[in]?|dwz|twz|nwz|irtg|nrtg)"
_BODY = "(uscf|us chess|fide|cfc|ecf|member|national)"
_BEFORE = "(pre|pre event|old|current|starting|initial|regular|reg|official)"
_HEADINGS = {
    "number": r"#|no|nr|num|number|n|pair(ing)?( (no|num|number|#))?|player (no|#)",
    "start": r"s ?no|s ?nr|st ?nr|start( (no|number))?|seed",
    "rank": r"rk|rank|place|pl|plc|pos|position|rg|rang|platz",
    "name": (
        r"(player s |players? |full |student |user ?)?names?( team)?|players?|last first"
        r"|participant|competitor|entrant|nom|nombre|naam|spieler|teilnehmer|jugador|joueur"
    ),
    "first_name": r"first( ?name)?|given name|forename",
    "last_name": r"last( ?name)?|surname|family name",
    "rating": rf"(({_BODY}|{_BEFORE}) ?)?{_RATING}( (pre|1|2))?|pre",
    "federation_figure": _BODY,
    "total": r"((total|final|game) )?(scores?|points?|pts?|pnts)|tot|total|pkt|punkte|puntos|ptos",
    "member_id": rf"(({_BODY}|player) ?)?id( (no|number|#))?|{_BODY} ?(no|number|#)",
    "round": r"(r|rd|rnd|rond[ae]|round|runde|game) ?#? ?\d{1,3}|\d{1,3}(st|nd|rd|th)? (rd|round)",
    "figure": r"\d{1,3}",
    "tiebreak": r"(tb|tbrk|t ?brk|tie ?break|wtg) ?(\d|[a-z])?|buchholz|bh|sb|solk(off)?|median",
    "age": "age",
    "grade": "grade|grd",
    "sex": "sex|gender",
    "tags": "tags?",
    "limit": "(prize )?limit",
    "prize_score": "prize score",
    "withdrawn": "withdrawn|wd",
    "status": "status",
    "opponent": "opponent",
    "ineligible": "ineligible|house( player)?",
    "section": "section|sect|sec|division",
    "region": "st|state|fed|federation",
    "title": "title|tit",
    "team": "team( name)?",
    "board": r"(board|bo|bd|brd|table|tbl|br)( (no|#))?",
    "which_round": "round|rd|rnd",
    "result": "results?|res|ergebnis",
    "winner": r"winners?|won by",
    "white": r"white( (player|name))?|weiss",
    "black": r"black( (player|name))?|schwarz",
}
_KIND = re.compile("|".join(f"(?P<{kind}>{pattern})" for kind, pattern in _HEADINGS.items()))
NOT_FOR_PRIZES = re.compile(r"post|new|after|perf|prev|opp|avg|average|change|diff|gain|\+", re.I)
"""Words that make a rating other than the player's own before the event."""
STACKED = re.compile(r"name ?/ ?(rtn?g|rating)", re.I)
"""A wall chart's heading for a name with further lines under it."""
_WORD = re.compile(r"[^\W_]+|#")
_WORDY = re.compile("[A-Za-z]{3}")
_NAMING = {"name", "last_name", "team"}
_BESIDE_A_NAME = {"number", "start", "rank", "rating", "total", "round", "member_id"}


@lru_cache(maxsize=4096)
def kind_of(heading: str) -> str:
    """One of the kinds above, "white rating" and the like on a pairing sheet, or "other"."""
    words = " ".join(_WORD.findall(heading[:60].casefold()))
    if (found := _KIND.fullmatch(words)) and found.lastgroup:
        return found.lastgroup
    if STACKED.match(heading):
        return "name"
    bare, bracket, note = heading[:60].partition("(")
    if bracket and not NOT_FOR_PRIZES.search(note):
        return kind_of(bare)
    side, _, rest = words.partition(" ")
    if side in ("white", "black") and kind_of(rest) in ("rating", "total", "result", "member_id"):
        return f"{side} {kind_of(rest)}"
    return "other"


def is_pairing_header(kinds: Sequence[str]) -> bool:
    # Standings may count each player's games with White and with Black.
    if "name" in kinds:
        return kinds.count("name") == 2 and "result" in kinds
    return "white" in kinds and "black" in kinds and "last_name" not in kinds


def is_header(cells: Sequence[str]) -> bool:
    # Every line is asked, so the figures and results that fill a row are not looked up.
    if len(cells) < 2 or {*_NAMING, "white"}.isdisjoint(map(kind_of, filter(_WORDY.search, cells))):
        return False
    kinds = [kind_of(cell) for cell in cells]
    named = not _NAMING.isdisjoint(kinds) and not _BESIDE_A_NAME.isdisjoint(kinds)
    return kinds[0] != "figure" and (named or is_pairing_header(kinds))
