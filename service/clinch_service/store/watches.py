"""Watched files: which they are, and how the last reading went. Never their content."""

from collections.abc import Collection
from dataclasses import dataclass
from datetime import datetime

from sqlalchemy import delete, insert, select, update
from sqlalchemy.ext.asyncio import AsyncConnection
from typing_extensions import TypedDict

from clinch_service.refusals import not_found
from clinch_service.store.tables import new_id, tournaments, watches

_PAUSED = "paused"


class WatchedFile(TypedDict):
    id: str
    path: str
    read_at: datetime | None
    warning: str | None
    section: str | None


@dataclass(frozen=True)
class Watch:
    id: str
    tournament_id: str
    section_id: str | None
    """None where the file's sections find their own."""
    path: str
    """Relative to the watch folder, or under `start` a full path."""
    digest: str | None = None
    """Of the content that was last imported, unless the watch is paused."""
    read_at: datetime | None = None
    warning: str | None = None

    def to_json(self) -> WatchedFile:
        return {
            "id": self.id,
            "path": self.path,
            "read_at": self.read_at,
            "warning": self.warning,
            "section": self.section_id,
        }


async def listed(
    connection: AsyncConnection, tournament: str | None = None, *, paused_too: bool = False
) -> list[Watch]:
    """One tournament's, or all but an archived one's, whose file may hold the next event by now."""
    query = select(watches).order_by(watches.c.path)
    if tournament is None:
        query = query.join(tournaments).where(~tournaments.c.archived)
    else:
        query = query.where(watches.c.tournament_id == tournament)
    found = (Watch(*row) for row in await connection.execute(query))
    return [each for each in found if paused_too or each.digest != _PAUSED]


async def add(connection: AsyncConnection, tournament: str, section: str | None, path: str) -> str:
    for watch in await listed(connection, tournament, paused_too=True):
        if (watch.section_id, watch.path) == (section, path):
            if watch.digest == _PAUSED:
                await claim(connection, watch, digest=None, warning=None)
            return watch.id
    if section is None:
        # The new watch serves every section, so it takes over from those that wait for this file.
        same = (watches.c.tournament_id == tournament) & (watches.c.path == path)
        await connection.execute(delete(watches).where(same, watches.c.digest == _PAUSED))
    watch = Watch(new_id(), tournament, section, path)
    await connection.execute(insert(watches).values(vars(watch)))
    return watch.id


async def pause_all_but(connection: AsyncConnection, paths: Collection[str], why: str) -> None:
    """The others' files are left alone until they are added again."""
    others = update(watches).where(watches.c.path.not_in(paths))
    await connection.execute(others.values(digest=_PAUSED, warning=why))


async def remove(connection: AsyncConnection, tournament: str, watch_id: str) -> None:
    removed = await connection.execute(
        delete(watches).where(watches.c.tournament_id == tournament, watches.c.id == watch_id)
    )
    if not removed.rowcount:
        raise not_found("such watched file")


async def claim(connection: AsyncConnection, watch: Watch, **fields: object) -> bool:
    """Changes the watch, unless it is gone or another process has imported the file since."""
    changed = await connection.execute(
        update(watches)
        .where(watches.c.id == watch.id, watches.c.digest == watch.digest)
        .values(fields)
    )
    return bool(changed.rowcount)
