"""The prize-giving: its running order, its settings and its steps."""

import asyncio
from typing import Annotated, Any

from fastapi import APIRouter
from typing_extensions import TypedDict

from clinch_service.api.guards import Director, DirectorWrites
from clinch_service.api.parameters import Id, TheService
from clinch_service.ledger.calls import Call
from clinch_service.ledger.prize_giving import (
    ChangePrizeGiving,
    Part,
    TakeStep,
    called_winner,
    changed_calls,
    in_order,
    is_over,
)
from clinch_service.ledger.shapes import described_as
from clinch_service.ledger.tournament_log import CalledWinner, Facts, Step, WinnersHeldBack
from clinch_service.reporting.award_writes import all_reports
from clinch_service.service import Service
from clinch_service.store.log import Transaction
from clinch_service.store.optimistic import check_current, until_current
from clinch_service.store.tables import now
from clinch_service.store.tournaments import Tournament
from clinch_service.store.writer import Revised

router = APIRouter(prefix="/api/tournaments/{tournament}/prize-giving", tags=["prize-giving"])


class ListedCall(TypedDict):
    """`to_hand_over` counts the winners who do not have the trophy yet."""

    key: str
    title: str
    trophy: str | None
    winners: list[Annotated[dict[str, Any], described_as(CalledWinner)]]
    called: bool
    skipped: bool
    to_hand_over: int


class ListedPart(TypedDict):
    """`waiting` says why it cannot be called yet, and it then lists no calls."""

    id: str
    name: str
    currency: str | None
    public: bool
    waiting: str | None
    calls: list[ListedCall]


class TakenStep(TypedDict):
    section: str
    key: str
    text: str


class RunningOrder(Revised):
    """`steps` were taken and stand, in their order. `changed` were called, and no longer hold."""

    hold_back: bool
    sections: list[ListedPart]
    steps: list[TakenStep]
    changed: list[TakenStep]


async def _parts(service: Service, tournament: Tournament) -> dict[str, Part]:
    snapshots = await all_reports(service.store, service.reporter, tournament)
    return {id_: Part(each.ledger, each.report) for id_, each in snapshots.items()}


@router.get("")
async def running_order(tournament: Id, _: Director, service: TheService) -> RunningOrder:
    found = await service.store.tournament(tournament)
    return await asyncio.to_thread(_running_order, found, await _parts(service, found))


@router.patch("")
async def change_prize_giving(
    tournament: Id, command: ChangePrizeGiving, writer: DirectorWrites
) -> Revised:
    async def work(transaction: Transaction, found: Tournament) -> Revised:
        new = list(command.decide(found.facts, found.all))
        return {"revision": await transaction.record(tournament, new) if new else found.revision}

    return await writer.tournament(tournament, work)


@router.post("/steps")
async def take_step(
    tournament: Id, command: TakeStep, writer: DirectorWrites, service: TheService
) -> Revised:
    async def attempt() -> Revised:
        parts = await _parts(service, await service.store.tournament(tournament))

        async def work(transaction: Transaction) -> Revised:
            found = await transaction.tournament(tournament)
            if part := parts.get(command.section):
                ledger = await transaction.ledger(command.section)
                check_current(ledger, part.ledger)
                parts[command.section] = Part(ledger, part.report)
            own, desk = command.decide(found.facts, parts, now())
            if desk:
                await transaction.append(ledger, desk)
            after = found.facts.after(own)
            last = own and command.action == "call" and parts.keys() == found.all.keys()
            if last and after.hold_back and is_over(after, list(parts.values())):
                own = [*own, WinnersHeldBack(hold_back=False)]
            changed = own or desk
            return {
                "revision": await transaction.record(tournament, own) if changed else found.revision
            }

        return await writer.run(work)

    return await until_current(attempt)


def _running_order(found: Tournament, parts: dict[str, Part]) -> RunningOrder:
    facts = found.facts
    standing = (x for x in facts.steps if x.section in parts and x.key in parts[x.section].calls)
    return {
        "revision": found.revision,
        "hold_back": facts.hold_back,
        "sections": [
            _listed(facts, id_, found.all[id_], parts.get(id_))
            for id_ in in_order(facts, found.all)
        ],
        "steps": list(map(_taken, standing)),
        "changed": list(map(_taken, changed_calls(facts, parts))),
    }


def _taken(step: Step) -> TakenStep:
    return {"section": step.section, "key": step.key, "text": step.text}


def _listed(facts: Facts, id_: str, name: str, part: Part | None) -> ListedPart:
    waiting = part.waiting if part else "Its report cannot be made. The overview says why."
    calls = part.calls.values() if part and not waiting else ()
    return {
        "id": id_,
        "name": name,
        "currency": part.report.currency if part else None,
        "public": not part or part.ledger.public_view != "nothing",
        "waiting": waiting,
        "calls": [_call(part, each, facts.step(id_, each.key)) for each in calls if part],
    }


def _call(part: Part, call: Call, step: Step | None) -> ListedCall:
    return {
        "key": call.key,
        "title": call.title,
        "trophy": call.trophy,
        "winners": [called_winner(each).model_dump(mode="json") for each in call.winners],
        "called": bool(step and not step.skipped),
        "skipped": bool(step and step.skipped),
        "to_hand_over": len(part.lacking(call)),
    }
