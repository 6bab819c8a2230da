"""Who is asking: the key that a request carries, and the grant that it stands for."""

import secrets
from urllib.parse import urlsplit

from starlette.requests import HTTPConnection

from clinch_service.access import grants
from clinch_service.access.grants import TOKEN_HOLDER, Grant, hashed
from clinch_service.api.parameters import service_of

COOKIE = "clinchboard"


def key_of(connection: HTTPConnection) -> str | None:
    return _bearer(connection) or connection.cookies.get(COOKIE)


async def caller(connection: HTTPConnection) -> Grant | None:
    """Looked up once for each request."""
    if not hasattr(connection.state, "caller"):
        key = key_of(connection)
        connection.state.caller = await try_key(connection, key) if key else None
    grant: Grant | None = connection.state.caller
    return grant


async def try_key(connection: HTTPConnection, key: str) -> Grant | None:
    """A right key always works, so that nobody can lock the director out by guessing."""
    service = await service_of(connection)
    token = service.settings.token
    if token and secrets.compare_digest(hashed(key), hashed(token)):
        return TOKEN_HOLDER
    async with service.store.reading() as reading:
        grant = await grants.find(reading, key)
    if grant is None:
        service.limits.wrong_keys.count(address_of(connection), hashed(key))
    return grant


def address_of(connection: HTTPConnection) -> str:
    return connection.client.host if connection.client else ""


async def from_another_site(connection: HTTPConnection) -> bool:
    """A browser may send the cookie with another site's requests; their Origin gives them away.

    Programs send no Origin, and are not from any site.
    """
    origin = connection.headers.get("origin")
    if origin is None:
        return False
    public = urlsplit((await service_of(connection)).settings.address.url).netloc
    return origin.partition("://")[2].lower() not in (connection.headers.get("host"), public)


def _bearer(connection: HTTPConnection) -> str | None:
    scheme, _, token = connection.headers.get("authorization", "").partition(" ")
    return token.strip() if scheme.lower() == "bearer" else None
