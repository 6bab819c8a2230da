"""A tournament's contests. Each also answers, under its id, to the routes of a section's awards."""

import asyncio
import json
import math
from typing import Annotated, Any, NotRequired

from fastapi import APIRouter, Response
from typing_extensions import TypedDict

from clinch.cash.fund import based_on_factor
from clinch.section import BasedOn, Section
from clinch.section.values import from_cents
from clinch.tournament import event_terms
from clinch_service.api.answers import encoded
from clinch_service.api.guards import Director, DirectorWrites, Reading
from clinch_service.api.parameters import Id, TheService
from clinch_service.api.stamped import ContestReport
from clinch_service.ledger.contests import SetContests
from clinch_service.ledger.shapes import described_as
from clinch_service.ledger.tournament_log import ListedContest
from clinch_service.live.hub import NamedSection
from clinch_service.store.log import Transaction
from clinch_service.store.tables import new_id
from clinch_service.store.tournaments import Tournament
from clinch_service.store.writer import Revised

router = APIRouter(prefix="/api/tournaments/{tournament}", tags=["contests"])

_BasedOn = Annotated[dict[str, Any], described_as(BasedOn)]


class ListedContests(Revised):
    contests: list[NamedSection]


class ContestReports(TypedDict):
    """`unreadable` names those that are left out, as their report cannot be made, if any are."""

    contests: list[Annotated[dict[str, Any], described_as(ContestReport)]]
    unreadable: NotRequired[list[str]]


class EventSetup(Revised):
    """`terms` is `based_on` with the entries and the fund as they are counted.

    `percent_paid` is what comes of them. `apart` are the sections with a based-on of their own, and
    `outside` the side events.
    """

    currency: str | None
    based_on: _BasedOn | None
    terms: _BasedOn | None
    percent_paid: str
    apart: list[str]
    outside: list[str]
    contests: list[Annotated[dict[str, Any], described_as(ListedContest)]]


@router.put("/contests")
async def set_contests(
    tournament: Id, command: SetContests, writer: DirectorWrites
) -> ListedContests:
    async def work(transaction: Transaction, found: Tournament) -> ListedContests:
        new = command.decide(found.facts, found.sections, new_id)
        return {
            "revision": await transaction.record(tournament, new) if new else found.revision,
            "contests": [{"id": x.id, "name": x.name} for x in found.facts.after(new).contests],
        }

    return await writer.tournament(tournament, work)


@router.get("/contests", response_model=ContestReports)
async def contest_reports(tournament: Id, reader: Reading, service: TheService) -> Response:
    found = await service.store.tournament(tournament)
    ledgers = [x for x in await service.store.ledgers(found, contests=True) if x.contest]
    snapshots = await asyncio.gather(*map(service.reporter.unless_it_fails, ledgers))
    reports = {x.ledger.id: x.contest_json(reader) for x in snapshots if x}
    lost = [name for id_, name in found.contests.items() if id_ not in reports]
    unreadable = f',"unreadable":{json.dumps(lost)}' if lost else ""
    return encoded(f'{{"contests":[{",".join(reports.values())}]{unreadable}}}')


@router.get("/setup")
async def event_setup(tournament: Id, _: Director, service: TheService) -> EventSetup:
    found = await service.store.tournament(tournament)
    facts = found.facts
    sections = {each.id: each.section for each in await service.store.ledgers(found)}
    terms = event_terms(facts.based_on, list(sections.values()))
    factor = based_on_factor(Section().under(terms, facts.currency))
    return {
        "revision": found.revision,
        "currency": facts.currency,
        "based_on": facts.based_on.to_json() if facts.based_on else None,
        "terms": terms.to_json() if terms else None,
        "percent_paid": str(from_cents(math.floor(factor * 10_000))),
        "apart": [id_ for id_, each in sections.items() if each.rules.based_on],
        "outside": [id_ for id_, each in sections.items() if each.rules.outside_fund],
        "contests": [each.to_json() for each in facts.contests],
    }
