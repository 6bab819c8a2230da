"""Writes that reach the disk together or not at all.

A write holds its whole tournament. There is one lock to take, so whatever it goes on to touch, in
whatever order, two writes never wait for each other.
"""

from collections.abc import AsyncIterator, Awaitable, Callable, Sequence
from contextlib import asynccontextmanager, suppress

from sqlalchemy import bindparam, func, insert, select, update
from sqlalchemy.ext.asyncio import AsyncConnection

from clinch.section.setup import DEFAULT_CLINCH_LIMIT
from clinch_service.ledger import commands, passing_on
from clinch_service.ledger.events import Entry, Event, encode
from clinch_service.ledger.fold import Ledger, fold
from clinch_service.ledger.tournament_log import Facts, TournamentEntry, TournamentEvent
from clinch_service.refusals import not_found
from clinch_service.store import tables, tournaments
from clinch_service.store.damage import Damaged
from clinch_service.store.tables import events, new_id, now, sections, tournament_events

# SQLite leaves out the locking: its transaction holds the whole database already.
_HOLD = select(*tables.tournaments.c["id", "facts"]).with_for_update(key_share=True)
_HOLD_TOURNAMENT = _HOLD.where(tables.tournaments.c.id == bindparam("id"))
_OWNER = select(sections.c.tournament_id).where(sections.c.id == bindparam("id"))
_HOLD_OWNER = _HOLD.where(tables.tournaments.c.id == _OWNER.scalar_subquery())
_HOLD_ROW = select(sections.c.id).where(sections.c.id == bindparam("id")).with_for_update()
_APPEND = insert(events)

CatchUp = Callable[[AsyncConnection, str], Awaitable[Ledger]]


