"""Files in: uploaded or pasted."""

import asyncio
from collections.abc import Mapping, Sequence
from functools import partial
from typing import Annotated, NotRequired, cast

from fastapi import APIRouter, Form, UploadFile
from pydantic import Field
from typing_extensions import TypedDict

from clinch import InputError
from clinch.report.words import listed
from clinch.section.record import Record
from clinch.section.values import Name
from clinch_service.api.guards import Director, DirectorWrites
from clinch_service.api.jobs import Jobs
from clinch_service.api.parameters import Id, TheService
from clinch_service.formats import MOST_BYTES, Question
from clinch_service.formats.files import columns_in
from clinch_service.formats.section_file import load_json
from clinch_service.formats.tables.columns import heading_key
from clinch_service.formats.tables.sources import MOST_COLUMNS
from clinch_service.formats.tables.unknown_columns import Column, Kind
from clinch_service.imports import watching
from clinch_service.imports.applying import (
    apply,
    headings_of,
    ledgers_of,
    made_already,
    previewed_news,
)
from clinch_service.imports.proposal import Choice, Files, Proposal, preview, propose
from clinch_service.imports.whole_event import EventNews
from clinch_service.ledger.fold import Ledger
from clinch_service.refusals import Refusal
from clinch_service.store import headings
from clinch_service.store.log import Transaction
from clinch_service.store.optimistic import until_current
from clinch_service.store.writer import Revised

router = APIRouter(prefix="/api", tags=["imports"])

PlanText = Annotated[str | None, Form(description="The sections to take, as JSON")]


class Plan(Record):
    plan: tuple[Choice, ...]


class Headings(Record):
    headings: dict[Name, Kind] = Field(max_length=MOST_COLUMNS)


class Columns(TypedDict):
    columns: list[Column]


class ImportedSection(TypedDict):
    """In a preview, `into` and `version` are null for a new section."""

    index: int
    name: str
    format: str
    players: int
    round: int
    rounds: int | None
    games_per_round: int
    open_games: int
    has_prizes: bool
    into: str | None
    version: int | None
    warnings: list[str]
    changes: list[str]
    questions: list[Question]


class ImportedEvent(TypedDict):
    """What a tournament file does to the currency, the prize fund and the contests."""

    changes: list[str]
    warnings: list[str]


class Imported(TypedDict):
    sections: list[ImportedSection]
    tournament: NotRequired[ImportedEvent]


@router.post("/tournaments/{tournament}/imports/preview")
async def preview_import(
    tournament: Id,
    files: list[UploadFile],
    _: Director,
    service: TheService,
    jobs: Jobs,
    plan: PlanText = None,
) -> Imported:
    ledgers = await ledgers_of(service.store, tournament)
    contents = await _contents(files)
    known = await headings_of(service.store, tournament)
    job = partial(preview, contents, ledgers, _choices(plan), known)
    proposals = await jobs.run(job, _names(contents))
    news = await previewed_news(service.store, tournament, proposals)
    return _imported(proposals, [ledgers.get(each.into or "") for each in proposals], news)


@router.post("/tournaments/{tournament}/imports")
async def import_files(
    tournament: Id,
    files: list[UploadFile],
    writer: DirectorWrites,
    service: TheService,
    jobs: Jobs,
    plan: PlanText = None,
) -> Imported:
    contents, choices = await _contents(files), _choices(plan)

    async def attempt() -> Imported:
        ledgers = await ledgers_of(service.store, tournament)
        known = await headings_of(service.store, tournament)
        _check_previews(choices or (), ledgers)

        async def proposed(plan: Sequence[Choice] | None) -> list[Proposal]:
            return await jobs.run(
                partial(propose, contents, ledgers, plan, known), _names(contents)
            )

        proposals = await proposed(choices)
        # Two people who have previewed one new file both ask for a new section.
        if choices and (made := await made_already(service.store, proposals, ledgers)):
            proposals = await proposed(
                [each.changed(into=made.get(n, each.into)) for n, each in enumerate(choices)]
            )

        async def work(transaction: Transaction) -> Imported:
            return _imported(proposals, *await apply(transaction, tournament, proposals, ledgers))

        return await writer.run(work)

    answer: Imported = await writer.first_answer() or await until_current(attempt)
    # Where this is a watched file, the questions in its warning may just have been answered.
    digest = await asyncio.to_thread(watching.digest_of, contents)
    await service.watcher.follow_now(tournament, lambda watch: watch.digest == digest)
    return answer


@router.post("/tournaments/{tournament}/imports/columns")
async def columns_of_files(
    tournament: Id, files: list[UploadFile], _: Director, service: TheService, jobs: Jobs
) -> Columns:
    await service.store.tournament(tournament)
    contents, known = await _contents(files), await headings_of(service.store, tournament)
    return {"columns": await jobs.run(partial(columns_in, contents, known), _names(contents))}


@router.put("/tournaments/{tournament}/headings")
async def remember_headings(
    tournament: Id, body: Headings, grant: Director, writer: DirectorWrites, service: TheService
) -> Revised:
    kinds = {heading_key(heading): kind for heading, kind in body.headings.items()}
    if "" in kinds:
        raise InputError("a heading needs a letter or a figure in it", "headings")

    async def work(transaction: Transaction) -> Revised:
        revision = await transaction.revise(tournament)
        everywhere = grant.tournament is None
        await headings.remember(transaction.connection, tournament, kinds, everywhere=everywhere)
        return {"revision": revision}

    answer = await writer.run(work)
    await service.watcher.follow_now(tournament, lambda watch: bool(watch.warning))
    return answer


def _imported(
    proposals: Sequence[Proposal], ledgers: Sequence[Ledger | None], news: EventNews | None
) -> Imported:
    pairs = zip(proposals, ledgers, strict=True)
    told: Imported = {"sections": [cast(ImportedSection, x.to_json(ledger)) for x, ledger in pairs]}
    if news:
        told["tournament"] = {"changes": news.changes, "warnings": news.warnings}
    return told


async def _contents(files: list[UploadFile]) -> Files:
    return [(file.filename or "the file", await file.read(MOST_BYTES + 1)) for file in files]


def _names(files: Files) -> str:
    return listed([name for name, _ in files])


def _choices(plan: str | None) -> tuple[Choice, ...] | None:
    return None if plan is None else Plan.parse({"plan": load_json(plan)}).plan


def _check_previews(choices: tuple[Choice, ...], ledgers: Mapping[str, Ledger]) -> None:
    """Results that clerks enter meanwhile leave a preview true: no file overrules one unasked."""
    for choice in choices:
        ledger = ledgers.get(choice.into or "")
        if ledger and choice.version is not None and choice.version < ledger.upset_version:
            detail = f"{ledger.section.name} has changed since the preview. Look at it again."
            raise Refusal("stale", detail)
