"""Grants: a secret key that gives a named person a role. Only its hash is stored."""

import hashlib
import secrets
from dataclasses import dataclass
from typing import Literal

from sqlalchemy import insert, select
from sqlalchemy.ext.asyncio import AsyncConnection

from clinch_service.store.tables import grants, new_id, now

Role = Literal["clerk", "director", "owner"]


@dataclass(frozen=True)
class Grant:
    id: str
    name: str
    role: Role
    tournament: str | None = None
    """None for the owner, whose grant covers every tournament."""


def hashed(secret: str) -> str:
    """Keys are long and random, so a slow hash would add nothing."""
    return hashlib.sha256(secret.encode(errors="replace")).hexdigest()


async def issue(
    connection: AsyncConnection, name: str, role: Role, tournament: str | None = None
) -> tuple[Grant, str]:
    """The new grant and its key, which cannot be had again."""
    grant, key = Grant(new_id(), name, role, tournament), secrets.token_urlsafe(24)
    await connection.execute(
        insert(grants).values(
            id=grant.id,
            key_hash=hashed(key),
            role=role,
            tournament_id=tournament,
            name=name,
            created_at=now(),
        )
    )
    return grant, key


async def find(connection: AsyncConnection, key: str) -> Grant | None:
    query = select(grants).where(grants.c.key_hash == hashed(key), grants.c.revoked_at.is_(None))
    row = (await connection.execute(query)).first()
    return None if row is None else Grant(row.id, row.name, row.role, row.tournament_id)
