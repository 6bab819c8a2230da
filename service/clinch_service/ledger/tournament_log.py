"""The facts in a tournament's own log, and what they add up to. Both are stored formats."""

from abc import abstractmethod
from collections.abc import Iterable, Iterator, Mapping
from datetime import datetime
from decimal import Decimal
from typing import Any, NamedTuple, Self, get_args

from pydantic import JsonValue

from clinch.report.words import listed
from clinch.section import BasedOn
from clinch.section.record import Record
from clinch.section.setup import ClinchLimit
from clinch.section.values import Currency
from clinch.tournament import Contest
from clinch_service.ledger.events import Fact
from clinch_service.ledger.history import fund_in_words, holding_in_words, limit_in_words

Names = Mapping[str, str]
"""Of the tournament's sections and contests, by id."""


class ListedContest(Contest):
    """Its `sections` are ids, which outlast a change of name."""

    id: str

    def counts(self, section: str) -> bool:
        return self.sections is None or section in self.sections

    @property
    def rules(self) -> Contest:
        """As the contest's own log has it, which says by itself what sections count."""
        return Contest(**{name: x for name, x in self if name not in ("id", "sections")})


class CalledWinner(Record):
    id: int
    name: str
    score: Decimal | None
    """None while games in play can change it."""
    cash: Decimal | None
    members: tuple[str, ...]
    """A team's counting players."""


class OnDisplay(Record):
    """An award as the hall is shown it. Where `holders` are many, no `winners` are named."""

    section: str
    section_name: str
    key: str
    currency: str | None
    title: str
    trophy: str | None
    winners: tuple[CalledWinner, ...]
    holders: int
    at: datetime


class Step(Record):
    """An award that was called or skipped at the prize-giving."""

    section: str
    key: str
    text: str
    skipped: bool
    handovers: tuple[int, ...]
    """The versions, in the section's log, of those that it recorded."""


class Facts(Record):
    currency: Currency | None = None
    based_on: BasedOn | None = None
    clinch_limit: ClinchLimit | None = None
    """What a new section takes, unless its file has another."""
    contests: tuple[ListedContest, ...] = ()
    typed: tuple[str, ...] = ()
    """What a director has set here, which no file overrules: fields, and `contest NAME`."""
    running_order: tuple[str, ...] = ()
    hold_back: bool = False
    """Whether winners are kept from the public until they are called."""
    steps: tuple[Step, ...] = ()
    on_display: OnDisplay | None = None

    def step(self, section: str, key: str) -> Step | None:
        return next((x for x in self.steps if x.key == key and x.section == section), None)

    def called(self, section: str) -> tuple[str, ...]:
        return tuple(x.key for x in self.steps if x.section == section and not x.skipped)

    def after(self, events: Iterable["TournamentEvent"]) -> Self:
        for event in events:
            self = self.model_copy(update=event.changes(self))
        return self

    @property
    def for_sections(self) -> tuple[object, ...]:
        """What reaches the logs of sections and contests."""
        return self.currency, self.based_on, self.contests, self.hold_back and (True, self.steps)


class TournamentFact(Fact):
    def changes(self, facts: Facts) -> dict[str, Any]:
        """The fields of `facts` that it changes."""
        return {}

    @abstractmethod
    def told(self, facts: Facts, names: Names) -> str:
        """A sentence for the history, from the facts as they were before it."""


class _FileCanTell(TournamentFact):
    imported: bool = False

    def _typed(self, facts: Facts, *keys: str) -> dict[str, Any]:
        return {} if self.imported else {"typed": tuple(sorted({*facts.typed, *keys}))}


class EventCurrencySet(_FileCanTell):
    kind = "event_currency_set"
    currency: Currency | None

    def changes(self, facts: Facts) -> dict[str, Any]:
        return {"currency": self.currency, **self._typed(facts, "currency")}

    def told(self, facts: Facts, names: Names) -> str:
        return f"Set the currency to {self.currency}" if self.currency else "Cleared the currency"


class EventFundSet(_FileCanTell):
    kind = "event_fund_set"
    based_on: BasedOn | None

    def changes(self, facts: Facts) -> dict[str, Any]:
        return {"based_on": self.based_on, **self._typed(facts, "based_on")}

    def told(self, facts: Facts, names: Names) -> str:
        return f"Set the event's prizes to be {fund_in_words(self.based_on)}"


