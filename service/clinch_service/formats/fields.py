"""Single values as pairing programs write them: ratings, points, ids and names."""

import re
from collections.abc import Mapping
from decimal import Decimal
from functools import lru_cache

from clinch import InputError
from clinch.section.values import LONGEST_NAME, read_points
from clinch_service.formats.languages import any_word_for

WOMEN = "women"
"""The tag for prizes that go to women and girls."""
TEAM_KINDS = ("team", "school", "club")
SHORTEST_MEMBER_ID = 5
"""In a table, a shorter "ID" only numbers the rows."""
RATING_IN_TEXT = r"\d{3,4}(?:[p/*]\d*)?|n{4}|unr\w*\.?"
"""A pattern for a rating that has no column of its own, and so must be told from other figures."""

_UNRATED = re.compile(r"0*|n+|unr(at(ed)?)?\.?|ur|nr|new|none|n/?a|[-–—*?]+")
# A provisional rating has its number of games (1641P17, 1433/10), and some a letter.
_RATING = re.compile(
    r"(\d[,.' ]\d{3}|\d{1,4})(?:[.,]0{1,2})? ?(?:[p*]\d*|[a-fknu?]|/\d+|\(p?\d*\))?"
)
_NO_TEAM = re.compile(r"\W*|0|none|n/?a|unattached|no (team|club|school)|vereinslos", re.I)
_FEMALE = ("f", "w", "g", "female", "woman", "girl")
_UNPAIRED = f"not paired|unpaired|{any_word_for('unpaired')}"
_NOBODY = re.compile(
    r"((full|half|zero|one|point|pt|requested) )*bye( (point|pt))?"
    rf"|please wait|see td|{any_word_for('bye')}|{_UNPAIRED}"
)
_BYE_WORDS = (
    (r"half|1/2|(?<![1-9])(½|[.,]5)", 1),
    (r"full|\bone\b|\b1([.,]0|[ -]?p)|\(1\)", 2),
    (rf"zero|(?<![\d.,])(?<!\d-)0(?!\d)|{_UNPAIRED}", 0),
    ("requested", 1),
)
"""The first that is found counts."""
_USUAL_NOBODIES = (
    "bye",
    "full point bye",
    "half point bye",
    "spielfrei",
    "not paired",
    "please wait",
)


def tidy(text: str) -> str:
    return " ".join(text.split())


def person(text: str) -> str:
    """A name without the comma that is left where a program knows no first name."""
    return tidy(text).strip(", ")


def is_nobody(name: str) -> bool:
    """Whether the name is a program's stand-in for a missing opponent."""
    return bool(_NOBODY.fullmatch(" ".join(re.findall(r"[^\W\d½]+", name.lower()))))


def bye_halves(stand_in: str) -> int | None:
    """The half points that "half point bye" or "BYE (1.0)" stands for; None if it does not say."""
    return next((n for words, n in _BYE_WORDS if re.search(words, stand_in.lower())), None)


def begins_nobody(text: str) -> bool:
    """Whether it could be the start of such a stand-in."""
    return any(each.startswith(text.lower()) for each in _USUAL_NOBODIES)


@lru_cache(maxsize=4096)
def rating(text: str) -> int | None:
    """None for unrated, which programs write as a blank, 0, nnnn or unr.

    Of "1794->1817" the first counts: prizes go by the rating before the event.
    """
    text = tidy(text.partition("->")[0]).lower()
    if _UNRATED.fullmatch(text):
        return None
    if found := _RATING.fullmatch(text):
        return int(re.sub(r"\D", "", found[1])) or None
    raise InputError(f"{text[:20]!r} is not a rating")


@lru_cache(maxsize=256)
def points(text: str) -> Decimal:
    try:
        return read_points(text)
    except ValueError as error:
        raise InputError(
            f"the score cannot be read: {error}; games must be scored 1, ½ and 0"
        ) from None


def whole(text: str, what: str) -> int:
    """A row, board or round number, which may be written 7, 7. or 7.0."""
    if found := re.fullmatch(r"#?(\d{1,9})(?:[.,]0*|\))?", text.strip()):
        return int(found[1])
    raise InputError(f"{what} should be a whole number, not {text.strip()[:20]!r}")


def grade(text: str) -> int:
    """A school grade: 3, 3rd, K, or pre-K, which is one below K."""
    if re.fullmatch(r"(?i)(pre-? ?|p)k|-1", text):
        return -1
    if re.fullmatch(r"(?i)k(g|inder(garten)?)?", text):
        return 0
    return whole(re.sub(r"(?i)(?<=\d)(st|nd|rd|th)$", "", text), "the grade")


def member_id(text: str) -> str | None:
    """None for what programs write where a player has no id: a blank, zeros or a word."""
    text = text.strip()
    return text if re.search("[1-9]", text) else None


def sex_tags(text: str) -> tuple[str, ...]:
    return (WOMEN,) if text.strip().lower() in _FEMALE else ()


def teams(written: Mapping[str, str]) -> dict[str, str]:
    """By kind, without what people write for none."""
    names = {kind: tidy(name)[:LONGEST_NAME] for kind, name in written.items() if name}
    return {kind: name for kind, name in names.items() if not _NO_TEAM.fullmatch(name)}
