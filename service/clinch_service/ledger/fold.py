"""The ledger: all that a section's events add up to."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from datetime import datetime, timedelta
from functools import cached_property
from itertools import groupby
from typing import Any

from clinch.section import Game, Player, Section
from clinch.section.progress import progress
from clinch.section.results import ORDINARY_RESULTS
from clinch_service.ledger import events
from clinch_service.ledger.events import Entry, Event, PublicView
from clinch_service.refusals import not_found

Meeting = tuple[int, int, frozenset[int]]
"""A round, which of its games, and two players. It outlasts a change of board or colours."""


def meeting(game: Game) -> Meeting:
    return game.round, game.game, frozenset((game.white, game.black))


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
    dismissed_notes: Mapping[str, Entry[events.NoteDismissed]] = field(default_factory=dict)

    payments: tuple[Entry[events.PaymentMade], ...] = ()
    refunds: tuple[Entry[events.RefundMade], ...] = ()
    handovers: tuple[Entry[events.TrophyHandedOver], ...] = ()
    voided: Mapping[int, str] = field(default_factory=dict)
    """The reason for each voided payout, by its version."""

    result_changes: Mapping[Meeting, Entry] = field(default_factory=dict)
    """The latest change to each game's result, typed or imported."""

    # What people typed here, which no file may overrule without asking.
    entered_by: Mapping[Meeting, str] = field(default_factory=dict)
    entered_fields: frozenset[tuple[int, str]] = frozenset()
    entered_seats: frozenset[tuple[int, int]] = frozenset()
    """The round and player of each game or bye that was given or taken away."""
    removed_players: tuple[Player, ...] = ()
    declined: frozenset[str] = frozenset()
    """The keys of the questions about a file that the director has answered with no."""

    @property
    def locked(self) -> bool:
        return self.awards is not None

    @cached_property
    def names(self) -> dict[int, str]:
        return {player.id: player.name for player in self.section.players}

    @property
    def payouts(self) -> tuple[Entry[events.Payout], ...]:
        return (*self.payments, *self.refunds, *self.handovers)

    @property
    def lock_at(self) -> datetime | None:
        """When the auto-lock falls due. The report may still make it wait for the director."""
        if self.auto_lock_minutes is None or self.quiet_since is None or self.locked:
            return None
        finished = progress(self.section, live=True).stage == "finished"
        # With no prizes yet, "FINAL AWARDS" would tell the hall that nobody has won anything.
        if self.removed or not (finished and self.section.prizes):
            return None
        return self.quiet_since + timedelta(minutes=self.auto_lock_minutes)

    def next_entries(self, new: Iterable[Event], who: str, at: datetime) -> list[Entry]:
        return [Entry(n, who, at, event) for n, event in enumerate(new, self.version + 1)]

    def game(self, round_: int, board: int, number: int = 1) -> Game:
        for game in reversed(self.section.games):
            if game.board == board and game.round == round_ and game.game == number:
                return game
        which = "game" if number == 1 else "second game"
        raise not_found(f"{which} on board {board} in round {round_} of {self.section.name}")

    def games(self, round_: int, board: int) -> list[Game]:
        """The board's one game, or its two in their order."""
        return [self.game(round_, board, n + 1) for n in range(self.section.games_per_round)]

    def result_version(self, game: Game) -> int:
        """The version at which the game's result last changed; 0 if it never has."""
        change = self.result_changes.get(meeting(game))
        return change.version if change else 0

    def player(self, player_id: int) -> Player:
        for player in self.section.players:
            if player.id == player_id:
                return player
        raise not_found(f"player with the id {player_id} in {self.section.name}")


def fold(ledger: Ledger, entries: Iterable[Entry]) -> Ledger:
    for step in steps(entries):
        last = step[-1]
        if isinstance(last.event, events.SectionEvent):
            changes = _section_changes(ledger, step, last.event)
        else:
            changes = _other_changes(ledger, last, last.event)
        ledger = replace(ledger, version=last.version, updated_at=last.at, **changes)
    return ledger


def steps(entries: Iterable[Entry]) -> Iterator[list[Entry]]:
    """Each entry alone, but a run of results together: every step copies the list of games."""
    for results, run in groupby(entries, lambda each: isinstance(each.event, events.ResultEntered)):
        together = list(run)
        yield from [together] if results else ([entry] for entry in together)


def can_upset(event: Event) -> bool:
    """Whether the event can undo a clinch. A game that ends in an ordinary way never does."""
    if isinstance(event, events.ResultEntered):
        return event.replaces is not None or event.result not in ORDINARY_RESULTS
    return isinstance(event, events.SectionEvent)


def changed_fields(section: Section, event: events.PlayersChanged) -> dict[int, list[str]]:
    """For each player whom the section already has, the fields that the event changes."""
    before = {player.id: player for player in section.players}
    return {
        player.id: [name for name, value in player if value != getattr(before[player.id], name)]
        for player in event.players
        if player.id in before
    }


_Changes = dict[str, Any]


