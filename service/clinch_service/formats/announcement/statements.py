"""What a rule that is written out in words means: a playoff, a tie rule, a medal from a score."""

import re
from decimal import Decimal
from typing import Any, NamedTuple

from clinch.section.values import read_points
from clinch_service.formats.announcement.tokens import Token, numbers_in
from clinch_service.formats.announcement.vocabulary import AWARD, PART

_NOT = r"\b(?:no|not|never|without)\b|n['’]t\b"
_PARTS = {"half": 2, "½": 2, "third": 3, "quarter": 4}


def fraction(text: str) -> Decimal:
    """The part that the text names. A third is cut short, since awards are rounded up."""
    part = re.findall(rf"(?i)(?<![\w,.]){PART}", text)[-1].lower()
    if "%" in part:
        return Decimal(part.strip(" %")) / 100
    if "." in part:
        return round(Decimal(part[:12]), 8)
    if "/" in part:
        top, bottom = map(int, part.split("/"))
    else:
        top, bottom = 1 + ("two" in part), next(n for w, n in _PARTS.items() if w in part)
    return Decimal(10**8 * top // bottom) / 10**8


def entry_weights(token: Token) -> dict[str, Decimal]:
    """Who counts as part of an entry, in "re-entries count half, U900 one-third"."""
    weights = {}
    for who, part in re.findall(rf"(?i)(.+?) ({PART})(?!\w)[^,;]*?(?:,? and |[,;] |$)", token.text):
        weights[re.sub(r"(?i) count(s|ed|ing)?( as| for)?$", "", who)] = fraction(part)
    return weights


def playoff(token: Token) -> dict[str, Any] | None:
    """None for what is no playoff for first place among two or among all."""
    for_first = token.says(r"first|\b1st|title|champion|perfect|bonus")
    lower = token.says(r"\b(?:for|decide) (?:\w+ )?(?:2nd|3rd|second|third|last)|qualif|team")
    if token.says(rf"(?:{_NOT})(?: \w+){{0,3}} (?:play|armag)") or (lower and not for_first):
        return None
    counts = re.findall(r"(?i)(?:top|best) \w+|\w+ (?:best|highest)", token.text)
    few = [numbers_in(each) for each in counts]
    if any(numbers not in ([], [2]) for numbers in few):
        return None
    return {"players": 2 if [2] in few else "all", "perfect_only": token.says("perfect")}


class TieRule(NamedTuple):
    rule: str
    scope: str
    """One of all, place, rating, other (than place), trophies, and latest (the list before it)."""


def tie_rule(token: Token, *, after_prize: bool) -> TieRule | None:
    """None where it is not plain which prizes are meant, or what becomes of them."""
    if token.says(r"except|unless|\bbut\b|other tie|sections|entr(?:y|ies)|room"):
        return None
    shared = token.says("shared|split|divided|pooled")
    if token.says("lowe(?:st|r)[- ]"):
        rule = "lowest_rated"
    elif token.says(r"\bhort\b"):
        rule = "hort"
    else:
        rule = "pool" if shared != token.says(_NOT) else "rank"
    if token.says(_NOT) and rule in ("lowest_rated", "hort") and not shared:
        return None
    if rule == "pool" and not (shared and token.says(r"\btie|equal|even|same|prize|cash|money")):
        return None
    scope = next((scope for scope, words in _SCOPES.items() if token.says(words)), None)
    if scope == "all" and _names_some_prizes(token):
        return None
    if scope is None and after_prize and len(token.text.split()) < 9:
        scope = "latest"
    if scope is None and (rule == "hort" or (rule == "pool" and token.says(r"\btie"))):
        scope = "all"
    return TieRule(rule, scope) if scope else None


_SCOPES = {
    "rating": r"(?:rating|grading|class|under)(?: group| band)? (?:prize|award)",
    "other": r"(?:other|special|category)(?: \w+)? (?:prize|award)",
    "place": r"(?:place|main|general|overall) (?:prize|classif|rank)",
    "trophies": r"^(?!.*(?:cash|money)).*(?:troph|medal|plaque|title)",
    "all": "prize|cash|money",
}


def _names_some_prizes(token: Token) -> bool:
    """As "junior prizes" does, where "cash prizes" means them all."""
    found = re.search(r"(?i)(\w+) prizes?\b", token.text)
    general = "all|the|cash|money|monetary|tie|ties|tied|any|no|and|of|then|score|points"
    return found is not None and not re.fullmatch(general, found[1], re.IGNORECASE)


def award_name(token: Token) -> str | None:
    """The award that opens the rule, or else the one that it ends by giving."""
    text = re.sub(r"non-?trophy|(?:out|no|win\w*|ing) (?:a )?trophy", "", token.text.lower())
    names: list[str] = re.findall(AWARD, text)
    opens = token.says(rf"^(?:and |plus )?(?:an? )?(?:\w+ )?{AWARD}")
    ends = token.says(rf"(?:get|receive|win|earn)s? (?:an? )?(?:\w+ )?{AWARD}s?$")
    if not names or not (opens or ends):
        return None
    return names[0 if opens else -1].replace("ies", "y").capitalize()


def everyone(token: Token) -> dict[str, Any]:
    """The list for "medals to all on 3 points or more" or "ribbons for the rest"."""
    award = award_name(token) or "Trophy"
    scores = [read_points(n) for n in re.findall(r"\d\d?(?:\.[05]|½)?", token.text)]
    least = scores[0] + token.says(r"(?:more than|over) \d") * Decimal("0.5") if scores else None
    the_rest = token.says(rf"other|rest\b|remaining|else|non-?|{_NOT}")
    return {
        "name": "Trophies" if award == "Trophy" else f"{award}s",
        "everyone": award,
        "min_score": least,
        "max_score": scores[1] if scores[1:] else None,
        "stacks": not (scores or the_rest),
    }
