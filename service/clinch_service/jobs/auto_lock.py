"""Locks the sections that have been finished and quiet for as long as their director asked."""

from collections.abc import Sequence
from contextlib import suppress

from sqlalchemy import select

from clinch import Report
from clinch_service.awards import write_on_awards
from clinch_service.ledger.events import Event
from clinch_service.ledger.fold import Ledger
from clinch_service.ledger.locking import Lock
from clinch_service.refusals import Refusal
from clinch_service.service import Service
from clinch_service.store.tables import now, sections
from clinch_service.store.writer import Writer


async def lock_what_is_due(service: Service) -> None:
    async with service.store.reading() as connection:
        due = list(
            await connection.scalars(select(sections.c.id).where(sections.c.lock_at <= now()))
        )
    writer = Writer(service.store, "Auto-lock")
    for section_id in due:
        # A section that is changing under the sweep is not quiet.
        with suppress(Refusal):
            await write_on_awards(writer, service.reporter, section_id, None, _lock_if_due)


def _lock_if_due(ledger: Ledger, report: Report, seen: Report) -> Sequence[Event]:
    """Asked inside the transaction, where a correction that has just come in counts."""
    deadline = ledger.lock_at
    return Lock().decide(ledger, report, seen) if deadline and deadline <= now() else []
