"""Keeps each section's newest report, calculating once for any number of writes and readers."""

import asyncio
import logging
import time
from collections.abc import AsyncIterator, Callable, Iterable, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cached_property, partial

from pydantic_core import to_json

from clinch import Budget, Report, Result
from clinch_service.ledger.fold import Ledger
from clinch_service.monitoring import metrics
from clinch_service.refusals import Refusal
from clinch_service.reporting import rendering
from clinch_service.reporting.packing import Packer
from clinch_service.reporting.rendering import READERS, Reader, Rendering
from clinch_service.reporting.workers import Workers
from clinch_service.store import setbacks
from clinch_service.store.log import Store, being_restored

log = logging.getLogger(__name__)

# Once the screens are this far behind, a calculation is left to finish. A steady stream of results
# would otherwise supersede every one of them.
_PATIENCE_SECONDS = Budget().seconds
_QUICK_GAMES = 10
_CLOSE_SECONDS = 2


@dataclass(frozen=True)
class Snapshot:
    """A ledger and its report."""

    epoch: str
    ledger: Ledger
    rendering: Rendering

    @cached_property
    def report(self) -> Report:
        """The director's view."""
        return Report.model_validate_json(self.rendering.reports["director"])

    @cached_property
    def messages(self) -> dict[Reader, str]:
        briefs = self.rendering.briefs
        return {
            each: stamped(briefs[each], self.epoch, self.ledger, type="section") for each in READERS
        }

    def report_json(self, reader: Reader) -> str:
        return stamped(self.rendering.reports[reader], self.epoch, self.ledger)


def stamped(encoded: str, epoch: str, ledger: Ledger, **more: object) -> str:
    """An encoded JSON object, with the fields that say which state it shows put in front."""
    stamp = {
        **more,
        "epoch": epoch,
        "id": ledger.id,
        "version": ledger.version,
        "updated_at": ledger.updated_at,
        "public_view": ledger.public_view,
    }
    return f"{to_json(stamp).decode()[:-1]},{encoded[1:]}"


@dataclass
class _Feed:
    wanted: Ledger
    snapshot: Snapshot | None = None
    step: asyncio.Task[None] | None = None
    stop: asyncio.Event = field(default_factory=asyncio.Event)
    behind_since: float = 0
    packer: Packer = field(default_factory=Packer)

    def covering(self, version: int) -> Snapshot | None:
        return self.snapshot if self.snapshot and self.snapshot.ledger.version >= version else None


class Reporter:
    """One calculation at a time for each section, so reports come out in order."""

    def __init__(self, store: Store, workers: Workers) -> None:
        self.listeners: list[Callable[[Snapshot], None]] = []
        self._store = store
        self._workers = workers
        self._feeds: dict[str, _Feed] = {}

    def refresh(self, ledger: Ledger) -> None:
        """Starts on this ledger's report, unless it or a newer one is in hand."""
        feed = self._feed(ledger)
        if ledger.version > feed.wanted.version:
            overtaken = ledger.report_version > feed.wanted.report_version
            if overtaken and time.monotonic() - feed.behind_since < _PATIENCE_SECONDS:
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
        """Each section's report, with no wait where one is published. Removed ones are left out."""
        for section_id in section_ids:
            ledger = await self._store.latest_ledger(section_id)
            if not ledger.removed:
                yield self.published(section_id) or await self.covering(ledger)

    async def earlier(self, snapshot: Snapshot, version: int) -> Report:
        """The director's report as it was at a version."""
        if version >= snapshot.ledger.report_version:
            return snapshot.report
        ledger = await self._store.earlier(snapshot.ledger, version)
        return Snapshot(snapshot.epoch, ledger, await self._render(ledger, Packer())).report

    async def what_if(self, ledger: Ledger, results: Mapping[int, Result], reader: Reader) -> str:
        parcel = self._feed(ledger).packer.pack(ledger.section)
        audience = rendering.audience(reader, ledger.public_view)
        job = partial(rendering.what_if, parcel, results, audience)
        report = await self._workers.run(job, long=True)
        return stamped(report, self._store.epoch, ledger, what_if=True)

    async def retry(self) -> None:
        """A calculation that failed must not leave an old report up until the next write."""
        for feed in list(self._feeds.values()):
            self.refresh(feed.wanted)

    def start_afresh(self) -> None:
        """What is being calculated now is never published."""
        for feed in self._feeds.values():
            feed.stop.set()
        self._feeds.clear()

    async def close(self) -> None:
        """Calculations are told to stop, and a transaction under way is given time to end."""
        steps = [feed.step for feed in self._feeds.values() if feed.step]
        self.start_afresh()
        with suppress(TimeoutError):
            await asyncio.wait_for(asyncio.gather(*steps, return_exceptions=True), _CLOSE_SECONDS)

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
                self._publish(feed, ledger, last.rendering)
            else:
                made = await self._render(ledger, feed.packer, feed.stop)
                # Bounds from a calculation that was cut short would take clinches off the screens.
                if self._in_use(feed) and (made.exact or not feed.stop.is_set()):
                    await self._keep_promises(last, ledger, made)
                    self._publish(feed, ledger, made)
        finally:
            feed.step = None
        if self._in_use(feed) and not feed.covering(feed.wanted.version):
            self._step(feed)

    def _in_use(self, feed: _Feed) -> bool:
        return self._feeds.get(feed.wanted.id) is feed

    async def _render(
        self, ledger: Ledger, packer: Packer, stop: asyncio.Event | None = None
    ) -> Rendering:
        section = ledger.section
        limit, games = section.rules.clinch_limit, len(section.open_games)
        long = games > _QUICK_GAMES and (limit == "all" or games <= limit)
        job = partial(rendering.render, ledger.awards or packer.pack(section), ledger.public_view)
        with metrics.CALCULATIONS.time():
            return await self._workers.run(job, long=long, stop=stop)

    async def _keep_promises(self, last: Snapshot | None, ledger: Ledger, made: Rendering) -> None:
        if (
            last is None
            or last.rendering.promises != made.promises
            or last.ledger.upset_version != ledger.upset_version
        ):
            try:
                report, shown = made.reports["director"], last.ledger if last else None
                await setbacks.record(self._store, ledger, report, made.promises, shown)
            except Refusal as refusal:
                # A full disk must not freeze the screens. The older promises stay to compare with.
                log.warning("Could not store what section %s promises: %s", ledger.id, refusal)
            except Exception:
                log.exception("Could not store what section %s promises", ledger.id)

    def _publish(self, feed: _Feed, ledger: Ledger, made: Rendering) -> None:
        if not self._in_use(feed):
            return
        feed.snapshot = Snapshot(self._store.epoch, ledger, made)
        feed.behind_since = time.monotonic()
        for listener in self.listeners:
            listener(feed.snapshot)


def _log_failure(step: asyncio.Task[None]) -> None:
    if not step.cancelled() and (error := step.exception()):
        log.error("A report could not be made", exc_info=error)
