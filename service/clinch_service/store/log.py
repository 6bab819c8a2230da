"""The sections' event logs, and the transactions that add to them."""

from collections.abc import AsyncIterator, Callable, Sequence
from contextlib import asynccontextmanager

from sqlalchemy import bindparam, insert, select, update
from sqlalchemy.ext.asyncio import AsyncConnection

from clinch_service.ledger.events import Entry, Event, decode, encode
from clinch_service.ledger.fold import Ledger, fold
from clinch_service.refusals import not_found
from clinch_service.store import tournaments
from clinch_service.store.database import Database
from clinch_service.store.tables import events, new_id, now, sections
from clinch_service.store.tournaments import Tournament

Listener = Callable[[Ledger | Tournament], None]

_AFTER = (
    select(events)
    .where(events.c.section_id == bindparam("section"), events.c.version > bindparam("version"))
    .order_by(events.c.version)
)
_HOLD = select(sections.c.id).where(sections.c.id == bindparam("section")).with_for_update()


class Store:
    """Each ledger is kept in memory once folded, and caught up from the log whenever it is read."""

    def __init__(self, database: Database, epoch: str) -> None:
        self.database = database
        self.epoch = epoch
        self.listeners: list[Listener] = []
        """Told of each changed ledger and tournament, straight after the commit."""
        self._ledgers: dict[str, Ledger] = {}

    def reading(self) -> AsyncConnection:
        return self.database.reader.connect()

    @asynccontextmanager
    async def writing(self, who: str) -> AsyncIterator["Transaction"]:
        async with self.database.writer.begin() as connection:
            transaction = Transaction(self, connection, who)
            yield transaction
            revised = [await tournaments.read(connection, each) for each in transaction.revised]
        changes: list[Ledger | Tournament] = [*revised, *map(self._keep, transaction.ledgers)]
        for change in changes:
            for listener in self.listeners:
                listener(change)

    async def tournament(self, tournament_id: str) -> Tournament:
        async with self.reading() as connection:
            return await tournaments.read(connection, tournament_id)

    async def tournament_of(self, section_id: str) -> str:
        return (self._ledgers.get(section_id) or await self.ledger(section_id)).tournament

    async def ledger(self, section_id: str) -> Ledger:
        """The section with every write that has been acknowledged, by any process."""
        async with self.reading() as connection:
            return await self.caught_up(connection, section_id)

    async def ledgers(self, tournament: Tournament) -> list[Ledger]:
        async with self.reading() as connection:
            return [await self.caught_up(connection, each) for each in tournament.sections]

    async def earlier(self, ledger: Ledger, version: int) -> Ledger:
        """The ledger as it was at a version."""
        if version >= ledger.version:
            return ledger
        entries = await self.entries(ledger.id)
        return fold(Ledger(ledger.id, ledger.tournament), entries[: max(version, 0)])

    async def entries(self, section_id: str) -> list[Entry]:
        async with self.reading() as connection:
            return await _entries(connection, section_id, 0)

    async def caught_up(self, connection: AsyncConnection, section_id: str) -> Ledger:
        ledger = self._ledgers.get(section_id)
        if ledger is None:
            owner = select(sections.c.tournament_id).where(sections.c.id == section_id)
            if (tournament_id := await connection.scalar(owner)) is None:
                raise not_found("such section")
            ledger = Ledger(section_id, tournament_id)
        ledger = self._keep(fold(ledger, await _entries(connection, section_id, ledger.version)))
        if ledger.removed:
            raise not_found("such section")
        return ledger

    def _keep(self, ledger: Ledger) -> Ledger:
        kept = self._ledgers.get(ledger.id)
        if kept is None or kept.version < ledger.version:
            kept = self._ledgers[ledger.id] = ledger
        return kept


class Transaction:
    """Writes that reach the disk together or not at all."""

    def __init__(self, store: Store, connection: AsyncConnection, who: str) -> None:
        self.connection = connection
        self.who = who
        self.revised: set[str] = set()
        self._store = store
        self._appended: dict[str, Ledger] = {}

    @property
    def ledgers(self) -> list[Ledger]:
        return list(self._appended.values())

    async def ledger(self, section_id: str) -> Ledger:
        """The section as it is now. Nobody else can write to it until this transaction ends."""
        if section_id in self._appended:
            return self._appended[section_id]
        # A SQLite transaction holds the whole database already.
        if self.connection.dialect.name != "sqlite":
            await self.connection.execute(_HOLD, {"section": section_id})
        return await self._store.caught_up(self.connection, section_id)

    async def revise(self, tournament_id: str, **fields: object) -> int:
        self.revised.add(tournament_id)
        return await tournaments.revise(self.connection, tournament_id, **fields)

    async def new_section(self, tournament_id: str, first: Sequence[Event]) -> Ledger:
        ledger = Ledger(new_id(), tournament_id)
        position = await self.revise(tournament_id)
        await self.connection.execute(
            insert(sections).values(
                id=ledger.id, tournament_id=tournament_id, position=position, **_listing(ledger)
            )
        )
        return await self.append(ledger, first)

    async def append(self, ledger: Ledger, new: Sequence[Event]) -> Ledger:
        """Adds to a ledger that this transaction has read."""
        if not new:
            return ledger
        entries = ledger.next_entries(new, self.who, now())
        after = self._appended[ledger.id] = fold(ledger, entries)
        await self.connection.execute(insert(events), [_row(ledger.id, e) for e in entries])
        if (listing := _listing(after)) != _listing(ledger):
            await self.connection.execute(
                update(sections).where(sections.c.id == ledger.id).values(listing)
            )
        if (after.section.name, after.removed) != (ledger.section.name, ledger.removed):
            await self.revise(ledger.tournament)
        return after


def _listing(ledger: Ledger) -> dict[str, object]:
    return {"name": ledger.section.name, "removed": ledger.removed, "lock_at": ledger.lock_at}


def _row(section_id: str, entry: Entry) -> dict[str, object]:
    return {
        "section_id": section_id,
        "version": entry.version,
        "kind": entry.event.kind,
        "schema_version": entry.event.schema_version,
        "data": encode(entry.event),
        "who": entry.who,
        "at": entry.at,
    }


async def _entries(connection: AsyncConnection, section_id: str, after: int) -> list[Entry]:
    rows = await connection.execute(_AFTER, {"section": section_id, "version": after})
    return [
        Entry(row.version, row.who, row.at, decode(row.kind, row.schema_version, row.data))
        for row in rows
    ]
