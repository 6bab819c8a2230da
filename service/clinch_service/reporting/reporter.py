"""Keeps each ledger's newest report, calculating once for any number of writes and readers."""

import asyncio
import logging
import time
from collections.abc import AsyncIterator, Callable, Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import partial

from clinch import Budget, Report
from clinch.outcomes import Task
from clinch.outcomes.engine import FEW_GAMES
from clinch_service.ledger.fold import Ledger
from clinch_service.monitoring import metrics
from clinch_service.refusals import Refusal
from clinch_service.reporting import rendering
from clinch_service.reporting.packing import Packer, Parcel
from clinch_service.reporting.refiner import Refiner
from clinch_service.reporting.rendering import Rendering
from clinch_service.reporting.snapshot import Snapshot
from clinch_service.reporting.workers import Workers
from clinch_service.store import promises
from clinch_service.store.damage import Damaged
from clinch_service.store.log import Store, being_restored

log = logging.getLogger(__name__)

BUDGET_SECONDS = Budget().seconds
_SECONDS_WHERE_HARD = 0.4
"""For a section of many games whose last report was slow and still not exact: the screens need not
wait for that again, as what was proved stands, and the rest follows at leisure."""
_PROOFS_KEPT = 20
_CLOSE_SECONDS = 2


@dataclass
class _Feed:
    wanted: Ledger
    snapshot: Snapshot | None = None
    step: asyncio.Task[None] | None = None
    stop: asyncio.Event = field(default_factory=asyncio.Event)
    stop_refining: asyncio.Event = field(default_factory=asyncio.Event)
    behind_since: float = 0
    packer: Packer = field(default_factory=Packer)
    proofs: dict[int, str] = field(default_factory=dict)
    """Of the latest reports, by their version, the newest last."""
    hard: bool = False

    def covering(self, version: int) -> Snapshot | None:
        return self.snapshot if self.snapshot and self.snapshot.ledger.version >= version else None


