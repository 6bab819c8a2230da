"""A whole tournament out as one file, and in again."""

from functools import partial

from fastapi import APIRouter, Response, UploadFile

from clinch_service.api.answers import as_file
from clinch_service.api.guards import Director, OwnerWrites
from clinch_service.api.jobs import Jobs
from clinch_service.api.parameters import Id, TheService
from clinch_service.archives import checking, moving
from clinch_service.archives.layout import Archive

router = APIRouter(prefix="/api", tags=["archives"])


@router.get("/tournaments/{tournament}/archive", response_model=Archive)
async def export_tournament(tournament: Id, _: Director, service: TheService) -> Response:
    name, content = await moving.export(service.store, tournament)
    return as_file(content, "application/json", name)


@router.post("/archives", status_code=201)
async def import_tournament(
    file: UploadFile, writer: OwnerWrites, jobs: Jobs, name_copy: bool = False
) -> moving.AddedTournament:
    first: moving.AddedTournament | None = await writer.first_answer()
    if first:
        return first
    name = file.filename or "the file"
    checked = await jobs.run(partial(checking.check, name, await file.read()), name)
    return await writer.run(partial(moving.add, checked=checked, name_copy=name_copy))
