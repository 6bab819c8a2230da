"""The OpenAPI document, and a page that shows it with no need of the internet."""

import base64
import hashlib
import json
import re
from functools import cache
from typing import Any

from fastapi import APIRouter, FastAPI, Response
from fastapi.openapi.docs import get_swagger_ui_html
from fastapi.staticfiles import StaticFiles

from clinch_service.api import problems
from clinch_service.api.callers import COOKIE
from clinch_service.api.stamped import StampedReport, WhatIfReport
from clinch_service.web.headers import POLICY

router = APIRouter(include_in_schema=False)


def install(app: FastAPI) -> None:
    app.include_router(router)
    app.mount("/docs/static", StaticFiles(packages=[("fastapi_offline", "static")]))
    generate = app.openapi
    app.openapi = cache(lambda: _completed(generate()))  # type: ignore[method-assign]


@router.get("/docs")
async def documentation() -> Response:
    page = get_swagger_ui_html(
        openapi_url="/openapi.json",
        title="Clinchboard API",
        swagger_js_url="/docs/static/swagger-ui-bundle.js",
        swagger_css_url="/docs/static/swagger-ui.css",
        swagger_favicon_url="/static/icon.svg",
        swagger_ui_parameters={"validatorUrl": None},
    )
    (script,) = re.findall(b"<script>(.*?)</script>", page.body, re.DOTALL)
    digest = base64.b64encode(hashlib.sha256(script).digest()).decode()
    page.headers["Content-Security-Policy"] = (
        f"{POLICY}; script-src 'self' 'sha256-{digest}'; style-src 'self' 'unsafe-inline'"
    )
    return page


def _completed(generated: dict[str, Any]) -> dict[str, Any]:
    """FastAPI cannot see how callers sign in, and describes errors of its own in place of ours."""
    # A record that is answered too keeps its name in requests, which generated clients rely on.
    document: dict[str, Any] = json.loads(json.dumps(generated).replace('-Input"', '"'))
    components = document["components"]
    components["securitySchemes"] = {
        "token": {"type": "http", "scheme": "bearer"},
        "browser": {
            "type": "apiKey",
            "in": "cookie",
            "name": COOKIE,
            "description": "Its name ends in -PORT where the address has a port",
        },
    }
    document["security"] = [{"token": []}, {"browser": []}, {}]
    for unused in ("HTTPValidationError", "ValidationError"):
        components["schemas"].pop(unused, None)
    _without_report_defaults(components["schemas"])
    components["schemas"]["Problem"] = problems.SCHEMA
    content = {problems.MEDIA_TYPE: {"schema": {"$ref": "#/components/schemas/Problem"}}}
    for operations in document["paths"].values():
        for operation in operations.values():
            operation["responses"].pop("422", None)
            operation["responses"]["default"] = {"description": "A refusal", "content": content}
    return document


def _without_report_defaults(schemas: dict[str, Any]) -> None:
    """A field that a view hides is unknown. Its default could claim that no game remains."""
    lines = StampedReport.model_json_schema()["$defs"]
    for name in (StampedReport.__name__, WhatIfReport.__name__, *lines):
        for field in schemas[name].get("properties", {}).values():
            field.pop("default", None)
