"""Tournaments, their settings, and finding a player in them."""

import heapq
import io
from typing import Annotated

import segno
from fastapi import APIRouter, Query, Response
from pydantic import Field
from typing_extensions import TypedDict

from clinch import InputError, Section
from clinch.section.record import Record
from clinch.section.values import Money, Name, from_halves
from clinch_service.api.answers import file_of
from clinch_service.api.guards import Caller, DirectorWrites, OwnerWrites, Reading
from clinch_service.api.parameters import Id, TheService
from clinch_service.ledger import commands
from clinch_service.live.hub import TournamentMessage
from clinch_service.player_names import search_words
from clinch_service.store import tournaments
from clinch_service.store.log import Transaction
from clinch_service.store.writer import Created, Revised

router = APIRouter(prefix="/api/tournaments", tags=["tournaments"])

_MOST_FOUND = 30


class NewTournament(Record):
    name: Name


class TournamentChanges(Record):
    """Only the fields that are named change."""

    name: Name = "Tournament"
    archived: bool = False
    display_sections: list[str] | None = Field(default=None, max_length=1000)
    display_text: Name | None = None
    tax_threshold: Money | None = None


class Tournaments(TypedDict):
    tournaments: list[tournaments.ListedTournament]


class FoundPlayer(TypedDict):
    section: str
    section_name: str
    id: int
    name: str
    rating: int | None
    score: str


class FoundPlayers(TypedDict):
    players: list[FoundPlayer]


@router.get("")
async def list_tournaments(grant: Caller, service: TheService) -> Tournaments:
    async with service.store.reading() as connection:
        listed = await tournaments.newest_first(connection)

    def directs(tournament: str) -> bool:
        return grant is not None and grant.role != "clerk" and grant.covers(tournament)

    return {"tournaments": [each for each in listed if not each["archived"] or directs(each["id"])]}


@router.post("", status_code=201)
async def create_tournament(body: NewTournament, writer: OwnerWrites) -> Created:
    async def work(transaction: Transaction) -> Created:
        return {"id": await tournaments.create(transaction.connection, body.name)}

    return await writer.run(work)


@router.get("/{tournament}")
async def read_tournament(tournament: Id, service: TheService) -> TournamentMessage:
    return service.hub.describe(await service.store.tournament(tournament))


@router.patch("/{tournament}")
async def change_tournament(
    tournament: Id, body: TournamentChanges, writer: DirectorWrites
) -> Revised:
    fields = body.model_dump(mode="json", exclude_unset=True)
    if "display_text" in fields:
        fields["display_text"] = body.display_text or ""

    async def work(transaction: Transaction) -> Revised:
        known = (await tournaments.read(transaction.connection, tournament)).sections
        for index, section in enumerate(body.display_sections or ()):
            if section not in known:
                raise InputError("is not in this tournament", f"display_sections[{index}]")
        return {"revision": await transaction.revise(tournament, **fields)}

    return await writer.run(work)


@router.post("/{tournament}/sections", status_code=201)
async def create_section(tournament: Id, section: Section, writer: DirectorWrites) -> Created:
    async def work(transaction: Transaction) -> Created:
        return {"id": (await transaction.new_section(tournament, commands.create(section))).id}

    return await writer.run(work)


@router.get("/{tournament}/qr.svg", **file_of("image/svg+xml"))
async def spectators_qr_code(tournament: Id, service: TheService) -> Response:
    await service.store.tournament(tournament)
    picture = io.BytesIO()
    code = segno.make_qr(service.settings.address.spectators(tournament), error="m")
    code.save(picture, kind="svg", light="white", omitsize=True)
    return Response(picture.getvalue(), media_type="image/svg+xml")


@router.get("/{tournament}/players")
async def find_players(
    tournament: Id, reader: Reading, service: TheService, q: Annotated[str, Query(max_length=200)]
) -> FoundPlayers:
    words = search_words(q) if q.strip() else ()
    ledgers = await service.store.ledgers(await service.store.tournament(tournament))
    matches = (
        (rank, ledger, player)
        for ledger in ledgers
        if words and (reader != "public" or ledger.public_view != "nothing")
        for player in ledger.section.players
        if (rank := _rank(player.name, words)) is not None
    )
    best = heapq.nsmallest(_MOST_FOUND, matches, key=lambda match: match[0])
    sections = {ledger.id: ledger.section for _, ledger, _ in best}
    scores = {id_: section.scores() for id_, section in sections.items()}
    found: list[FoundPlayer] = [
        {
            "section": ledger.id,
            "section_name": ledger.section.name,
            "id": player.id,
            "name": player.name,
            "rating": player.rating,
            "score": str(from_halves(scores[ledger.id][player.id])),
        }
        for _, ledger, player in best
    ]
    return {"players": found}


def _rank(name: str, typed: tuple[str, ...]) -> tuple[bool, int, int] | None:
    """Lowest for the whole name, then for the starts of words, whole words first.

    None unless the name has every typed word somewhere.
    """
    own = search_words(name)
    plain = " ".join(own)
    if not all(word in plain for word in typed):
        return None
    # Each of the name's words answers for one that was typed, so "li li" is not all of "Li Wei".
    unused = list(own)
    partial = []
    for word in typed:
        if word in unused:
            unused.remove(word)
        else:
            partial.append(word)
    inside = sum(not any(each.startswith(word) for each in unused) for word in partial)
    return bool(unused or partial), inside, len(partial)
