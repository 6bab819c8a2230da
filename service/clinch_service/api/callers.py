"""Who is asking: the key that a request carries, and the grant that it stands for."""

import re
import secrets
from urllib.parse import urlsplit

from starlette.requests import HTTPConnection

from clinch_service.access import grants
from clinch_service.access.address import is_loopback
from clinch_service.access.grants import TOKEN_HOLDER, Grant, hashed
from clinch_service.access.limits import can_be_guessed
from clinch_service.api.parameters import service_of

COOKIE = "clinchboard"

_THIS_MACHINE = re.compile(r"(http://)?(127\.0\.0\.1|localhost)(:\d+)?(/.*)?")
_ADDED_BY_PROXIES = ("forwarded", "x-forwarded-", "x-real-ip", "via")


def cookie_name(connection: HTTPConnection) -> str:
    """A browser keeps one set of cookies for all of a host's ports, so the name has the port."""
    port = connection.headers.get("host", "").rpartition(":")[2]
    return f"{COOKIE}-{port}" if port.isascii() and port.isdigit() else COOKIE


def key_of(connection: HTTPConnection) -> str | None:
    return _bearer(connection) or connection.cookies.get(cookie_name(connection))


async def caller(connection: HTTPConnection) -> Grant | None:
    """Looked up once for each request."""
    if not hasattr(connection.state, "caller"):
        key = key_of(connection)
        found = await try_key(connection, key) if key else None
        connection.state.caller = None if found and found.for_one_use else found
    grant: Grant | None = connection.state.caller
    return grant


async def try_key(connection: HTTPConnection, key: str) -> Grant | None:
    """A key that is too long to guess always works, so that nobody can lock the director out."""
    service, address = await service_of(connection), address_of(connection)
    token, wrong_keys = service.settings.token or "", service.limits.wrong_keys
    is_token = bool(token) and secrets.compare_digest(hashed(key), hashed(token))
    guessable = can_be_guessed(token) and not is_loopback(address)
    if is_token and not guessable:
        return TOKEN_HOLDER
    async with service.store.reading() as reading:
        if grant := await grants.find(reading, key):
            return grant
    # Nothing is awaited between the check and the count, so guesses gain nothing by coming at once.
    if guessable:
        wrong_keys.check_all_addresses()
    if is_token:
        return TOKEN_HOLDER
    wrong_keys.count(address, hashed(key))
    return None


def address_of(connection: HTTPConnection) -> str:
    return connection.client.host if connection.client else ""


def from_this_machine(connection: HTTPConnection) -> bool:
    """A proxy or tunnel connects from this machine too, but says so, or passes on its own name."""
    headers = connection.headers
    named = [headers.get("host", ""), *headers.getlist("origin"), *headers.getlist("referer")]
    return (
        is_loopback(address_of(connection))
        and all(map(_THIS_MACHINE.fullmatch, named))
        and not any(name.startswith(_ADDED_BY_PROXIES) for name in headers)
    )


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
