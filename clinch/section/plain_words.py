"""Complaints about input in a director's words, where pydantic and JSON have a programmer's."""

import re
from typing import Any

from clinch.errors import InputError

_WHOLE_NUMBER = "should be a whole number"
_CAUSES = {
    "missing": "is missing",
    "extra_forbidden": "is not expected here",
    "union_tag_not_found": "its kind is missing",
    "union_tag_invalid": "its kind should be one of {expected_tags}",
    "too_long": "has more than the limit of {max_length:,} entries",
    "too_short": "has too few entries; it needs {min_length:,}",
    "string_too_long": "is longer than the limit of {max_length:,} characters",
    "string_too_short": "is too short",
    "string_unicode": "has a character that cannot be used",
    "string_pattern_mismatch": "has a character that cannot be used, or is the wrong length",
    "greater_than": "should be more than {gt}",
    "greater_than_equal": "should be greater than or equal to {ge}",
    "less_than": "should be less than {lt}",
    "less_than_equal": "should be less than or equal to {le}",
    "literal_error": "should be {expected}",
    "enum": "should be {expected}",
    "int_parsing_size": "is far too large",
    "timezone_aware": "should have a time zone",
}
_WANTED = {
    "int": _WHOLE_NUMBER,
    "string": "should be text in quotation marks",
    "bool": "should be true or false",
    "datetime": "should be a date and time",
    **dict.fromkeys(["float", "decimal", "finite"], "should be a number"),
    **dict.fromkeys(["tuple", "list", "set"], "should be a list"),
    **dict.fromkeys(["model", "dict"], "should be an object"),
}
"""By the first word of pydantic's other kinds of error, such as int_parsing and int_type."""
_NOT_NUMBERS = {"rating": "blank for an unrated player", "grade": "K"}

_LISTS = {
    "players": "player",
    "games": "game",
    "byes": "bye",
    "rulings": "ruling",
    "prizes": "prize list",
    "cash": "cash prize",
    "trophies": "trophy",
    "priorities": "priority",
    "on_scores": "score",
    "tiebreaks": "tiebreak",
    "tags": "tag",
    "shares": "share",
    "sections": "section",
    "display_sections": "display section",
    "events": "history entry",
    "setbacks": "undone clinch",
    "setups": "saved set-up",
    "": "item",
}
_FIELDS = {
    "white": "White",
    "black": "Black",
    "goal": "entries expected",
    "entries": "actual entries",
    "member_id": "federation id",
    "on_scores": "scores",
}
# A lone key is left as it is, since a form shows the cause beside that field. So are paths that
# only programs send, such as plan[0], and files named like a path.
_PATH = re.compile(
    rf"(?<!\S)(?:(?:{'|'.join(_LISTS)})\[\d{{1,6}}\]|rules|setup)"
    r"(?:\[\d{1,6}\]|\.(?!json|txt|csv|pgn|trf|xls)[a-z_]+)*(?=:|$)"
)
_STEP = re.compile(r"([a-z_]*)\[(\d+)\]|([a-z_]+)")


def cause_in(detail: Any) -> str:
    """For one of pydantic's own error details. Its message is never passed on."""
    kind, given = detail["type"], detail["input"]
    if given is None or given == "":
        return "should not be blank"
    wanted = _WANTED.get(kind.partition("_")[0], "cannot be used here")
    cause = _CAUSES.get(kind, wanted).format_map(detail.get("ctx", {}))
    if cause == _WHOLE_NUMBER and detail["loc"] and detail["loc"][-1] in _NOT_NUMBERS:
        cause += f", or {_NOT_NUMBERS[detail['loc'][-1]]}"
    if cause.startswith("should be") and isinstance(given, str | int | float):
        cause += f", not {repr(given)[:40]}"
    return cause


def in_words(error: InputError) -> str:
    """The error's text, with a place like `prizes[1].max_rating` as "prize list 2, max rating"."""
    return _PATH.sub(lambda path: ", ".join(map(_step, _STEP.findall(path[0]))), str(error))


def _step(step: tuple[str, str, str]) -> str:
    listed, index, key = step
    if key:
        return _FIELDS.get(key, key.replace("_", " "))
    return f"{_LISTS.get(listed, listed)} {int(index) + 1}"
