"""The facts in a tournament's own log, and what they add up to. Both are stored formats."""

from abc import abstractmethod
from collections.abc import Iterable, Iterator, Mapping
from datetime import datetime
from typing import Any, NamedTuple, Self, get_args

from pydantic import JsonValue

from clinch.report.words import listed
from clinch.section import BasedOn
from clinch.section.record import Record
from clinch.section.values import Currency
from clinch.tournament import Contest
from clinch_service.ledger.events import Fact
from clinch_service.ledger.history import fund_in_words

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


class Facts(Record):
    currency: Currency | None = None
    based_on: BasedOn | None = None
    contests: tuple[ListedContest, ...] = ()
    typed: tuple[str, ...] = ()
    """What a director has set here, which no file overrules: fields, and `contest NAME`."""

    def after(self, events: Iterable["TournamentEvent"]) -> Self:
        for event in events:
            self = self.model_copy(update=event.changes(self))
        return self

    @property
    def for_sections(self) -> tuple[object, ...]:
        """What reaches the logs of sections and contests."""
        return self.currency, self.based_on, self.contests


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


TournamentEvent = EventCurrencySet | EventFundSet | ContestsSet | EventSettingChanged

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
