"""The names of tiebreaks: US Chess's in words, and FIDE's as TRF writes them, such as BH/C1."""

import re
from functools import lru_cache
from typing import Annotated, Literal, NamedTuple, get_args

from pydantic import BeforeValidator, Field, PlainValidator, StringConstraints

from clinch.section.record import Record

OFFICIAL = "official"
MOST_TIEBREAKS = 10

TeamTiebreak = Literal[
    "modified_median",
    "solkoff",
    "median",
    "cumulative",
    "opposition_cumulative",
    "sonneborn_berger",
    "kashdan",
    "most_blacks",
    "opposition_rating",
]
"""Those that can be summed over a team's players."""
_Worded = Literal[TeamTiebreak, "head_to_head", "official"]
_VARIANTS = {
    **dict.fromkeys(["WIN", "WON", "BPG", "BWG", "REP", "STD", "TPN"], ""),
    **dict.fromkeys(["TPR", "PTP", "APRO", "APPO", "RTNG"], "U"),
    **dict.fromkeys(["BH", "FB"], "CMP"),
    **{"DE": "P", "PS": "C", "SB": "CP", "KS": "L", "AOB": "F", "ARO": "CMU"},
}
"""The letters that may follow each of FIDE's names. So may R."""
_OLDER_NAMES = {"GE": "REP", "SNO": "TPN"}
_VARIANT = re.compile(r"[CM][1-9]|L[+-][1-9]\d?|U\d{1,4}|[PFR]", re.ASCII)


class FideCode(NamedTuple):
    name: str
    low: int = 0
    high: int = 0
    """How many of the lowest terms are cut, and of the highest."""
    limit: int = 0
    """By how many half points Koya's line is moved."""
    unrated: int | None = None
    """The rating that stands in for a missing one."""
    forfeits: bool = False
    """Whether forfeits count as played."""
    fore: bool = False
    reverse: bool = False


@lru_cache(maxsize=256)
def fide_code(text: str) -> FideCode:
    """Raises ValueError."""
    name, *variants = text.split("/")
    if name not in _VARIANTS:
        raise ValueError(
            f"should be one of {', '.join(get_args(_Worded))}, "
            f"or a FIDE code such as BH/C1, SB or DE, not {text[:40]!r}"
        )
    for variant in variants:
        if not _VARIANT.fullmatch(variant) or variant[0] not in _VARIANTS[name] + "R":
            raise ValueError(f"{name} has no variant /{variant[:10]}")
    given = {variant[0]: int(variant[1:] or 1) for variant in variants}
    if len(given) < len(variants) or {"C", "M"} <= given.keys():
        raise ValueError(f"{text[:40]} has two variants of one kind")
    low, high = given.get("C", given.get("M", 0)), given.get("M", 0)
    flags = "P" in given, "F" in given or name == "FB", "R" in given
    return FideCode(name, low, high, given.get("L", 0), given.get("U"), *flags)


def read_tiebreak(value: object) -> str:
    """A FIDE code may be in any case, and have the handbook's hyphen: bh-c1 is BH/C1."""
    if value in get_args(_Worded):
        return str(value)
    name, *variants = re.split(r"/|-(?=[A-Z])", "".join(str(value).upper().split()))
    name = _OLDER_NAMES.get(name, name)
    code = "/".join([name, *variants]) if name in _VARIANTS else str(value)
    fide_code(code)
    return code


_Code = Annotated[str, StringConstraints(pattern=f"^({'|'.join(_VARIANTS)})(/[A-Z0-9+-]+)*$")]
Tiebreak = Annotated[str, PlainValidator(read_tiebreak, json_schema_input_type=_Worded | _Code)]
FideEdition = Annotated[
    Literal[2024, 2026], BeforeValidator(lambda year: int(year) if year in _YEARS else year)
]
_YEARS = ("2024", "2026")


class FileOrder(Record):
    """What the pairing program's file says of tiebreaks. It outlasts any change of prizes."""

    tiebreaks: tuple[Tiebreak, ...] = Field(default=(), max_length=MOST_TIEBREAKS)
    """In force until the director chooses others."""
    proposed: tuple[Tiebreak, ...] = Field(default=(), max_length=MOST_TIEBREAKS)
    """Those that give the values in its unnamed columns. They are only offered."""
    fide_edition: FideEdition = 2026


_US_CHESS_SWISS = ("modified_median", "solkoff", "cumulative", "opposition_cumulative")


def us_chess_order(system: str) -> tuple[Tiebreak, ...]:
    return ("sonneborn_berger", *_US_CHESS_SWISS) if system == "round_robin" else _US_CHESS_SWISS


def fide_order(system: str) -> tuple[Tiebreak, ...]:
    """C.07 leaves the list to each event. These are common ones."""
    if system == "round_robin":
        return ("DE", "WIN", "SB", "KS")
    return ("BH/C1", "BH", "SB", "DE", "WIN")
