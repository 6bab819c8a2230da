"""What a column holds, going by its heading."""

import re
import unicodedata
from collections.abc import Mapping, Sequence
from functools import lru_cache

from clinch_service.formats.dialects import DIALECTS
from clinch_service.formats.languages import LANGUAGES, any_word_for

Chosen = Mapping[str, str]
"""By `heading_key`, the kind that a director has given to a heading that is not recognised."""

_RATING = "(rating|rtg[in]?|rtng|rate|rat|elo[in]?|dwz|twz|nwz|irtg|nrtg)"
_BODY = "(uscf|us chess|fide|cfc|ecf|member|national)"
_BEFORE = "(pre|pre event|old|current|starting|initial|regular|reg|official)"
_HEADINGS = {
    "number": r"#|no|nr|num|number|n|pair(ing)?( (no|num|number|#))?|player (no|#)",
    "start": r"s ?no|s ?nr|st ?nr|start( (no|number))?|seed",
    "rank": r"rk|rank|place|pl|plc|pos|position|rg",
    "name": (
        r"(player s |players? |full |student |user ?)?names?( team)?|players?|last first"
        r"|participant|competitor|entrant"
    ),
    "first_name": r"first( ?name)?|given name|forename",
    "last_name": r"last( ?name)?|surname|family name",
    "rating": rf"(({_BODY}|{_BEFORE}) ?)?{_RATING}( (pre|1|2))?|pre",
    "federation_figure": _BODY,
    "total": r"((total|final|game) )?(scores?|points?|pts?|pnts)|tot|total",
    "member_id": rf"(({_BODY}|player) ?)?id( (no|number|#))?|{_BODY} ?(no|number|#)",
    "round": r"(r|rd|rnd|round|game) ?#? ?\d{1,3}|\d{1,3}(st|nd|rd|th)? (rd|round)",
    "figure": r"\d{1,3}",
    "tiebreak": r"(tb|tbrk|t ?brk|tie ?break) ?(\d|[a-z])?|buchholz|bh|sb|solk(off)?|median",
    "age": "age",
    "born": r"born|dob|d o b|yob|(date|year) of birth|birth ?(date|day|year)?|b ?day",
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
    "team": r"team( (name|code))?|tm|name players top \d+ used",
    "school": r"school( (name|code|team))?",
    "club": r"(chess )?club( (name|code|city))?",
    "board": r"(board|bo|bd|brd|table|tbl|br)( (no|#))?",
    "which_round": "round|rd|rnd",
    "result": "results?|res",
    "winner": r"winners?|won by",
    "white": r"white( (player|name))?",
    "black": r"black( (player|name))?",
}
_ROUND = any_word_for("round")
_OTHER_HEADINGS = [
    *(each.headings for each in DIALECTS),
    *(each.headings for each in LANGUAGES),
    {"round": rf"{_ROUND} ?\d{{1,3}}|\d{{1,3}} ?[aeo]? {_ROUND}", "which_round": _ROUND},
]
NOT_FOR_PRIZES = re.compile(r"post|new|after|perf|prev|opp|avg|average|change|diff|gain|\+", re.I)
"""Words that make a rating other than the player's own before the event."""
_STACKED = re.compile(r"name (rtn?g|rating|state)( (id|team|club|st|state))*")
"""A wall chart's heading for a name with further lines under it."""
_WORD = re.compile(r"[^\W_]+|#")
_WORDY = re.compile(r"[^\W\d]{3}")
_NAMING = {"name", "last_name", "team"}
_MAY_BE_ENGLISH = re.compile(r"\w\w?|blitz|ranking|body|tab")
_REPEATED = {"round", "tiebreak", "rating"}
_BESIDE_A_NAME = {"number", "start", "rank", "rating", "total", "round", "member_id"}


def _unaccented(text: str) -> str:
    return "".join(c for c in unicodedata.normalize("NFKD", text) if not unicodedata.combining(c))


def _pattern(headings: Mapping[str, str]) -> re.Pattern[str]:
    return re.compile(_unaccented("|".join(f"(?P<{k}>{words})" for k, words in headings.items())))


_COMMON = [_pattern(_HEADINGS)]
_OTHERS = [_pattern(headings) for headings in _OTHER_HEADINGS if headings]


def heading_key(heading: str) -> str:
    """Its words, without case, accents or punctuation."""
    return " ".join(_WORD.findall(_unaccented(heading[:60]).casefold()))


def is_stacked(heading: str) -> bool:
    return "/" in heading and bool(_STACKED.fullmatch(heading_key(heading)))


@lru_cache(maxsize=4096)
def kind_of(heading: str, *, common: bool = False) -> str:
    """One of the kinds above, "white rating" and the like on a pairing sheet, or "other".

    `common` leaves out the headings of single programs and of other languages.
    """
    words = heading_key(heading)
    for pattern in _COMMON if common else _COMMON + _OTHERS:
        if (found := pattern.fullmatch(words)) and found.lastgroup:
            return found.lastgroup
    if is_stacked(heading):
        return "name"
    bare, bracket, note = heading[:60].partition("(")
    if bracket and not NOT_FOR_PRIZES.search(note):
        return kind_of(bare, common=common)
    side, _, rest = words.partition(" ")
    if side in ("white", "black") and kind_of(rest) in ("rating", "total", "result", "member_id"):
        return f"{side} {kind_of(rest)}"
    return "other"


def kinds_of(cells: Sequence[str], chosen: Chosen) -> list[str]:
    """A word of another language may be an English one too, so it never displaces a common one."""
    common = [kind_of(cell, common=True) for cell in cells]
    kinds = [_kind(cell, chosen) for cell in cells]
    foreign = [n for n, kind in enumerate(kinds) if kind != common[n]]
    for n in foreign:
        word = heading_key(cells[n])
        by_chance = not foreign[1:] and word not in chosen and _MAY_BE_ENGLISH.fullmatch(word)
        if by_chance or (kinds[n] in common and kinds[n] not in _REPEATED):
            kinds[n] = "other"
    return kinds


def _kind(heading: str, chosen: Chosen) -> str:
    kind = kind_of(heading)
    return chosen.get(heading_key(heading), kind) if chosen and kind == "other" else kind


def is_pairing_header(kinds: Sequence[str]) -> bool:
    # Standings may count each player's games with White and with Black.
    if "name" in kinds:
        return kinds.count("name") == 2 and "result" in kinds
    return "white" in kinds and "black" in kinds and "last_name" not in kinds


def is_header(cells: Sequence[str], chosen: Chosen) -> bool:
    # Every line is asked, so the figures and results that fill a row are not looked up.
    wordy = (_kind(cell, chosen) for cell in cells if chosen or _WORDY.search(cell))
    if len(cells) < 2 or {*_NAMING, "white", "school", "club"}.isdisjoint(wordy):
        return False
    kinds = kinds_of(cells, chosen)
    named = not _NAMING.isdisjoint(kinds) and not _BESIDE_A_NAME.isdisjoint(kinds)
    # These two begin many a title too.
    named |= ("school" in kinds or "club" in kinds) and "total" in kinds and "other" not in kinds
    return kinds[0] != "figure" and (named or is_pairing_header(kinds))
