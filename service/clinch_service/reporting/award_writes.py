"""Writes that rest on the awards: locks, payments, handovers and dismissed notes."""

import asyncio
from collections.abc import Callable, Sequence

from clinch import Report
from clinch_service.ledger.events import Event
from clinch_service.ledger.fold import Ledger
from clinch_service.ledger.locking import awards_changed
from clinch_service.reporting.reporter import Reporter
from clinch_service.reporting.snapshot import Snapshot
from clinch_service.store.log import Store, Transaction
from clinch_service.store.optimistic import check_current, until_current
from clinch_service.store.tournaments import Tournament
from clinch_service.store.writer import Writer, WrittenWithWarnings, written

Decide = Callable[[Ledger, Report, Report], Sequence[Event]]
"""Takes the ledger, its report, and the report that the director was looking at."""


async def all_reports(
    store: Store, reporter: Reporter, tournament: Tournament
) -> dict[str, Snapshot]:
    """Of its sections and contests by id, without any that is damaged or whose report fails."""
    ledgers = await store.ledgers(tournament, contests=True)
    snapshots = await asyncio.gather(*map(reporter.unless_it_fails, ledgers))
    return {each.ledger.id: each for each in snapshots if each}


async def report_as_seen(reporter: Reporter, newest: Snapshot, version: int) -> Report:
    if not 0 < version <= newest.ledger.version:
        raise awards_changed()
    return await reporter.earlier(newest, version)


async def write_on_awards(
    writer: Writer,
    reporter: Reporter,
    section_id: str,
    seen_version: int | None,
    decide: Decide,
    warn: Callable[[Ledger, Report], list[str]] | None = None,
) -> WrittenWithWarnings:
    """`warn` gives the answer's `warnings`, from the ledger as the write found it."""
    first: WrittenWithWarnings | None = await writer.first_answer()
    if first:
        return first
    seen = None
    if seen_version is not None:
        seen = await report_as_seen(reporter, await reporter.current(section_id), seen_version)

    async def attempt() -> WrittenWithWarnings:
        snapshot = await reporter.current(section_id)
        report = snapshot.report

        async def work(transaction: Transaction) -> WrittenWithWarnings:
            ledger = await transaction.ledger(section_id)
            check_current(ledger, snapshot.ledger)
            after = await transaction.append(ledger, decide(ledger, report, seen or report))
            return written(after, warn(ledger, report) if warn else None)

        return await writer.run(work)

    return await until_current(attempt)
