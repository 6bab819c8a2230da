"""The shapes of the answers that are encoded once for all their readers, and then stamped."""

from datetime import datetime
from types import GenericAlias
from typing import Any, Literal, NotRequired, get_type_hints

from pydantic import BaseModel, create_model
from typing_extensions import TypedDict

from clinch import Report
from clinch.report.model import ContestFacts, PlayerLine, TeamFacts
from clinch_service.ledger.events import PublicView
from clinch_service.reporting.brief import Brief


class Stamp(TypedDict):
    epoch: str
    id: str
    version: int
    updated_at: datetime
    public_view: PublicView
    outdated: NotRequired[bool]
    refined: NotRequired[bool]
    refinements: NotRequired[int]


class SectionMessage(Stamp, Brief):
    """With the public view `nothing`, it stops at `banner`."""

    type: Literal["section"]


class ContestMessage(Stamp, Brief):
    """As a section's, with teams for players."""

    type: Literal["contest"]


_STAMP: dict[str, Any] = {
    name: (kind, ... if name in Stamp.__required_keys__ else None)
    for name, kind in get_type_hints(Stamp).items()
}
StampedReport = create_model(
    "StampedReport",
    __base__=Report,
    __doc__="A field that the caller's view hides is absent, here and in each line.",
    **_STAMP,
)


def _fields(model: type[BaseModel], *but: str) -> dict[str, Any]:
    return {name: (x.annotation, x) for name, x in model.model_fields.items() if name not in but}


TeamLine = create_model("TeamLine", **_fields(TeamFacts), **_fields(PlayerLine, "team"))
_CONTEST: dict[str, Any] = {
    "contest": (str, ...),
    "teams": (GenericAlias(list, TeamLine), None),
    **{name: (each.annotation, None) for name, each in ContestFacts.model_fields.items()},
}
ContestReport = create_model(
    "ContestReport", **_CONTEST, **_fields(StampedReport, "name", "contest", "players")
)
WhatIfReport = create_model("WhatIfReport", __base__=StampedReport, what_if=(Literal[True], ...))
