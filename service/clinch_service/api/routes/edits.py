"""Players, pairings, byes and rulings, by hand."""

from typing import Annotated, Any, NotRequired

from fastapi import APIRouter, Body
from typing_extensions import TypedDict

from clinch.section import Player, Ruling
from clinch.section.values import Board, Round
from clinch_service.api.guards import Director, DirectorWrites
from clinch_service.api.parameters import Id, Serial, TheService
from clinch_service.ledger import edits
from clinch_service.ledger.edits import GiveBye, Pair, Postpone
from clinch_service.ledger.fold import Ledger
from clinch_service.ledger.merging_players import MergePlayers
from clinch_service.ledger.player_doubts import doubts, twin_of
from clinch_service.store.log import Transaction
from clinch_service.store.writer import Written, WrittenWithWarnings, written

router = APIRouter(prefix="/api/sections/{section}", tags=["edits"])

PlayerFields = Annotated[
    dict[str, Any], Body(description="Fields of a player, as in the section file")
]


class AddedPlayer(WrittenWithWarnings):
    id: int


class PlayerPreview(TypedDict):
    """`twin` is the id of a row that a new player may be re-entering from."""

    warnings: list[str]
    twin: NotRequired[int]


@router.post("/players", status_code=201)
async def add_player(
    section: Id, fields: PlayerFields, writer: DirectorWrites, replaces: int | None = None
) -> AddedPlayer:
    async def work(transaction: Transaction) -> AddedPlayer:
        ledger = await transaction.ledger(section)
        player = edits.new_player(ledger, fields)
        return {**await _put(transaction, ledger, player, replaces), "id": player.id}

    return await writer.run(work)


@router.patch("/players/{player}")
async def change_player(
    section: Id, player: int, fields: PlayerFields, writer: DirectorWrites
) -> WrittenWithWarnings:
    async def work(transaction: Transaction) -> WrittenWithWarnings:
        ledger = await transaction.ledger(section)
        return await _put(transaction, ledger, edits.changed_player(ledger, player, fields))

    return await writer.run(work)


async def _put(
    transaction: Transaction, ledger: Ledger, player: Player, replaces: int | None = None
) -> WrittenWithWarnings:
    after = await transaction.append(ledger, edits.put_player(ledger, player, replaces))
    meant = player if replaces is None else player.changed(separate=True)
    return written(after, doubts(ledger.section, meant))


@router.post("/players/preview")
async def preview_player(
    section: Id, fields: PlayerFields, _: Director, service: TheService, player: int | None = None
) -> PlayerPreview:
    """The warnings that adding a player would give, or changing this one. Nothing is stored."""
    ledger = await service.store.ledger(section)
    if player is not None:
        return {"warnings": doubts(ledger.section, edits.changed_player(ledger, player, fields))}
    new = edits.new_player(ledger, fields)
    preview = PlayerPreview(warnings=doubts(ledger.section, new))
    if twin := twin_of(ledger.section, new):
        preview["twin"] = twin.id
    return preview


@router.post("/players/{player}/merge")
async def merge_players(
    section: Id, player: int, command: MergePlayers, writer: DirectorWrites
) -> WrittenWithWarnings:
    async def work(transaction: Transaction) -> WrittenWithWarnings:
        ledger = await transaction.ledger(section)
        events, warnings = command.decide(ledger, player)
        return {"version": (await transaction.append(ledger, events)).version, "warnings": warnings}

    return await writer.run(work)


@router.delete("/players/{player}")
async def remove_player(section: Id, player: int, writer: DirectorWrites) -> Written:
    return await writer.section(section, edits.remove_player, player)


@router.put("/rounds/{round}/boards/{board}")
async def pair(
    section: Id, round: Round, board: Board, command: Pair, writer: DirectorWrites
) -> Written:
    return await writer.section(section, command.decide, round, board)


@router.delete("/rounds/{round}/boards/{board}")
async def unpair(section: Id, round: int, board: int, writer: DirectorWrites) -> Written:
    return await writer.section(section, edits.unpair, round, board)


@router.put("/rounds/{round}/boards/{board}/postponed")
async def postpone(
    section: Id, round: int, board: int, command: Postpone, writer: DirectorWrites
) -> Written:
    return await writer.section(section, command.decide, round, board)


@router.put("/rounds/{round}/byes/{player}")
async def give_bye(
    section: Id, round: Round, player: int, command: GiveBye, writer: DirectorWrites
) -> Written:
    return await writer.section(section, command.decide, round, player)


@router.delete("/rounds/{round}/byes/{player}")
async def remove_bye(section: Id, round: int, player: int, writer: DirectorWrites) -> Written:
    return await writer.section(section, edits.remove_bye, round, player)


@router.post("/rulings", status_code=201)
async def make_ruling(section: Id, ruling: Ruling, writer: DirectorWrites) -> Written:
    return await writer.section(section, edits.make_ruling, ruling)


@router.delete("/rulings/{index}")
async def withdraw_ruling(
    section: Id, index: Serial, writer: DirectorWrites, version: int | None = None
) -> Written:
    seen = await writer.store.as_seen(section, version)
    return await writer.section(section, edits.withdraw_ruling, index, seen)
