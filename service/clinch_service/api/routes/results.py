"""A clerk's work: the boards and their results. Nothing here waits for a report."""

from typing import Annotated

from fastapi import APIRouter, Query
from typing_extensions import TypedDict

from clinch import Result
from clinch.section.values import MOST_ROUNDS
from clinch_service.api.guards import Clerk, ClerkWrites
from clinch_service.api.parameters import Id, TheService
from clinch_service.ledger.commands import EnterResult
from clinch_service.ledger.fold import meeting
from clinch_service.store.writer import Written

router = APIRouter(prefix="/api/sections/{section}", tags=["results"])


class SeatedPlayer(TypedDict):
    id: int
    name: str
    rating: int | None


class ListedBoard(TypedDict):
    """`version` is that at which its result last changed, or 0."""

    board: int | None
    white: SeatedPlayer
    black: SeatedPlayer
    result: Result | None
    colours: bool
    board_assigned: bool
    game: int
    postponed: bool
    entered_by: str | None
    version: int


class ListedBye(TypedDict):
    player: SeatedPlayer
    points: str


class Boards(TypedDict):
    version: int
    locked: bool
    round: int
    latest_round: int
    rounds: int | None
    boards: list[ListedBoard]
    byes: list[ListedBye]


@router.put("/rounds/{round}/boards/{board}/result")
async def enter_result(
    section: Id, round: int, board: int, command: EnterResult, writer: ClerkWrites
) -> Written:
    return await writer.section(section, command.decide, round, board, writer.who)


@router.get("/boards")
async def boards(
    section: Id,
    _: Clerk,
    service: TheService,
    round: Annotated[int | None, Query(ge=1, le=MOST_ROUNDS)] = None,
) -> Boards:
    ledger = await service.store.ledger(section)
    held = ledger.section
    shown = round or held.latest_round or 1
    players = {p.id: SeatedPlayer(id=p.id, name=p.name, rating=p.rating) for p in held.players}
    games = sorted((g for g in held.games if g.round == shown), key=lambda game: game.board or 0)
    return {
        "version": ledger.version,
        "locked": ledger.locked,
        "round": shown,
        "latest_round": held.latest_round,
        "rounds": held.rounds,
        "boards": [
            {
                "board": game.board,
                "white": players[game.white],
                "black": players[game.black],
                "result": game.result,
                "colours": game.colours,
                "board_assigned": game.board_assigned,
                "game": game.game,
                "postponed": game.postponed,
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
