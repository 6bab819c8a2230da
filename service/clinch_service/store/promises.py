"""What each section last promised, and its proof.

Both are stored before they are shown. So a setback is found however many results were coalesced
into the next report, and a restart neither hides one nor forgets what was proved.
"""

import asyncio
from collections.abc import Callable, Mapping
from functools import cache, partial
from typing import Any, NamedTuple

from pydantic import TypeAdapter
from pydantic_core import to_jsonable_python
from sqlalchemy import delete, insert, select
from sqlalchemy.ext.asyncio import AsyncConnection

from clinch import report as reports
from clinch.report import Exactness, PlayerLine, Report
from clinch_service.ledger.events import Entry, PlayersChanged, TermsInherited
from clinch_service.ledger.fold import Ledger, can_upset, changed_fields, fold
from clinch_service.ledger.history import in_short, narrate
from clinch_service.store import setbacks
from clinch_service.store.log import Store
from clinch_service.store.tables import promises

Told = dict[str, Any]
"""A setback as the director is given it."""

_UNCONFIRMED = TypeAdapter(list[tuple[PlayerLine, Told]])
"""Promises that a change has put in doubt: later reports have neither kept nor broken them."""


class Said(NamedTuple):
    """One report, as JSON."""

    report: str
    promises: str
    """The same, cut down to those who are sure of something."""
    exactness: Exactness
    proof: str | None


class _Stored(NamedTuple):
    version: int
    report: str
    unconfirmed: str | None
    proof: str | None


async def record(store: Store, ledger: Ledger, said: Said, shown: Ledger | None) -> None:
    """Compares a ledger's report with the last promises, and puts its own in their place.

    `shown` is an earlier state, which spares reading the whole log to tell what happened since.
    """
    while True:
        async with store.reading() as connection:
            last = await _stored(connection, ledger.id)
        if last and last.version > ledger.version:
            return
        broken: list[Told] = []
        new = _Stored(ledger.version, said.promises, None, said.proof)
        if last:
            start, entries = ledger, []
            if last.version < ledger.upset_version:
                known = shown and shown.upset_version <= last.version
                start = shown if shown and known else Ledger(ledger.id, ledger.tournament)
                entries = await store.entries(ledger.id, after=start.version)
            since = last.version, start, entries, ledger
            cause = cache(partial(_cause, *since))
            may_rise = bool(entries) and await asyncio.to_thread(_fund_alone, *since)
            broken, in_doubt = await asyncio.to_thread(
                _compare, last, said, cause, ledger.renamed, may_rise
            )
            new = new._replace(unconfirmed=in_doubt, proof=said.proof or last.proof)
        if last == new:
            return
        async with store.writing("") as transaction:
            connection = transaction.connection
            # This keeps another process from recording the same setbacks.
            await transaction.hold(ledger.id)
            if await _stored(connection, ledger.id) == last:
                await connection.execute(delete(promises).where(promises.c.section_id == ledger.id))
                await connection.execute(
                    insert(promises).values(section_id=ledger.id, **new._asdict())
                )
                await setbacks.add(connection, ledger.id, broken)
                return


async def proofs(store: Store, section_id: str) -> list[str]:
    """The stored proof, if there is one."""
    async with store.reading() as connection:
        last = await _stored(connection, section_id)
    return [last.proof] if last and last.proof else []


async def unconfirmed(connection: AsyncConnection, section_id: str) -> list[Told]:
    query = select(promises.c.unconfirmed).where(promises.c.section_id == section_id)
    stored = (await connection.execute(query)).scalar()
    return [told for _, told in _UNCONFIRMED.validate_json(stored or "[]") if told["why"]]


async def _stored(connection: AsyncConnection, section_id: str) -> _Stored | None:
    query = select(*promises.c[_Stored._fields]).where(promises.c.section_id == section_id)
    row = (await connection.execute(query)).first()
    return None if row is None else _Stored(*row)


def _compare(
    last: _Stored, said: Said, cause: Callable[[], Told], renamed: Mapping[int, int], may_rise: bool
) -> tuple[list[Told], str | None]:
    """The promises that are broken; and, as they are stored, those that are in doubt."""

    def as_now(line: PlayerLine) -> PlayerLine:
        return line.model_copy(update={"id": renamed[line.id]}) if line.id in renamed else line

    earlier = [
        (as_now(x), told) for x, told in _UNCONFIRMED.validate_json(last.unconfirmed or "[]")
    ]
    promised = Report.model_validate_json(last.report).players
    lines = [*(line for line, _ in earlier), *map(as_now, promised)]
    not_kept = partial(reports.setbacks, lines, exact=said.exactness, may_rise=may_rise)
    # The whole report is slow to read, and is seldom needed.
    if not not_kept(Report.model_validate_json(said.promises)):
        return [], None
    causes = {id(line): told for line, told in earlier if told["why"]}
    # A player is told of once, by the oldest promise: those that followed it were only weaker.
    broken: dict[int, Told] = {}
    in_doubt: dict[str, tuple[PlayerLine, Told]] = {}
    for line, text, is_broken in not_kept(Report.model_validate_json(said.report)):
        told = {**_both(causes.get(id(line)), cause()), "player": line.id, "name": line.name}
        told["text"] = text
        if is_broken:
            broken.setdefault(line.id, told)
        else:
            in_doubt.setdefault(text, (line, told))
    stored = _UNCONFIRMED.dump_json(list(in_doubt.values()), exclude_unset=True).decode()
    return list(broken.values()), stored if in_doubt else None


def _both(earlier: Told | None, latest: Told) -> Told:
    """Any change since a promise was last proved may be the one that broke it."""
    if earlier is None or not latest["why"]:
        return earlier or latest
    return {**latest, "why": in_short([earlier["why"], latest["why"]])}


def _fund_alone(since: int, start: Ledger, entries: list[Entry], ledger: Ledger) -> bool:
    """Whether nothing was corrected: the event's fund has changed, perhaps by entries here."""
    new = [x.event for x in entries if since < x.version <= ledger.version and can_upset(x.event)]
    if not any(isinstance(each, TermsInherited) for each in new):
        return False
    then = fold(start, (each for each in entries if each.version <= since)).section
    return all(
        isinstance(x, TermsInherited)
        or (isinstance(x, PlayersChanged) and not x.removed and not changed_fields(then, x))
        for x in new
    )


def _cause(since: int, start: Ledger, entries: list[Entry], ledger: Ledger) -> Told:
    then = fold(start, (each for each in entries if each.version <= since))
    told = narrate(then, (each for each in entries if since < each.version <= ledger.version))
    why = [f"{text}, by {each.who}" for each, text in told if can_upset(each.event)]
    at = to_jsonable_python(ledger.updated_at)
    return {"version": ledger.version, "at": at, "why": in_short(why) if why else ""}
