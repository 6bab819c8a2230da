"""Each answer is counted for the metrics, and has a line in the log."""

import logging
import time
from http import HTTPMethod

from starlette.requests import HTTPConnection
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from clinch_service.api.callers import address_of
from clinch_service.monitoring import metrics

log = logging.getLogger(__name__)


class RequestLog:
    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            await self._app(scope, receive, send)
            return
        began = time.perf_counter()

        async def send_and_note(message: Message) -> None:
            if message["type"] == "http.response.start":
                _note(scope, message["status"], time.perf_counter() - began)
            await send(message)

        try:
            await self._app(scope, receive, send_and_note)
        except Exception:
            _note(scope, 500, time.perf_counter() - began)
            raise


def _note(scope: Scope, status: int, seconds: float) -> None:
    """Names the route, never the address as typed: that may hold a key, and has endless forms."""
    route = getattr(scope.get("route"), "path", "other")
    method = scope["method"] if scope["method"] in HTTPMethod.__members__ else "other"
    metrics.REQUESTS.labels(method, route, status).inc()
    metrics.REQUEST_SECONDS.labels(method, route).observe(seconds)
    if log.isEnabledFor(logging.INFO):
        connection = HTTPConnection(scope)
        grant = getattr(connection.state, "caller", None)
        facts = {"method": method, "route": route, "status": status, "seconds": round(seconds, 4)}
        if status < 400:
            facts["ids"] = connection.path_params
        who = {"address": address_of(connection), "grant": grant and grant.id}
        log.info("Request", extra=facts | who)
