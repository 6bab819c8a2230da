"""Answers that are encoded already."""

from collections.abc import Callable
from urllib.parse import quote

from fastapi import Request, Response


def encoded(body: str, headers: dict[str, str] | None = None) -> Response:
    return Response(body, headers=headers, media_type="application/json")


def unless_unchanged(request: Request, tag: str, body: Callable[[], str]) -> Response:
    headers = {"ETag": f'W/"{tag}"'}
    if f'"{tag}"' in request.headers.get("if-none-match", ""):
        return Response(status_code=304, headers=headers)
    return encoded(body(), headers)


def as_file(body: bytes, media_type: str, name: str, *, download: bool = True) -> Response:
    disposition = f"{'attachment' if download else 'inline'}; filename*=UTF-8''{quote(name)}"
    return Response(body, headers={"Content-Disposition": disposition}, media_type=media_type)
