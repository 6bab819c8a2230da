"""The ledger: all that a section's events add up to."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from datetime import datetime, timedelta
from typing import Any, assert_never

from clinch.section import Game, Player, Section
from clinch.section.progress import progress
from clinch.section.results import ORDINARY_RESULTS
from clinch_service.ledger import events
from clinch_service.ledger.events import Entry, Event, PublicView
from clinch_service.refusals import not_found

Meeting = tuple[int, frozenset[int]]
"""A round and two players: a game's identity, which outlasts a change of board or colours."""


def meeting(game: Game) -> Meeting:
    return game.round, frozenset((game.white, game.black))


@dataclass(frozen=True)
class Ledger:
    id: str
    tournament: str
    version: int = 0
    updated_at: datetime = datetime.min
    section: Section = field(default_factory=Section)
    removed: bool = False

    report_version: int = 0
    """The last event that can have changed a report. Payments, for one, cannot."""
    upset_version: int = 0
    """The last event that can have undone a clinch."""

    public_view: PublicView = "clinched"
    auto_lock_minutes: int | None = None
    quiet_since: datetime | None = None
    """When the auto-lock's clock started; None while it is stopped."""
    awards: dict[str, Any] | None = None
    """The locked report."""
    former_awards: dict[str, Any] | None = None
    """The report that was locked before the latest unlock."""

    payments: tuple[Entry[events.PaymentMade], ...] = ()
    handovers: tuple[Entry[events.TrophyHandedOver], ...] = ()
    voided: Mapping[int, str] = field(default_factory=dict)
    """The reason for each voided payment or handover, by its version."""

    # What people typed here, which no file may overrule without asking.
    entered_by: Mapping[Meeting, str] = field(default_factory=dict)
    entered_fields: frozenset[tuple[int, str]] = frozenset()
    entered_byes: frozenset[tuple[int, int]] = frozenset()

    @property
    def locked(self) -> bool:
        return self.awards is not None

    @property
    def payouts(self) -> tuple[Entry[events.PaymentMade | events.TrophyHandedOver], ...]:
        return (*self.payments, *self.handovers)

    @property
    def lock_at(self) -> datetime | None:
        """When the section will lock itself, if nothing changes first."""
        if self.auto_lock_minutes is None or self.quiet_since is None or self.locked:
            return None
        if self.removed or progress(self.section, live=True).stage != "finished":
            return None
        return self.quiet_since + timedelta(minutes=self.auto_lock_minutes)

    def next_entries(self, new: Iterable[Event], who: str, at: datetime) -> list[Entry]:
        return [Entry(n, who, at, event) for n, event in enumerate(new, self.version + 1)]

    def game(self, round_: int, board: int) -> Game:
        for game in reversed(self.section.games):
            if game.board == board and game.round == round_:
                return game
        raise not_found(f"game on board {board} in round {round_} of {self.section.name}")

    def player(self, player_id: int) -> Player:
        for player in self.section.players:
            if player.id == player_id:
                return player
        raise not_found(f"player with the id {player_id} in {self.section.name}")


def fold(ledger: Ledger, entries: Iterable[Entry]) -> Ledger:
    for entry in entries:
        ledger = replace(
            ledger, version=entry.version, updated_at=entry.at, **_changes(ledger, entry)
        )
    return ledger


def can_upset(event: Event) -> bool:
    """Whether the event can undo a clinch. A game that ends in an ordinary way never does."""
    if isinstance(event, events.ResultEntered):
        return event.replaces is not None or event.result not in ORDINARY_RESULTS
    return isinstance(event, events.SectionEvent)


def _changes(ledger: Ledger, entry: Entry) -> dict[str, Any]:
    event = entry.event
    reported = {"report_version": entry.version}
    if isinstance(event, events.SectionEvent):
        return {
            "section": ledger.section.model_copy(update=_section_changes(ledger.section, event)),
            "quiet_since": entry.at,
            "upset_version": entry.version if can_upset(event) else ledger.upset_version,
            **_typed_here(ledger, event, entry.who),
            **reported,
        }
    match event:
        case events.SectionCreated():
            return {"section": event.section, **reported}
        case events.SectionRemoved():
            return {"removed": True}
        case events.SettingsChanged():
            restarted = event.auto_lock_minutes != ledger.auto_lock_minutes
            quiet_since = entry.at if restarted else ledger.quiet_since
            return {**dict(event), "quiet_since": quiet_since, **reported}
        case events.AwardsLocked():
            return {"awards": event.report, **reported}
        case events.AwardsUnlocked():
            return {"awards": None, "former_awards": ledger.awards, "quiet_since": None, **reported}
        case events.PaymentMade():
            return {"payments": (*ledger.payments, entry)}
        case events.TrophyHandedOver():
            return {"handovers": (*ledger.handovers, entry)}
        case events.PayoutVoided():
            return {"voided": {**ledger.voided, event.payout: event.reason}}
    assert_never(event)


def _section_changes(section: Section, event: events.SectionEvent) -> dict[str, Any]:
    """Nothing is checked here: an event was checked when it was decided, and is now a fact."""
    match event:
        case events.ResultEntered():
            return {"games": section.with_results({(event.round, event.board): event.result}).games}
        case events.DetailsChanged():
            return dict(event)
        case events.PrizesSet():
            return dict(event.setup)
        case events.PlayersChanged():
            players = {player.id: player for player in (*section.players, *event.players)}
            return {"players": tuple(p for p in players.values() if p.id not in event.removed)}
        case events.PairingsChanged():
            boards, players_off = set(event.unpaired), set(event.byes_removed)
            games = (g for g in section.games if g.round != event.round or g.board not in boards)
            byes = (
                b for b in section.byes if b.round != event.round or b.player not in players_off
            )
            return {"games": (*games, *event.games), "byes": (*byes, *event.byes)}
        case events.RulingMade():
            return {"rulings": (*section.rulings, event.ruling)}
        case events.RulingWithdrawn():
            return {"rulings": section.rulings[: event.index] + section.rulings[event.index + 1 :]}


def _typed_here(ledger: Ledger, event: events.SectionEvent, who: str) -> dict[str, Any]:
    match event:
        case events.ResultEntered():
            entered_by = {**ledger.entered_by}
            game = meeting(ledger.game(event.round, event.board))
            if event.imported:
                entered_by.pop(game, None)
            else:
                entered_by[game] = who
            return {"entered_by": entered_by}
        case events.PlayersChanged():
            fields = {
                (player, name)
                for player, names in changed_fields(ledger.section, event).items()
                for name in names
            }
            kept = ledger.entered_fields
            return {"entered_fields": kept - fields if event.imported else kept | fields}
        case events.PairingsChanged():
            players = (*event.byes_removed, *(bye.player for bye in event.byes))
            byes = {(event.round, player) for player in players}
            held = ledger.entered_byes
            return {"entered_byes": held - byes if event.imported else held | byes}
    return {}


def changed_fields(section: Section, event: events.PlayersChanged) -> dict[int, list[str]]:
    """For each player whom the section already has, the fields that the event changes."""
    before = {player.id: player for player in section.players}
    return {
        player.id: [name for name, value in player if value != getattr(before[player.id], name)]
        for player in event.players
        if player.id in before
    }
