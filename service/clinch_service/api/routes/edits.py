"""Players, pairings, byes and rulings, by hand."""

from typing import Annotated, Any

from fastapi import APIRouter, Body

from clinch.section import Ruling
from clinch.section.values import Board, Round
from clinch_service.api.guards import DirectorWrites
from clinch_service.api.parameters import Id, Serial
from clinch_service.ledger import edits
from clinch_service.ledger.edits import GiveBye, Pair
from clinch_service.store.log import Transaction
from clinch_service.store.writer import Answer

router = APIRouter(prefix="/api/sections/{section}", tags=["edits"])

PlayerFields = Annotated[
    dict[str, Any], Body(description="Fields of a player, as in the section file")
]


@router.post("/players", status_code=201)
async def add_player(section: Id, fields: PlayerFields, writer: DirectorWrites) -> Answer:
    async def work(transaction: Transaction) -> Answer:
        ledger = await transaction.ledger(section)
        player = edits.new_player(ledger, fields)
        ledger = await transaction.append(ledger, edits.add_player(ledger, player))
        return {"version": ledger.version, "id": player.id}

    return await writer.run(work)


@router.patch("/players/{player}")
async def change_player(
    section: Id, player: int, fields: PlayerFields, writer: DirectorWrites
) -> Answer:
    return await writer.section(section, edits.change_player, player, fields)


@router.delete("/players/{player}")
async def remove_player(section: Id, player: int, writer: DirectorWrites) -> Answer:
    return await writer.section(section, edits.remove_player, player)


@router.put("/rounds/{round}/boards/{board}")
async def pair(
    section: Id, round: Round, board: Board, command: Pair, writer: DirectorWrites
) -> Answer:
    return await writer.section(section, command.decide, round, board)


@router.delete("/rounds/{round}/boards/{board}")
async def unpair(section: Id, round: int, board: int, writer: DirectorWrites) -> Answer:
    return await writer.section(section, edits.unpair, round, board)


@router.put("/rounds/{round}/byes/{player}")
async def give_bye(
    section: Id, round: Round, player: int, command: GiveBye, writer: DirectorWrites
) -> Answer:
    return await writer.section(section, command.decide, round, player)


@router.delete("/rounds/{round}/byes/{player}")
async def remove_bye(section: Id, round: int, player: int, writer: DirectorWrites) -> Answer:
    return await writer.section(section, edits.remove_bye, round, player)


@router.post("/rulings", status_code=201)
async def make_ruling(section: Id, ruling: Ruling, writer: DirectorWrites) -> Answer:
    return await writer.section(section, edits.make_ruling, ruling)


@router.delete("/rulings/{index}")
async def withdraw_ruling(
    section: Id, index: Serial, writer: DirectorWrites, version: int | None = None
) -> Answer:
    seen = await writer.store.as_seen(section, version)
    return await writer.section(section, edits.withdraw_ruling, index, seen)
