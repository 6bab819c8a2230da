"""Who is watching what. The slowest viewer paces nobody, and holds one message for each subject."""

import asyncio
from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Annotated, Any, Literal, NotRequired

from pydantic_core import to_json
from typing_extensions import TypedDict

from clinch_service.access.address import Address
from clinch_service.ledger.fold import Ledger
from clinch_service.ledger.shapes import described_as
from clinch_service.ledger.tournament_log import OnDisplay
from clinch_service.refusals import Refusal, not_found
from clinch_service.reporting.rendering import Reader
from clinch_service.reporting.reporter import Reporter
from clinch_service.reporting.snapshot import Snapshot
from clinch_service.store.log import Store, being_restored
from clinch_service.store.tables import now
from clinch_service.store.tournaments import Tournament

HEARTBEAT_SECONDS = 10
CALL_SECONDS = 60
"""How long the display shows an award that was called, unless another follows."""


class NamedSection(TypedDict):
    id: str
    name: str


class NamedContest(NamedSection):
    by: str
    sections: list[str]


class Calling(TypedDict):
    seconds: int
    award: Annotated[dict[str, Any], described_as(OnDisplay)]


class TournamentMessage(TypedDict):
    type: Literal["tournament"]
    epoch: str
    id: str
    revision: int
    name: str
    sections: list[NamedSection]
    contests: list[NamedContest]
    currency: str | None
    display_sections: list[str] | None
    display_contests: list[str] | None
    display_text: str
    spectator_url: str
    reachable: bool
    published_display_url: NotRequired[str]
    calling: NotRequired[Calling]


class Viewer:
    """One socket's outbox: the newest unsent message on each subject."""

    __slots__ = ("_ending", "_ready", "_unsent", "_versions", "reader")

    def __init__(self, reader: Reader) -> None:
        self.reader: Reader = reader
        self._unsent: dict[str, str] = {}
        self._versions: dict[str, int] = {}
        self._ready = asyncio.Event()
        self._ending: Refusal | None = None

    def offer(self, subject: str, version: int, message: str) -> None:
        if version > self._versions.get(subject, -1):
            self._versions[subject] = version
            self._unsent[subject] = message
            self._ready.set()

    def show(self, snapshot: Snapshot) -> None:
        self.offer(snapshot.ledger.id, snapshot.serial, snapshot.messages[self.reader])

    def end(self, refusal: Refusal) -> None:
        self._ending = refusal
        self._ready.set()

    async def next_message(self) -> str:
        while not (self._unsent or self._ending):
            self._ready.clear()
            await self._ready.wait()
        if self._ending:
            raise self._ending
        return self._unsent.pop(next(iter(self._unsent)))