class Transaction:
    def __init__(self, connection: AsyncConnection, who: str, caught_up: CatchUp) -> None:
        self.connection = connection
        self.who = who
        self.revised: set[str] = set()
        self._caught_up = caught_up
        self._appended: dict[str, Ledger] = {}
        self._facts: dict[str, Facts] = {}
        """Of each tournament that is held."""
        self._put_off: set[str] | None = None

    @property
    def ledgers(self) -> list[Ledger]:
        return list(self._appended.values())

    async def facts(self, tournament_id: str) -> Facts:
        """As they are now. Nobody else can write to the tournament until this transaction ends."""
        if tournament_id not in self._facts:
            row = (await self.connection.execute(_HOLD_TOURNAMENT, {"id": tournament_id})).first()
            if row is None:
                raise not_found("such tournament")
            self._facts[tournament_id] = tournaments.facts_in(row.facts)
        return self._facts[tournament_id]

    async def tournament(self, tournament_id: str) -> tournaments.Tournament:
        """As `facts`, with all else."""
        await self.facts(tournament_id)
        return await tournaments.read(self.connection, tournament_id)

    async def ledger(self, section_id: str) -> Ledger:
        """The section or contest as it is now, with its tournament held."""
        if section_id not in self._appended:
            for row in await self.connection.execute(_HOLD_OWNER, {"id": section_id}):
                self._facts[row.id] = tournaments.facts_in(row.facts)
        return await self._held(section_id)

    async def ledgers_of(
        self, tournament: tournaments.Tournament, *, contests: bool = False
    ) -> list[Ledger]:
        """Of a tournament that is held. Without those that are damaged, which stop no other."""
        readable = []
        for section_id in tournament.all if contests else tournament.sections:
            with suppress(Damaged):
                readable.append(await self._held(section_id))
        return readable

    async def hold(self, section_id: str) -> None:
        """The section's row alone, for a transaction that writes to no log."""
        if self.connection.dialect.name != "sqlite":
            await self.connection.execute(_HOLD_ROW, {"id": section_id})

    async def revise(self, tournament_id: str, **fields: object) -> int:
        self.revised.add(tournament_id)
        return await tournaments.revise(self.connection, tournament_id, **fields)

    async def record(
        self, tournament_id: str, new: Sequence[TournamentEvent], **fields: object
    ) -> int:
        """Adds to the tournament's own log, and gives its revision. `fields` go to its row."""
        before = await self.facts(tournament_id)
        after = self._facts[tournament_id] = before.after(new)
        if new:
            own = tournament_events.c.tournament_id == tournament_id
            count = await self.connection.execute(select(func.count()).where(own))
            numbered = enumerate(new, count.scalar_one() + 1)
            rows = [event_row(TournamentEntry(n, self.who, now(), each)) for n, each in numbered]
            await self.connection.execute(
                insert(tournament_events).values(tournament_id=tournament_id), rows
            )
        await self._list_contests(tournament_id, before, after)
        revision = await self.revise(tournament_id, facts=encode(after), **fields)
        if after.for_sections != before.for_sections:
            await self._pass_on(tournament_id)
        return revision

    async def new_section(self, tournament_id: str, first: Sequence[Event]) -> Ledger:
        ledger = await self.append(await self._blank(Ledger(new_id(), tournament_id)), first)
        limit = (await self.facts(tournament_id)).clinch_limit
        if limit is None or ledger.section.rules.clinch_limit != DEFAULT_CLINCH_LIMIT:
            return ledger
        return await self.append(ledger, commands.ChangeSettings(clinch_limit=limit).decide(ledger))

    async def append(self, ledger: Ledger, new: Sequence[Event]) -> Ledger:
        """Adds to a ledger that this transaction has read, and tells those that depend on it."""
        if not new:
            return ledger
        commands.check_applies(ledger, new)
        facts = await self.facts(ledger.tournament)
        after = await self._add(ledger, new)
        counting = [] if ledger.contest else [x for x in facts.contests if x.counts(ledger.id)]
        if told := counting and passing_on.for_contests(ledger.id, new):
            for listed in counting:
                # A contest that cannot be read must not cost its sections their results.
                with suppress(Damaged):
                    if ledger.id in (contest := await self._held(listed.id)).parts:
                        await self._add(contest, told)
        if passing_on.reaches_others(facts, new):
            await self._pass_on(ledger.tournament, after.section.name)
        return self._appended[ledger.id]

    @asynccontextmanager
    async def as_one_change(self) -> AsyncIterator[None]:
        """For writes to many sections: the others are told once, of where it all ends."""
        self._put_off = set()
        yield
        changed, self._put_off = self._put_off, None
        for tournament_id in changed:
            await self._pass_on(tournament_id)

    async def _held(self, section_id: str) -> Ledger:
        return self._appended.get(section_id) or await self._caught_up(self.connection, section_id)

    async def _blank(self, ledger: Ledger) -> Ledger:
        place = {
            "tournament_id": ledger.tournament,
            "position": await self.revise(ledger.tournament),
        }
        await self.connection.execute(
            insert(sections).values(id=ledger.id, **place, **listing(ledger))
        )
        return ledger

    async def _add(self, ledger: Ledger, new: Sequence[Event]) -> Ledger:
        # It may have been told of another's change since the caller read it.
        ledger = self._appended.get(ledger.id, ledger)
        entries = ledger.next_entries(new, self.who, now())
        after = self._appended[ledger.id] = fold(ledger, entries)
        rows = [{"section_id": ledger.id, **event_row(each)} for each in entries]
        await self.connection.execute(_APPEND, rows)
        if (listed := listing(after)) != listing(ledger):
            await self._relist(ledger.id, listed)
        renamed = (after.section.name, after.removed) != (ledger.section.name, ledger.removed)
        # A change to a contest comes from the tournament's log, which raises the revision itself.
        if renamed and not after.contest:
            await self.revise(ledger.tournament)
        return after

    async def _relist(self, section_id: str, fields: dict[str, object]) -> None:
        await self.connection.execute(
            update(sections).where(sections.c.id == section_id).values(fields)
        )

    async def _list_contests(self, tournament_id: str, before: Facts, after: Facts) -> None:
        old = {each.id: each for each in before.contests}
        for listed in after.contests:
            if listed.id not in old:
                blank = await self._blank(Ledger(listed.id, tournament_id))
                await self._add(blank, commands.create_contest(listed.rules))
            elif old.pop(listed.id) != listed:
                commands.check_unlocked(await self._held(listed.id))
        for contest_id in old:
            try:
                contest = await self._held(contest_id)
            except Damaged:
                await self._relist(contest_id, {"removed": True, "lock_at": None})
            else:
                await self._add(contest, commands.remove(contest))

    async def _pass_on(self, tournament_id: str, cause: str | None = None) -> None:
        if self._put_off is not None:
            self._put_off.add(tournament_id)
            return
        tournament = await self.tournament(tournament_id)
        ledgers = {each.id: each for each in await self.ledgers_of(tournament, contests=True)}
        damaged = {id_: name for id_, name in tournament.sections.items() if id_ not in ledgers}
        for ledger, new in passing_on.consequences(tournament.facts, ledgers, damaged, cause):
            if new:
                await self._add(ledger, new)


def listing(ledger: Ledger) -> dict[str, object]:
    return {
        "name": ledger.section.name,
        "removed": ledger.removed,
        "lock_at": ledger.lock_at,
        "is_contest": ledger.contest is not None,
    }


def event_row(entry: Entry | TournamentEntry) -> dict[str, object]:
    return {
        "version": entry.version,
        "kind": entry.event.kind,
        "schema_version": entry.event.schema_version,
        "data": encode(entry.event),
        "who": entry.who,
        "at": entry.at,
    }
