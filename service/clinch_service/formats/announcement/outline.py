"""What only the announcement as a whole can tell: its fund, and the sections in it."""

import re
from itertools import pairwise, takewhile

from clinch_service.formats.announcement.tokens import Token, split_at

_LEADING = ("dollars", "guaranteed", "fund", "colon")
_BREAKS = ("comma", "stop")
_SECTION_NAME = re.compile(
    "major|minor|intermediate|premier|reserve|booster|novice|amateur|challengers|section", re.I
)


def stated_fund(tokens: list[Token]) -> Token | None:
    """The amount that is the whole fund, and not a prize."""
    opening = True
    for index, token in enumerate(tokens):
        if token.kind == "amounts":
            lone = len(token.amounts) == 1 and "%" not in token.text
            if lone and _is_fund(tokens[:index], tokens[index + 1 :], opening):
                return token
            opening = False
    return None


def _is_fund(before: list[Token], after: list[Token], opening: bool) -> bool:
    lead = set()
    while before and before[-1].kind in _LEADING:
        lead.add(before.pop().kind)
    previous = before[-1].kind if before else "stop"
    following = after[0].kind if after else "stop"
    if "fund" in lead or following == "fund":
        return previous not in ("ordinals", "top_few")
    if previous not in _BREAKS and not (previous == "word" and lead - {"colon"}):
        return False
    if following in ("based_on", "guaranteed", "guaranteed_part"):
        return opening or previous == "stop"
    return opening and (following == "colon" or (bool(lead - {"colon"}) and _prizes_begin(after)))


def _prizes_begin(tokens: list[Token]) -> bool:
    """True after the 500 of "$$500, 200-100" or "$$500 1st $200", but not of "$$500, 200, 100"."""
    one_by_one = bool(tokens) and tokens[0].kind == "comma"
    rest = tokens[1:] if tokens and tokens[0].kind in _BREAKS else tokens
    rest = [token for token in rest[:3] if token.kind != "colon"]
    kinds = [token.kind for token in rest]
    if kinds[:1] == ["amounts"]:
        return rest[0].is_series or not one_by_one or _is_first(rest[1:])
    return kinds[:2] == ["ordinals", "amounts"] and _is_first(rest)


def _is_first(tokens: list[Token]) -> bool:
    return bool(tokens) and tokens[0].kind == "ordinals" and tokens[0].numbers[0] == 1


def second_section(tokens: list[Token]) -> int:
    """Where a heading such as "Reserve:" has place prizes after it again; else the end."""
    openings = [
        index
        for index in range(1, len(tokens))
        if _ends_heading(tokens, index)
        if _opens_places(tokens[index + 1 : index + 4])
        if _has_places(tokens[:index])
    ]
    index = min(openings, default=len(tokens))
    while openings and index and tokens[index - 1].kind not in _BREAKS:
        index -= 1
    return index


def section_heading(tokens: list[Token]) -> int:
    """How many tokens name the section in "Under 2100: $800-400, top U1900 $300"; else 0."""
    kinds = [token.kind for token in tokens]
    if kinds[:2] != ["under", "colon"] or not _opens_places(tokens[2:5]):
        return 0
    return 2 if kinds[2] == "dollars" or ("top", "under") in pairwise(kinds) else 0


def doubtful_headings(tokens: list[Token]) -> list[Token]:
    """Classes that open a sentence as a section's name would: "Open: $500. U2000: $400-200"."""
    opening = [token.kind for token in takewhile(lambda token: token.kind != "amounts", tokens)]
    headed = not {("word", "colon"), ("under", "colon")}.isdisjoint(pairwise(opening))
    return [
        token
        for index, token in enumerate(tokens[:-1] if headed else ())
        if token.kind == "under" and tokens[index + 1].kind == "colon"
        if not index or tokens[index - 1].kind == "stop"
    ]


def stray_amount(tokens: list[Token]) -> list[Token]:
    """An opening sentence that is one amount and no more, when first place is yet to come."""
    first, *rest = [sentence for sentence in split_at(tokens, "stop") if sentence] or [[]]
    lone = [token.kind for token in first] == ["amounts"] and not first[0].is_series
    return first if lone and rest and _has_places(rest[0][:1]) else []


def _ends_heading(tokens: list[Token], index: int) -> bool:
    """A heading ends in a colon, or has a line to itself, or is a name that sections often have."""
    token = tokens[index]
    if token.text == "\n":
        line = split_at(tokens[max(index - 6, 0) : index], "stop")[-1]
        return all(each.kind != "amounts" for each in line) and _names_section(tokens, index)
    if token.kind == "colon":
        return _names_section(tokens, index)
    return bool(_SECTION_NAME.fullmatch(token.text))


def _names_section(tokens: list[Token], colon: int) -> bool:
    """True before the colon of "Reserve:", "Reserve (U1800):" and "U1800: $$"."""
    before = [token.kind for token in tokens[max(colon - 4, 0) : colon] if token.kind != "filler"]
    fund_follows = [token.kind for token in tokens[colon + 1 : colon + 2]] == ["dollars"]
    if before[-1:] == ["under"]:
        return before[-2:-1] == ["word"] or fund_follows
    return colon > 0 and tokens[colon - 1].kind == "word"


def _opens_places(tokens: list[Token]) -> bool:
    rest = [token for token in tokens if token.kind not in _BREAKS][:1]
    return _has_places(rest) or any(token.kind == "dollars" for token in rest)


def _has_places(tokens: list[Token]) -> bool:
    return any(_is_first([token]) or token.is_series for token in tokens)
