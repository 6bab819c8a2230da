"""What staff ask of a section. A command is refused, or decides on its events (perhaps none)."""

from collections.abc import Sequence
from typing import Literal

from clinch.section import Game, PrizeSetup, Section
from clinch.section.record import Record
from clinch.section.setup import DEFAULT_CLINCH_LIMIT, ChanceModel, ClinchLimit
from clinch.section.values import Currency, Name, OneOrTwo, Round
from clinch.tournament import Contest
from clinch_service.ledger import events
from clinch_service.ledger.difference import difference
from clinch_service.ledger.events import Event, Minutes, PublicView
from clinch_service.ledger.fold import Ledger
from clinch_service.refusals import Refusal


def check_unlocked(ledger: Ledger) -> None:
    if ledger.locked:
        detail = f"The awards of {ledger.section.name} are locked. The director can unlock them."
        raise Refusal("locked", detail)


def check_applies(ledger: Ledger, new: Sequence[Event]) -> None:
    if ledger.contest and any(
        isinstance(x, events.SectionEvent | events.SectionRemoved) for x in new
    ):
        detail = f"{ledger.section.name} is a contest: change its sections or its set-up."
        raise Refusal("not_found", detail)


def edit(ledger: Ledger, **fields: object) -> Sequence[Event]:
    """The events that give the section these fields, if it is sound as a whole with them."""
    found = difference(ledger.section, ledger.section.changed(**fields))
    if found:
        check_unlocked(ledger)
    return found


def create(section: Section) -> Sequence[Event]:
    return [events.SectionCreated(section=section.with_boards())]


def create_contest(contest: Contest) -> Sequence[Event]:
    return [events.ContestSet(contest=contest)]


def remove(ledger: Ledger) -> Sequence[Event]:
    check_unlocked(ledger)
    if any(payout.version not in ledger.voided for payout in ledger.payouts):
        detail = f"Prizes of {ledger.section.name} have been paid or handed over, so it must stay."
        raise Refusal("in_use", detail)
    return [events.SectionRemoved()]


def games_of_pairing(first: Game, games_per_round: int) -> tuple[Game, ...]:
    """A second game starts open, with the colours changed."""
    second = first.turned(first.black).changed(game=2, result=None)
    return (first, second)[:games_per_round]


def _with_games_per_round(section: Section, number: int) -> tuple[Game, ...]:
    if number == section.games_per_round:
        return section.games
    for game in (each for each in section.games if each.game > number and each.result):
        detail = f"The second game of round {game.round}, board {game.board} has a result."
        raise Refusal("in_use", f"{detail} Clear that first.")
    firsts = (game for game in section.games if game.game == 1)
    return tuple(game for first in firsts for game in games_of_pairing(first, number))


class ChangeSettings(Record):
    """Only the fields that are named change."""

    name: Name = "Open"
    rounds: Round | None = None
    fully_paired: bool = False
    system: Literal["swiss", "round_robin", "team", "ladder"] = "swiss"
    games_per_round: OneOrTwo = 1
    currency: Currency | None = None
    clinch_limit: ClinchLimit = DEFAULT_CLINCH_LIMIT
    chances: ChanceModel = "off"
    outside_fund: bool = False
    public_view: PublicView = "clinched"
    auto_lock_minutes: Minutes | None = None

    def decide(self, ledger: Ledger) -> Sequence[Event]:
        fields = {name: getattr(self, name) for name in self.model_fields_set}
        current = {name: getattr(ledger, name) for name in events.SettingsChanged.model_fields}
        settings = {name: fields.pop(name, value) for name, value in current.items()}
        rules = ledger.section.rules
        if ruled := {name: fields.pop(name) for name in rules.settings if name in fields}:
            fields["rules"] = rules.changed(**ruled)
        if "games_per_round" in fields:
            fields["games"] = _with_games_per_round(ledger.section, self.games_per_round)
        found = list(edit(ledger, **fields))
        return found if settings == current else [*found, events.SettingsChanged(**settings)]


class SetPrizes(PrizeSetup):
    version: int | None = None

    def applied_to(self, section: Section) -> dict[str, object]:
        """A set-up that is silent on one of the section's `settings` leaves it be."""
        given = self.rules.model_fields_set
        kept = {name: x for name, x in section.rules.settings.items() if name not in given}
        return {"prizes": self.prizes, "rules": self.rules.changed(**kept)}

    def decide(self, ledger: Ledger, seen: Ledger | None) -> Sequence[Event]:
        found = edit(ledger, **self.applied_to(ledger.section))
        now, then = ledger.section, (seen or ledger).section
        then_rules = then.rules.changed(**now.rules.settings)
        if found and (then.prizes, then_rules) != (now.prizes, now.rules):
            raise Refusal("stale", "Someone else has changed the prizes since you opened them.")
        return found
