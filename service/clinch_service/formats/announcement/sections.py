"""The headings that divide one announcement among the sections of an event."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import dropwhile, pairwise, takewhile

from clinch import InputError
from clinch.section.setup import MOST_LISTS
from clinch_service.formats.announcement.money import SIGN
from clinch_service.formats.announcement.outline import (
    gives_places,
    has_places,
    heading_before,
    opens_places,
)
from clinch_service.formats.announcement.tokens import PRIZE, Token, kinds_of, numbers_in, tokens_of
from clinch_service.formats.announcement.vocabulary import SYSTEM
from clinch_service.formats.announcement.winners import winners_in

MOST_PARTS = 50
_MOST_HEADINGS = MOST_PARTS + MOST_LISTS

_USUAL = (
    r"(?:open|championship|premier|major|minor|intermediate|reserve|booster|novice|amateur"
    r"|challengers?|beginners?|elementary|primary|junior high|(?:high|middle) school"
    r"|(?:junior )?varsity|main (?:event|tournament))"
)
_CLASS = (
    rf"(?:(?:{SYSTEM} )?(?:u|under)[ -]?\d{{1,4}}(?:/unr[a-z]*)?|\d{{4}}(?:-\d{{4}}|\+| & up)"
    r"|k-? ?\d\d?|grades? \w\d?(?:-\d\d?)?|masters?|experts?|class [a-e])"
)
_WORD = r"(?:section|division|group|tournament|category)"
_LETTERED = r"(?:(?:section|division|div\.?|group) (?-i:[IV]+|[A-Z]|\d)|(?-i:[A-F]) grade)\b"
_LIMIT = r"(?: ?\([^()\n$€£]{1,60}\))?"
NAME = (
    rf"(?:(?:(?:{_USUAL}|{_CLASS})"
    rf"(?:[ /](?:{_USUAL}|{_CLASS}|{_LETTERED}|(?:un)?rated|uscf)){{0,2}}"
    rf"\b\+?{_LIMIT}(?: {_WORD})?|{_LETTERED}"
    r"|(?!(?:each|every|all|per|the|this|in|top)\b)(?-i:(?:[A-Z\d][\w'’+/-]* ){1,3})"
    rf"{_LIMIT} ?(?:section|division))(?![a-z]){_LIMIT})"
)
_BETWEEN = r"(?:, | & |,? and )"
_HEADING = re.compile(
    rf"(?:(?:(?<![^.;!|:\n)•*])|(?<=[.;!|:)•*-] ))"
    rf"|(?<![\w(/])(?<!top )(?<!best )(?!open)(?=(?-i:[A-Z]))(?={_USUAL}))"
    rf"(?P<names>{NAME}(?:{_BETWEEN}{NAME}){{0,9}})(?: sections)?(?: prizes?(?=:|\n))?"
    rf"(?P<end>:|(?=\n| [-|]| ?{SIGN}| (?:1st|first|prizes?|ef|entry|for|open to|troph\w+)\b))",
    re.IGNORECASE,
)
_SIDE_EVENT = re.compile("blitz|bughouse|side event|puzzle|simul|speed|lightning|raffle", re.I)


@dataclass
class Part:
    """The text under one heading. Several sections share it in "U1900, U1700: each $500-300"."""

    names: list[str]
    start: int
    body: int
    """Where the heading ends."""
    unknown: bool = False
    """Whether the heading may as well name a side event or a kind of prize."""
    tokens: list[Token] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)


def parts_of(text: str) -> list[Part]:
    """The first is what comes before any heading, and has no name."""
    parts = [Part([], 0, 0)]
    found = list(_HEADING.finditer(text))
    if len(found) > _MOST_HEADINGS:
        raise InputError(f"has more than the limit of {_MOST_HEADINGS} headings")
    ends = [heading.start() for heading in found[1:]] + [len(text)] * bool(found)
    earlier = tokens_of(text, 0, found[0].start()) if found else []
    stated = _stated_count(text)
    unnamed = stated - sum(len(_names(each)) for each in found if _is_sure(each))
    for heading, end in zip(found, ends, strict=True):
        body = [token for token in tokens_of(text, heading.end(), end) if token.kind != "filler"]
        part = Part(_names(heading), heading.start(), heading.end())
        if _is_sure(heading):
            taken = has_places(body) or _has_other_prizes(heading, body)
        else:
            later = any(map(_is_sure, found[found.index(heading) :]))
            taken = _class_is_section(heading, body, earlier, parts[-1], part, unnamed > 0, later)
        if taken:
            parts.append(part)
        earlier = body if taken else earlier + body
    ends = [part.start for part in parts[1:]] + [len(text)]
    for part, end in zip(parts, ends, strict=True):
        part.tokens = tokens_of(text, part.body, end)
    parts = [each for part in parts for each in _split_at_unknown_headings(text, part)]
    count = len({name for part in parts for name in part.names})
    if stated and 1 < count != stated:
        parts[0].warnings.append(f"It speaks of {stated} sections, but {count} were found.")
    return parts


def _is_sure(heading: re.Match[str]) -> bool:
    return bool(
        re.search(
            rf"(?i)\b(?:{_USUAL}|{_WORD}s?|{_LETTERED})\b", re.sub(r"\(.*?\)", "", heading[0])
        )
    )


def _names(heading: re.Match[str]) -> list[str]:
    names = re.split(_BETWEEN + "(?!up)", re.sub(r" ?\(.*?\)", "", heading["names"]))
    return [re.sub(rf"(?i)(?<!main) {_WORD}$", "", name) for name in names]


def _stated_count(text: str) -> int:
    count = r"\d\d?|two|three|four|five|six|seven|eight|nine|ten"
    found = re.search(rf"(?i)(?<!top )(?<![\w-])(?:{count}) (?:sections|divisions)\b", text)
    return numbers_in(found[0])[0] if found else 0


def _has_other_prizes(heading: re.Match[str], body: list[Token]) -> bool:
    """One amount, or class prizes alone, make a section only under what is plainly a heading."""
    plainly = heading["end"] == ":" or re.search(rf"(?i){_WORD}", heading[0])
    opens = "amounts" in kinds_of(body[:1]) and heading["end"] == ":"
    return bool(plainly and (opens or (winners_in(body) and kinds_of(body) & set(PRIZE))))


def _class_is_section(
    heading: re.Match[str],
    body: list[Token],
    earlier: list[Token],
    above: Part,
    part: Part,
    counted: bool,
    sections_follow: bool,
) -> bool:
    """Whether "U2000:" heads a section, where it could as well be a class of the one above."""
    name, first = heading["names"], not (above.names or gives_places(earlier))
    stands_out = heading["end"] or "(" in name or heading.string.startswith("\n", heading.end())
    may_follow = first or counted or above.names or "dollars" in kinds_of(body[:1])
    if not (stands_out and may_follow) or ("some_class" in kinds_of(earlier) and not above.names):
        return False
    kinds = [token.kind for token in body if token.kind != "stop"]
    opening = set(takewhile(lambda kind: kind not in PRIZE, kinds))
    by_grade = all(re.match(r"(?i)k|grade", each) for each in part.names + above.names)
    plainly = counted or by_grade or not opening.isdisjoint(("dollars", "fee"))
    if first:
        limited = re.search(r"\(.*\d{3}", name) is not None
        plainly = plainly or limited or sections_follow or ("top", "under") in pairwise(kinds)
    if has_places(body) and plainly:
        return True
    long = any(token.is_series and len(token.amounts) > 2 for token in body[:3])
    if has_places(body) and above.names and (long or re.fullmatch(_CLASS, above.names[0], re.I)):
        part.warnings.append(f"{name} is taken as a section, and not as a class of another.")
        above.warnings += part.warnings
        return True
    if (has_places(body) or not has_places(earlier)) and "amounts" in kinds and not first:
        above.warnings.append(
            f'{name} is taken as a class. If it is a section, write "{name} Section".'
        )
    return False


def _split_at_unknown_headings(text: str, part: Part) -> Iterator[Part]:
    """Any words, such as "Pawns" or "Blitz:", head a part if a first prize comes next."""
    tokens, part.tokens = part.tokens, []
    for index, token in enumerate(tokens):
        part.tokens.append(token)
        if token.kind not in ("colon", "stop"):
            continue
        ends_heading = token.kind == "colon" or token.text == "\n"
        lead = heading_before(part.tokens, len(part.tokens) - 1) if ends_heading else []
        following = [each for each in tokens[index + 1 : index + 12] if each.kind != "filler"]
        if lead and _heads_a_part(lead, token, part, following):
            del part.tokens[-len(lead) - 1 :]
            yield part
            name = re.sub(r" \(.*", "", text[lead[0].start : lead[-1].end].lstrip("-*• "))
            part = Part([name[:60]], lead[0].start, token.end, unknown=True)
        elif token.kind == "stop" and _returns_to_the_main_prizes(part, following):
            yield part
            part = Part([], token.end, token.end)
    yield part


def _heads_a_part(lead: list[Token], end: Token, above: Part, following: list[Token]) -> bool:
    if "word" not in kinds_of(lead) or kinds_of(lead) & {"top", "top_few", "ordinals", "fee"}:
        return False
    if kinds_of(following).isdisjoint((*PRIZE, "dollars")):
        return False
    before = above.tokens[: -len(lead) - 1]
    given = "amounts" in kinds_of(before) or has_places(before)
    if any(_SIDE_EVENT.match(token.text) for token in lead) and len(lead) < 6:
        return given or not above.names
    # A section's limit and its fee may come before its prizes.
    if end.kind == "colon" and "fee" in kinds_of(following):
        between = ("under", "also_unrated", "stop", "fee")
        following = list(dropwhile(lambda token: token.kind in between, following))
    if not opens_places(following) or (above.names and not given):
        return False
    if end.kind != "colon" and len(lead) > 6:
        return False
    # A title, or a kind of prize within the section above.
    if not has_places(before):
        return end.kind == "colon" or len(lead) < 3
    return not any(token.says("prize|award") for token in lead)


def _returns_to_the_main_prizes(part: Part, following: list[Token]) -> bool:
    """As after the first sentence of "Blitz: $50-20. Prizes: 1st $200"."""
    if not (part.unknown and opens_places(following) and gives_places(part.tokens)):
        return False
    heading = heading_before(part.tokens, len(part.tokens) - 1)
    return not winners_in(heading) and "amounts" in kinds_of(following[:4])
