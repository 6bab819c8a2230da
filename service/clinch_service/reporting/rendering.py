"""A worker's job: one report, encoded once for each kind of reader."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, Literal

from pydantic_core import to_json

from clinch import Budget, Result, prize_report
from clinch.report import Audience, Report, view
from clinch_service.ledger.events import PublicView
from clinch_service.reporting.brief import brief
from clinch_service.reporting.packing import Parcel
from clinch_service.reporting.stop_flags import superseded

Reader = Literal["director", "clerk", "public"]
READERS: tuple[Reader, ...] = ("director", "clerk", "public")


def audience(reader: Reader, public_view: PublicView) -> Audience:
    return public_view if reader == "public" else reader


@dataclass(frozen=True)
class Rendering:
    """JSON objects as text, which cross between processes at no cost."""

    reports: dict[Reader, str]
    briefs: dict[Reader, str]
    promises: str
    """The director's report, cut down to those who are sure of something."""
    exact: bool


def render(source: Parcel | dict[str, Any], public_view: PublicView, seconds: float) -> Rendering:
    """`source` is the section, or the report that was stored when it was locked."""
    if isinstance(source, Parcel):
        report = prize_report(
            source.open(), live=True, budget=Budget(seconds, superseded=superseded)
        )
    else:
        report = Report.model_validate(source)
    views = {reader: view(report, audience(reader, public_view)) for reader in READERS}
    sure = [
        line.model_copy(update={"scenarios": (), "needs": None, "explanation": ()})
        for line in report.players
        if line.min_cash or line.trophies
    ]
    return Rendering(
        reports={reader: _encoded(seen) for reader, seen in views.items()},
        briefs={reader: to_json(brief(seen)).decode() for reader, seen in views.items()},
        promises=_encoded(Report(name="", state=report.state, banner=None, players=tuple(sure))),
        exact=report.exact,
    )


def what_if(parcel: Parcel, results: Mapping[int, Result], seen_by: Audience) -> str:
    return _encoded(view(prize_report(parcel.open(), live=True, what_if=results), seen_by))


def _encoded(report: Report) -> str:
    return report.model_dump_json(exclude_unset=True)