class Hub:
    def __init__(self, store: Store, reporter: Reporter, address: Address) -> None:
        self._store = store
        self._reporter = reporter
        self.address = address
        """Where other devices find the service now."""
        self._sections: defaultdict[str, set[Viewer]] = defaultdict(set)
        self._tournaments: defaultdict[str, set[Viewer]] = defaultdict(set)
        self._listed: set[str] = set()
        self._beats = 0
        self._copy_url: str | None = None
        self._redescribed = 0
        store.listeners.append(self.changed)
        reporter.listeners.append(self._reported)

    @contextmanager
    def watching(self, viewer: Viewer, subject: str, *, tournament: bool) -> Iterator[None]:
        viewers = self._tournaments if tournament else self._sections
        viewers[subject].add(viewer)
        try:
            yield
        finally:
            viewers[subject].discard(viewer)
            if not viewers[subject]:
                del viewers[subject]

    def changed(self, change: Ledger | Tournament) -> None:
        if isinstance(change, Tournament):
            self._revised(change)
        elif change.removed:
            for viewer in self._sections.get(change.id, ()):
                viewer.end(not_found("such section"))
        else:
            self._reporter.refresh(change)
            written = to_json({"type": "written", "id": change.id, "version": change.version})
            # It says to read the boards again, and a contest has none.
            for viewer in () if change.contest else self._tournaments.get(change.tournament, ()):
                if viewer.reader != "public":
                    viewer.offer(f"written {change.id}", change.version, written.decode())

    def start_afresh(self) -> None:
        """Ends every socket. Its page connects again, and is told everything in the new epoch."""
        self._listed.clear()
        for viewers in (*self._sections.values(), *self._tournaments.values()):
            for viewer in viewers:
                viewer.end(being_restored())

    async def beat(self) -> None:
        """A page cannot see the protocol's pings, so it is sent a sign of life that it can."""
        self._beats += 1
        for viewers in self._tournaments.values():
            for viewer in viewers:
                viewer.offer("heartbeat", self._beats, '{"type":"heartbeat"}')

    def spectator_url(self, tournament_id: str) -> str:
        if self._copy_url:
            return f"{self._copy_url}index.html?t={tournament_id}"
        return self.address.spectators(tournament_id)

    def lead_spectators_to(self, copy_url: str | None) -> None:
        """To a published copy, or back to this service. Open displays change their QR codes."""
        if copy_url != self._copy_url:
            self._copy_url = copy_url
            self._moved()

    def move_to(self, address: Address) -> None:
        if address != self.address:
            self.address = address
            self._moved()

    def _moved(self) -> None:
        for tournament_id in self._tournaments:
            if tournament := self._store.kept_tournaments.get(tournament_id):
                self._describe_again(tournament)

    def _describe_again(self, tournament: Tournament) -> None:
        """For a change in its message that is no new revision."""
        self._redescribed += 1
        message = self.encode(tournament)
        for viewer in self._tournaments.get(tournament.id, ()):
            viewer.offer("again", self._redescribed, message)

    def describe(self, tournament: Tournament) -> TournamentMessage:
        sections, contests = tournament.sections, tournament.contests
        shown = [each for each in tournament.display_sections or () if each in sections | contests]
        message: TournamentMessage = {
            "type": "tournament",
            "epoch": self._store.epoch,
            "id": tournament.id,
            "revision": tournament.revision,
            "name": tournament.name,
            "sections": [{"id": id_, "name": name} for id_, name in sections.items()],
            "contests": [
                {
                    "id": each.id,
                    "name": each.name,
                    "by": each.by,
                    "sections": list(filter(each.counts, sections)),
                }
                for each in tournament.facts.contests
            ],
            "currency": tournament.facts.currency,
            "display_sections": [each for each in shown if each in sections] if shown else None,
            "display_contests": [each for each in shown if each in contests] if shown else None,
            "display_text": tournament.display_text,
            "spectator_url": self.spectator_url(tournament.id),
            "reachable": self.address.reachable,
        }
        if self._copy_url:
            message["published_display_url"] = f"{self._copy_url}display.html?t={tournament.id}"
        if (award := _being_called(tournament)) and self._stands(award):
            message["calling"] = {"seconds": CALL_SECONDS, "award": award.model_dump(mode="json")}
        return message

    def _stands(self, award: OnDisplay) -> bool:
        """Whether no correction has changed it, and its section is still public."""
        snapshot = self._reporter.published(award.section)
        return snapshot is None or (
            snapshot.ledger.public_view != "nothing" and award.key in snapshot.call_keys
        )

    def encode(self, tournament: Tournament) -> str:
        return to_json(self.describe(tournament)).decode()

    def _revised(self, tournament: Tournament) -> None:
        message = self.encode(tournament)
        for viewer in self._tournaments.get(tournament.id, ()):
            viewer.offer(tournament.id, tournament.revision, message)
        # A section that another process added may have been reported here before it was listed.
        for section in tournament.all.keys() - self._listed:
            if snapshot := self._reporter.published(section):
                self._reported(snapshot)
        self._listed.update(tournament.all)

    def _reported(self, snapshot: Snapshot) -> None:
        ledger = snapshot.ledger
        for viewer in self._sections.get(ledger.id, ()):
            viewer.show(snapshot)
        for viewer in self._tournaments.get(ledger.tournament, ()):
            viewer.show(snapshot)
        tournament = self._store.kept_tournaments.get(ledger.tournament)
        if tournament and (award := _being_called(tournament)) and award.section == ledger.id:
            self._describe_again(tournament)


def _being_called(tournament: Tournament) -> OnDisplay | None:
    award = tournament.facts.on_display
    return award if award and (now() - award.at).total_seconds() < CALL_SECONDS else None
