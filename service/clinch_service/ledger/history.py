"""Each event as a sentence: for the history, an import's preview, and the why of a setback."""

from collections.abc import Iterable, Iterator, Sequence
from decimal import Decimal
from typing import assert_never

from clinch.money import in_full
from clinch.report import Report
from clinch.report.words import counted, listed
from clinch.section import (
    BasedOn,
    CashRuling,
    Game,
    Player,
    PrizeRuling,
    PrizeSetup,
    Ruling,
    Section,
)
from clinch.section.setup import ClinchLimit
from clinch.standings.tiebreaks import METHODS
from clinch_service.ledger import events
from clinch_service.ledger.events import Entry, Event
from clinch_service.ledger.fold import Ledger, changed_fields, fold, meeting, steps
from clinch_service.ledger.locking import changes_since_unlock

# Clerks read the history too, so these are named without their values.
_PRIVATE_FIELDS = {"limit", "contact", "age", "born", "grade", "tags", "member_id"}
_PLAYER_FIELDS = {
    "limit": "prize limit",
    "member_id": "federation id",
    "score": "points so far",
    "born": "date of birth",
    "adjustment": "arbiter's adjustment",
    "separate": "told apart from others of this name and id",
}
_PUBLIC_VIEWS = {
    "clinched": "clinched and final awards",
    "everything": "everything",
    "nothing": "nothing but the banner",
}


def narrate(ledger: Ledger, entries: Iterable[Entry]) -> Iterator[tuple[Entry, str]]:
    """The entries that follow the ledger's version, each with its sentence."""
    for step in steps(entries):
        for entry in step:
            text = _sentence(ledger, entry.event)
            reason = getattr(entry.event, "reason", None)
            text = f"{text} ({reason})" if reason else text
            yield entry, text + _changed_awards(ledger, entry.event)
        ledger = fold(ledger, step)


def in_short(clauses: Sequence[str], most: int = 4) -> str:
    """The first few, and how many more there are."""
    rest = [f"and {len(clauses) - most} more"] if len(clauses) > most else []
    return "; ".join([*clauses[:most], *rest])


def fund_in_words(based_on: BasedOn | None) -> str:
    if based_on is None:
        return "paid in full"
    if based_on.goal is None:
        return f"paid at {based_on.percent}%"
    entered = "" if based_on.entries is None else f", with {based_on.entries} entered"
    floor = f", {based_on.guaranteed_percent}% guaranteed" * bool(based_on.guaranteed_percent)
    raised = ", raised above the goal" * based_on.raised
    return f"based on {based_on.goal} entries{entered}{floor}{raised}"


def holding_in_words(hold_back: bool) -> str:
    kept = "Kept" if hold_back else "Stopped keeping"
    return f"{kept} the winners off the public pages until they are called"


def _sentence(ledger: Ledger, event: Event) -> str:
    if isinstance(event, events.ContestEvent):
        return _contest_change(ledger, event)
    if isinstance(event, events.SectionEvent):
        return _section_change(ledger, event)
    return _other_change(ledger, event)


def _other_change(ledger: Ledger, event: events.OtherEvent) -> str:
    match event:
        case events.SectionCreated():
            players = counted(len(event.section.players), "player")
            return f"Created {event.section.name} with {players}"
        case events.SectionRemoved():
            return f"Removed {ledger.section.name}"
        case events.SettingsChanged():
            return _fields(ledger, event)
        case events.TermsInherited():
            return _terms(ledger.inherited, event)
        case events.CallsInherited():
            return _calls(ledger.called, event.called)
        case events.QuestionsDeclined():
            return f"Answered no to {counted(len(event.keys), 'question')} about a file"
        case events.NoteDismissed():
            return f"Dismissed the note: {event.text}"
        case events.NoteRestored():
            return f"Brought back the note: {ledger.dismissed_notes[event.key].event.text}"
        case events.AwardsLocked():
            return "Locked the awards"
        case events.AwardsUnlocked():
            return "Unlocked the awards"
    return _desk_entry(ledger, event)


def _calls(before: Sequence[str] | None, called: Sequence[str] | None) -> str:
    if before is None or called is None:
        return holding_in_words(called is not None)
    return f"The prize-giving has called {counted(len(called), 'award')}"


def _contest_change(ledger: Ledger, event: events.ContestEvent) -> str:
    match event:
        case events.ContestSet():
            return (
                f"{'Changed the set-up of' if ledger.contest else 'Created'} {event.contest.name}"
            )
        case events.SectionJoined():
            return f"Counted the players of {event.file.name}"
        case events.SectionLeft():
            return f"Stopped counting the players of {ledger.parts[event.section].section.name}"
        case events.SectionChanged():
            part = ledger.parts[event.section]
            _, told = next(narrate(part, [Entry(0, "", ledger.updated_at, event.event)]))
            return f"In {part.section.name}: {told or 'changed its settings'}"


