"""The prize-giving: a tournament's running order, and the director's steps through it."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime
from functools import cached_property
from typing import Literal, NamedTuple

from pydantic import Field

from clinch import InputError, Report
from clinch.section.record import Record
from clinch_service.ledger.accounts import Books
from clinch_service.ledger.calls import MOST_NAMED, Call, Winner, all_certain, calls
from clinch_service.ledger.events import Event, PayoutVoided, TrophyHandedOver
from clinch_service.ledger.fold import Ledger
from clinch_service.ledger.locking import awards_changed, changed_since_lock, rounds_obstacle
from clinch_service.ledger.notes import unread
from clinch_service.ledger.tournament_log import (
    AwardCalled,
    CalledWinner,
    CallTakenBack,
    DisplayReleased,
    Facts,
    OnDisplay,
    RunningOrderSet,
    Step,
    TournamentEvent,
    WinnersHeldBack,
)
from clinch_service.refusals import Refusal

_WAITING = {
    "in_progress": "Play is not over.",
    "over_limit": "Play is not over.",
    "final_round": "Games that are still in play can change its awards.",
    "playoff": "The playoff has no result.",
}


@dataclass(frozen=True)
class Part:
    """A section's or contest's part of the running order."""

    ledger: Ledger
    report: Report

    @cached_property
    def calls(self) -> dict[str, Call]:
        return {call.key: call for call in calls(self.report)}

    @cached_property
    def waiting(self) -> str | None:
        """Why it cannot be called yet."""
        ledger, report = self.ledger, self.report
        if not report.prizes and not self.calls:
            return None
        if obstacle := rounds_obstacle(ledger):
            return obstacle.detail
        if not all_certain(report):
            return _WAITING[report.state]
        if changed := changed_since_lock(ledger):
            return f"{changed}."
        ties = (x for x in unread(ledger, report) if x.code in ("trophy_tie", "cash_tie"))
        if not ledger.locked and any(ties):
            return "Tiebreaks leave a prize level. Record a coin toss, or dismiss the note."
        return None

    @cached_property
    def _books(self) -> Books:
        return Books(self.ledger, self.report)

    def lacking(self, call: Call) -> list[Winner]:
        """Those who have not been handed the call's trophy."""
        if not (trophy := call.trophy):
            return []
        return [
            x for x in call.winners if self._books.account(x.line).handed_over[trophy] <= x.copy
        ]

    def handovers(self, call: Call) -> list[Event]:
        """As at the desk, a player who is still at the board is handed nothing."""
        return [
            TrophyHandedOver(player=each.line.id, trophy=call.trophy)
            for each in self.lacking(call)
            if call.trophy and call.trophy in self._books.account(each.line).trophies_due
        ]

    def on_display(self, call: Call, at: datetime) -> OnDisplay | None:
        """The display is public, so it says nothing of a section that the public may not see."""
        if self.ledger.public_view == "nothing":
            return None
        named = call.winners if len(call.winners) <= MOST_NAMED else ()
        return OnDisplay(
            section=self.ledger.id,
            section_name=self.report.name,
            key=call.key,
            currency=self.report.currency,
            title=call.title,
            trophy=call.trophy,
            winners=tuple(map(called_winner, named)),
            holders=len(call.winners),
            at=at,
        )


def called_winner(winner: Winner) -> CalledWinner:
    """A prize can be certain before the score is, or who counts for the team."""
    line, team = winner.line, winner.line.team
    playing = bool(team.games) if team else line.board is not None
    members = tuple(x.name for x in team.members if x.counts) if team and not playing else ()
    score = None if playing else line.score
    return CalledWinner(id=line.id, name=line.name, score=score, cash=winner.cash, members=members)


def in_order(facts: Facts, names: Mapping[str, str]) -> list[str]:
    """The ids of `names`: first as the director has chosen, then the rest."""
    return list(dict.fromkeys([*(each for each in facts.running_order if each in names), *names]))


def changed_calls(facts: Facts, parts: Mapping[str, Part]) -> Iterator[Step]:
    """Those that were called, and that a correction has changed or put in doubt."""
    for step in facts.steps:
        part = parts.get(step.section)
        if part and not step.skipped and step.key not in part.calls:
            yield step


def is_over(facts: Facts, parts: Sequence[Part]) -> bool:
    return all(not x.waiting and {*facts.called(x.ledger.id)} >= x.calls.keys() for x in parts)


class Decided(NamedTuple):
    own: Sequence[TournamentEvent] = ()
    desk: Sequence[Event] = ()
    """For the log of the step's section."""


class TakeStep(Record):
    """It names the call that the director saw. So two devices that press at once make one step."""

    action: Literal["call", "skip", "back"]
    section: str = Field(max_length=100)
    key: str = Field(max_length=100)
    hand_over: bool = False

    def decide(self, facts: Facts, parts: Mapping[str, Part], at: datetime) -> Decided:
        if self.action == "back":
            return self._back(facts, parts, at)
        if not (part := parts.get(self.section)):
            raise InputError("is not in this tournament, or cannot be read", "section")
        if part.waiting:
            raise Refusal("unfinished", f"{part.report.name} cannot be called yet. {part.waiting}")
        if not (call := part.calls.get(self.key)):
            raise awards_changed()
        taken, skip = facts.step(self.section, self.key), self.action == "skip"
        if taken and skip and not taken.skipped:
            raise Refusal("stale", "That award has just been called from another device.")
        desk = part.handovers(call) if self.hand_over and not skip else []
        if taken and taken.skipped == skip:
            return Decided(desk=desk)
        first = part.ledger.version + 1
        step = Step(
            section=self.section,
            key=self.key,
            text=str(call),
            skipped=skip,
            handovers=tuple(range(first, first + len(desk))),
        )
        shown = None if skip else part.on_display(call, at)
        return Decided([AwardCalled(step=step, on_display=shown)], desk)

    def _back(self, facts: Facts, parts: Mapping[str, Part], at: datetime) -> Decided:
        if not (step := facts.step(self.section, self.key)):
            return Decided()
        part, shown = parts.get(self.section), None
        if part and self.key not in part.calls:
            # The director has read that it changed. What was handed over is for the desk to mend.
            shown = None if step == facts.steps[-1] else facts.on_display
            return Decided([CallTakenBack(step=step, on_display=shown)])
        *earlier, last = (
            x
            for x in facts.steps
            if x == step or (x.section in parts and x.key in parts[x.section].calls)
        )
        if step != last:
            raise Refusal("stale", "Another device has called a later award. Look again.")
        for before in (each for each in earlier[-1:] if not each.skipped):
            its = parts[before.section]
            shown = its.on_display(its.calls[before.key], at)
        desk = [
            PayoutVoided(payout=each, reason="Went back at the prize-giving")
            for each in step.handovers
            if part and each not in part.ledger.voided
        ]
        return Decided([CallTakenBack(step=step, on_display=shown)], desk)


class ChangePrizeGiving(Record):
    """Only the fields that are named change."""

    order: tuple[str, ...] = Field(default=(), max_length=1000)
    hold_back: bool = False
    on_display: None = None

    def decide(self, facts: Facts, names: Mapping[str, str]) -> Iterator[TournamentEvent]:
        for index, section in enumerate(self.order):
            if section not in names:
                raise InputError("is not in this tournament", f"order[{index}]")
        named = self.model_fields_set
        if "order" in named and self.order != facts.running_order:
            yield RunningOrderSet(order=self.order)
        if "hold_back" in named and self.hold_back != facts.hold_back:
            yield WinnersHeldBack(hold_back=self.hold_back)
        if "on_display" in named and facts.on_display:
            yield DisplayReleased()
