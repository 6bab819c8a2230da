"""Keeps a process up with what others write: other workers and instances, and the commands.

PostgreSQL's NOTIFY only says when to look, and is lost while the listener is away. What has changed
is always read from the tables, and they are looked at every few seconds in any case.
"""

import asyncio
import logging
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from sqlalchemy import bindparam, func, select

from clinch_service.refusals import Refusal
from clinch_service.store import epochs, postgresql
from clinch_service.store.log import Store
from clinch_service.store.outages import as_outage
from clinch_service.store.tables import events, sections, tournaments

log = logging.getLogger(__name__)

_POLL_SECONDS = 2

_IDS: Any = bindparam("ids", expanding=True)
_HEAD = select(func.max(events.c.version)).where(events.c.section_id == sections.c.id)
_VERSIONS = select(sections.c.id, _HEAD.scalar_subquery()).where(sections.c.id.in_(_IDS))
_REVISIONS = select(tournaments.c.id, tournaments.c.revision).where(tournaments.c.id.in_(_IDS))


class Follower:
    def __init__(self, store: Store) -> None:
        self.restarts: list[Callable[[], None]] = []
        """Called when a new epoch has begun, and all that was known is void."""
        self._store = store

    async def run(self) -> None:
        """Until it is cancelled."""
        async with asyncio.TaskGroup() as group:
            group.create_task(self._follow())
            if not self._store.database.file:
                group.create_task(self._listen())

    async def look(self) -> None:
        """Reads whatever has changed among the sections and tournaments that the store holds."""
        store = self._store
        # Taken before the queries, so that a lower number in the tables can only mean a loss.
        versions = {id_: ledger.version for id_, ledger in store.kept_ledgers.items()}
        revisions = {id_: each.revision for id_, each in store.kept_tournaments.items()}
        async with store.reading() as connection:
            epoch = await epochs.read(connection)
            stored: dict[str, int] = {}
            for query, ids in ((_VERSIONS, versions), (_REVISIONS, revisions)):
                if ids:
                    rows = await connection.execute(query, {"ids": list(ids)})
                    stored |= {row[0]: row[1] or 0 for row in rows}
        lost = any(stored.get(id_, -1) < known for id_, known in (versions | revisions).items())
        if lost or store.rewound or epoch != store.epoch:
            await self._start_afresh()
            return
        for tournament_id in (id_ for id_ in revisions if stored[id_] > revisions[id_]):
            await store.tournament(tournament_id)
        behind = [id_ for id_ in versions if stored[id_] > versions[id_]]
        listed = (id_ for each in store.kept_tournaments.values() for id_ in each.all)
        for section_id in [*behind, *(id_ for id_ in listed if id_ not in store.kept_ledgers)]:
            # One that has been removed is refused, but only once it has been read.
            with suppress(Refusal):
                await store.ledger(section_id)

    async def _start_afresh(self) -> None:
        """The database has been put back under the service, by a restore or a failover."""
        store = self._store
        async with store.database.writing() as connection:
            await epochs.end(connection, store.epoch)
            epoch = await epochs.read(connection)
        log.warning("The database has gone back to an earlier state; a new epoch begins")
        store.start_afresh(epoch)
        for restart in self.restarts:
            restart()

    async def _follow(self) -> None:
        wanted = self._store.wanted
        while True:
            with suppress(TimeoutError):
                async with asyncio.timeout(_POLL_SECONDS):
                    await wanted.wait()
            wanted.clear()
            try:
                await self.look()
            except Refusal:
                # The database has logged its outage.
                continue
            except Exception:
                log.exception("Could not follow the database")

    async def _listen(self) -> None:
        while True:
            try:
                await self._listen_until_cut_off()
            except Exception as error:
                if not as_outage(error):
                    log.exception("Could not listen to the database")
            await asyncio.sleep(1)

    async def _listen_until_cut_off(self) -> None:
        def heard(_connection: Any, _process: int, _channel: str, sender: str) -> None:
            if sender != self._store.id:
                self._store.wanted.set()

        connection = await postgresql.connect(self._store.database.url)
        try:
            await connection.execute("SELECT pg_advisory_lock_shared($1)", postgresql.SERVING)
            await connection.add_listener(postgresql.CHANNEL, heard)
            self._store.wanted.set()
            # A listener only receives, so by itself it would never notice a dead link.
            while True:
                await asyncio.sleep(_POLL_SECONDS)
                await connection.execute("SELECT 1")
        finally:
            connection.terminate()
