"""A worker's job: one report, encoded once for each kind of reader."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import Any, Literal

from pydantic import TypeAdapter, ValidationError
from pydantic_core import to_json

from clinch import Budget, Result, prize_report
from clinch.outcomes import Proof, Task
from clinch.report import Audience, Exactness, Report, view
from clinch.report.build import Reported, report_with_proof
from clinch.tournament import contest_json, contest_report
from clinch_service.ledger.events import PublicView
from clinch_service.ledger.held_back import held_back, is_held_back
from clinch_service.reporting.brief import brief, held_brief
from clinch_service.reporting.packing import ContestParcel, Parcel
from clinch_service.reporting.stop_flags import superseded

Reader = Literal["director", "clerk", "public"]
READERS: tuple[Reader, ...] = ("director", "clerk", "public")
_PROOF: TypeAdapter[Proof | None] = TypeAdapter(Proof | None)


def audience(reader: Reader, public_view: PublicView) -> Audience:
    return public_view if reader == "public" else reader


@dataclass(frozen=True)
class Rendering:
    """JSON objects as text, which cross between processes at no cost."""

    reports: dict[Reader, str]
    briefs: dict[Reader, str]
    as_contest: dict[Reader, str]
    promises: str
    """The director's report, cut down to those who are sure of something."""
    exactness: Exactness
    proof: str | None
    """What the next report on the section can start from."""
    estimates_due: bool = False
    public_ids: frozenset[int] | None = None
    """While winners are held back: the only players or teams that the public may find."""

    @property
    def exact(self) -> bool:
        return self.exactness.cash and self.exactness.trophies

    @property
    def complete(self) -> bool:
        return all(self.exactness) and not self.estimates_due


def render(
    source: Parcel | ContestParcel | dict[str, Any],
    public_view: PublicView,
    seconds: float,
    task: Task,
    proofs: Sequence[str],
    called: Sequence[str] | None = None,
) -> Rendering:
    """`source` is the section or contest, or the report that was stored when it was locked.

    With `called`, the public is shown those calls of the prize-giving and no other winner.
    """
    budget = Budget(seconds, superseded=superseded)
    if isinstance(source, ContestParcel):
        sections = [each.open().with_boards() for each in source.sections]
        made = contest_report(
            source.contest, sections, live=True, budget=budget, currency=source.currency, task=task
        )
    elif isinstance(source, Parcel):
        made = report_with_proof(source.open().with_boards(), True, budget, _read(proofs), task)
    else:
        made = Reported(Report.model_validate(source))
    report = made.report
    views = {reader: view(report, audience(reader, public_view)) for reader in READERS}
    briefs = {reader: brief(seen) for reader, seen in views.items()}
    if called is not None:
        views["public"] = held_back(report, views["public"], called)
    if holding := is_held_back(views["public"]):
        briefs["public"] = held_brief(views["public"], briefs["public"])
    sure = [
        line.model_copy(update={"scenarios": (), "needs": None, "explanation": ()})
        for line in report.players
        if line.min_cash or line.trophies or line.sure_of_a_trophy
    ]
    promised = Report(name="", state=report.state, banner=None, players=tuple(sure))
    return Rendering(
        reports={reader: _encoded(seen) for reader, seen in views.items()},
        briefs={reader: to_json(each).decode() for reader, each in briefs.items()},
        as_contest={
            reader: to_json(contest_json(seen)).decode()
            for reader, seen in views.items()
            if report.contest
        },
        promises=_encoded(promised),
        exactness=made.exactness,
        proof=_PROOF.dump_json(made.proof(), exclude_defaults=True).decode()
        if made.proof
        else None,
        estimates_due=made.estimates_due,
        public_ids=frozenset(x.id for x in views["public"].players) if holding else None,
    )


def _read(proofs: Sequence[str]) -> Iterator[Proof]:
    """A proof only saves work, so one in another release's form is passed over."""
    for text in proofs:
        with suppress(ValidationError):
            if proof := _PROOF.validate_json(text):
                yield proof


def what_if(parcel: Parcel, results: Mapping[int, Result], seen_by: Audience) -> str:
    return _encoded(view(prize_report(parcel.open(), live=True, what_if=results), seen_by))


def _encoded(report: Report) -> str:
    return report.model_dump_json(exclude_unset=True)
