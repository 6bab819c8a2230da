"""Locks the sections that have been finished and quiet for as long as their director asked."""

from collections.abc import Sequence
from contextlib import suppress
from datetime import datetime

from sqlalchemy import select

from clinch import Report
from clinch_service.ledger.events import Event
from clinch_service.ledger.fold import Ledger
from clinch_service.ledger.locking import Lock, auto_lock_at, auto_lock_waits
from clinch_service.refusals import Refusal
from clinch_service.reporting.award_writes import write_on_awards
from clinch_service.reporting.reporter import Reporter
from clinch_service.store.log import Store
from clinch_service.store.tables import now, sections
from clinch_service.store.writer import Writer

_DEADLINES = select(sections.c.id, sections.c.lock_at)


class AutoLock:
    def __init__(self, store: Store, reporter: Reporter) -> None:
        self._store = store
        self._reporter = reporter
        self._waiting: set[tuple[str, datetime]] = set()
        """Deadlines that wait for the director. A change or a dismissed note sets a new one."""

    async def sweep(self) -> None:
        async with self._store.reading() as connection:
            rows = await connection.execute(_DEADLINES.where(sections.c.lock_at <= now()))
        due = {(row.id, row.lock_at) for row in rows}
        self._waiting &= due
        for section_id, deadline in due - self._waiting:
            # A section that is changing under the sweep is not quiet.
            with suppress(Refusal):
                ledger = await self._store.ledger(section_id)
                if not (snapshot := await self._reporter.unless_it_fails(ledger)):
                    continue
                if auto_lock_waits(snapshot.ledger, snapshot.report):
                    self._waiting.add((section_id, deadline))
                else:
                    writer = Writer(self._store, "Auto-lock")
                    await write_on_awards(writer, self._reporter, section_id, None, _lock_if_due)


def _lock_if_due(ledger: Ledger, report: Report, seen: Report) -> Sequence[Event]:
    """Asked inside the transaction, where a correction that has just come in counts."""
    deadline = auto_lock_at(ledger, report)
    return Lock().decide(ledger, report, seen) if deadline and deadline <= now() else []
