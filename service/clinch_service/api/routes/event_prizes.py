"""Prizes for many sections at once, with the fund and the contests that they share."""

from fastapi import APIRouter
from pydantic import Field

from clinch import InputError, PrizeSetup
from clinch.section import BasedOn
from clinch.section.record import Record
from clinch.section.values import Currency
from clinch.tournament.model import MOST_CONTESTS, MOST_SECTIONS
from clinch_service.api.guards import DirectorWrites
from clinch_service.api.parameters import Id
from clinch_service.ledger.commands import edit
from clinch_service.ledger.contests import AskedContest, SetContests
from clinch_service.ledger.tournament_log import EventCurrencySet, EventFundSet, TournamentEvent
from clinch_service.refusals import Refusal
from clinch_service.store.log import Transaction
from clinch_service.store.tables import new_id
from clinch_service.store.tournaments import Tournament
from clinch_service.store.writer import Revised

router = APIRouter(prefix="/api/tournaments/{tournament}", tags=["prizes"])


class SectionPrizes(Record):
    id: str
    setup: PrizeSetup


class EventPrizes(Record):
    """What is not given stays as it is. `contests` join the others, or replace those of a name."""

    sections: tuple[SectionPrizes, ...] = Field(max_length=MOST_SECTIONS)
    keep_rules: bool = False
    """Whether a section keeps the rules on which its new set-up is silent."""
    currency: Currency | None = None
    based_on: BasedOn | None = None
    contests: tuple[AskedContest, ...] = Field(default=(), max_length=MOST_CONTESTS)

    def decide(self, found: Tournament) -> list[TournamentEvent]:
        for index, each in enumerate(self.sections):
            if each.id not in found.sections:
                raise InputError("is not in this tournament", f"sections[{index}].id")
        facts, new = found.facts, list[TournamentEvent]()
        if self.currency not in (None, facts.currency):
            new.append(EventCurrencySet(currency=self.currency))
        if self.based_on not in (None, facts.based_on):
            new.append(EventFundSet(based_on=self.based_on))
        contests = {each.name: AskedContest(**dict(each)) for each in facts.contests}
        contests |= {each.name: each for each in self.contests}
        asked = SetContests(contests=tuple(contests.values()))
        return [*new, *asked.decide(facts, found.sections, new_id)]


@router.put("/prizes")
async def set_event_prizes(tournament: Id, body: EventPrizes, writer: DirectorWrites) -> Revised:
    async def work(transaction: Transaction, found: Tournament) -> Revised:
        new = body.decide(found)
        async with transaction.as_one_change():
            for each in body.sections:
                ledger = await transaction.ledger(each.id)
                setup = each.setup.taken_by(
                    ledger.section, keep_rules=body.keep_rules, in_fund=bool(body.based_on)
                )
                try:
                    await transaction.append(ledger, edit(ledger, **dict(setup)))
                except Refusal as refusal:
                    raise Refusal(refusal.code, f"{ledger.section.name}: {refusal}") from None
                except InputError as error:
                    raise InputError(error.cause, ledger.section.name) from None
            return {"revision": await transaction.record(tournament, new)}

    return await writer.tournament(tournament, work)
