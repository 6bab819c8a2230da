"""Files out. The server does the filtering, so an export holds only its reader's view."""

import json
from dataclasses import dataclass
from functools import partial
from typing import Annotated

from fastapi import APIRouter, Depends, Response
from typing_extensions import TypedDict

from clinch import PrizeSetup, Report, Section
from clinch.report.words import listed
from clinch.tournament import Contest
from clinch_service.api.answers import export_answer, file_of
from clinch_service.api.guards import IN_TURN, Director, Reading
from clinch_service.api.jobs import Jobs, RequestJobs
from clinch_service.api.parameters import Id, TheService
from clinch_service.exports import COLUMNS, FORMATS, KINDS, MEDIA_TYPES, Entry, Export, export
from clinch_service.exports.columns import OfferedColumn
from clinch_service.exports.export import is_loadable
from clinch_service.refusals import Refusal
from clinch_service.reporting.award_writes import all_reports
from clinch_service.reporting.rendering import Reader
from clinch_service.reporting.snapshot import Snapshot

router = APIRouter(prefix="/api", tags=["exports"])


@dataclass(frozen=True)
class Options:
    kind: str = "prizes"
    format: str = "text"
    columns: str = ""
    with_prizes: bool = True
    download: bool = False


Chosen = Annotated[Options, Depends()]


class ExportOptions(TypedDict):
    kinds: tuple[str, ...]
    formats: tuple[str, ...]
    columns: list[OfferedColumn]


@router.get("/export-options")
async def export_options() -> ExportOptions:
    return {"kinds": KINDS, "formats": FORMATS, "columns": COLUMNS}


@router.get("/sections/{section}/export", dependencies=[IN_TURN], **file_of(*MEDIA_TYPES))
async def export_section(
    section: Id, options: Chosen, reader: Reading, service: TheService, jobs: Jobs
) -> Response:
    snapshot = await service.reporter.current(section)
    ledger = snapshot.ledger
    title = (await service.store.tournament(ledger.tournament)).name
    made = await _export(jobs, [snapshot], title, reader, options)
    return export_answer(made, f"{title} {ledger.section.name} {options.kind}", options.download)


@router.get("/tournaments/{tournament}/export", dependencies=[IN_TURN], **file_of(*MEDIA_TYPES))
async def export_tournament(
    tournament: Id, options: Chosen, reader: Reading, service: TheService, jobs: Jobs
) -> Response:
    found = await service.store.tournament(tournament)
    wanted = found.sections if is_loadable(options.kind, options.format) else found.all
    reports = await all_reports(service.store, service.reporter, found)
    lost = listed([name for id_, name in wanted.items() if id_ not in reports])
    title = f"{found.name} (without {lost}, whose report cannot be made)" if lost else found.name
    made = await _export(jobs, [reports[x] for x in wanted if x in reports], title, reader, options)
    # The file's name says what is missing too, since a workbook shows no title.
    return export_answer(made, f"{title} {options.kind}", options.download)


@router.get("/sections/{section}/file", response_model=Section)
async def section_file(section: Id, _: Director, service: TheService) -> Response:
    held = (await service.store.ledger(section)).section
    text = json.dumps({"name": held.name, **held.to_json()}, indent=1, ensure_ascii=False)
    return export_answer(
        Export(text.encode(), "application/json", "json"), held.name, download=True
    )


async def _export(
    jobs: RequestJobs, snapshots: list[Snapshot], title: str, reader: Reader, options: Options
) -> Export:
    if options.kind == "setup" and reader != "director":
        raise Refusal("forbidden", "The prize set-up is for this tournament's directors.")
    own = is_loadable(options.kind, options.format)
    parts = [
        (
            each.rendering.reports[reader],
            each.ledger.contest or (each.ledger.section if own else each.ledger.awarded).setup,
        )
        for each in snapshots
    ]
    return await jobs.run(partial(_write, parts, title, options), "the export")


def _write(parts: list[tuple[str, PrizeSetup | Contest]], title: str, options: Options) -> Export:
    return export(
        [Entry(Report.model_validate_json(report), setup) for report, setup in parts],
        kind=options.kind,
        format=options.format,
        title=title,
        columns=options.columns.replace(",", " ").split() or None,
        with_prizes=options.with_prizes,
    )
