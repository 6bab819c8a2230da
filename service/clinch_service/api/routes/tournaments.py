"""Tournaments, their settings and their history."""

from collections.abc import Iterator
from typing import Any

from fastapi import APIRouter, Response
from pydantic import Field
from typing_extensions import TypedDict

from clinch import InputError, Section
from clinch.section import BasedOn
from clinch.section.record import Record
from clinch.section.setup import DEFAULT_CLINCH_LIMIT, ClinchLimit
from clinch.section.values import Currency, Money, Name
from clinch_service.access.qr import qr_svg
from clinch_service.api.answers import file_of
from clinch_service.api.guards import Caller, Director, DirectorWrites, OwnerWrites
from clinch_service.api.parameters import Id, Serial, TheService
from clinch_service.api.routes.sections import History, HistoryLine
from clinch_service.ledger import commands, tournament_log
from clinch_service.ledger.tournament_log import (
    EventClinchLimitSet,
    EventCurrencySet,
    EventFundSet,
    EventSettingChanged,
    Facts,
    TournamentEvent,
)
from clinch_service.live.hub import TournamentMessage
from clinch_service.store import tournaments
from clinch_service.store.log import Transaction
from clinch_service.store.writer import Created, Revised

router = APIRouter(prefix="/api/tournaments", tags=["tournaments"])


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
    return Response(qr_svg(service.hub.spectator_url(tournament)), media_type="image/svg+xml")
