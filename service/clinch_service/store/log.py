"""The logs of sections and contests, and the ledgers that are kept from them."""

import asyncio
import logging
import time
from collections import defaultdict
from collections.abc import AsyncIterator, Callable, Iterator, Mapping
from contextlib import AbstractAsyncContextManager, asynccontextmanager, contextmanager, suppress

from sqlalchemy import bindparam, case, select
from sqlalchemy.ext.asyncio import AsyncConnection

from clinch_service.ledger.events import Entry
from clinch_service.ledger.fold import Ledger, fold
from clinch_service.ledger.tournament_log import TournamentEntry
from clinch_service.refusals import Refusal, not_found
from clinch_service.store import postgresql, tournaments
from clinch_service.store.damage import Damaged, Rows, entries_in, fetching, replayed
from clinch_service.store.database import Database
from clinch_service.store.tables import events, new_id, sections
from clinch_service.store.tournaments import Tournament
from clinch_service.store.transaction import Transaction

__all__ = ["Store", "Transaction", "being_restored"]

log = logging.getLogger(__name__)

Listener = Callable[[Ledger | Tournament], None]

# The entry at the version itself comes too, less its data, as proof that the log still has it.
_FROM = (
    select(
        *events.c["version", "kind", "schema_version", "who", "at"],
        case((events.c.version > bindparam("version"), events.c.data)).label("data"),
    )
    .where(events.c.section_id == bindparam("section"), events.c.version >= bindparam("version"))
    .order_by(events.c.version)
)
# Every poll from the hall would otherwise read a damaged log again.
_DAMAGED_FOR_SECONDS = 10


def being_restored() -> Refusal:
    return Refusal("unavailable", "The database has gone back to an earlier state. Look again.")


