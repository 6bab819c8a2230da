"""Finding a player or a team, among those whom the caller may see."""

import heapq
from collections.abc import Callable
from typing import Annotated

from fastapi import APIRouter, Query
from typing_extensions import TypedDict

from clinch.section.values import from_halves
from clinch_service.api.guards import Reading
from clinch_service.api.parameters import Id, TheService
from clinch_service.ledger.fold import Ledger
from clinch_service.player_names import search_words
from clinch_service.reporting.rendering import Reader
from clinch_service.reporting.reporter import Reporter
from clinch_service.store.log import Store

router = APIRouter(prefix="/api/tournaments/{tournament}")

_MOST_FOUND = 30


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


class OwnTeams(TypedDict):
    teams: list[FoundTeam]


async def _open_to(reader: Reader, store: Store, tournament: str) -> list[Ledger]:
    every = await store.ledgers(await store.tournament(tournament), contests=True)
    return [each for each in every if reader != "public" or each.public_view != "nothing"]


def _found_team(contest: Ledger, team: int) -> FoundTeam:
    name = contest.teams.names[team]
    return {"contest": contest.id, "contest_name": contest.section.name, "id": team, "name": name}


@router.get("/teams/of/{section}/{player}", tags=["teams"])
async def teams_of_player(
    tournament: Id, section: Id, player: int, reader: Reading, service: TheService
) -> OwnTeams:
    """The player's team in each contest that the caller may see."""
    teams = [
        _found_team(ledger, team)
        for ledger in await _open_to(reader, service.store, tournament)
        if (team := ledger.teams.team_of.get((section, player))) is not None
    ]
    return {"teams": teams}


@router.get("/players", tags=["tournaments"])
async def find_players(
    tournament: Id, reader: Reading, service: TheService, q: Annotated[str, Query(max_length=200)]
) -> FoundPlayers:
    words = search_words(q) if q.strip() else ()
    ledgers = [x for x in await _open_to(reader, service.store, tournament) if words]
    held = (x for x in ledgers if reader == "public" and x.public_calls is not None)
    only = {x.id: await _called(service.reporter, x) for x in held}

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


async def _called(reporter: Reporter, ledger: Ledger) -> frozenset[int] | None:
    """Whom the public may find while winners are held back. Without a report, nobody."""
    snapshot = await reporter.unless_it_fails(ledger)
    return snapshot.rendering.public_ids if snapshot else frozenset()


def _teams(
    ledgers: list[Ledger], words: tuple[str, ...], shown: Callable[[Ledger, int], bool]
) -> list[FoundTeam]:
    matches = (
        (rank, _found_team(ledger, team))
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
