"""Answers that are encoded already."""

from collections.abc import Callable

from fastapi import Request, Response


def encoded(body: str, headers: dict[str, str] | None = None) -> Response:
    return Response(body, headers=headers, media_type="application/json")


def unless_unchanged(request: Request, tag: str, body: Callable[[], str]) -> Response:
    headers = {"ETag": f'W/"{tag}"'}
    if f'"{tag}"' in request.headers.get("if-none-match", ""):
        return Response(status_code=304, headers=headers)
    return encoded(body(), headers)
