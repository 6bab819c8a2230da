"""Prize set-ups that are saved for another section or event."""

from fastapi import APIRouter
from typing_extensions import TypedDict

from clinch import PrizeSetup
from clinch.section.record import Record
from clinch.section.values import Name
from clinch_service.api.guards import Director, DirectorWrites
from clinch_service.api.parameters import Id, TheService
from clinch_service.store import setups
from clinch_service.store.log import Transaction
from clinch_service.store.writer import Created

router = APIRouter(prefix="/api", tags=["prizes"])


class SavedSetup(Record):
    name: Name
    setup: PrizeSetup


class OfferedSetups(TypedDict):
    setups: list[setups.OfferedSetup]


class Nothing(TypedDict):
    pass


@router.get("/setups")
async def saved_setups(grant: Director, service: TheService) -> OfferedSetups:
    async with service.store.reading() as connection:
        return {"setups": await setups.offered(connection, grant.tournament)}


@router.post("/setups", status_code=201)
async def save_setup(body: SavedSetup, grant: Director, writer: DirectorWrites) -> Created:
    async def work(transaction: Transaction) -> Created:
        connection = transaction.connection
        return {"id": await setups.save(connection, grant.tournament, body.name, body.setup)}

    return await writer.run(work)


@router.delete("/setups/{setup}")
async def remove_setup(setup: Id, grant: Director, writer: DirectorWrites) -> Nothing:
    async def work(transaction: Transaction) -> Nothing:
        await setups.remove(transaction.connection, grant.tournament, setup)
        return {}

    return await writer.run(work)
