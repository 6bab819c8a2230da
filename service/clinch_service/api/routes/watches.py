"""Choosing the files that are imported whenever they are saved."""

import asyncio

from fastapi import APIRouter, Request
from typing_extensions import TypedDict

from clinch import InputError
from clinch.section.record import Record
from clinch_service.api.guards import Director, DirectorWrites, own_computer
from clinch_service.api.parameters import Id, TheService
from clinch_service.imports import watch_folder
from clinch_service.store import watches
from clinch_service.store.log import Transaction
from clinch_service.store.writer import Created, Revised

router = APIRouter(prefix="/api", tags=["imports"])


class NewWatch(Record):
    path: str
    section: str | None = None


class Watchable(TypedDict):
    enabled: bool
    files: list[str]


@router.get("/watchable")
async def watchable(_: Director, service: TheService) -> Watchable:
    folder = service.settings.watch_folder
    files = await asyncio.to_thread(watch_folder.watchable, folder) if folder else []
    return {"enabled": folder is not None, "files": files}


@router.post("/tournaments/{tournament}/watches", status_code=201)
async def watch_file(
    request: Request, tournament: Id, body: NewWatch, writer: DirectorWrites, service: TheService
) -> Created:
    computer = await own_computer(request) if service.settings.computer else None
    await asyncio.to_thread(watch_folder.locate, service.settings.watched, body.path)
    if body.section not in (None, *(await service.store.tournament(tournament)).sections):
        raise InputError("is not in this tournament", "section")

    async def work(transaction: Transaction) -> Created:
        await transaction.revise(tournament)
        connection = transaction.connection
        return {"id": await watches.add(connection, tournament, body.section, body.path)}

    answer = await writer.run(work)
    if computer:
        computer.allow_watching(body.path)
    await service.watcher.follow_now(tournament, lambda watch: watch.id == answer["id"])
    return answer


@router.delete("/tournaments/{tournament}/watches/{watch}")
async def stop_watching(tournament: Id, watch: Id, writer: DirectorWrites) -> Revised:
    async def work(transaction: Transaction) -> Revised:
        revision = await transaction.revise(tournament)
        await watches.remove(transaction.connection, tournament, watch)
        return {"revision": revision}

    return await writer.run(work)