class Store:
    """Each ledger is kept in memory once folded, and caught up from the log whenever it is read."""

    def __init__(self, database: Database, epoch: str) -> None:
        self.database = database
        self.epoch = epoch
        self.id = new_id()
        """Tells this process's wake-ups from those of others."""
        self.listeners: list[Listener] = []
        """Told of each ledger and tournament as soon as it is known to have changed."""
        self.wanted = asyncio.Event()
        """Set when the follower should look at the database without waiting for its turn."""
        self.rewound = False
        """Whether the log has been found to lack what it once had."""
        self.damaged: dict[str, float] = {}
        """When each section's log last failed to be read. A ledger that is kept still serves."""
        self._ledgers: dict[str, Ledger] = {}
        self._tournaments: dict[str, Tournament] = {}
        self._loading: defaultdict[str, asyncio.Lock] = defaultdict(asyncio.Lock)

    @property
    def kept_ledgers(self) -> Mapping[str, Ledger]:
        return self._ledgers

    @property
    def kept_tournaments(self) -> Mapping[str, Tournament]:
        return self._tournaments

    def start_afresh(self, epoch: str) -> None:
        self.epoch, self.rewound = epoch, False
        self.damaged.clear()
        self._ledgers.clear()
        self._tournaments.clear()

    def note_damage(self, section_id: str) -> None:
        self.damaged[section_id] = time.monotonic()

    def reading(self) -> AbstractAsyncContextManager[AsyncConnection]:
        return self.database.reading()

    @asynccontextmanager
    async def writing(self, who: str) -> AsyncIterator[Transaction]:
        epoch = self.epoch
        async with self.database.writing() as connection:
            transaction = Transaction(connection, who, self.caught_up)
            yield transaction
            revised = [await tournaments.read(connection, each) for each in transaction.revised]
            if not self.database.file and (revised or transaction.ledgers):
                await postgresql.notify(connection, self.id)
        if revised or transaction.ledgers:
            self.database.recovered()
        if epoch == self.epoch:
            for tournament in revised:
                self._keep_tournament(tournament)
            for ledger in transaction.ledgers:
                self._keep(ledger)

    async def tournament(self, tournament_id: str) -> Tournament:
        epoch = self.epoch
        async with self.reading() as connection:
            tournament = await tournaments.read(connection, tournament_id)
        self._check_epoch(epoch)
        return self._keep_tournament(tournament)

    async def latest_tournament(self, tournament_id: str) -> Tournament:
        """As last heard of, so that a hall of phones that connect at once costs one query."""
        if tournament_id not in self._tournaments:
            async with self._alone(tournament_id):
                return self._tournaments.get(tournament_id) or await self.tournament(tournament_id)
        return self._tournaments[tournament_id]

    async def latest_ledger(self, section_id: str) -> Ledger:
        """As last heard of, which may lack what another process has just written."""
        if section_id not in self._ledgers:
            async with self._alone(section_id):
                if section_id not in self._ledgers:
                    async with self.reading() as connection:
                        await self._advance(connection, section_id)
        return self._ledgers[section_id]

    async def tournament_of(self, section_id: str) -> str:
        return (await self.latest_ledger(section_id)).tournament

    async def ledger(self, section_id: str) -> Ledger:
        """The section with every write that has been acknowledged, by any process."""
        await self.latest_ledger(section_id)
        async with self.reading() as connection:
            return await self.caught_up(connection, section_id)

    async def ledgers(self, tournament: Tournament, *, contests: bool = False) -> list[Ledger]:
        """Without those that are damaged, which must not cost anyone the rest."""
        readable = []
        for section_id in tournament.all if contests else tournament.sections:
            with suppress(Damaged):
                readable.append(await self.ledger(section_id))
        return readable

    async def earlier(self, ledger: Ledger, version: int) -> Ledger:
        """The ledger as it was at a version."""
        if version >= ledger.version:
            return ledger
        entries = (await self.entries(ledger.id))[: max(version, 0)]
        return await asyncio.to_thread(fold, Ledger(ledger.id, ledger.tournament), entries)

    async def as_seen(self, section_id: str, version: int | None) -> Ledger | None:
        """None where a request names no version, and so takes the section as it finds it."""
        if version is None:
            return None
        return await self.earlier(await self.ledger(section_id), version)

    async def entries(self, section_id: str, after: int = 0) -> list[Entry]:
        with self._reading_log(section_id):
            async with self.reading() as connection:
                rows = await _rows_from(connection, section_id, after)
            return await asyncio.to_thread(entries_in, [row for row in rows if row.version > after])

    async def tournament_entries(self, tournament_id: str) -> list[TournamentEntry]:
        with self._reading_log(tournament_id, "the tournament's history"):
            async with self.reading() as connection:
                return await tournaments.entries(connection, tournament_id)

    async def check_logs(self, tournament_id: str) -> None:
        """Refuses, naming the section, unless every log can be played through as it is stored."""
        await self.tournament_entries(tournament_id)
        own = select(*sections.c["id", "name"]).where(sections.c.tournament_id == tournament_id)
        async with self.reading() as connection:
            for section_id, name in (await connection.execute(own)).all():
                with self._reading_log(section_id, name):
                    rows = await _rows_from(connection, section_id, 0)
                    await asyncio.to_thread(replayed, Ledger(section_id, tournament_id), rows)

    async def caught_up(self, connection: AsyncConnection, section_id: str) -> Ledger:
        ledger = await self._advance(connection, section_id)
        if ledger.removed:
            raise not_found("such section")
        return ledger

    async def _advance(self, connection: AsyncConnection, section_id: str) -> Ledger:
        found = None if section_id in self._ledgers else self.damaged.get(section_id)
        if found and time.monotonic() - found < _DAMAGED_FOR_SECONDS:
            raise Damaged
        with self._reading_log(section_id):
            return self._keep(await self._read(connection, section_id))

    async def _read(self, connection: AsyncConnection, section_id: str) -> Ledger:
        epoch, kept = self.epoch, self._ledgers.get(section_id)
        rows = await _rows_from(connection, section_id, kept.version if kept else 0)
        if kept is None:
            owner = select(sections.c.tournament_id).where(sections.c.id == section_id)
            if not rows:
                raise not_found("such section")
            blank = Ledger(section_id, (await connection.execute(owner)).scalar_one())
            ledger = await asyncio.to_thread(replayed, blank, rows)
            self.damaged.pop(section_id, None)
        elif rows and (rows[0].version, rows[0].at) == (kept.version, kept.updated_at):
            ledger = fold(kept, entries_in(rows[1:]))
        else:
            self._check_epoch(epoch)
            self.rewound = True
            self.wanted.set()
            raise being_restored()
        self._check_epoch(epoch)
        return ledger

    @contextmanager
    def _reading_log(self, section_id: str, name: str | None = None) -> Iterator[None]:
        try:
            yield
        except Damaged as damage:
            if section_id not in self.damaged:
                # Only its kind, as its text would quote names and contacts.
                cause = type(damage.__cause__ or damage).__name__
                log.error("The log of section %s is damaged (%s)", section_id, cause)
            self.note_damage(section_id)
            raise Damaged(name) from None

    def _check_epoch(self, epoch: str) -> None:
        if epoch != self.epoch:
            raise being_restored()

    @asynccontextmanager
    async def _alone(self, subject: str) -> AsyncIterator[None]:
        try:
            async with self._loading[subject]:
                yield
        finally:
            self._loading.pop(subject, None)

    def _keep(self, ledger: Ledger) -> Ledger:
        kept = self._ledgers.get(ledger.id)
        if kept is None or kept.version < ledger.version:
            kept = self._ledgers[ledger.id] = ledger
            self._tell(ledger)
        return kept

    def _keep_tournament(self, tournament: Tournament) -> Tournament:
        kept = self._tournaments.get(tournament.id)
        if kept is None or kept.revision < tournament.revision:
            self._tournaments[tournament.id] = tournament
            self._tell(tournament)
        return tournament

    def _tell(self, change: Ledger | Tournament) -> None:
        for listener in self.listeners:
            listener(change)


async def _rows_from(connection: AsyncConnection, section_id: str, version: int) -> Rows:
    with fetching():
        return (await connection.execute(_FROM, {"section": section_id, "version": version})).all()
