"""Writes that rest on the awards: locks, payments and handovers."""

from collections.abc import Callable, Sequence

from clinch import Report
from clinch_service.ledger.events import Event
from clinch_service.ledger.fold import Ledger
from clinch_service.ledger.locking import awards_changed
from clinch_service.live.reporter import Reporter
from clinch_service.store.writer import Answer, Writer

Decide = Callable[[Ledger, Report, Report], Sequence[Event]]
"""Takes the ledger, its report, and the report that the director was looking at."""

_TRIES = 5


class _Overtaken(Exception):
    """The section changed while its report was being made."""


async def write_on_awards(
    writer: Writer, reporter: Reporter, section_id: str, seen_version: int | None, decide: Decide
) -> Answer:
    """The report is made before the transaction opens, so that result entry never waits for it."""
    if first := await writer.first_answer():
        return first
    snapshot = await reporter.current(section_id)
    if seen_version is not None and not 0 < seen_version <= snapshot.ledger.version:
        raise awards_changed()
    seen = None if seen_version is None else await reporter.earlier(snapshot, seen_version)

    def decide_if_current(ledger: Ledger) -> Sequence[Event]:
        if ledger.report_version != snapshot.ledger.report_version:
            raise _Overtaken
        return decide(ledger, snapshot.report, seen or snapshot.report)

    for _ in range(_TRIES):
        try:
            return await writer.section(section_id, decide_if_current)
        except _Overtaken:
            snapshot = await reporter.current(section_id)
    raise awards_changed()
