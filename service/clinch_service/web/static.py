"""Serves the pages' scripts, styles and typeface."""

import mimetypes
from pathlib import PurePosixPath

from fastapi import FastAPI, HTTPException, Request, Response
from fastapi.staticfiles import StaticFiles

from clinch_service.system.page_files import FILE_TYPES, static_files, static_folder

_KEEP = {"Cache-Control": "max-age=31536000, immutable"}


def install(app: FastAPI) -> None:
    """Before the API's routes, as a hall of phones asks for far more files than anything else."""
    app.add_route(static_folder() + "/{path:path}", _from_memory, include_in_schema=False)
    for suffix, media_type in FILE_TYPES.items():
        mimetypes.add_type(media_type, suffix)
    # Addresses that stay the same from one version to the next.
    app.mount("/static", StaticFiles(packages=[("clinch_dashboards", "static")]))


async def _from_memory(request: Request) -> Response:
    path = request.path_params["path"]
    if (body := static_files().get(path)) is None:
        raise HTTPException(404)
    media_type = FILE_TYPES.get(PurePosixPath(path).suffix, "text/plain")
    return Response(body, headers=_KEEP, media_type=media_type)
