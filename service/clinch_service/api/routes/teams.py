"""Players' schools, clubs and pairs, across the sections of a tournament."""

import asyncio
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence

from fastapi import APIRouter
from typing_extensions import TypedDict

from clinch.section import Player
from clinch.tournament import team_id
from clinch_service.api.guards import Director, DirectorWrites
from clinch_service.api.parameters import Id, TheService
from clinch_service.ledger.events import PlayersChanged
from clinch_service.ledger.fold import Ledger
from clinch_service.ledger.team_entry import EnterPair, RenameTeams, SetTeam
from clinch_service.reporting.brief import Named
from clinch_service.store.log import Transaction
from clinch_service.store.tournaments import Tournament
from clinch_service.store.writer import Writer
from clinch_service.team_names import similar_names

router = APIRouter(prefix="/api/tournaments/{tournament}", tags=["teams"])


class TeamPlayer(TypedDict):
    section: str
    id: int
    name: str
    rating: int | None
    tags: tuple[str, ...]
    teams: dict[str, Named]


class TeamPlayers(TypedDict):
    players: list[TeamPlayer]


class CountedTeam(TypedDict):
    name: str
    players: int


class Similar(TypedDict):
    """The larger team comes first."""

    by: str
    teams: list[CountedTeam]


class SimilarTeams(TypedDict):
    similar: list[Similar]


class ChangedTeams(TypedDict):
    """`changed` counts players."""

    name: str | None
    changed: int


@router.get("/teams")
async def team_players(tournament: Id, _: Director, service: TheService) -> TeamPlayers:
    """Every player who can count for a team."""
    ledgers = await service.store.ledgers(await service.store.tournament(tournament))
    players: list[TeamPlayer] = [
        {
            "section": section,
            "id": player.id,
            "name": player.name,
            "rating": player.rating,
            "tags": player.tags,
            "teams": {by: {"id": team_id(x), "name": x} for by, x in player.teams.items()},
        }
        for section, player in _counting(ledgers)
    ]
    return {"players": players}


@router.get("/teams/similar")
async def similar_teams(tournament: Id, _: Director, service: TheService) -> SimilarTeams:
    """Names that may be one team's. Pairs are left out, since many players have like names."""
    found = await service.store.tournament(tournament)
    pairs = {each.by for each in found.facts.contests if each.mixed}
    similar = _similar(await service.store.ledgers(found), pairs)
    return {"similar": await asyncio.to_thread(list, similar)}


def _counting(ledgers: Sequence[Ledger]) -> Iterator[tuple[str, Player]]:
    for ledger in ledgers:
        for player in ledger.section.as_awarded().players:
            if not player.ineligible and player.replaced_by is None:
                yield ledger.id, player


def _similar(ledgers: Sequence[Ledger], but: set[str]) -> Iterator[Similar]:
    kinds: defaultdict[str, Counter[str]] = defaultdict(Counter)
    spelled: dict[tuple[str, int], str] = {}
    for _, player in _counting(ledgers):
        for by in player.teams.keys() - but:
            name = player.teams[by]
            kinds[by][spelled.setdefault((by, team_id(name)), name)] += 1
    for by, sizes in sorted(kinds.items()):
        for names in similar_names(sorted(sizes, key=lambda x: (-sizes[x], -len(x)))):
            yield {"by": by, "teams": [{"name": each, "players": sizes[each]} for each in names]}


@router.post("/teams")
async def set_team(tournament: Id, command: SetTeam, writer: DirectorWrites) -> ChangedTeams:
    return await _change(tournament, command, writer)


@router.post("/teams/rename")
async def rename_teams(
    tournament: Id, command: RenameTeams, writer: DirectorWrites
) -> ChangedTeams:
    return await _change(tournament, command, writer)


@router.post("/pairs")
async def enter_pair(tournament: Id, command: EnterPair, writer: DirectorWrites) -> ChangedTeams:
    return await _change(tournament, command, writer)


async def _change(
    tournament: str, command: SetTeam | RenameTeams | EnterPair, writer: Writer
) -> ChangedTeams:
    """In every section, or in none."""

    async def work(transaction: Transaction, found: Tournament) -> ChangedTeams:
        name, edits = command.decide(await transaction.ledgers_of(found))
        changed = 0
        async with transaction.as_one_change():
            for ledger, new in edits:
                await transaction.append(ledger, new)
                changed += sum(len(x.players) for x in new if isinstance(x, PlayersChanged))
        return {"name": name, "changed": changed}

    return await writer.tournament(tournament, work)
