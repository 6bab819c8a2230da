"""A clerk's work: the boards and their results. Nothing here waits for a report."""

from typing import Annotated

from fastapi import APIRouter, Query

from clinch.section.values import MOST_ROUNDS
from clinch_service.api.guards import Clerk, ClerkWrites
from clinch_service.api.parameters import Id, TheService
from clinch_service.ledger.commands import EnterResult
from clinch_service.ledger.fold import meeting
from clinch_service.store.writer import Answer

router = APIRouter(prefix="/api/sections/{section}", tags=["results"])


@router.put("/rounds/{round}/boards/{board}/result")
async def enter_result(
    section: Id, round: int, board: int, command: EnterResult, writer: ClerkWrites
) -> Answer:
    return await writer.section(section, command.decide, round, board, writer.who)


@router.get("/boards")
async def boards(
    section: Id,
    _: Clerk,
    service: TheService,
    round: Annotated[int | None, Query(ge=1, le=MOST_ROUNDS)] = None,
) -> Answer:
    ledger = await service.store.ledger(section)
    held = ledger.section
    shown = round or held.latest_round or 1
    players = {p.id: {"id": p.id, "name": p.name, "rating": p.rating} for p in held.players}
    games = sorted((g for g in held.games if g.round == shown), key=lambda game: game.board or 0)
    return {
        "version": ledger.version,
        "locked": ledger.locked,
        "round": shown,
        "latest_round": held.latest_round,
        "rounds": held.rounds,
        "boards": [
            {
                **game.model_dump(exclude={"round"}),
                "white": players[game.white],
                "black": players[game.black],
                "entered_by": ledger.entered_by.get(meeting(game)),
                "version": ledger.result_version(game),
            }
            for game in games
        ],
        "byes": [
            {"player": players[bye.player], "points": str(bye.points)}
            for bye in held.byes
            if bye.round == shown
        ],
    }
