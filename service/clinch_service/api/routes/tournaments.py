"""Tournaments, their settings and history, and finding a player or a team in them."""

import heapq
import io
from collections.abc import Callable, Iterator
from typing import Annotated, Any

import segno
from fastapi import APIRouter, Query, Response
from pydantic import Field
from typing_extensions import TypedDict

from clinch import InputError, Section
from clinch.section import BasedOn
from clinch.section.record import Record
from clinch.section.setup import DEFAULT_CLINCH_LIMIT, ClinchLimit
from clinch.section.values import Currency, Money, Name, from_halves
from clinch_service.api.answers import file_of
from clinch_service.api.guards import Caller, Director, DirectorWrites, OwnerWrites, Reading
from clinch_service.api.parameters import Id, Serial, TheService
from clinch_service.api.routes.sections import History, HistoryLine
from clinch_service.ledger import commands, tournament_log
from clinch_service.ledger.fold import Ledger
from clinch_service.ledger.tournament_log import (
    EventClinchLimitSet,
    EventCurrencySet,
    EventFundSet,
    EventSettingChanged,
    Facts,
    TournamentEvent,
)
from clinch_service.live.hub import TournamentMessage
from clinch_service.player_names import search_words
from clinch_service.store import tournaments
from clinch_service.store.log import Transaction
from clinch_service.store.writer import Created, Revised

router = APIRouter(prefix="/api/tournaments", tags=["tournaments"])

_MOST_FOUND = 30


class NewTournament(Record):
    name: Name
    clinch_limit: ClinchLimit = DEFAULT_CLINCH_LIMIT


class TournamentChanges(Record):
    """Only the fields that are named change."""

    name: Name = "Tournament"
    archived: bool = False
    display_sections: list[str] | None = Field(default=None, max_length=1000)
    display_text: Name | None = None
    tax_threshold: Money | None = None
    currency: Currency | None = None
    based_on: BasedOn | None = None
    clinch_limit: ClinchLimit = DEFAULT_CLINCH_LIMIT

    def decide(self, found: tournaments.Tournament) -> Iterator[TournamentEvent]:
        for index, section in enumerate(self.display_sections or ()):
            if section not in found.all:
                raise InputError("is not in this tournament", f"display_sections[{index}]")
        named = self.model_fields_set
        if "currency" in named and self.currency != found.facts.currency:
            yield EventCurrencySet(currency=self.currency)
        if "based_on" in named and self.based_on != found.facts.based_on:
            yield EventFundSet(based_on=self.based_on)
        if "clinch_limit" in named and self.clinch_limit != found.facts.clinch_limit:
            yield EventClinchLimitSet(clinch_limit=self.clinch_limit)
        for setting, value in self.settings().items():
            if (getattr(self, setting) or None) != (getattr(found, setting) or None):
                yield EventSettingChanged(setting=setting, value=value)

    def settings(self) -> dict[str, Any]:
        """Those that are columns of the tournament's row."""
        fields = self.model_dump(mode="json", exclude_unset=True, exclude=set(Facts.model_fields))
        if "display_text" in fields:
            fields["display_text"] = self.display_text or ""
        return fields


class Tournaments(TypedDict):
    tournaments: list[tournaments.ListedTournament]


class FoundPlayer(TypedDict):
    section: str
    section_name: str
    id: int
    name: str
    rating: int | None
    score: str


class FoundTeam(TypedDict):
    contest: str
    contest_name: str
    id: int
    name: str


class FoundPlayers(TypedDict):
    players: list[FoundPlayer]
    teams: list[FoundTeam]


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
        tournament = await tournaments.create(transaction.connection, body.name)
        if (limit := body.clinch_limit) != DEFAULT_CLINCH_LIMIT:
            await transaction.record(tournament, [EventClinchLimitSet(clinch_limit=limit)])
        return {"id": tournament}

    return await writer.run(work)


@router.get("/{tournament}")
async def read_tournament(tournament: Id, service: TheService) -> TournamentMessage:
    return service.hub.describe(await service.store.tournament(tournament))


@router.patch("/{tournament}")
async def change_tournament(
    tournament: Id, body: TournamentChanges, writer: DirectorWrites
) -> Revised:
    async def work(transaction: Transaction, found: tournaments.Tournament) -> Revised:
        new = list(body.decide(found))
        if "clinch_limit" in body.model_fields_set:
            change = commands.ChangeSettings(clinch_limit=body.clinch_limit)
            for ledger in await transaction.ledgers_of(found):
                if not ledger.locked:
                    await transaction.append(ledger, change.decide(ledger))
        return {"revision": await transaction.record(tournament, new, **body.settings())}

    return await writer.tournament(tournament, work)


@router.get("/{tournament}/events")
async def tournament_history(
    tournament: Id, _: Director, service: TheService, after: Serial = 0
) -> History:
    found = await service.store.tournament(tournament)
    entries = await service.store.tournament_entries(tournament)
    sentences = tournament_log.narrate(entries, found.all)
    lines = [
        HistoryLine(version=version, kind=x.kind, who=who, at=at, text=text, data=x.to_json())
        for (version, who, at, x), text in zip(entries, sentences, strict=True)
    ]
    return {"events": lines[after:]}


@router.post("/{tournament}/sections", status_code=201)
async def create_section(tournament: Id, section: Section, writer: DirectorWrites) -> Created:
    async def work(transaction: Transaction) -> Created:
        return {"id": (await transaction.new_section(tournament, commands.create(section))).id}

    return await writer.run(work)


@router.get("/{tournament}/qr.svg", **file_of("image/svg+xml"))
async def spectators_qr_code(tournament: Id, service: TheService) -> Response:
    await service.store.tournament(tournament)
    picture = io.BytesIO()
    code = segno.make_qr(service.hub.spectator_url(tournament), error="m")
    code.save(picture, kind="svg", light="white", omitsize=True)
    return Response(picture.getvalue(), media_type="image/svg+xml")


@router.get("/{tournament}/players")
async def find_players(
    tournament: Id, reader: Reading, service: TheService, q: Annotated[str, Query(max_length=200)]
) -> FoundPlayers:
    words = search_words(q) if q.strip() else ()
    every = await service.store.ledgers(await service.store.tournament(tournament), contests=True)
    ledgers = [x for x in every if words and (reader != "public" or x.public_view != "nothing")]
    held = (x for x in ledgers if reader == "public" and x.public_calls is not None)
    only = {x.id: (await service.reporter.covering(x)).rendering.public_ids for x in held}

    def shown(ledger: Ledger, id_: int) -> bool:
        return (ids := only.get(ledger.id)) is None or id_ in ids

    matches = (
        (rank, ledger, player)
        for ledger in ledgers
        for player in ledger.section.players
        if (rank := _rank(player.name, words)) is not None and shown(ledger, player.id)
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
    return {"players": found, "teams": _teams(ledgers, words, shown)}


def _teams(
    ledgers: list[Ledger], words: tuple[str, ...], shown: Callable[[Ledger, int], bool]
) -> list[FoundTeam]:
    matches = (
        (rank, FoundTeam(contest=ledger.id, contest_name=ledger.section.name, id=team, name=name))
        for ledger in ledgers
        for team, name in ledger.teams.present.items()
        if (rank := _rank(name, words)) is not None and shown(ledger, team)
    )
    return [team for _, team in heapq.nsmallest(_MOST_FOUND, matches, key=lambda match: match[0])]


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