def _terms(before: events.Terms, event: events.TermsInherited) -> str:
    terms, told = event.terms, []
    if terms.based_on != before.based_on:
        cause = f", after a change in {event.cause}" if event.cause else ""
        told.append(
            f"The event's prizes are now {fund_in_words(terms.based_on)}{cause}"
            if terms.based_on
            else "No longer part of the event's prize fund"
        )
    if terms.currency != before.currency:
        told.append(f"The event's currency is now {terms.currency or 'not stated'}")
    return ". ".join(told)


def _desk_entry(ledger: Ledger, event: events.DeskEvent) -> str:
    match event:
        case events.PaymentMade():
            amount, name = _money(ledger, event.amount), _name(ledger, event.player)
            return f"Paid {amount} to {name} ({_how(ledger, event)})"
        case events.RefundMade():
            amount, name = _money(ledger, event.amount), _name(ledger, event.player)
            return f"Refund of {amount} from {name} ({_how(ledger, event)})"
        case events.TrophyHandedOver():
            return f"Handed {event.trophy} to {_name(ledger, event.player)}"
        case events.PayoutVoided():
            payout = next(each for each in ledger.payouts if each.version == event.payout)
            return f"Voided: {_desk_entry(ledger, payout.event)}"
    assert_never(event)


def _money(ledger: Ledger, amount: Decimal) -> str:
    return in_full(amount, ledger.currency)


def _how(ledger: Ledger, event: events.PaymentMade | events.RefundMade) -> str:
    how: str = event.method
    if event.cheque:
        how += f" {event.cheque}" if event.method == "cheque" else f", cheque {event.cheque}"
    if isinstance(event, events.PaymentMade) and event.deduction:
        what = f" for {event.deduction_for}" if event.deduction_for else ""
        deducted, net = _money(ledger, event.deduction), _money(ledger, event.net)
        how += f"; {deducted} deducted{what}, {net} handed over"
    return how


def _changed_awards(ledger: Ledger, event: Event) -> str:
    """For a lock that follows an unlock. None is left out: this is where they stay on record."""
    if not isinstance(event, events.AwardsLocked) or ledger.former_awards is None:
        return ""
    changes = changes_since_unlock(ledger, Report.model_validate(event.report))
    told = "; ".join(
        f"{each.name} was {each.before.told(ledger.currency)}, "
        f"now {each.after.told(ledger.currency)}"
        for each in changes
    )
    return f". Changed since the last lock: {told or 'nothing'}"


def _prizes_set(section: Section, setup: PrizeSetup) -> str:
    rules = setup.rules
    if setup != section.setup.changed(rules=section.rules.changed(**rules.settings)):
        return f"Set the prizes: {listed([each.name for each in setup.prizes]) or 'none'}"
    if rules.outside_fund != section.rules.outside_fund:
        return f"{'Took it out of' if rules.outside_fund else 'Put it in'} the event's fund"
    if rules.chances != section.rules.chances:
        return "Turned chances off" if rules.chances == "off" else f"Set chances to {rules.chances}"
    return limit_in_words(rules.clinch_limit)


def limit_in_words(limit: ClinchLimit) -> str:
    if limit == "all":
        return "Lifted the clinch limit"
    return f"Set the clinch limit to {counted(limit, 'game')}"


def _section_change(ledger: Ledger, event: events.SectionEvent) -> str:
    section = ledger.section
    match event:
        case events.ResultEntered():
            return _result(ledger, event)
        case events.DetailsChanged():
            return _fields(section, event)
        case events.CurrencySet():
            return f"Set the currency to {event.currency or 'that of the event'}"
        case events.FileOrderSet():
            named = ", ".join(METHODS[name].title for name in event.file_order.tiebreaks)
            return f"Took the file's tiebreaks: {named}" if named else "Noted the file's tiebreaks"
        case events.PrizesSet():
            return _prizes_set(section, event.setup)
        case events.PlayersChanged():
            return _players(ledger, event)
        case events.PairingsChanged():
            return _pairings(ledger, event)
        case events.RulingMade():
            return f"Ruled: {_ruling(ledger, event.ruling)}"
        case events.RulingWithdrawn():
            return f"Withdrew the ruling: {_ruling(ledger, section.rulings[event.index])}"


def _name(ledger: Ledger, player: int) -> str:
    return ledger.names.get(player, f"player {player}")


def _fields(before: object, event: events.DetailsChanged | events.SettingsChanged) -> str:
    changed = (_setting(name, value) for name, value in event if value != getattr(before, name))
    return ". ".join(changed)


def _setting(name: str, value: object) -> str:
    match name, value:
        case "name", _:
            return f"Renamed the section {value}"
        case "rounds", _:
            return f"Set the number of rounds to {value or 'unknown'}"
        case "games_per_round", int(games):
            return f"Set {counted(games, 'game')} a round"
        case "fully_paired", True:
            return "Confirmed that nobody else is to be paired"
        case "fully_paired", False:
            return "Took back that nobody else is to be paired"
        case "public_view", str(view):
            return f"Let the public see {_PUBLIC_VIEWS[view]}"
        case "auto_lock_minutes", int(minutes):
            return f"Set the awards to lock {counted(minutes, 'minute')} after the last result"
        case "auto_lock_minutes", None:
            return "Turned the auto-lock off"
    return f"Set the {name} to {value}".replace("_", " ")


