"""One person's write, done once however often it is retried."""

import json
from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass
from datetime import timedelta
from typing import Any, Concatenate, NotRequired, ParamSpec, TypeVar

from sqlalchemy import delete, insert, select
from sqlalchemy.exc import IntegrityError
from typing_extensions import TypedDict

from clinch import InputError
from clinch_service.ledger.events import Event
from clinch_service.ledger.fold import Ledger
from clinch_service.refusals import Refusal
from clinch_service.store.log import Store, Transaction
from clinch_service.store.tables import now, receipts
from clinch_service.store.tournaments import Tournament

Answer = TypeVar("Answer")
P = ParamSpec("P")

# Longer than any tournament in which a phone could still be holding an entry to send again.
RECEIPTS_LAST = timedelta(days=14)
_KEEP = insert(receipts)


class Written(TypedDict):
    """The section's version after a write."""

    version: int


class WrittenWithWarnings(Written):
    warnings: NotRequired[list[str]]


class Revised(TypedDict):
    """The tournament's revision after a write."""

    revision: int


class Created(TypedDict):
    id: str


@dataclass(frozen=True)
class Receipt:
    key: str
    fingerprint: str
    """Tells a retry from another request under the same key."""


@dataclass(frozen=True)
class Writer:
    """`section` and `tournament` fold logs first, so that the transaction holds nobody up."""

    store: Store
    who: str
    receipt: Receipt | None = None

    async def run(self, work: Callable[[Transaction], Awaitable[Answer]]) -> Answer:
        """Does the work in one transaction, with the receipt that makes a retry harmless.

        A retry is rare, so it is not looked for first: it runs, fails on the receipt's key (or is
        refused, as the first try changed things), is rolled back, and gets the first answer.
        """
        try:
            async with self.store.writing(self.who) as transaction:
                answer = await work(transaction)
                if self.receipt:
                    row = {**vars(self.receipt), "answer": json.dumps(answer), "at": now()}
                    await transaction.connection.execute(_KEEP, row)
        except (Refusal, InputError, IntegrityError):
            first: Answer | None = await self.first_answer()
            if first is None:
                raise
            return first
        return answer

    async def section(
        self,
        section_id: str,
        decide: Callable[Concatenate[Ledger, P], Sequence[Event]],
        *args: P.args,
        **kwargs: P.kwargs,
    ) -> Written:
        """Appends the events that `decide` gives for the section's ledger and these arguments."""

        async def work(transaction: Transaction) -> Written:
            ledger = await transaction.ledger(section_id)
            after = await transaction.append(ledger, decide(ledger, *args, **kwargs))
            return {"version": after.version}

        await self.store.latest_ledger(section_id)
        return await self.run(work)

    async def tournament(
        self, tournament_id: str, work: Callable[[Transaction, Tournament], Awaitable[Answer]]
    ) -> Answer:
        """As `run`, for work that may reach any of the tournament's logs."""

        async def holding(transaction: Transaction) -> Answer:
            return await work(transaction, await transaction.tournament(tournament_id))

        await self.store.ledgers(await self.store.tournament(tournament_id), contests=True)
        return await self.run(holding)

    async def first_answer(self) -> Any:
        """As it was stored, perhaps by an earlier release. None unless this is a retry."""
        if self.receipt is None:
            return None
        async with self.store.reading() as connection:
            query = select(receipts).where(receipts.c.key == self.receipt.key)
            first = (await connection.execute(query)).first()
        if first is None:
            return None
        if first.fingerprint != self.receipt.fingerprint:
            raise Refusal("key_reused", "This Idempotency-Key was used for another request.")
        return json.loads(first.answer)


def written(ledger: Ledger, warnings: list[str] | None) -> WrittenWithWarnings:
    return (
        {"version": ledger.version, "warnings": warnings}
        if warnings
        else {"version": ledger.version}
    )


async def forget_old_receipts(store: Store) -> None:
    async with store.database.writing() as connection:
        await connection.execute(delete(receipts).where(receipts.c.at < now() - RECEIPTS_LAST))
