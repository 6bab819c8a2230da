"""A tournament out of the tables, and into them. Keys and watched files stay with their machine."""

import asyncio
import json
import re
from collections.abc import Mapping
from dataclasses import replace
from itertools import chain, count
from typing import Any

from pydantic_core import to_json
from sqlalchemy import Table, insert, select, union_all
from sqlalchemy.ext.asyncio import AsyncConnection
from typing_extensions import TypedDict

from clinch.section.values import LONGEST_NAME
from clinch_service.archives.checking import Checked, CheckedSection
from clinch_service.archives.layout import ENDING, FORMAT, VERSION
from clinch_service.ledger import tournament_log
from clinch_service.ledger.events import encode
from clinch_service.store import tournaments
from clinch_service.store.log import Store, Transaction
from clinch_service.store.tables import (
    events,
    new_id,
    sections,
    setbacks,
    setups,
    tournament_events,
)
from clinch_service.store.tables import tournaments as tournament_rows

_JSON_TEXT = re.compile(r'"((?:[^"\\]|\\.)*)"(:?)')


async def export(store: Store, tournament_id: str) -> tuple[str, bytes]:
    """A name for the file, and its content: every write acknowledged before the call."""
    await store.check_logs(tournament_id)
    # A contest's log and its sections' must end at the same write.
    async with store.database.reading_one_moment() as connection:
        found = await tournaments.read(connection, tournament_id)
        listed = select(*sections.c["id", "is_contest"]).where(
            sections.c.tournament_id == tournament_id
        )
        rows = (await connection.execute(listed.order_by(sections.c.position))).all()
        saved = select(*setups.c["name", "saved_at", "setup"]).order_by(setups.c.name)
        own_setups = await connection.execute(saved.where(setups.c.tournament_id == tournament_id))
        archive = {
            "format": FORMAT,
            "version": VERSION,
            "id": found.id,
            "name": found.name,
            "created_at": found.created_at,
            "archived": found.archived,
            "display_sections": found.display_sections,
            "display_text": found.display_text or None,
            "tax_threshold": found.tax_threshold,
            "setups": [dict(row) for row in own_setups.mappings()],
            "sections": [await _section(connection, x.id) for x in rows if not x.is_contest],
            "contests": [await _section(connection, x.id) for x in rows if x.is_contest],
            "events": await _log(connection, tournament_events, tournament_id),
        }
    stem = "-".join(re.findall(r"\w+", found.name))[:60] or found.id
    return stem + ENDING, await asyncio.to_thread(to_json, archive)


async def _section(connection: AsyncConnection, section_id: str) -> dict[str, Any]:
    undone = await connection.execute(
        select(setbacks).where(setbacks.c.section_id == section_id).order_by(setbacks.c.number)
    )
    return {
        "id": section_id,
        "events": await _log(connection, events, section_id),
        "setbacks": [{**row.data, "dismissed": row.dismissed} for row in undone],
    }


async def _log(connection: AsyncConnection, table: Table, owner: str) -> list[dict[str, Any]]:
    whose, *columns = table.c
    rows = await connection.execute(
        select(*columns).where(whose == owner).order_by(table.c.version)
    )
    return [{**row, "data": json.loads(row["data"])} for row in rows.mappings()]


class AddedTournament(TypedDict):
    id: str
    name: str
    copy: bool


async def add(
    transaction: Transaction, checked: Checked, *, name_copy: bool = True
) -> AddedTournament:
    """It keeps its ids, and so its printed links, unless they are in use. Then it is a copy.

    With `name_copy` a copy's name says so, on every screen and report.
    """
    connection, archive = transaction.connection, checked.tournament
    old = [archive.id, *(section.id for section in checked.sections)]
    in_use = union_all(
        *(select(t.c.id).where(t.c.id.in_(old)) for t in (tournament_rows, sections))
    )
    copy = await connection.scalar(in_use) is not None
    name = await _copys_name(connection, archive.name) if copy and name_copy else archive.name
    ids = {each: new_id() if copy else each for each in old}
    shown = [ids[each] for each in archive.display_sections or () if each in old[1:]]
    own_log = _with_ids(checked.events, ids)
    told = (tournament_log.decode(x["kind"], x["schema_version"], x["data"]) for x in own_log)
    await connection.execute(
        insert(tournament_rows).values(
            id=ids[archive.id],
            # A new section's position is the revision that adds it.
            revision=len(checked.sections),
            name=name,
            created_at=archive.created_at,
            archived=archive.archived,
            display_sections=shown or None,
            display_text=archive.display_text or "",
            tax_threshold=archive.to_json()["tax_threshold"],
            facts=encode(tournament_log.Facts().after(told)),
        )
    )
    if own_log:
        await connection.execute(
            insert(tournament_events).values(tournament_id=ids[archive.id]), own_log
        )
    for position, section in enumerate(checked.sections, 1):
        place = {"id": ids[section.id], "tournament_id": ids[archive.id], "position": position}
        if copy and section.listing["is_contest"]:
            section = replace(section, events=_with_ids(section.events, ids))
        await _add_section(connection, section, place)
    for each in archive.setups:
        row = {**dict(each), "setup": each.setup.to_json(), "tournament_id": ids[archive.id]}
        await connection.execute(insert(setups).values(id=new_id(), **row))
    return {"id": ids[archive.id], "name": name, "copy": copy}


def _with_ids(rows: list[dict[str, Any]], ids: Mapping[str, str]) -> list[dict[str, Any]]:
    """Events name sections and contests by their ids, and a copy has new ones."""

    def anew(text: re.Match[str]) -> str:
        return text[0] if text[2] or text[1] not in ids else f'"{ids[text[1]]}"'

    return [{**row, "data": _JSON_TEXT.sub(anew, row["data"])} for row in rows]


async def _copys_name(connection: AsyncConnection, original: str) -> str:
    taken = set(await connection.scalars(select(tournament_rows.c.name)))
    marks = chain([" (copy)"], (f" (copy {n})" for n in count(2)))
    names = (original[: LONGEST_NAME - len(mark)] + mark for mark in marks)
    return next(name for name in names if name not in taken)


async def _add_section(
    connection: AsyncConnection, section: CheckedSection, place: Mapping[str, Any]
) -> None:
    await connection.execute(insert(sections).values(**place, **section.listing))
    for table, rows in ((events, section.events), (setbacks, section.setbacks)):
        if rows:
            await connection.execute(
                insert(table), [{**r, "section_id": place["id"]} for r in rows]
            )
