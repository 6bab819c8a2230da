"""Signing a browser in and out."""

from typing import Annotated

from fastapi import APIRouter, Body, Request, Response
from fastapi.responses import RedirectResponse

from clinch_service.access.grants import Grant
from clinch_service.access.guards import COOKIE, Caller, grant_for
from clinch_service.refusals import Refusal
from clinch_service.service import TheService
from clinch_service.store.writer import Answer

router = APIRouter(tags=["access"])

_COOKIE_SECONDS = 30 * 24 * 3600


@router.get("/signin", include_in_schema=False)
async def follow_link(request: Request, service: TheService, key: str = "") -> Response:
    if await grant_for(service, key) is None:
        return RedirectResponse("/director?signin=failed", 303)
    response = RedirectResponse("/director", 303)
    _remember(request, response, key)
    return response


@router.get("/api/session")
async def session(grant: Caller) -> Answer:
    return _session(grant)


@router.post("/api/session")
async def sign_in(
    request: Request, response: Response, service: TheService, key: Annotated[str, Body(embed=True)]
) -> Answer:
    if (grant := await grant_for(service, key)) is None:
        raise Refusal("sign_in", "That key is not valid. It may have been revoked.")
    _remember(request, response, key)
    return _session(grant)


@router.delete("/api/session")
async def sign_out(response: Response) -> Answer:
    response.delete_cookie(COOKIE)
    return _session(None)


def _session(grant: Grant | None) -> Answer:
    return {name: getattr(grant, name, None) for name in ("role", "name", "tournament")}


def _remember(request: Request, response: Response, key: str) -> None:
    secure = request.url.scheme == "https"
    response.set_cookie(COOKIE, key, _COOKIE_SECONDS, httponly=True, samesite="lax", secure=secure)
