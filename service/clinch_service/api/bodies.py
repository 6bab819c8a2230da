"""A large JSON body is checked as a bounded job, since FastAPI would do it on the event loop."""

import json
from collections.abc import Callable, Coroutine
from functools import partial
from typing import Any, get_type_hints

from fastapi import APIRouter, Request, Response, params
from fastapi.routing import APIRoute
from pydantic import BaseModel, TypeAdapter, ValidationError
from pydantic_core import to_json

from clinch import InputError
from clinch_service.api.jobs import RequestJobs
from clinch_service.api.problems import THE_BODY, body_error, not_json

SMALL_BYTES = 64 << 10
"""The most that is checked on the event loop, and the most from anyone but a director."""


def bound_bodies(router: APIRouter) -> None:
    """Done to every router from outside, so that none can forget to ask for it."""
    for route in router.routes:
        body = getattr(route, "body_field", None)
        if body and not isinstance(body.field_info, params.Form):
            route.__class__ = _JsonRoute


class _JsonRoute(APIRoute):
    def get_route_handler(self) -> Callable[[Request], Coroutine[Any, Any, Response]]:
        handle = super().get_route_handler()
        (parameter,) = self.dependant.body_params

        async def check_first(plain: Request) -> Response:
            request = _CheckedRequest(plain.scope, plain.receive)
            if len(body := await request.body()) > SMALL_BYTES:
                job = partial(_checked, self.endpoint, parameter.name, body)
                request.checked = await RequestJobs(request).run(job, THE_BODY)
            return await handle(request)

        return check_first


class _CheckedRequest(Request):
    checked: object = None

    async def json(self) -> Any:
        """Pydantic takes a finished model as it is."""
        return await super().json() if self.checked is None else self.checked


def _checked(endpoint: Callable[..., object], parameter: str, body: bytes) -> object:
    shape = TypeAdapter(get_type_hints(endpoint, include_extras=True)[parameter])
    try:
        value = shape.validate_python(json.loads(body))
    except ValidationError as error:
        raise body_error(error.errors()[0]) from None
    except json.JSONDecodeError as error:
        raise not_json(error.msg, error.pos) from None
    except (ValueError, RecursionError):
        raise InputError("is not JSON that can be read", THE_BODY) from None
    # Loose fields, such as a player's, have yet to be checked by their route.
    if not isinstance(value, BaseModel) and len(to_json(value)) > SMALL_BYTES:
        raise InputError(f"holds more than the limit of {SMALL_BYTES >> 10} KiB", THE_BODY)
    return value
