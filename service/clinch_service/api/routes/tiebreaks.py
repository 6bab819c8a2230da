"""The tiebreak orders that a director can choose from."""

from fastapi import APIRouter
from typing_extensions import TypedDict

from clinch.section.tiebreak_names import fide_order, us_chess_order
from clinch.standings.fide import COMMON_CODES
from clinch.standings.tiebreaks import METHODS
from clinch_service.api.guards import Director
from clinch_service.api.parameters import Id, TheService

router = APIRouter(prefix="/api", tags=["prizes"])


class TiebreakChoices(TypedDict):
    """`file` is in force until others are chosen. It and `proposed` may be empty."""

    fide: list[str]
    us_chess: list[str]
    file: list[str]
    proposed: list[str]
    fide_edition_of_file: int
    titles: dict[str, str]


@router.get("/sections/{section}/tiebreaks")
async def tiebreak_choices(section: Id, _: Director, service: TheService) -> TiebreakChoices:
    held = (await service.store.ledger(section)).section
    file = held.file_order
    names = (*METHODS, *COMMON_CODES, *held.tiebreaks, *file.tiebreaks, *file.proposed)
    return {
        "fide": list(fide_order(held.system)),
        "us_chess": list(us_chess_order(held.system)),
        "file": list(file.tiebreaks),
        "proposed": list(file.proposed),
        "fide_edition_of_file": file.fide_edition,
        "titles": {name: METHODS[name].title for name in names},
    }
