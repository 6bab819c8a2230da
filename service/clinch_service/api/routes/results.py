"""A clerk's work: the boards and their results. Nothing here waits for a report."""

from typing import Annotated

from fastapi import APIRouter, Query
from typing_extensions import TypedDict

from clinch import Result
from clinch.section import Game
from clinch.section.values import MOST_ROUNDS
from clinch_service.api.guards import Clerk, ClerkWrites
from clinch_service.api.parameters import Id, TheService
from clinch_service.ledger.fold import meeting
from clinch_service.ledger.result_entry import EnterResult
from clinch_service.store.writer import Written

router = APIRouter(prefix="/api/sections/{section}", tags=["results"])


class SeatedPlayer(TypedDict):
    id: int
    name: str
    rating: int | None


class ListedBoard(TypedDict):
    """One game. `version` is that at which its result last changed, or 0."""

    round: int
    board: int | None
    game: int
    white: SeatedPlayer
    black: SeatedPlayer
    result: Result | None
    postponed: bool
    colours: bool
    board_assigned: bool
    entered_by: str | None
    version: int


class ListedBye(TypedDict):
    player: SeatedPlayer
    points: str


class Boards(TypedDict):
    """`earlier` holds the boards of earlier rounds that still have an open game."""

    version: int
    locked: bool
    round: int
    latest_round: int
    rounds: int | None
    games_per_round: int
    boards: list[ListedBoard]
    earlier: list[ListedBoard]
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

    def listed(game: Game) -> ListedBoard:
        return {
            "round": game.round,
            "board": game.board,
            "game": game.game,
            "white": players[game.white],
            "black": players[game.black],
            "result": game.result,
            "postponed": game.postponed,
            "colours": game.colours,
            "board_assigned": game.board_assigned,
            "entered_by": ledger.entered_by.get(meeting(game)),
            "version": ledger.result_version(game),
        }

    unfinished = {(game.round, game.board) for game in held.open_games if game.round < shown}
    games = [g for g in held.games if g.round == shown or (g.round, g.board) in unfinished]
    games.sort(key=lambda game: (game.round, game.board, game.game))
    return {
        "version": ledger.version,
        "locked": ledger.locked,
        "round": shown,
        "latest_round": held.latest_round,
        "rounds": held.rounds,
        "games_per_round": held.games_per_round,
        "boards": [listed(game) for game in games if game.round == shown],
        "earlier": [listed(game) for game in games if game.round < shown],
        "byes": [
            {"player": players[bye.player], "points": str(bye.points)}
            for bye in held.byes
            if bye.round == shown
        ],
    }
