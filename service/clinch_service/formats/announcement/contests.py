"""Prizes for teams, in the form that a tournament file gives its contests."""

import re
from typing import Any

from clinch import InputError
from clinch.tournament.model import Contest
from clinch_service.formats.announcement.lists import Draft
from clinch_service.formats.announcement.tokens import Token, tokens_of

USUAL_BEST = 4
"""The scores that count for a school at US Chess's spring nationals."""

_NAMES = {"school": "schools", "club": "clubs", "doubles": "mixed doubles"}


def under_heading(token: Token) -> tuple[dict[str, Any], list[Token]] | None:
    """The kind of team and the words for its prizes, in "Team prizes: 1st $90, 2nd $70"."""
    heading = re.match(
        r"(?i)(teams?|mixed doubles)(?: (?:bonus )?(?:prizes?|awards?))?:?", token.text
    )
    if heading is None:
        return None
    words = [
        each._replace(start=each.start + token.start)
        for each in tokens_of(token.text, heading.end())
        if each.kind != "other_contest"
    ]
    if not token.says("^mixed"):
        return {"by": "school"}, words
    kind: dict[str, Any] = {"by": "doubles", "best": 2, "least": 2, "mixed": True}
    if cap := re.search(r"(?i)averag.{0,40}?(under|below|less than|u)? ?(\d{4})", token.text):
        kind["max_average_rating"] = int(cap[2]) - bool(cap[1])
    series = [each for each in words if each.is_series]
    return kind, series if len(series) == 1 else words


def is_sound(fields: dict[str, Any]) -> bool:
    """One that is not, such as one that skips a trophy, stays among the words not placed."""
    try:
        Contest.parse(fields)
    except InputError:
        return False
    return True


def contest(draft: Draft, section: str | None, best: int | None) -> dict[str, Any]:
    kind = draft.category.fields
    name = " ".join(filter(None, (section, _NAMES[kind["by"]])))
    prizes = draft.to_json(None)
    return {
        "name": name[0].upper() + name[1:],
        "best": best or USUAL_BEST,
        "least": min(2, best or USUAL_BEST),
        **kind,
        **({"sections": [section]} if section else {}),
        **({"cash": [str(amount) for amount in prizes["cash"]]} if draft.cash else {}),
        **({"trophies": prizes["trophies"]} if draft.trophies else {}),
    }
