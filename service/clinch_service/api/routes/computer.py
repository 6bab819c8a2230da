"""The computer that `clinchboard start` runs on: phones, folders, backups and quitting."""

import asyncio
import sys
from datetime import datetime
from functools import lru_cache
from typing import Annotated

from fastapi import APIRouter, Request
from pydantic import Field
from typing_extensions import TypedDict

from clinch import InputError
from clinch.section.record import Record
from clinch_service.access.address import Address
from clinch_service.access.qr import qr_data_uri
from clinch_service.api.callers import from_this_machine
from clinch_service.api.guards import Director, OwnComputer
from clinch_service.api.parameters import TheService
from clinch_service.desktop import awake, copies, folders
from clinch_service.desktop.computer import Computer, Restored

router = APIRouter(prefix="/api/computer", tags=["computer"])

_Path = Annotated[str, Field(max_length=4096)]


class HallChoice(Record):
    """Without an `address`, the one that was chosen last stays."""

    open: bool
    address: str | None = None


class FolderChoice(Record):
    path: _Path | None = None


class NewBackup(Record):
    folder: _Path


class RestoreChoice(Record):
    file: _Path
    despite_damage: bool = False


class Network(TypedDict):
    address: str
    name: str


class HallState(TypedDict):
    """`devices` counts those that have got through at `address`, which is null with no network."""

    open: bool
    address: str | None
    port: int
    qr: str | None
    networks: list[Network]
    problem: str | None
    devices: int
    heard_at: datetime | None


class ComputerState(TypedDict):
    system: str
    data_folder: str
    data_warning: str | None
    loss: str | None
    hall: HallState
    awake: awake.State
    backup_folder: str | None
    backed_up_at: datetime | None
    stopping: bool
    restored: Restored | None


class ThisComputer(TypedDict):
    """`managed` is false under `serve`. `computer` is null but for the owner, on that computer."""

    managed: bool
    computer: ComputerState | None


class KeptCopies(TypedDict):
    backups: list[copies.Copy]


class BackedUp(TypedDict):
    file: str


class Restoring(TypedDict):
    id: str


class Quitting(TypedDict):
    quitting: bool


@router.get("")
async def read_computer(request: Request, grant: Director, service: TheService) -> ThisComputer:
    computer = service.settings.computer
    if not (computer and grant.role == "owner" and from_this_machine(request)):
        return {"managed": computer is not None, "computer": None}
    file = service.store.database.file
    state: ComputerState = {
        "system": sys.platform,
        "data_folder": str(computer.data.path),
        "data_warning": file.warning if file else None,
        "loss": computer.loss,
        "hall": await _hall(computer),
        "awake": computer.awake.state,
        "backup_folder": computer.choices.backup_folder,
        "backed_up_at": computer.choices.backed_up_at,
        "stopping": computer.stopping,
        "restored": computer.restored,
    }
    return {"managed": True, "computer": state}


@router.put("/hall")
async def let_phones_in_or_out(body: HallChoice, computer: OwnComputer) -> HallState:
    if body.address and body.address not in computer.hall.networks:
        raise InputError("is not one that the hall is served on", "address")
    computer.choose(hall_open=body.open, hall_address=body.address or computer.choices.hall_address)
    return await _hall(computer)


# A POST, since another site can send the browser to any GET, and Windows would follow a path that
# names that site's server.
@router.post("/folder")
async def list_folder(body: FolderChoice, _: OwnComputer) -> folders.Folder:
    return await asyncio.to_thread(folders.listing, body.path)


@router.get("/backups")
async def list_backups(computer: OwnComputer) -> KeptCopies:
    return {"backups": await asyncio.to_thread(copies.kept_in, computer.data)}


@router.post("/backups", status_code=201)
async def back_up(body: NewBackup, computer: OwnComputer) -> BackedUp:
    return {"file": str(await computer.back_up(folders.full_path(body.folder, "folder")))}


@router.post("/restore", status_code=202)
async def restore(body: RestoreChoice, computer: OwnComputer) -> Restoring:
    """The service stops, restores and starts again. Then the computer's `restored` has this id."""
    file = folders.full_path(body.file, "file")
    return {"id": await computer.begin_restore(file, despite_damage=body.despite_damage)}


@router.post("/quit", status_code=202)
async def quit_service(computer: OwnComputer) -> Quitting:
    computer.quit()
    return {"quitting": True}


async def _hall(computer: Computer) -> HallState:
    await computer.follow_networks()
    hall = computer.hall
    return {
        "open": computer.choices.hall_open,
        "address": hall.address,
        "port": computer.choices.port,
        "qr": hall.address and _code_for(Address.of(hall.address, computer.choices.port)),
        "networks": [{"address": each, "name": name} for each, name in hall.networks.items()],
        "problem": hall.problem,
        "devices": len(hall.devices),
        "heard_at": max(hall.devices.values(), default=None),
    }


@lru_cache(maxsize=1)
def _code_for(address: Address) -> str:
    return qr_data_uri(f"{address.url}/watch")
