"""A section's report, as it is and as it might be."""

from functools import partial
from typing import Annotated, Any

from fastapi import APIRouter, Request, Response
from pydantic import BeforeValidator, Field

from clinch.section.record import Record
from clinch.section.results import Result
from clinch.section.values import MOST_PLAYERS, Board, OneOrTwo, Round
from clinch_service.api.answers import UNCHANGED, encoded, unless_unchanged
from clinch_service.api.guards import IN_TURN, Reading
from clinch_service.api.jobs import Jobs
from clinch_service.api.parameters import Id, TheService
from clinch_service.api.stamped import StampedReport, WhatIfReport
from clinch_service.ledger.commands import check_unlocked
from clinch_service.ledger.result_entry import MatchScore, result_or_score
from clinch_service.refusals import Refusal
from clinch_service.reporting import rendering
from clinch_service.reporting.snapshot import stamped

router = APIRouter(prefix="/api/sections/{section}", tags=["reports"])


_Supposed = Annotated[Result | MatchScore, BeforeValidator(result_or_score)]


class SupposedGame(Record):
    round: Round
    board: Board
    game: OneOrTwo | None = None
    result: _Supposed


class WhatIf(Record):
    """`results` go by the latest round's boards. `games` can name any open game."""

    results: dict[Board, _Supposed] = Field(default={}, max_length=MOST_PLAYERS // 2)
    games: tuple[SupposedGame, ...] = Field(default=(), max_length=MOST_PLAYERS)

    @property
    def supposed(self) -> dict[Any, Any]:
        named = {(g.round, g.board, g.game)[: 3 if g.game else 2]: g.result for g in self.games}
        return {**self.results, **named}


@router.get("/report", response_model=StampedReport, responses=UNCHANGED)
async def report(request: Request, section: Id, reader: Reading, service: TheService) -> Response:
    snapshot = await service.reporter.current(section)
    tag = f"{snapshot.epoch}-{snapshot.serial}-{reader}"
    return unless_unchanged(request, tag, lambda: snapshot.report_json(reader))


@router.post("/what-if", dependencies=[IN_TURN], response_model=WhatIfReport)
async def what_if(
    section: Id, body: WhatIf, reader: Reading, service: TheService, jobs: Jobs
) -> Response:
    ledger = await service.store.ledger(section)
    if reader == "public" and ledger.public_view != "everything":
        raise Refusal("forbidden", "The director has not opened what-if to the public.")
    if reader == "public" and ledger.public_calls is not None:
        raise Refusal(
            "forbidden", "What-if is closed to the public until the prize-giving is over."
        )
    if ledger.contest:
        raise Refusal("not_found", "A contest has no what-if.")
    check_unlocked(ledger)
    seen_by = rendering.audience(reader, ledger.public_view)
    job = partial(rendering.what_if, service.reporter.parcel(ledger), body.supposed, seen_by)
    supposed = await jobs.run(job, "the what-if")
    return encoded(stamped(supposed, service.store.epoch, ledger, what_if=True))
