"""What one log is told of another: a contest of its sections, and a section of its tournament.

It is told in the transaction that has the cause. So each ledger is the fold of its own log alone,
and its version covers all that its report depends on.
"""

from collections.abc import Iterable, Iterator, Mapping, Sequence

from clinch.tournament import event_terms
from clinch_service.ledger import events
from clinch_service.ledger.events import Event, SectionChanged, Terms
from clinch_service.ledger.fold import Ledger
from clinch_service.ledger.tournament_log import Facts


def for_contests(section: str, new: Iterable[Event]) -> list[Event]:
    """Of a section's new events. Its lock and its payout desk are its own affair."""
    return [SectionChanged.of(section, each) for each in new if isinstance(each, events.PassedOn)]


def reaches_others(facts: Facts, new: Iterable[Event]) -> bool:
    """Whether `consequences` may find any after these events of a section. Never for a result."""
    kinds: tuple[type, ...] = (events.SectionCreated, events.SectionRemoved)
    if facts.based_on:
        kinds += (events.PlayersChanged, events.PrizesSet)
    return any(facts.for_sections) and any(isinstance(each, kinds) for each in new)


def consequences(
    facts: Facts, ledgers: Mapping[str, Ledger], damaged: Mapping[str, str], cause: str | None
) -> Iterator[tuple[Ledger, Sequence[Event]]]:
    """What each ledger lacks of the tournament as it now is. `cause` names a changed section.

    A section that is `damaged` goes on counting as it last was, until one of its name replaces it.
    """
    sections = {id_: each for id_, each in ledgers.items() if not each.contest}
    names = {each.section.name for each in sections.values()}
    lost = {id_ for id_, name in damaged.items() if name not in names}
    counted = event_terms(facts.based_on, [each.section for each in sections.values()])
    for ledger in sections.values():
        based_on = ledger.inherited.based_on if lost and counted else counted
        own = ledger.section.rules.based_on or ledger.section.rules.outside_fund
        terms = Terms(currency=facts.currency, based_on=None if own else based_on)
        yield ledger, _inherit(ledger, terms, cause)
    for listed in facts.contests:
        if contest := ledgers.get(listed.id):
            stay = {id_ for id_ in (*sections, *lost) if listed.counts(id_)}
            joined = (
                events.SectionJoined(section=id_, file=each.section, public_view=each.public_view)
                for id_, each in sections.items()
                if id_ in stay and id_ not in contest.parts
            )
            left = (events.SectionLeft(section=id_) for id_ in contest.parts if id_ not in stay)
            rules = listed.rules
            changed = [] if contest.contest == rules else [events.ContestSet(contest=rules)]
            inherited = _inherit(contest, Terms(currency=facts.currency), None)
            yield contest, [*changed, *left, *joined, *inherited]
    for ledger in ledgers.values():
        if (called := facts.called(ledger.id) if facts.hold_back else None) != ledger.called:
            yield ledger, [events.CallsInherited(called=called)]


def _inherit(ledger: Ledger, terms: Terms, cause: str | None) -> Sequence[Event]:
    return [] if terms == ledger.inherited else [events.TermsInherited(terms=terms, cause=cause)]
