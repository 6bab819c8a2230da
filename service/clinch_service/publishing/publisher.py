"""Follows what the public is shown, and hands each new state to the sender."""

import asyncio
import logging
from contextlib import suppress
from pathlib import Path

from clinch import InputError
from clinch_service.live.hub import HEARTBEAT_SECONDS, Hub
from clinch_service.publishing.edition import Shown
from clinch_service.publishing.plan import Plan
from clinch_service.publishing.plan_file import PlanFile
from clinch_service.publishing.sender import Sender, State
from clinch_service.refusals import Refusal
from clinch_service.reporting.reporter import Reporter
from clinch_service.store import tournaments
from clinch_service.store.log import Store

log = logging.getLogger(__name__)

_PAUSE_SECONDS = 0.25
"""Between two editions, so that a burst of results costs few."""
_CLOSE_SECONDS = 3


class Publisher:
    def __init__(self, store: Store, reporter: Reporter, hub: Hub, database: Path | None) -> None:
        self.plan: Plan | None = None
        self.sender: Sender | None = None
        """The latest, which may have ended."""
        self.file = PlanFile(database) if database else None
        self._store, self._reporter, self._hub = store, reporter, hub
        self._changed = asyncio.Event()
        self._following: asyncio.Task[None] | None = None
        store.listeners.append(lambda _: self._changed.set())
        reporter.listeners.append(lambda _: self._changed.set())

    @property
    def state(self) -> State:
        if self.sender and self.plan:
            return self.sender.state
        return "stopping" if self.sender and self.sender.is_alive() else "off"

    def resume(self, plan: Plan | None) -> None:
        """At the start: the command line's plan, or else the one that the console last set."""
        if plan is None and self.file:
            try:
                plan = self.file.read()
            except (OSError, ValueError, TypeError, InputError):
                log.warning("%s cannot be read, so nothing is published", self.file.path)
        self._follow(plan)

    def change(self, plan: Plan | None, *, remove: bool = False) -> None:
        """With `remove`, the results are taken out of the copy that ends."""
        try:
            if self.file:
                self.file.write(plan)
        except OSError as error:
            raise Refusal("unavailable", f"The setting could not be saved: {error}") from None
        self._follow(plan, remove=remove)

    async def close(self) -> None:
        self._follow(None)
        if self.sender:
            await asyncio.to_thread(self.sender.join, _CLOSE_SECONDS)

    def _follow(self, plan: Plan | None, *, remove: bool = False) -> None:
        if self.plan and self.sender and self._following:
            self._following.cancel()
            same_place = plan is not None and plan.target == self.plan.target
            self.sender.end(remove=remove, silently=same_place)
        self.plan = plan
        self._hub.lead_spectators_to(plan.public_url if plan else None)
        if plan:
            self.sender = Sender(plan, self.sender)
            self.sender.start()
            self._following = asyncio.create_task(self._feed(self.sender))

    async def _feed(self, sender: Sender) -> None:
        """Also when nothing changes, so that a reader can tell a quiet hall from a dead laptop."""
        while True:
            self._changed.clear()
            try:
                # Shielded, since a query that is cancelled halfway can cost its connection.
                sender.offer(await asyncio.shield(self._shown()))
            except Refusal as refusal:
                log.warning("There is nothing new to publish: %s", refusal)
            except Exception:
                log.exception("What is to be published could not be read")
            await asyncio.sleep(_PAUSE_SECONDS)
            with suppress(TimeoutError):
                async with asyncio.timeout(HEARTBEAT_SECONDS):
                    await self._changed.wait()

    async def _shown(self) -> Shown:
        async with self._store.reading() as connection:
            listed = await tournaments.newest_first(connection)
        shown = []
        for each in listed:
            if not each["archived"]:
                found = await self._store.latest_tournament(each["id"])
                snapshots = [snapshot async for snapshot in self._reporter.latest(found.all)]
                shown.append((self._hub.describe(found), snapshots))
        return shown