def _game(ledger: Ledger, game: Game) -> str:
    return f"{_name(ledger, game.white)} v {_name(ledger, game.black)}"


def _result(ledger: Ledger, event: events.ResultEntered) -> str:
    game = ledger.game(*event.place)
    board = "" if game.board_assigned else f", board {event.board}"
    if isinstance(event, events.ResultEnteredV2):
        board += f", game {event.game}"
    if event.replaces is None:
        outcome = str(event.result)
    elif event.result is None:
        outcome = f"{event.replaces} cleared"
    else:
        outcome = f"{event.replaces} corrected to {event.result}"
    return f"Round {event.round}{board}: {_game(ledger, game)}, {outcome}"


def _players(ledger: Ledger, event: events.PlayersChanged) -> str:
    fields = changed_fields(ledger.section, event)
    added = [player.name for player in event.players if player.id not in fields]
    removed = [_name(ledger, player) for player in event.removed]
    changed = [player for player in event.players if player.id in fields]
    changed.sort(key=lambda player: "withdrawn" not in fields[player.id])
    parts = [f"Added {listed(added)}"] if added else []
    parts += [f"Removed {listed(removed)}"] if removed else []
    parts += [
        f"{player.name}: {', '.join(_field(ledger, player, name) for name in fields[player.id])}"
        for player in changed
    ]
    return in_short(parts, most=8)


def _field(ledger: Ledger, player: Player, name: str) -> str:
    if name == "replaced_by":
        if player.replaced_by is None:
            return "no longer replaced by a re-entry"
        later = next((p for p in ledger.section.players if p.id == player.replaced_by), None)
        return "replaced by a re-entry" + (f" (#{later.number})" if later else "")
    if name == "official":
        return f"ranked {player.official.rank}" if player.official else "no longer ranked"
    if name == "teams":
        return ", ".join(f"{kind} {team}" for kind, team in player.teams.items()) or "in no team"
    label, value = _PLAYER_FIELDS.get(name, name.replace("_", " ")), getattr(player, name)
    if isinstance(value, bool):
        return label if value else f"no longer {label}"
    if name in _PRIVATE_FIELDS:
        return f"{label} changed"
    return f"{label} cleared" if value is None else f"{label} set to {value}"


def _pairings(ledger: Ledger, event: events.PairingsChanged) -> str:
    def told(what: str, texts: Sequence[str], noun: str) -> list[str]:
        short = ", ".join(texts) if len(texts) <= 2 else counted(len(texts), noun)
        return [f"{what} {short}"] if texts else []

    def named(game: Game) -> str:
        return _game(ledger, game) + (" (game 2)" if game.game == 2 else "")

    boards = {ledger.game(event.round, board).board for board in event.unpaired}
    old = {
        meeting(g): g for g in ledger.section.games if g.round == event.round and g.board in boards
    }
    new = {meeting(game): game for game in event.games}
    unpaired = [named(game) for key, game in old.items() if key not in new]
    paired = [f"{named(g)} {g.result or ''}".strip() for k, g in new.items() if k not in old]
    stayed = [(old[key], game) for key, game in new.items() if key in old]
    moved = [named(now) for was, now in stayed if was.changed(postponed=now.postponed) != now]
    postponed = [named(now) for was, now in stayed if now.postponed > was.postponed]
    due = [named(now) for was, now in stayed if now.postponed < was.postponed]
    removed = set(event.byes_removed) - {bye.player for bye in event.byes}
    no_byes = [f"the bye of {_name(ledger, player)}" for player in removed]
    byes = [f"{_name(ledger, bye.player)} a {bye.points}-point bye" for bye in event.byes]
    parts = [
        *told("unpaired", unpaired, "game"),
        *told("paired", paired, "game"),
        *told("changed the board or colours of", moved, "game"),
        *told("postponed", postponed, "game"),
        *told("took back the postponement of", due, "game"),
        *told("removed", no_byes, "bye"),
        *told("gave", byes, "bye"),
    ]
    return f"Round {event.round}: {'; '.join(parts)}"


def _ruling(ledger: Ledger, ruling: Ruling) -> str:
    if isinstance(ruling, CashRuling):
        how = "is assigned" if ruling.kind == "assign_cash" else "has their award set to"
        text = f"{_name(ledger, ruling.player)} {how} {_money(ledger, ruling.amount)}"
    elif isinstance(ruling, PrizeRuling):
        winner = "nobody" if ruling.player is None else _name(ledger, ruling.player)
        text = f"place {ruling.rank} of {ruling.list} goes to {winner}"
    else:
        order = ", ".join(_name(ledger, player) for player in ruling.players)
        text = f"a {ruling.kind.replace('_', ' ')} gave the order {order}"
    return f"{text} ({ruling.reason})"
