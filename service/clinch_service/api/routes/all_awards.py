"""All of a tournament's awards at once: to read, to export and to lock."""

import asyncio
from functools import partial

from fastapi import APIRouter, Response
from pydantic import Field
from typing_extensions import TypedDict

from clinch import InputError, Report
from clinch.section.record import Record
from clinch_service.api.answers import export_answer, file_of
from clinch_service.api.guards import IN_TURN, Director, DirectorWrites
from clinch_service.api.jobs import Jobs
from clinch_service.api.parameters import Id, Serial, TheService
from clinch_service.exports import MEDIA_TYPES
from clinch_service.ledger.all_awards import AllAwards, all_awards
from clinch_service.ledger.locking import Lock, obstacle_among_many
from clinch_service.live.hub import NamedSection
from clinch_service.refusals import Refusal
from clinch_service.reporting.all_awards_export import export_awards
from clinch_service.reporting.award_writes import all_reports, report_as_seen
from clinch_service.reporting.snapshot import Snapshot
from clinch_service.service import Service
from clinch_service.store.log import Transaction
from clinch_service.store.optimistic import check_current, until_current
from clinch_service.store.tournaments import Tournament

router = APIRouter(prefix="/api/tournaments/{tournament}", tags=["all awards"])


class LockFinished(Record):
    versions: dict[str, Serial] = Field(max_length=1000)
    """Of each section and contest whose awards the director was shown, by id."""


class LeftUnlocked(NamedSection):
    code: str
    text: str


class LockedAndLeft(TypedDict):
    """Those that were locked already are in neither list."""

    locked: list[NamedSection]
    left: list[LeftUnlocked]


async def _all_awards(service: Service, tournament: Tournament) -> AllAwards:
    snapshots = await all_reports(service.store, service.reporter, tournament)
    lost = [name for id_, name in tournament.all.items() if id_ not in snapshots]
    return await asyncio.to_thread(
        lambda: all_awards([(each.ledger, each.report) for each in snapshots.values()], lost)
    )


@router.get("/awards")
async def read_all_awards(tournament: Id, _: Director, service: TheService) -> AllAwards:
    return await _all_awards(service, await service.store.tournament(tournament))


@router.get("/awards/export", dependencies=[IN_TURN], **file_of(*MEDIA_TYPES))
async def export_all_awards(
    tournament: Id,
    _: Director,
    service: TheService,
    jobs: Jobs,
    kind: str = "awards",
    format: str = "text",
    download: bool = False,
) -> Response:
    found = await service.store.tournament(tournament)
    awards = await _all_awards(service, found)
    job = partial(export_awards, awards, kind=kind, format=format, title=found.name)
    return export_answer(await jobs.run(job, "the export"), f"{found.name} {kind}", download)


@router.post("/lock")
async def lock_finished(
    tournament: Id, command: LockFinished, writer: DirectorWrites, service: TheService
) -> LockedAndLeft:
    async def attempt() -> LockedAndLeft:
        found = await service.store.tournament(tournament)
        if command.versions.keys() - found.all.keys():
            raise InputError("names a section that is not in this tournament", "versions")
        snapshots = await all_reports(service.store, service.reporter, found)
        answer: LockedAndLeft = {"locked": [], "left": []}
        ready = []
        for id_, name in found.all.items():
            if (snapshot := snapshots.get(id_)) and snapshot.ledger.locked:
                continue
            try:
                seen = await _as_seen(service, snapshot, command.versions.get(id_))
                assert snapshot is not None
                ready.append((snapshot, Lock().decide(snapshot.ledger, snapshot.report, seen)))
                answer["locked"].append({"id": id_, "name": name})
            except Refusal as why:
                answer["left"].append(
                    LeftUnlocked(id=id_, name=name, code=why.code, text=why.detail)
                )

        async def work(transaction: Transaction) -> LockedAndLeft:
            for snapshot, events in ready:
                ledger = await transaction.ledger(snapshot.ledger.id)
                check_current(ledger, snapshot.ledger)
                await transaction.append(ledger, events)
            return answer

        return await writer.run(work)

    first: LockedAndLeft | None = await writer.first_answer()
    return first or await until_current(attempt)


async def _as_seen(service: Service, snapshot: Snapshot | None, version: int | None) -> Report:
    """The finished report that the director was shown."""
    if snapshot is None:
        raise Refusal("damaged", "Its report cannot be made. The overview says why.")
    if obstacle := obstacle_among_many(snapshot.ledger, snapshot.report):
        raise obstacle
    if version is None:
        raise Refusal("awards_changed", "Its awards were not among those that you were shown.")
    return await report_as_seen(service.reporter, snapshot, version)
