"""A section's report, as it is and as it might be."""

from fastapi import APIRouter, Request, Response
from pydantic import Field

from clinch.section.record import Record
from clinch.section.results import TypedResult
from clinch.section.values import MOST_PLAYERS, Board
from clinch_service.api.answers import encoded, unless_unchanged
from clinch_service.api.guards import IN_TURN, Reading
from clinch_service.api.parameters import Id, TheService
from clinch_service.ledger.commands import check_unlocked
from clinch_service.refusals import Refusal

router = APIRouter(prefix="/api/sections/{section}", tags=["reports"])


class WhatIf(Record):
    results: dict[Board, TypedResult] = Field(max_length=MOST_PLAYERS // 2)


@router.get("/report")
async def report(request: Request, section: Id, reader: Reading, service: TheService) -> Response:
    snapshot = await service.reporter.current(section)
    tag = f"{snapshot.epoch}-{snapshot.serial}-{reader}"
    return unless_unchanged(request, tag, lambda: snapshot.report_json(reader))


@router.post("/what-if", dependencies=[IN_TURN])
async def what_if(section: Id, body: WhatIf, reader: Reading, service: TheService) -> Response:
    ledger = await service.store.ledger(section)
    if reader == "public" and ledger.public_view != "everything":
        raise Refusal("forbidden", "The director has not opened what-if to the public.")
    check_unlocked(ledger)
    return encoded(await service.reporter.what_if(ledger, body.results, reader))
