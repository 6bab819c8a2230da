"""JSON: the section file, the tournament file, and a prize set-up alone or inside one."""

import json
import re
from decimal import Decimal
from typing import Any

from clinch import InputError, PrizeSetup, Section, Tournament
from clinch_service.formats.reading import Reading, at, check_sections

_A_REPORT = (
    "is one of Clinchboard's reports, which has awards but not the games and rules behind them; "
    "give the pairing program's own file, a section file, or one section's set-up saved as JSON"
)
_OUR_OUTPUT = {
    ("title", "sections"): _A_REPORT,
    ("state", "banner"): _A_REPORT,
    ("format", "version", "sections"): (
        "is a whole tournament's archive; import it on the console's first page, "
        "or with `clinchboard import`"
    ),
}
"""Other JSON that Clinchboard writes, each kind by the keys that tell it."""


def is_json(text: str) -> bool:
    """Also true for JSON with something above it, which is broken JSON and no table."""
    start = re.match(r"\s*(\{|\[\s*([\[\]{]|$))", text)
    return bool(start or re.search(r'\{\s*"[^"\n]{1,60}"\s*:', text[:5_000]))


def load_json(text: str) -> Any:
    try:
        return json.loads(text, object_pairs_hook=_no_key_twice, parse_float=_exact)
    except json.JSONDecodeError as error:
        if error.msg == "Extra data":
            # `prizes --json` prints one report a line.
            _refuse_our_output(json.loads(text[: error.pos]))
        place = f"line {error.lineno}, column {error.colno}"
        raise InputError(f"broken JSON: {error.msg.removesuffix(' at')}", place) from None
    except RecursionError:
        raise InputError("the JSON is nested too deeply") from None
    except InputError:
        raise
    except ValueError:
        raise InputError("the JSON holds a number that is far too long") from None


def read_section_file(data: object) -> list[Reading]:
    """A section, a list of them, or a whole tournament."""
    if isinstance(data, dict) and data.keys() & {"sections", "contests"} and "players" not in data:
        _refuse_our_output(data)
        whole = Tournament.parse(data)
        return [Reading(each, "tournament file", tournament=whole) for each in whole.sections]
    if not isinstance(data, list):
        return [_section(data)]
    check_sections(len(data))
    readings = []
    for index, each in enumerate(data):
        with at(f"[{index}]"):
            readings.append(_section(each))
    return readings


def setup_in(data: object) -> PrizeSetup:
    _refuse_our_output(data)
    if not isinstance(data, dict):
        return PrizeSetup.parse(data)
    if not data.keys() & PrizeSetup.model_fields:
        raise InputError('has neither "prizes" nor "rules"')
    others = Section.model_fields.keys() - PrizeSetup.model_fields
    setup = PrizeSetup.parse({key: value for key, value in data.items() if key not in others})
    if data.get("players") and "rules" in setup.model_fields_set:
        # Facts about that section, such as its entries, stay with it.
        return setup.model_copy(update={"rules": setup.portable().rules})
    return setup


def _section(data: object) -> Reading:
    _refuse_our_output(data)
    return Reading(Section.parse(data), "section file")


def _refuse_our_output(data: object) -> None:
    for keys, cause in _OUR_OUTPUT.items():
        if isinstance(data, dict) and data.keys() >= set(keys):
            raise InputError(cause)


def _no_key_twice(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    """Python would keep the last value, and silently lose a list of prizes or a result."""
    found: dict[str, Any] = {}
    for key, value in pairs:
        if key in found:
            raise InputError(f"the key {key[:60]!r} appears twice in one object")
        found[key] = value
    return found


def _exact(text: str) -> Decimal | float:
    # An exponent could make a Decimal of a billion digits.
    return float(text) if "e" in text.lower() or len(text) > 40 else Decimal(text)
