"""Tournaments: their settings, their own log, and the sections and contests in their order."""

from dataclasses import dataclass
from datetime import datetime
from decimal import Decimal
from functools import lru_cache
from typing import Any, cast

from sqlalchemy import Select, insert, select, update
from sqlalchemy.ext.asyncio import AsyncConnection
from typing_extensions import TypedDict

from clinch_service.ledger.tournament_log import Facts, TournamentEntry
from clinch_service.refusals import not_found
from clinch_service.store.damage import fetching, tournament_entries_in
from clinch_service.store.tables import new_id, now, sections, tournament_events, tournaments


@dataclass(frozen=True)
class Tournament:
    id: str
    revision: int
    """Rises with every change that is not in a section's log."""
    name: str
    created_at: datetime
    archived: bool
    display_sections: list[str] | None
    display_text: str
    tax_threshold: Decimal | None
    sections: dict[str, str]
    """Each section's name, by id."""
    facts: Facts

    @property
    def contests(self) -> dict[str, str]:
        return {each.id: each.name for each in self.facts.contests}

    @property
    def all(self) -> dict[str, str]:
        """The sections, and then the contests."""
        return self.sections | self.contests


class ListedTournament(TypedDict):
    id: str
    name: str
    created_at: datetime
    archived: bool


async def create(connection: AsyncConnection, name: str) -> str:
    tournament_id = new_id()
    await connection.execute(
        insert(tournaments).values(
            id=tournament_id,
            revision=0,
            name=name,
            created_at=now(),
            archived=False,
            display_text="",
        )
    )
    return tournament_id


async def read(connection: AsyncConnection, tournament_id: str) -> Tournament:
    found = await connection.execute(select(tournaments).where(tournaments.c.id == tournament_id))
    row = found.mappings().first()
    if row is None:
        raise not_found("such tournament")
    listed = await connection.execute(
        select(sections.c.id, sections.c.name)
        .where(sections.c.tournament_id == tournament_id, ~sections.c.removed)
        .where(~sections.c.is_contest)
        .order_by(sections.c.position)
    )
    fields: dict[str, Any] = {str(key): value for key, value in row.items()}
    threshold = fields.pop("tax_threshold")
    fields["facts"] = facts_in(fields["facts"])
    return Tournament(
        **fields,
        tax_threshold=None if threshold is None else Decimal(threshold),
        sections={section.id: section.name for section in listed},
    )


@lru_cache(maxsize=64)
def facts_in(stored: str) -> Facts:
    return Facts.model_validate_json(stored)


def log_of(tournament_id: str) -> Select[*tuple[Any, ...]]:
    own = tournament_events.c.tournament_id == tournament_id
    return select(tournament_events).where(own).order_by(tournament_events.c.version)


async def entries(connection: AsyncConnection, tournament_id: str) -> list[TournamentEntry]:
    with fetching():
        return tournament_entries_in((await connection.execute(log_of(tournament_id))).all())


async def revise(connection: AsyncConnection, tournament_id: str, **fields: object) -> int:
    """Changes these fields and raises the revision. The row stays locked until the commit."""
    revision: int | None = await connection.scalar(
        update(tournaments)
        .where(tournaments.c.id == tournament_id)
        .values(revision=tournaments.c.revision + 1, **fields)
        .returning(tournaments.c.revision)
    )
    if revision is None:
        raise not_found("such tournament")
    return revision


async def newest_first(connection: AsyncConnection) -> list[ListedTournament]:
    columns = tournaments.c["id", "name", "created_at", "archived"]
    found = await connection.execute(select(*columns).order_by(tournaments.c.created_at.desc()))
    return [cast(ListedTournament, dict(row)) for row in found.mappings()]
