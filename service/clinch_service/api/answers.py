"""How answers are described, and those that are encoded already."""

import re
from collections.abc import Callable
from typing import Annotated, Any
from urllib.parse import quote

from fastapi import APIRouter, Request, Response
from fastapi.routing import APIRoute

from clinch_service.exports import Export
from clinch_service.ledger.shapes import described_as

# The stand-alone page carries its own styles, and needs nothing else.
_STAND_ALONE = "default-src 'none'; style-src 'unsafe-inline'; frame-ancestors 'self'"


def send_as_returned(router: APIRouter) -> None:
    """Leaves the routes' shapes to describe their answers, and never to filter or refuse one.

    FastAPI would drop a key that a shape lacks, and fail a write that is already stored, or a retry
    whose first answer an earlier release gave.
    """
    for route in router.routes:
        if isinstance(route, APIRoute) and route.response_model:
            route.response_model = Annotated[Any, described_as(route.response_model)]


def file_of(*media_types: str) -> dict[str, Any]:
    """The options of a route that answers a file."""
    content = {each: {"schema": {"type": "string", "format": "binary"}} for each in media_types}
    if "application/json" in content:
        content["application/json"] = {"schema": {"type": "object"}}
    return {"response_class": Response, "responses": {200: {"content": content}}}


def encoded(body: str, headers: dict[str, str] | None = None) -> Response:
    return Response(body, headers=headers, media_type="application/json")


UNCHANGED: dict[int | str, dict[str, Any]] = {304: {"description": "If-None-Match has its ETag"}}


def unless_unchanged(request: Request, tag: str, body: Callable[[], str]) -> Response:
    headers = {"ETag": f'W/"{tag}"'}
    if f'"{tag}"' in request.headers.get("if-none-match", ""):
        return Response(status_code=304, headers=headers)
    return encoded(body(), headers)


def as_file(body: bytes, media_type: str, name: str, *, download: bool = True) -> Response:
    disposition = f"{'attachment' if download else 'inline'}; filename*=UTF-8''{quote(name)}"
    return Response(body, headers={"Content-Disposition": disposition}, media_type=media_type)


def export_answer(made: Export, name: str, download: bool) -> Response:
    stem = "-".join(re.findall(r"\w+", name))[:100] or "export"
    response = as_file(made.body, made.media_type, f"{stem}.{made.extension}", download=download)
    response.headers["Content-Security-Policy"] = _STAND_ALONE
    return response
