"""Reading a log, and telling when it can no longer be read.

The database's own checks see nothing wrong with a changed byte inside a value.
"""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any

from sqlalchemy import Row
from sqlalchemy.exc import DBAPIError

from clinch import Report
from clinch_service.ledger import tournament_log
from clinch_service.ledger.events import Entry, decode
from clinch_service.ledger.fold import Ledger, fold
from clinch_service.ledger.tournament_log import TournamentEntry
from clinch_service.refusals import Refusal

Rows = Sequence[Row[*tuple[Any, ...]]]


class Damaged(Refusal):
    """Not an outage: a page would keep sending the write, ahead of those to other sections."""

    def __init__(self, section: str | None = None) -> None:
        super().__init__(
            "damaged",
            f"The records of {section or 'this section'} are damaged. "
            "The director's overview of the tournament says what to restore.",
        )


@contextmanager
def fetching() -> Iterator[None]:
    """For a query whose values may not come out as text or as times. An outage is let through."""
    try:
        yield
    except (ValueError, TypeError) as error:
        raise Damaged from error
    except DBAPIError as error:
        if str(error.orig).startswith("Could not decode"):
            raise Damaged from error
        raise


def entries_in(rows: Rows) -> list[Entry]:
    with _interpreting():
        return [
            Entry(row.version, row.who, row.at, decode(row.kind, row.schema_version, row.data))
            for row in rows
        ]


def tournament_entries_in(rows: Rows) -> list[TournamentEntry]:
    """Of a tournament's whole log."""
    _check_numbers(rows)
    with _interpreting():
        decoded = (tournament_log.decode(x.kind, x.schema_version, x.data) for x in rows)
        return [
            TournamentEntry(x.version, x.who, x.at, y) for x, y in zip(rows, decoded, strict=True)
        ]


def _check_numbers(rows: Rows) -> None:
    if [row.version for row in rows] != list(range(1, len(rows) + 1)):
        raise Damaged


def replayed(blank: Ledger, rows: Rows) -> Ledger:
    """The ledger of a whole log. Each event may be well formed, and they still not fit together."""
    _check_numbers(rows)
    with _interpreting():
        ledger = fold(blank, entries_in(rows))
        for each in (ledger, *ledger.parts.values()):
            each.section.changed()
        if ledger.awards is not None:
            Report.model_validate(ledger.awards)
    return ledger


@contextmanager
def _interpreting() -> Iterator[None]:
    """There is no telling what a changed byte will make the fold raise."""
    try:
        yield
    except (Damaged, MemoryError):
        raise
    except Exception as error:
        raise Damaged from error
