"""Grants: a secret key that gives a named person a role. Only its hash is stored."""

import hashlib
import secrets
from collections.abc import Collection
from dataclasses import dataclass, replace
from datetime import datetime, timedelta
from typing import Any, Literal, cast

from sqlalchemy import ColumnElement, delete, insert, or_, select, update
from sqlalchemy.dialects import postgresql, sqlite
from sqlalchemy.ext.asyncio import AsyncConnection
from typing_extensions import TypedDict

from clinch_service.store.tables import grants, new_id, now

Role = Literal["clerk", "director", "owner"]

LINK_LIFE = timedelta(days=7)
ONE_USE_LIFE = timedelta(minutes=5)
BROWSER_LIFE = timedelta(days=30)

_ONE_USE = "once-"


@dataclass(frozen=True)
class Grant:
    id: str
    name: str
    role: Role
    tournament: str | None = None
    """None for the owner, whose grant covers every tournament."""

    def covers(self, tournament: str) -> bool:
        return self.tournament in (None, tournament)

    @property
    def for_one_use(self) -> bool:
        return self.id.startswith(_ONE_USE)

    @property
    def is_owners_link(self) -> bool:
        """A browser exchanges it for a grant of its own."""
        return self == OWNER_LINK or self.for_one_use


TOKEN_HOLDER = Grant("token", "Director", "owner")
"""Whoever has CLINCHBOARD_TOKEN. This grant is not stored, and so cannot be revoked."""
OWNER_LINK = Grant("link", "Director", "owner")


def hashed(secret: str) -> str:
    """Keys are long and random, so a slow hash would add nothing."""
    return hashlib.sha256(secret.encode(errors="replace")).hexdigest()


def new_key() -> str:
    return secrets.token_urlsafe(24)


async def new_owner_link(connection: AsyncConnection) -> str:
    """The key of a link that takes the place of the last one, so that links never pile up."""
    key = new_key()
    row = _row(OWNER_LINK, key, LINK_LIFE)
    dialect: Any = sqlite if connection.dialect.name == "sqlite" else postgresql
    put = dialect.insert(grants).values(row)
    await connection.execute(put.on_conflict_do_update(index_elements=[grants.c.id], set_=row))
    return key


async def new_one_use_link(connection: AsyncConnection) -> str:
    """The key of a link that signs one browser in as the owner, and is good for nothing else."""
    grant, key = replace(OWNER_LINK, id=_ONE_USE + new_id()), new_key()
    await connection.execute(insert(grants).values(_row(grant, key, ONE_USE_LIFE)))
    return key


async def admit_owner(connection: AsyncConnection, held_key: str) -> tuple[Grant, str]:
    """A grant and a key for one browser, which outlast the link that it came in by.

    A browser that has its own already keeps them. Idempotency-Keys are known by their grant, so
    under a new one a payment that its console is still retrying would count twice.
    """
    await connection.execute(delete(grants).where(~_in_force()))
    held = await find(connection, held_key)
    if held and held.role == "owner" and not held.is_owners_link:
        renewed = update(grants).values(expires_at=now() + BROWSER_LIFE)
        await connection.execute(renewed.where(grants.c.id == held.id))
        return held, held_key
    grant, key = replace(OWNER_LINK, id=new_id()), new_key()
    await connection.execute(insert(grants).values(_row(grant, key, BROWSER_LIFE)))
    return grant, key


async def invite(connection: AsyncConnection, grant: Grant, key: str) -> None:
    await connection.execute(insert(grants).values(_row(grant, key)))


class ListedInvitation(TypedDict):
    id: str
    name: str
    role: Role
    created_at: datetime


async def invitations(connection: AsyncConnection, tournament: str) -> list[ListedInvitation]:
    listed = select(*grants.c["id", "name", "role", "created_at"]).order_by(grants.c.created_at)
    found = await connection.execute(listed.where(grants.c.tournament_id == tournament))
    return [cast(ListedInvitation, dict(row)) for row in found.mappings()]


async def revoke(connection: AsyncConnection, grant_id: str, tournament: str | None) -> bool:
    """False where the tournament has no such grant."""
    chosen = delete(grants).where(grants.c.id == grant_id, grants.c.tournament_id == tournament)
    return (await connection.execute(chosen)).rowcount > 0


async def revoke_owners(connection: AsyncConnection) -> None:
    await connection.execute(delete(grants).where(grants.c.role == "owner"))


async def find(connection: AsyncConnection, key: str) -> Grant | None:
    query = select(grants).where(grants.c.key_hash == hashed(key), _in_force())
    row = (await connection.execute(query)).first()
    return None if row is None else Grant(row.id, row.name, row.role, row.tournament_id)


async def in_force(connection: AsyncConnection, keys: Collection[str]) -> set[str]:
    """Those of the keys that are neither revoked nor expired."""
    by_hash = {hashed(key): key for key in keys}
    query = select(grants.c.key_hash).where(grants.c.key_hash.in_(by_hash), _in_force())
    return {by_hash[found] for found in await connection.scalars(query)}


def _in_force() -> ColumnElement[bool]:
    return or_(grants.c.expires_at.is_(None), grants.c.expires_at > now())


def _row(grant: Grant, key: str, life: timedelta | None = None) -> dict[str, object]:
    return {
        "id": grant.id,
        "key_hash": hashed(key),
        "role": grant.role,
        "tournament_id": grant.tournament,
        "name": grant.name,
        "created_at": now(),
        "expires_at": life and now() + life,
    }