class Reporter:
    """One calculation at a time for each section, so reports come out in order."""

    def __init__(self, store: Store, workers: Workers) -> None:
        self.listeners: list[Callable[[Snapshot], None]] = []
        self._store = store
        self._workers = workers
        self._feeds: dict[str, _Feed] = {}
        self._refiner = Refiner()
        self._refinements: set[asyncio.Task[None]] = set()

    def refresh(self, ledger: Ledger) -> None:
        """Starts on this ledger's report, unless it or a newer one is in hand."""
        feed = self._feed(ledger)
        if ledger.version > feed.wanted.version:
            if ledger.report_version > feed.wanted.report_version:
                feed.stop_refining.set()
                # Once the screens are a whole budget behind, a calculation is left to finish. A
                # steady stream of results would otherwise supersede every one of them.
                if time.monotonic() - feed.behind_since < BUDGET_SECONDS:
                    feed.stop.set()
            feed.wanted = ledger
        if feed.step is None and not feed.covering(feed.wanted.version):
            feed.behind_since = time.monotonic()
            self._step(feed)

    async def current(self, section_id: str) -> Snapshot:
        """A report that covers every write acknowledged so far."""
        return await self.covering(await self._store.ledger(section_id))

    async def covering(self, ledger: Ledger) -> Snapshot:
        while not (snapshot := (feed := self._feed(ledger)).covering(ledger.version)):
            self.refresh(ledger)
            assert feed.step is not None
            await asyncio.shield(feed.step)
        return snapshot

    def published(self, section_id: str) -> Snapshot | None:
        feed = self._feeds.get(section_id)
        return feed.snapshot if feed else None

    async def latest(self, section_ids: Iterable[str]) -> AsyncIterator[Snapshot]:
        """Each section's report: first those that are published, then those that take a wait.

        Removed and damaged sections are left out. So is one whose report fails, which is retried.
        """
        awaited = []
        for section_id in section_ids:
            try:
                ledger = await self._store.latest_ledger(section_id)
            except Damaged:
                continue
            if ledger.removed:
                continue
            if snapshot := self.published(section_id):
                yield snapshot
            else:
                awaited.append(ledger)
        for ledger in awaited:
            if snapshot := await self.unless_it_fails(ledger):
                yield snapshot

    async def unless_it_fails(self, ledger: Ledger) -> Snapshot | None:
        """As `covering`, for a reader of many sections, whom one fault must not cost the rest."""
        with suppress(Exception):
            return await self.covering(ledger)
        return None

    async def earlier(self, snapshot: Snapshot, version: int) -> Report:
        """The director's report as it was at a version."""
        if version >= snapshot.ledger.report_version:
            return snapshot.report
        ledger = await self._store.earlier(snapshot.ledger, version)
        # If nothing that the prizes can feel has changed since, the newest proof holds for it too.
        then = self._feed(snapshot.ledger).proofs.get(ledger.report_version)
        proofs = list(filter(None, [snapshot.rendering.proof, then]))
        made = await self._render(ledger, Packer(), "recall", proofs)
        return Snapshot(snapshot.epoch, ledger, made).report

    def parcel(self, ledger: Ledger) -> Parcel:
        """The section as a worker takes it, at little cost if it has been packed for a report."""
        return self._feed(ledger).packer.section(ledger)

    async def retry(self) -> None:
        """A calculation that failed must not leave an old report up until the next write."""
        for feed in list(self._feeds.values()):
            self.refresh(feed.wanted)

    def start_afresh(self) -> None:
        """What is being calculated now is never published."""
        for feed in self._feeds.values():
            feed.stop.set()
            feed.stop_refining.set()
        self._feeds.clear()

    async def close(self) -> None:
        """Calculations are told to stop, and a transaction under way is given time to end."""
        steps = [feed.step for feed in self._feeds.values() if feed.step]
        self.start_afresh()
        with suppress(TimeoutError):
            ended = asyncio.gather(*steps, *self._refinements, return_exceptions=True)
            await asyncio.wait_for(ended, _CLOSE_SECONDS)
        await self._refiner.close()

    def _feed(self, ledger: Ledger) -> _Feed:
        kept = self._store.kept_ledgers.get(ledger.id)
        if kept is None or kept.version < ledger.version:
            raise being_restored()
        if ledger.id not in self._feeds:
            self._feeds[ledger.id] = _Feed(ledger)
        return self._feeds[ledger.id]

    def _step(self, feed: _Feed) -> None:
        feed.step = asyncio.create_task(self._advance(feed))
        feed.step.add_done_callback(_log_failure)

    async def _advance(self, feed: _Feed) -> None:
        ledger, last = feed.wanted, feed.snapshot
        feed.stop = asyncio.Event()
        try:
            if last and last.ledger.report_version == ledger.report_version:
                self._publish(feed, replace(last, ledger=ledger))
            else:
                made = await self._first_look(feed, ledger)
                # What a calculation that was cut short leaves in doubt, the next will soon settle.
                if self._in_use(feed) and (made.exact or not feed.stop.is_set()):
                    await self._keep_promises(last, ledger, made)
                    self._publish(feed, Snapshot(self._store.epoch, ledger, made))
                    if not made.complete:
                        self._start_refining(feed, ledger)
        except Exception:
            # The change may have undone a clinch, so the screens must not go on vouching for it.
            if feed.snapshot and not feed.snapshot.outdated:
                self._publish(feed, replace(feed.snapshot, outdated=True))
            raise
        finally:
            feed.step = None
        if self._in_use(feed) and not feed.covering(feed.wanted.version):
            self._step(feed)

    async def _first_look(self, feed: _Feed, ledger: Ledger) -> Rendering:
        proofs = list(feed.proofs.values())[-1:]
        if feed.snapshot is None:
            proofs = await promises.proofs(self._store, ledger.id)
        seconds = BUDGET_SECONDS
        if feed.hard and ledger.remaining_games > FEW_GAMES:
            seconds = min(seconds, _SECONDS_WHERE_HARD)
        started = time.monotonic()
        made = await self._render(ledger, feed.packer, "first_look", proofs, seconds, feed.stop)
        slow = time.monotonic() - started > 2 * _SECONDS_WHERE_HARD
        feed.hard = bool(made.proof) and not made.exact and (feed.hard or slow)
        return made

    def _start_refining(self, feed: _Feed, ledger: Ledger) -> None:
        if self._in_use(feed) and feed.wanted.report_version == ledger.report_version:
            feed.stop_refining = asyncio.Event()
            task = asyncio.create_task(self._refine(feed, feed.stop_refining))
            self._refinements.add(task)
            task.add_done_callback(self._refinements.discard)
            task.add_done_callback(_log_failure)

    async def _refine(self, feed: _Feed, stop: asyncio.Event) -> None:
        assert feed.snapshot is not None
        first = feed.snapshot
        async for better in self._refiner.improvements(first, feed.packer, stop):
            await self._keep_promises(feed.snapshot, first.ledger, better)
            if not stop.is_set():
                # A payment may have raised the version meanwhile.
                shown = feed.snapshot
                count = shown.refinements + (better.reports != shown.rendering.reports)
                self._publish(feed, replace(shown, rendering=better, refinements=count))

    def _in_use(self, feed: _Feed) -> bool:
        return self._feeds.get(feed.wanted.id) is feed

    async def _render(
        self,
        ledger: Ledger,
        packer: Packer,
        task: Task,
        proofs: Sequence[str],
        seconds: float = BUDGET_SECONDS,
        stop: asyncio.Event | None = None,
    ) -> Rendering:
        detecting = not any(each.over_clinch_limit for each in ledger.sections)
        long = detecting and ledger.remaining_games > FEW_GAMES
        source = ledger.awards or packer.pack(ledger)
        job = partial(
            rendering.render, source, ledger.public_view, seconds, task, proofs, ledger.public_calls
        )
        with metrics.CALCULATIONS.time():
            return await self._workers.run(job, long=long, stop=stop)

    async def _keep_promises(self, last: Snapshot | None, ledger: Ledger, made: Rendering) -> None:
        if (
            last is None
            or (last.rendering.promises, last.rendering.proof) != (made.promises, made.proof)
            or last.ledger.upset_version != ledger.upset_version
        ):
            try:
                said = promises.Said(
                    made.reports["director"], made.promises, made.exactness, made.proof
                )
                await promises.record(self._store, ledger, said, last.ledger if last else None)
            except Refusal as refusal:
                # A full disk must not freeze the screens. The older promises stay to compare with.
                log.warning("Could not store what section %s promises: %s", ledger.id, refusal)
            except Exception:
                log.exception("Could not store what section %s promises", ledger.id)

    def _publish(self, feed: _Feed, snapshot: Snapshot) -> None:
        if not self._in_use(feed):
            return
        news = feed.snapshot is None or feed.snapshot.serial != snapshot.serial
        feed.snapshot = snapshot
        if proof := snapshot.rendering.proof:
            feed.proofs[snapshot.ledger.report_version] = proof
            feed.proofs = dict(list(feed.proofs.items())[-_PROOFS_KEPT:])
        feed.behind_since = time.monotonic()
        for listener in self.listeners if news else ():
            listener(snapshot)


def _log_failure(step: asyncio.Task[None]) -> None:
    if not step.cancelled() and (error := step.exception()):
        log.error("A report could not be made", exc_info=error)
