"""Locking the awards, unlocking them, and what changed in between."""

from collections.abc import Sequence
from datetime import datetime
from decimal import Decimal
from typing import NamedTuple

from typing_extensions import TypedDict

from clinch.money import money
from clinch.report import Message, PlayerLine, Report, amounts, locked, prize_report
from clinch.report.words import counted, listed
from clinch.section import Section
from clinch.section.progress import progress
from clinch.section.record import Record
from clinch.section.values import Reason
from clinch_service.ledger import events
from clinch_service.ledger.events import Event
from clinch_service.ledger.fold import Ledger
from clinch_service.ledger.notes import unread
from clinch_service.refusals import Refusal


class ShownAward(TypedDict):
    """`cash` is null while it is undecided."""

    cash: str | None
    trophies: tuple[str, ...]


class ShownChange(TypedDict):
    player: int
    name: str
    before: ShownAward
    after: ShownAward


class Award(NamedTuple):
    least: Decimal | None = Decimal(0)
    most: Decimal | None = Decimal(0)
    trophies: tuple[str, ...] = ()

    @classmethod
    def of(cls, line: PlayerLine) -> "Award":
        return cls(line.min_cash, line.max_cash, tuple(sorted(line.trophies)))

    @property
    def cash(self) -> Decimal | None:
        """None while it is undecided."""
        return self.least if self.least == self.most else None

    def told(self, currency: str | None) -> str:
        cash = [money(self.cash, currency)] if self.cash else []
        return listed([*cash, *self.trophies]) or "nothing"

    def to_json(self) -> ShownAward:
        return {
            "cash": None if self.cash is None else f"{self.cash:.2f}",
            "trophies": self.trophies,
        }


class Change(NamedTuple):
    player: int
    name: str
    before: Award
    after: Award

    def to_json(self) -> ShownChange:
        return {
            "player": self.player,
            "name": self.name,
            "before": self.before.to_json(),
            "after": self.after.to_json(),
        }


def awards(report: Report) -> dict[int, Award]:
    """By player, leaving out those who win nothing."""
    return {line.id: award for line in report.players if (award := Award.of(line)) != Award()}


def awards_changed() -> Refusal:
    return Refusal("awards_changed", "The awards have changed since you saw them. Look again.")


def rounds_obstacle(ledger: Ledger) -> Refusal | None:
    """Money waits for the director's word that the latest round really is the last."""
    for section in ledger.sections:
        if section.games and section.rounds is None:
            where = f" of {section.name}" if ledger.contest else ""
            return Refusal("rounds_unconfirmed", f"Confirm the number of rounds{where} first.")
    return None


def lock_obstacle(ledger: Ledger, report: Report) -> Refusal | None:
    if report.state in ("awaiting_lock", "locked"):
        return None
    if report.state == "playoff":
        detail = "The playoff has no result. Record it, or give a reason for locking on tiebreak."
        return Refusal("playoff", detail)
    if ledger.remaining_games:
        games = counted(ledger.remaining_games, "game has", "games have")
        return Refusal("unfinished", f"{games} no result yet.")
    if ledger.contest:
        behind = [x.name for x in ledger.sections if progress(x, live=True).stage != "finished"]
        detail = f"Play is not over in {listed(behind)}." if behind else "It has no players."
        return rounds_obstacle(ledger) or Refusal("unfinished", detail)
    section = ledger.section
    standing = progress(section, live=True)
    if standing.stage == "finished":
        detail = "The prizes cannot be settled as they are set up. The report's messages say why."
    elif standing.unpaired:
        players = counted(len(standing.unpaired), "player has", "players have")
        detail = f"{players} no game or bye in the last round."
    elif section.games:
        detail = f"Round {section.latest_round} of {section.rounds} is the latest to be paired."
    else:
        detail = "There are no games. If the players' scores are final, mark it as fully paired."
    return rounds_obstacle(ledger) or Refusal("unfinished", detail)


def obstacle_among_many(ledger: Ledger, report: Report) -> Refusal | None:
    """Why locking everything that is finished leaves this one."""
    if not (ledger.locked or report.prizes or report.total_cash):
        return Refusal("unfinished", "No prizes are set.")
    return lock_obstacle(ledger, report)


def changed_since_lock(ledger: Ledger) -> str | None:
    """A lock stops a section's own changes, and cannot stop those that come from another."""
    if not ledger.locked:
        return None
    then, now = ledger.as_locked, ledger.sections
    if ledger.contest:
        was, is_ = ([(x.players, x.games, x.byes) for x in each] for each in (then, now))
        changed = "Players or results have" if was != is_ else None
    elif then[0].currency != now[0].currency:
        changed = "The event's currency has"
    else:
        differ = then[0].rules != now[0].rules and amounts(then[0]) != amounts(now[0])
        changed = "The event's prize fund has" if differ else None
    return changed and f"{changed} changed since the lock. Unlock to work the awards out again"


def auto_lock_waits(ledger: Ledger, report: Report) -> bool:
    """Awards that come with a note, or cannot be settled, are for a person to lock."""
    return bool(ledger.lock_at and (unread(ledger, report) or lock_obstacle(ledger, report)))


def auto_lock_at(ledger: Ledger, report: Report) -> datetime | None:
    """When the section will lock itself, if nothing changes first."""
    return None if auto_lock_waits(ledger, report) else ledger.lock_at


def without_playoff(section: Section) -> Report:
    """A worker's job: the awards if the announced playoff is never played, which they say."""
    report = prize_report(section.changed(rules=section.rules.changed(playoff=None)), live=True)
    text = "The announced playoff for first place was not played, so tiebreaks decide."
    messages = (Message.public("playoff_unplayed", text), *report.messages)
    return report.model_copy(update={"messages": messages})


class Lock(Record):
    version: int | None = None
    reason: Reason | None = None

    def decide(
        self, ledger: Ledger, report: Report, seen: Report, by_tiebreak: Report | None = None
    ) -> Sequence[Event]:
        """`by_tiebreak` is what a reason locks while the report waits for a playoff."""
        final = by_tiebreak if by_tiebreak and self.reason else report
        if obstacle := lock_obstacle(ledger, final):
            raise obstacle
        if (awards(seen), seen.playoff) != (awards(report), report.playoff):
            raise awards_changed()
        if ledger.locked:
            return []
        return [events.AwardsLocked(report=locked(final).to_json(), reason=self.reason)]


class Unlock(Record):
    reason: Reason

    def decide(self, ledger: Ledger) -> Sequence[Event]:
        if not ledger.locked:
            raise Refusal("not_locked", f"The awards of {ledger.section.name} are not locked.")
        return [events.AwardsUnlocked(reason=self.reason)]


def changes_since_unlock(ledger: Ledger, report: Report) -> list[Change]:
    if ledger.former_awards is None:
        return []
    former = Report.model_validate(ledger.former_awards)
    before, after = awards(former), awards(report)
    names = {line.id: line.name for line in (*former.players, *report.players)}
    # Where the report gives no amounts at all, only the former winners have anything at stake.
    unknown = Award(None, None)
    return [
        Change(player, name, was, now)
        for player, name in names.items()
        if (was := before.get(player, Award())) != (now := after.get(player, Award()))
        and (player in before or now != unknown)
    ]
