"""The ledger: all that the events of a section, or of a contest, add up to."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from datetime import datetime, timedelta
from functools import cached_property
from itertools import groupby
from typing import Any

from clinch.section import Game, Player, Section
from clinch.section.progress import progress
from clinch.section.results import ORDINARY_RESULTS
from clinch.tournament import Contest
from clinch_service.ledger import events
from clinch_service.ledger.events import Entry, Event, PublicView, Terms
from clinch_service.ledger.teams import Teams
from clinch_service.refusals import not_found

_STRICTEST_FIRST: tuple[PublicView, ...] = ("nothing", "clinched", "everything")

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
    """A contest's has only a name."""
    inherited: Terms = field(default_factory=Terms)
    removed: bool = False

    contest: Contest | None = None
    parts: Mapping[str, "Ledger"] = field(default_factory=dict)
    """A contest's copy of each section that counts in it, by the section's id."""
    teams: Teams = field(default_factory=Teams)
    own_view: bool = False
    """Whether a contest has been given a public view other than the strictest of its sections'."""

    report_version: int = 0
    """The last event that can have changed a report. Payments, for one, cannot."""
    upset_version: int = 0
    """The last event that can have undone a clinch."""

    public_view: PublicView = "clinched"
    called: tuple[str, ...] | None = None
    """The calls that the public may see. None unless winners are held back."""
    auto_lock_minutes: int | None = None
    quiet_since: datetime | None = None
    """When the auto-lock's clock started; None while it is stopped."""
    awards: dict[str, Any] | None = None
    """The locked report."""
    as_locked: tuple[Section, ...] = ()
    """`sections` as they were when it was locked."""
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
    def names(self) -> Mapping[int, str]:
        """Of those whom prizes go to: players, or teams."""
        return self.teams.names or {player.id: player.name for player in self.section.players}

    @cached_property
    def awarded(self) -> Section:
        """The section under its tournament's prize fund and currency."""
        return self.section.under(self.inherited.based_on, self.inherited.currency)

    @property
    def currency(self) -> str | None:
        return self.section.currency or self.inherited.currency

    @property
    def sections(self) -> tuple[Section, ...]:
        """Those whose games decide the prizes. One that was never used holds no contest up."""
        if self.contest is None:
            return (self.awarded,)
        return tuple(each.section for each in self.parts.values() if each.section.players)

    @property
    def remaining_games(self) -> int:
        return sum(len(each.open_games) for each in self.sections)

    @cached_property
    def public_calls(self) -> tuple[str, ...] | None:
        """`called`, from the last round on. Before that there is nothing to give away."""
        stages = (progress(each, live=True).stage for each in self.sections)
        held = self.called is not None and (self.locked or any(x != "in_progress" for x in stages))
        return self.called if held else None

    @property
    def renamed(self) -> Mapping[int, int]:
        """The id that each renamed team now has. Locked awards keep the names that they had."""
        return {} if self.locked else self.teams.renamed

    @property
    def payouts(self) -> tuple[Entry[events.Payout], ...]:
        return (*self.payments, *self.refunds, *self.handovers)

    @property
    def lock_at(self) -> datetime | None:
        """When the auto-lock falls due. The report may still make it wait for the director."""
        if self.auto_lock_minutes is None or self.quiet_since is None or self.locked:
            return None
        finished = {progress(each, live=True).stage for each in self.sections} == {"finished"}
        prizes = self.contest.cash or self.contest.trophies if self.contest else self.section.prizes
        # With no prizes yet, "FINAL AWARDS" would tell the hall that nobody has won anything.
        if self.removed or not (finished and prizes):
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
        """A team is paid as a player is."""
        if player_id in self.teams.names:
            return Player(id=player_id, name=self.teams.names[player_id])
        for player in self.section.players:
            if player.id == player_id:
                return player
        raise not_found(f"player with the id {player_id} in {self.section.name}")


def fold(ledger: Ledger, entries: Iterable[Entry]) -> Ledger:
    for step in steps(entries):
        last = step[-1]
        if isinstance(last.event, events.SectionEvent):
            changes = _section_changes(ledger, step, last.event)
        elif isinstance(last.event, events.ContestEvent):
            changes = _contest_changes(ledger, step, last.event)
        else:
            changes = _other_changes(ledger, last, last.event)
        ledger = replace(ledger, version=last.version, updated_at=last.at, **changes)
    return ledger