def _other_changes(ledger: Ledger, entry: Entry, event: events.OtherEvent) -> _Changes:
    reported = {"report_version": entry.version}
    match event:
        case events.SectionCreated():
            return {"section": event.section, **reported}
        case events.SectionRemoved():
            return {"removed": True}
        case events.SettingsChanged():
            restarted = event.auto_lock_minutes != ledger.auto_lock_minutes
            quiet_since = entry.at if restarted else ledger.quiet_since
            return {**dict(event), "quiet_since": quiet_since, **reported}
        case events.QuestionsDeclined():
            return {"declined": ledger.declined.union(event.keys)}
        case events.NoteDismissed():
            # The clock starts again, or a deadline long past would lock the awards at the click.
            return {
                "dismissed_notes": {**ledger.dismissed_notes, event.key: entry},
                "quiet_since": ledger.quiet_since and entry.at,
            }
        case events.NoteRestored():
            kept = {key: each for key, each in ledger.dismissed_notes.items() if key != event.key}
            return {"dismissed_notes": kept}
        case events.AwardsLocked():
            return {"awards": event.report, **reported}
        case events.AwardsUnlocked():
            return {"awards": None, "former_awards": ledger.awards, "quiet_since": None, **reported}
        case _:
            return _desk_changes(ledger, entry, event)


def _desk_changes(ledger: Ledger, entry: Entry, event: events.DeskEvent) -> _Changes:
    match event:
        case events.PaymentMade():
            return {"payments": (*ledger.payments, entry)}
        case events.RefundMade():
            return {"refunds": (*ledger.refunds, entry)}
        case events.TrophyHandedOver():
            return {"handovers": (*ledger.handovers, entry)}
        case events.PayoutVoided():
            return {"voided": {**ledger.voided, event.payout: event.reason}}


def _section_changes(ledger: Ledger, step: list[Entry], event: events.SectionEvent) -> _Changes:
    """Nothing is checked here: an event was checked when it was decided, and is now a fact."""
    rulings = ledger.section.rulings
    match event:
        case events.ResultEntered():
            changes = _results(ledger, step)
        case events.PlayersChanged():
            changes = _players(ledger, event)
        case events.PairingsChanged():
            changes = _pairings(ledger, event)
        case events.DetailsChanged():
            changes = _edited(ledger, **dict(event))
        case events.PrizesSet():
            changes = _edited(ledger, **dict(event.setup))
        case events.RulingMade():
            changes = _edited(ledger, rulings=(*rulings, event.ruling))
        case events.RulingWithdrawn():
            changes = _edited(ledger, rulings=rulings[: event.index] + rulings[event.index + 1 :])
    upsets = (entry.version for entry in step if can_upset(entry.event))
    return {
        **changes,
        "report_version": step[-1].version,
        "upset_version": max(upsets, default=ledger.upset_version),
        "quiet_since": step[-1].at,
    }


def _edited(ledger: Ledger, **fields: object) -> _Changes:
    return {"section": ledger.section.model_copy(update=fields)}


def _results(ledger: Ledger, run: list[Entry]) -> _Changes:
    results, entered_by, changes = {}, {**ledger.entered_by}, {**ledger.result_changes}
    for entry in run:
        event = entry.event
        assert isinstance(event, events.ResultEntered)
        results[event.place] = event.result
        game = meeting(ledger.game(*event.place))
        changes[game] = entry
        if event.imported:
            entered_by.pop(game, None)
        else:
            entered_by[game] = entry.who
    section = ledger.section.with_results(results)
    return {"section": section, "entered_by": entered_by, "result_changes": changes}


def _players(ledger: Ledger, event: events.PlayersChanged) -> _Changes:
    section, entered = ledger.section, ledger.entered_fields
    players = {player.id: player for player in (*section.players, *event.players)}
    # Of a new player, every field that is not left at its default.
    named = {player.id: [*player.to_json()] for player in event.players}
    named |= changed_fields(section, event)
    fields = {(player, name) for player, names in named.items() for name in names}
    return {
        **_edited(ledger, players=tuple(p for p in players.values() if p.id not in event.removed)),
        "entered_fields": entered - fields if event.imported else entered | fields,
        "removed_players": (*ledger.removed_players, *map(ledger.player, event.removed)),
    }


def _seatings(games: Iterable[Game]) -> set[Game]:
    """Postponing a game, or giving a board its second, says nothing of who sits there."""
    return {game.model_copy(update={"postponed": False}) for game in games if game.game == 1}


def _pairings(ledger: Ledger, event: events.PairingsChanged) -> _Changes:
    section, entered = ledger.section, ledger.entered_seats
    unpaired = {(event.round, board) for board in event.unpaired}
    removed = {(event.round, player) for player in event.byes_removed}
    games = (game for game in section.games if (game.round, game.board) not in unpaired)
    byes = (bye for bye in section.byes if (bye.round, bye.player) not in removed)
    cleared = (game for game in section.games if (game.round, game.board) in unpaired)
    touched = removed | {(bye.round, bye.player) for bye in event.byes}
    reseated = _seatings(cleared) ^ _seatings(event.games)
    touched |= {(g.round, player) for g in reseated for player in (g.white, g.black)}
    return {
        **_edited(ledger, games=(*games, *event.games), byes=(*byes, *event.byes)),
        "entered_seats": entered - touched if event.imported else entered | touched,
    }
