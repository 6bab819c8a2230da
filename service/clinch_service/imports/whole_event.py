"""What a tournament file says above its sections: the currency, the prize fund and the contests.

As in a section, a file never overrules what a director has typed here.
"""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field

from clinch import Tournament
from clinch_service.imports.proposal import Proposal
from clinch_service.ledger.tournament_log import (
    ContestsSet,
    EventCurrencySet,
    EventFundSet,
    Facts,
    ListedContest,
    TournamentEvent,
)
from clinch_service.store import tournaments
from clinch_service.store.tables import new_id


@dataclass
class EventNews:
    facts: Facts
    """With the events so far."""
    events: list[TournamentEvent] = field(default_factory=list)
    changes: list[str] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)

    def add(self, event: TournamentEvent) -> None:
        self.events.append(event)
        self.changes.append(event.told(self.facts, {}))
        self.facts = self.facts.after([event])

    def may_change(self, key: str, what: str) -> bool:
        if typed := key in self.facts.typed:
            self.warnings.append(f"{what} is kept as it was set here, though the file differs")
        return not typed


def event_news(
    found: tournaments.Tournament,
    proposals: Sequence[Proposal],
    into: Sequence[str],
    locked: Collection[str],
) -> EventNews | None:
    """None without a tournament file. `into` is the id of each proposal's section."""
    files = {id(each.tournament): each.tournament for each in proposals if each.tournament}
    news = EventNews(found.facts)
    for file in files.values():
        new_currency = file.currency not in (None, news.facts.currency)
        if new_currency and news.may_change("currency", "the currency"):
            news.add(EventCurrencySet(currency=file.currency, imported=True))
        new_fund = file.based_on not in (None, news.facts.based_on)
        if new_fund and news.may_change("based_on", "the event's prize fund"):
            news.add(EventFundSet(based_on=file.based_on, imported=True))
        # A section that the plan leaves out may be here already, under the file's name for it.
        names = list(found.sections.values())
        ids = {name: id_ for id_, name in found.sections.items() if names.count(name) == 1}
        pairs = zip(proposals, into, strict=True)
        ids |= {each.name_in_file: id_ for each, id_ in pairs if each.tournament is file}
        _take_contests(news, file, ids, locked)
    return news if files else None


def _take_contests(
    news: EventNews, file: Tournament, ids: Mapping[str, str], locked: Collection[str]
) -> None:
    """Adds and updates, by name. A contest that the file lacks stays."""
    listed = {each.name: each for each in news.facts.contests}
    for contest in file.contests:
        before = listed.get(name := contest.name)
        if missing := [each for each in contest.sections or () if each not in ids]:
            news.warnings.append(f"{name} is left out, as its section {missing[0]} is")
            continue
        sections = contest.sections and tuple(ids[each] for each in contest.sections)
        fields = {"id": before.id if before else new_id(), "sections": sections}
        after = ListedContest(**dict(contest) | fields)
        if after == before or not news.may_change(f"contest {name}", name):
            continue
        if after.id in locked:
            news.warnings.append(f"{name} is locked; to take its changes, unlock it first")
        else:
            listed[name] = after
    if (contests := tuple(listed.values())) != news.facts.contests:
        news.add(ContestsSet(contests=contests, imported=True))