def steps(entries: Iterable[Entry]) -> Iterator[list[Entry]]:
    """Each entry alone, but a run of results together: every step copies the list of games."""
    for results, run in groupby(entries, _is_result):
        together = list(run)
        yield from [together] if results else ([entry] for entry in together)


def _is_result(entry: Entry) -> bool:
    event = entry.event
    own = event.event if isinstance(event, events.SectionChanged) else event
    return isinstance(own, events.ResultEntered)


def can_upset(event: Event) -> bool:
    """Whether the event can undo a clinch. A game that ends in an ordinary way never does."""
    if isinstance(event, events.SectionChanged):
        return can_upset(event.event)
    if isinstance(event, events.ResultEntered):
        return event.replaces is not None or event.result not in ORDINARY_RESULTS
    return isinstance(event, events.SectionEvent | events.ContestEvent | events.TermsInherited)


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
            own_view = ledger.own_view
            if event.public_view != ledger.public_view:
                own_view = event.public_view != _strictest_view(ledger.parts)
            return {**dict(event), "own_view": own_view, "quiet_since": quiet_since, **reported}
        case events.TermsInherited():
            return {
                "inherited": event.terms,
                "upset_version": entry.version,
                "quiet_since": ledger.quiet_since and entry.at,
                **reported,
            }
        case events.CallsInherited():
            return {"called": event.called, **reported}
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
            return {"awards": event.report, "as_locked": ledger.sections, **reported}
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
        case events.DetailsChanged() | events.CurrencySet() | events.FileOrderSet():
            changes = _edited(ledger, **dict(event))
        case events.PrizesSet():
            changes = _edited(ledger, **dict(event.setup))
        case events.RulingMade():
            changes = _edited(ledger, rulings=(*rulings, event.ruling))
        case events.RulingWithdrawn():
            changes = _edited(ledger, rulings=rulings[: event.index] + rulings[event.index + 1 :])
    return changes | _versions(ledger, step)


def _contest_changes(ledger: Ledger, step: list[Entry], event: events.ContestEvent) -> _Changes:
    contest = event.contest if isinstance(event, events.ContestSet) else ledger.contest
    assert contest is not None
    parts, teams, by = {**ledger.parts}, ledger.teams, contest.by
    match event:
        case events.ContestSet() if ledger.contest and by != ledger.contest.by:
            # A club is no school under a new name, though it has the same players.
            teams = Teams(teams.names)
            for id_, part in parts.items():
                teams = teams.with_players(by, id_, part.section.players)
        case events.SectionJoined(section=id_):
            parts[id_] = Ledger(id_, "", section=event.file, public_view=event.public_view)
            teams = teams.with_players(by, id_, event.file.players)
        case events.SectionLeft(section=id_):
            teams = teams.without(id_, parts.pop(id_).names)
        case events.SectionChanged(section=id_, event=told):
            parts |= {each: fold(parts[each], own) for each, own in _by_section(step).items()}
            if isinstance(told, events.PlayersChanged):
                teams = teams.with_players(by, id_, told.players).without(id_, told.removed)
    return {
        **_edited(ledger, name=contest.name),
        "contest": contest,
        "parts": parts,
        "teams": teams,
        "public_view": ledger.public_view if ledger.own_view else _strictest_view(parts),
        **_versions(ledger, step),
    }


def _by_section(step: list[Entry]) -> dict[str, list[Entry]]:
    found: dict[str, list[Entry]] = defaultdict(list)
    for entry in step:
        assert isinstance(entry.event, events.SectionChanged)
        found[entry.event.section].append(replace(entry, event=entry.event.event))
    return found


def _strictest_view(parts: Mapping[str, Ledger]) -> PublicView:
    """A contest shows its players' scores, which one of their sections may keep from the public."""
    views = (each.public_view for each in parts.values())
    return min(views, key=_STRICTEST_FIRST.index, default=Ledger.public_view)


def _versions(ledger: Ledger, step: list[Entry]) -> _Changes:
    upsets = (entry.version for entry in step if can_upset(entry.event))
    return {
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
