"""Every error as application/problem+json."""

import json
from collections.abc import Mapping
from http import HTTPStatus
from typing import Any

from fastapi import FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from starlette.exceptions import HTTPException

from clinch import InputError
from clinch.section.plain_words import in_words
from clinch.section.record import input_error
from clinch_service.refusals import Refusal

THE_BODY = "the body"
MEDIA_TYPE = "application/problem+json"
SCHEMA = {
    "type": "object",
    "required": ["status", "title", "code", "detail"],
    "properties": {
        "status": {"type": "integer"},
        "title": {"type": "string"},
        "code": {"type": "string"},
        "detail": {"type": "string", "description": "A sentence to show as it is"},
        "place": {"type": "string", "description": "The field at fault, if the input is invalid"},
        "cause": {"type": "string", "description": "What is wrong with that field"},
        "stored": {
            "type": ["string", "null", "array"],
            "items": {"type": ["string", "null"]},
            "description": "The result that a board has, or those of its two games",
        },
        "entered_by": {"type": ["string", "null"], "description": "Who entered that result"},
        "version": {"type": "integer", "description": "At which that result last changed"},
        "payable": {"type": "string", "description": "The most that is safe to pay"},
    },
}

_HEADERS = {
    401: {"WWW-Authenticate": "Bearer"},
    429: {"Retry-After": "5"},
    503: {"Retry-After": "1"},
}


def install(app: FastAPI) -> None:
    async def handle(_: Request, error: Exception) -> Response:
        return answer(error)

    for kind in (Refusal, InputError, RequestValidationError, HTTPException, Exception):
        app.add_exception_handler(kind, handle)


def answer(error: Exception) -> Response:
    if isinstance(error, RequestValidationError):
        error = _as_input_error(error.errors()[0])
    match error:
        case Refusal():
            headers = _HEADERS.get(error.status)
            return _problem(error.status, error.code, error.detail, headers, **error.facts)
        case InputError():
            return _problem(422, "invalid", in_words(error), place=error.place, cause=error.cause)
        case HTTPException():
            code = "not_found" if error.status_code == 404 else "invalid"
            return _problem(error.status_code, code, error.detail, error.headers)
    return _problem(500, "fault", "Something went wrong in the service. Its log has the cause.")


def _problem(
    status: int, code: str, detail: str, headers: Mapping[str, str] | None = None, **facts: Any
) -> Response:
    body = {"status": status, "title": HTTPStatus(status).phrase, "code": code, "detail": detail}
    return Response(json.dumps(body | facts), status, headers, MEDIA_TYPE)


def _as_input_error(detail: Any) -> InputError:
    if detail["type"] == "json_invalid":
        return not_json(detail["ctx"]["error"], detail["loc"][-1])
    if isinstance(detail.get("input"), bytes):
        return InputError("should be sent with Content-Type: application/json", THE_BODY)
    return body_error({**detail, "loc": detail["loc"][1:]})


def not_json(cause: str, character: int) -> InputError:
    return InputError(f"is not JSON: {cause}", f"{THE_BODY}, character {character}")


def body_error(detail: Any) -> InputError:
    error = input_error(detail)
    return error if error.place else InputError(error.cause, THE_BODY)
