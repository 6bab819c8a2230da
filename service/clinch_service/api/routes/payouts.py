"""The payout desk."""

import asyncio
from typing import cast

from fastapi import APIRouter

from clinch.money import in_dollars
from clinch_service.api.guards import Director, DirectorWrites
from clinch_service.api.parameters import Id, TheService
from clinch_service.ledger.payout_sheet import PayoutSheet, payout_sheet
from clinch_service.ledger.payouts import HandOver, HandOverAll, Pay, Refund, Void
from clinch_service.reporting.award_writes import all_reports, write_on_awards
from clinch_service.store.writer import Written, WrittenWithWarnings

router = APIRouter(prefix="/api/sections/{section}", tags=["payouts"])


class Entered(WrittenWithWarnings):
    """`id` is what a later void names."""

    id: int


@router.get("/payouts")
async def sheet(section: Id, _: Director, service: TheService) -> PayoutSheet:
    snapshot = await service.reporter.current(section)
    tournament = await service.store.tournament(snapshot.ledger.tournament)
    threshold = tournament.tax_threshold if in_dollars(snapshot.report.currency) else None
    # Only the tax flag needs the other sections, so without it the desk waits for none of them.
    contest = snapshot.ledger.contest
    alone = threshold is None or (contest and not contest.mixed)
    every = {} if alone else await all_reports(service.store, service.reporter, tournament)
    elsewhere = (each for id_, each in every.items() if id_ != section)
    reports = ((each.ledger, each.report) for each in elsewhere if in_dollars(each.report.currency))
    return await asyncio.to_thread(
        payout_sheet, snapshot.ledger, snapshot.report, threshold, reports
    )


@router.post("/payments", status_code=201)
async def pay(section: Id, command: Pay, writer: DirectorWrites, service: TheService) -> Entered:
    done = await write_on_awards(writer, service.reporter, section, command.version, command.decide)
    return _entered(done)


@router.post("/refunds", status_code=201)
async def refund(section: Id, command: Refund, writer: DirectorWrites) -> Entered:
    return _entered(await writer.section(section, command.decide))


@router.post("/handovers", status_code=201)
async def hand_over(
    section: Id, command: HandOver, writer: DirectorWrites, service: TheService
) -> Entered:
    done = await write_on_awards(
        writer, service.reporter, section, command.version, command.decide, command.warnings
    )
    return _entered(done)


@router.post("/handovers/all")
async def hand_over_all(
    section: Id, command: HandOverAll, writer: DirectorWrites, service: TheService
) -> Written:
    return await write_on_awards(writer, service.reporter, section, command.version, command.decide)


@router.post("/payments/{payment}/void")
async def void_payment(section: Id, payment: int, void: Void, writer: DirectorWrites) -> Written:
    return await writer.section(section, void.payment, payment)


@router.post("/refunds/{refund}/void")
async def void_refund(section: Id, refund: int, void: Void, writer: DirectorWrites) -> Written:
    return await writer.section(section, void.refund, refund)


@router.post("/handovers/{handover}/void")
async def void_handover(section: Id, handover: int, void: Void, writer: DirectorWrites) -> Written:
    return await writer.section(section, void.handover, handover)


def _entered(done: Written) -> Entered:
    return cast(Entered, {**done, "id": done["version"]})
