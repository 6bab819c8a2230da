"""Signing a browser in and out."""

import logging
from typing import Annotated
from urllib.parse import quote

from fastapi import APIRouter, Body, Request, Response
from fastapi.responses import RedirectResponse
from pydantic import AfterValidator
from typing_extensions import TypedDict

from clinch_service.access import grants
from clinch_service.access.grants import BROWSER_LIFE, Grant
from clinch_service.api.callers import address_of, cookie_name, try_key
from clinch_service.api.guards import Caller
from clinch_service.api.parameters import TheService
from clinch_service.refusals import Refusal
from clinch_service.service import Service

log = logging.getLogger(__name__)
router = APIRouter(tags=["access"])

_Key = Annotated[str, AfterValidator(str.strip)]


class Session(TypedDict):
    """All null for the public. The owner has no tournament."""

    role: grants.Role | None
    name: str | None
    tournament: str | None


@router.get("/signin", include_in_schema=False)
async def follow_link(request: Request, service: TheService, key: _Key = "") -> Response:
    failed = RedirectResponse("/director?signin=failed", 303)
    if (grant := await try_key(request, key)) is None:
        return failed
    if await _would_displace_a_director(request, grant):
        # The console asks, and then posts the key. A fragment is never sent to a server or its log.
        return RedirectResponse(f"/director#invitation={quote(key)}", 303)
    response = RedirectResponse("/director", 303)
    return response if await _admit(request, response, service, grant, key) else failed


@router.get("/api/session")
async def session(grant: Caller) -> Session:
    return _session(grant)


@router.post("/api/session")
async def sign_in(
    request: Request,
    response: Response,
    service: TheService,
    key: Annotated[_Key, Body(embed=True)],
) -> Session:
    grant = await try_key(request, key)
    if not (admitted := grant and await _admit(request, response, service, grant, key)):
        raise Refusal("sign_in", "That key is not valid. It may have been revoked or replaced.")
    return _session(admitted)


@router.delete("/api/session")
async def sign_out(
    request: Request, response: Response, grant: Caller, service: TheService
) -> Session:
    # An invitation may serve several devices, and stands until the director revokes it.
    if grant and grant.role == "owner":
        async with service.store.writing(grant.name) as transaction:
            await grants.revoke(transaction.connection, grant.id, None)
    response.delete_cookie(cookie_name(request))
    return _session(None)


def _session(grant: Grant | None) -> Session:
    if grant is None:
        return {"role": None, "name": None, "tournament": None}
    return {"role": grant.role, "name": grant.name, "tournament": grant.tournament}


async def _would_displace_a_director(request: Request, grant: Grant) -> bool:
    """A director who tries out an invitation may have no link left to come back by."""
    held_key = request.cookies.get(cookie_name(request))
    if grant.role == "owner" or not held_key:
        return False
    try:
        held = await try_key(request, held_key)
    except Refusal:
        # The limit on wrong keys must not let an old cookie stand in the way of a good link.
        return False
    return held is not None and held.role != "clerk" and held != grant


async def _admit(
    request: Request, response: Response, service: Service, grant: Grant, key: str
) -> Grant | None:
    """None if another request has just used the link, as when `start` is clicked twice."""
    if grant.is_owners_link:
        held_key = request.cookies.get(cookie_name(request), "")
        async with service.store.writing(grant.name) as transaction:
            connection = transaction.connection
            if grant.for_one_use and not await grants.revoke(connection, grant.id, None):
                return None
            grant, key = await grants.admit_owner(connection, held_key)
    response.set_cookie(
        cookie_name(request),
        key,
        int(BROWSER_LIFE.total_seconds()),
        httponly=True,
        # Strict would withhold the cookie from a console that is opened by a link in a message.
        samesite="lax",
        secure=request.url.scheme == "https" or service.settings.address.secure,
    )
    log.info("Signed in", extra={"grant": grant.id, "address": address_of(request)})
    return grant
