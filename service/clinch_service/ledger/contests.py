"""A director's list of contests."""

from collections.abc import Callable, Mapping, Sequence

from pydantic import Field

from clinch import InputError
from clinch.section.record import Record
from clinch.tournament import Contest
from clinch.tournament.model import MOST_CONTESTS
from clinch_service.ledger.tournament_log import ContestsSet, Facts, ListedContest, TournamentEvent


class AskedContest(Contest):
    """`sections` are names or ids. `id` says which contest this is, if its name has changed."""

    id: str | None = None


class SetContests(Record):
    contests: tuple[AskedContest, ...] = Field(max_length=MOST_CONTESTS)

    def decide(
        self, facts: Facts, sections: Mapping[str, str], new_id: Callable[[], str]
    ) -> Sequence[TournamentEvent]:
        """`sections` are the tournament's names by id."""
        free = {each.id: each for each in facts.contests}
        named = {x.name: x.id for x in facts.contests if all(x.id != y.id for y in self.contests)}
        listed: dict[str, ListedContest] = {}
        for index, asked in enumerate(self.contests):
            place = f"contests[{index}]"
            if asked.name in listed:
                raise InputError(f"two contests are named {asked.name}", f"{place}.name")
            before = free.pop(asked.id or named.get(asked.name, ""), None)
            if asked.id and before is None:
                raise InputError("is not in this tournament, or is named twice", f"{place}.id")
            # It may still list a section that has been removed since.
            had = (before and before.sections) or ()
            ids = asked.sections and dict.fromkeys(
                each if each in had else _section_id(each, sections, f"{place}.sections")
                for each in asked.sections
            )
            fields = {"id": before.id if before else new_id(), "sections": ids and tuple(ids)}
            listed[asked.name] = ListedContest(**dict(asked) | fields)
        contests = tuple(listed.values())
        return [] if contests == facts.contests else [ContestsSet(contests=contests)]


def _section_id(given: str, sections: Mapping[str, str], place: str) -> str:
    found = [given] if given in sections else [id_ for id_, x in sections.items() if x == given]
    if len(found) != 1:
        raise InputError(f"{'two sections are' if found else 'no section is'} named {given}", place)
    return found[0]
