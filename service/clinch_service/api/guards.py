"""What routes depend on to know their caller. A route's path says which tournament it concerns."""

import hashlib
from collections.abc import AsyncIterator, Awaitable, Callable
from typing import Annotated, Literal

from fastapi import Depends, Request
from starlette.datastructures import UploadFile
from starlette.requests import HTTPConnection

from clinch_service.access.grants import Grant, Role, hashed
from clinch_service.api.callers import caller, from_this_machine
from clinch_service.api.parameters import checked_id, service_of
from clinch_service.desktop.computer import Computer
from clinch_service.refusals import Refusal
from clinch_service.reporting.rendering import Reader
from clinch_service.store.writer import Receipt, Writer

_RANK: dict[Role, int] = {"clerk": 1, "director": 2, "owner": 3}


async def _covers(grant: Grant, connection: HTTPConnection) -> bool:
    path = connection.path_params
    if grant.tournament is None:
        return True
    if "tournament" in path:
        return grant.covers(path["tournament"])
    if "section" in path:
        store = (await service_of(connection)).store
        return grant.covers(await store.tournament_of(checked_id(path["section"])))
    return True


async def reader_of(connection: HTTPConnection) -> Reader:
    public = connection.query_params.get("view") == "public"
    grant = None if public else await caller(connection)
    if grant is None or not await _covers(grant, connection):
        return "public"
    return "clerk" if grant.role == "clerk" else "director"


async def _reading(request: Request, view: Literal["public"] | None = None) -> Reader:
    """`view` is declared for the OpenAPI document, and so that a misspelling is refused."""
    return await reader_of(request)


async def _in_turn(request: Request) -> AsyncIterator[None]:
    limits = (await service_of(request)).limits
    async with limits.calculations.taken_by(await caller(request)):
        yield


def _holding(role: Role) -> Callable[[Request], Awaitable[Grant]]:
    async def check(request: Request) -> Grant:
        grant = await caller(request)
        if grant is None:
            raise Refusal("sign_in", "Sign in first, with your link or a bearer token.")
        if _RANK[grant.role] < _RANK[role] or not await _covers(grant, request):
            whose = "the service's owner" if role == "owner" else f"this tournament's {role}s"
            raise Refusal("forbidden", f"This is for {whose}.")
        return grant

    return check


async def own_computer(request: Request) -> Computer:
    """Its files and its network are for the owner, and only while sitting at it."""
    await _holding("owner")(request)
    computer = (await service_of(request)).settings.computer
    if computer is None:
        raise Refusal("not_found", "This is only for a service that `clinchboard start` began.")
    if not from_this_machine(request):
        raise Refusal("forbidden", "This can be done only on the computer that runs Clinchboard.")
    return computer


def _writing(role: Role) -> Callable[[Request], Awaitable[Writer]]:
    check = _holding(role)

    async def writer(request: Request) -> Writer:
        grant = await check(request)
        key = request.headers.get("idempotency-key")
        receipt = Receipt(hashed(f"{grant.id} {key}"), await _fingerprint(request)) if key else None
        return Writer((await service_of(request)).store, grant.name, receipt)

    return writer


async def _fingerprint(request: Request) -> str:
    digest = hashlib.sha256(f"{request.method} {request.url.path}?{request.url.query} ".encode())
    try:
        digest.update(await request.body())
    except RuntimeError:
        # FastAPI has read it as a form. Its boundary differs at each try, so its parts count.
        for name, part in (await request.form()).multi_items():
            digest.update(name.encode())
            if isinstance(part, UploadFile):
                digest.update(await part.read())
                await part.seek(0)
            else:
                digest.update(part.encode())
    return digest.hexdigest()


IN_TURN = Depends(_in_turn, scope="function")
"""For a route that lets the public give the workers a job."""

Caller = Annotated[Grant | None, Depends(caller)]
Reading = Annotated[Reader, Depends(_reading)]
Clerk = Annotated[Grant, Depends(_holding("clerk"))]
Director = Annotated[Grant, Depends(_holding("director"))]
Owner = Annotated[Grant, Depends(_holding("owner"))]
OwnComputer = Annotated[Computer, Depends(own_computer)]
ClerkWrites = Annotated[Writer, Depends(_writing("clerk"))]
DirectorWrites = Annotated[Writer, Depends(_writing("director"))]
OwnerWrites = Annotated[Writer, Depends(_writing("owner"))]