class ContestsSet(_FileCanTell):
    kind = "contests_set"
    contests: tuple[ListedContest, ...]

    def changes(self, facts: Facts) -> dict[str, Any]:
        touched = (f"contest {each.name}" for each in {*facts.contests} ^ {*self.contests})
        return {"contests": self.contests, **self._typed(facts, *touched)}

    def told(self, facts: Facts, names: Names) -> str:
        before, after = ({each.id: each for each in x.contests} for x in (facts, self))
        done = {
            "Added": [each.name for each in self.contests if each.id not in before],
            "Changed": [each.name for each in self.contests if before.get(each.id, each) != each],
            "Removed": [each.name for each in facts.contests if each.id not in after],
        }
        told = (f"{verb} {listed(contests)}" for verb, contests in done.items() if contests)
        return ". ".join(told) or "Put the contests in another order"


class EventClinchLimitSet(TournamentFact):
    kind = "event_clinch_limit_set"
    clinch_limit: ClinchLimit

    def changes(self, facts: Facts) -> dict[str, Any]:
        return {"clinch_limit": self.clinch_limit}

    def told(self, facts: Facts, names: Names) -> str:
        return f"{limit_in_words(self.clinch_limit)} in every section"


class EventSettingChanged(TournamentFact):
    """For the history alone: the tournament's row has the value."""

    kind = "event_setting_changed"
    setting: str
    value: JsonValue

    def told(self, facts: Facts, names: Names) -> str:
        match self.setting, self.value:
            case "name", name:
                return f"Renamed the tournament {name}"
            case "archived", archived:
                return "Archived the tournament" if archived else "Took it out of the archive"
            case "display_sections", [*shown] if shown:
                named = [names.get(str(each), "a removed section") for each in shown]
                return f"Set the display to show {listed(named)}"
            case "display_sections", _:
                return "Set the display to show everything"
        setting = self.setting.replace("_", " ")
        return f"Set the {setting} to {self.value}" if self.value else f"Cleared the {setting}"


class RunningOrderSet(TournamentFact):
    kind = "running_order_set"
    order: tuple[str, ...]

    def changes(self, facts: Facts) -> dict[str, Any]:
        return {"running_order": self.order}

    def told(self, facts: Facts, names: Names) -> str:
        named = [names[each] for each in self.order if each in names]
        return f"Set the prize-giving's order to {listed(named) or 'that of the sections'}"


class WinnersHeldBack(TournamentFact):
    kind = "winners_held_back"
    hold_back: bool

    def changes(self, facts: Facts) -> dict[str, Any]:
        return {"hold_back": self.hold_back}

    def told(self, facts: Facts, names: Names) -> str:
        return holding_in_words(self.hold_back)


class _Stepped(TournamentFact):
    step: Step
    on_display: OnDisplay | None

    def _others(self, facts: Facts) -> tuple[Step, ...]:
        own = facts.step(self.step.section, self.step.key)
        return tuple(each for each in facts.steps if each != own)

    def _award(self, names: Names) -> str:
        return f"{names.get(self.step.section, 'a removed section')}, {self.step.text}"


class AwardCalled(_Stepped):
    kind = "award_called"

    def changes(self, facts: Facts) -> dict[str, Any]:
        return {"steps": (*self._others(facts), self.step), "on_display": self.on_display}

    def told(self, facts: Facts, names: Names) -> str:
        return f"{'Skipped' if self.step.skipped else 'Called'} {self._award(names)}"


class CallTakenBack(_Stepped):
    kind = "call_taken_back"

    def changes(self, facts: Facts) -> dict[str, Any]:
        return {"steps": self._others(facts), "on_display": self.on_display}

    def told(self, facts: Facts, names: Names) -> str:
        return f"Took back the {'skip' if self.step.skipped else 'call'} of {self._award(names)}"


class DisplayReleased(TournamentFact):
    kind = "display_released"

    def changes(self, facts: Facts) -> dict[str, Any]:
        return {"on_display": None}

    def told(self, facts: Facts, names: Names) -> str:
        return "Sent the display back to its rotation"


PrizeGivingEvent = RunningOrderSet | WinnersHeldBack | AwardCalled | CallTakenBack | DisplayReleased
TournamentEvent = (
    EventCurrencySet
    | EventFundSet
    | EventClinchLimitSet
    | ContestsSet
    | EventSettingChanged
    | PrizeGivingEvent
)

_TYPES: dict[tuple[str, int], type[TournamentEvent]] = {
    (each.kind, each.schema_version): each for each in get_args(TournamentEvent)
}


class TournamentEntry(NamedTuple):
    version: int
    who: str
    at: datetime
    event: TournamentEvent


def decode(kind: str, schema_version: int, data: str) -> TournamentEvent:
    return _TYPES[kind, schema_version].model_validate_json(data)


def narrate(entries: Iterable[TournamentEntry], names: Names) -> Iterator[str]:
    """A sentence for each entry of a whole log."""
    facts = Facts()
    for entry in entries:
        yield entry.event.told(facts, names)
        facts = facts.after([entry.event])
