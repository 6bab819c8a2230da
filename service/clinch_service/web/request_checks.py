"""What is refused before any route sees it: other sites' requests, and bodies past the limits."""

import asyncio
from itertools import accumulate

from fastapi import Request
from starlette.datastructures import MutableHeaders
from starlette.requests import ClientDisconnect, HTTPConnection
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from clinch_service.api import problems
from clinch_service.api.bodies import SMALL_BYTES
from clinch_service.api.callers import caller, from_another_site
from clinch_service.refusals import Refusal

JSON_BYTES = 8 << 20
UPLOAD_BYTES = 64 << 20
DEPTH = 32
PAUSE_SECONDS = 15

_NOT_BRACKETS = bytes(set(range(256)) - set(b"[]{}"))
# As signed bytes, these are the steps 1 and -1.
_STEPS = bytes.maketrans(b"[{]}", b"\x01\x01\xff\xff")


class RequestChecks:
    """FastAPI reads a whole body before it asks who sent it, so the body is read here first."""

    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "websocket" and await from_another_site(HTTPConnection(scope)):
            await send({"type": "websocket.close"})
        elif scope["type"] == "http" and scope["method"] not in ("GET", "HEAD"):
            request = Request(scope, receive)
            try:
                body = await _admitted_body(request)
            except Refusal as refusal:
                await problems.answer(refusal)(scope, receive, send)
            except ClientDisconnect:
                pass
            else:
                await self._app(scope, _replaying(body, receive), send)
        else:
            await self._app(scope, receive, send)


async def _admitted_body(request: Request) -> bytes:
    if await from_another_site(request):
        raise Refusal("forbidden", "This request comes from another site's page.")
    upload = request.headers.get("content-type", "").lower().startswith("multipart/form-data")
    if not upload:
        # `curl -d` and its like call any body a form. Other sites are told by Origin, not by this.
        MutableHeaders(scope=request.scope)["content-type"] = "application/json"
    most = UPLOAD_BYTES if upload else JSON_BYTES
    await _check_size(request, int(request.headers.get("content-length", 0)), most)
    body = bytearray()
    try:
        async with asyncio.timeout(PAUSE_SECONDS) as patience:
            async for chunk in request.stream():
                body += chunk
                await _check_size(request, len(body), most)
                if len(body) > SMALL_BYTES:
                    patience.reschedule(asyncio.get_running_loop().time() + PAUSE_SECONDS)
    except TimeoutError:
        raise Refusal("too_slow", "The body did not arrive in time.") from None
    if not upload and _too_deep(bytes(body)):
        raise Refusal("invalid", f"The body is nested more than {DEPTH} deep.", place="the body")
    return bytes(body)


async def _check_size(request: Request, size: int, most: int) -> None:
    if size > most:
        raise Refusal("too_large", f"The body is larger than the limit of {most >> 20} MiB.")
    if size > SMALL_BYTES:
        grant = await caller(request)
        detail = f"Only a director may send more than {SMALL_BYTES >> 10} KiB."
        if grant is None:
            raise Refusal("sign_in", f"Sign in first. {detail}")
        if grant.role == "clerk":
            raise Refusal("forbidden", detail)


def _too_deep(json: bytes) -> bool:
    """Counts the brackets outside strings, as a parser would recurse first and complain later."""
    outside = json.replace(b"\\\\", b"").replace(b'\\"', b"").split(b'"')[::2]
    steps = b"".join(outside).translate(_STEPS, _NOT_BRACKETS)
    return max(accumulate(memoryview(steps).cast("b")), default=0) > DEPTH


def _replaying(body: bytes, receive: Receive) -> Receive:
    unread: list[Message] = [{"type": "http.request", "body": body}]

    async def replay() -> Message:
        return unread.pop() if unread else await receive()

    return replay
