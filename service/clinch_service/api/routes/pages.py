"""The three screens, which are static and ask the API for everything."""

from fastapi import APIRouter, Request, Response
from fastapi.datastructures import URL
from fastapi.responses import HTMLResponse, RedirectResponse

from clinch_service.api.guards import Caller
from clinch_service.api.parameters import TheService, checked_id
from clinch_service.refusals import Refusal
from clinch_service.service import Service
from clinch_service.store import tournaments
from clinch_service.system.page_files import page, static_folder

router = APIRouter(include_in_schema=False)


@router.get("/")
async def front_door(request: Request, grant: Caller, service: TheService) -> Response:
    return _redirect(request, "/director" if grant else await _newest(service, "/watch"))


@router.get("/display")
@router.get("/watch")
async def newest_tournament(request: Request, service: TheService) -> Response:
    return _redirect(request, await _newest(service, request.url.path))


@router.get("/display/{tournament}")
async def display(tournament: str, service: TheService) -> Response:
    return _page("display", await _status(service, tournament))


@router.get("/watch/{tournament}")
async def watch(tournament: str, service: TheService) -> Response:
    return _page("watch", await _status(service, tournament))


@router.get("/director")
async def console() -> Response:
    return _page("director")


def _page(name: str, status: int = 200) -> Response:
    return HTMLResponse(page(name, static_folder()), status)


async def _status(service: Service, tournament: str) -> int:
    """The page is served even for an unknown tournament, as it explains that better than JSON."""
    try:
        await service.store.tournament(checked_id(tournament))
    except Refusal as refusal:
        return refusal.status
    return 200


async def _newest(service: Service, screen: str) -> str:
    async with service.store.reading() as connection:
        listed = await tournaments.newest_first(connection)
    addresses = (f"{screen}/{each['id']}" for each in listed if not each["archived"])
    return next(addresses, "/director")


def _redirect(request: Request, path: str) -> Response:
    """The query holds a screen's settings, such as its theme."""
    return RedirectResponse(URL(path).replace(query=request.url.query))
