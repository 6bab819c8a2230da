"""Putting players in teams by hand, across a tournament's sections."""

from collections.abc import Collection, Iterator, Sequence
from itertools import count

from pydantic import Field

from clinch import InputError
from clinch.section import Player
from clinch.section.record import Record
from clinch.section.values import LONGEST_NAME, Name, PlayerId, TeamKind
from clinch.tournament import team_id
from clinch_service.ledger.commands import edit
from clinch_service.ledger.events import Event
from clinch_service.ledger.fold import Ledger
from clinch_service.ledger.teams import Member
from clinch_service.refusals import Refusal, not_found

Edits = list[tuple[Ledger, Sequence[Event]]]


class NamedPlayer(Record):
    section: str
    id: PlayerId


class SetTeam(Record):
    """With no `name`, the players are left in no team of this kind."""

    by: TeamKind
    name: Name | None = None
    players: tuple[NamedPlayer, ...] = Field(max_length=10_000)

    def decide(self, ledgers: Sequence[Ledger]) -> tuple[str | None, Edits]:
        return self.name, _put(ledgers, _found(ledgers, self.players), self.by, self.name)


class RenameTeams(Record):
    """Several `names`, or a `name` that is in use, merge teams."""

    by: TeamKind
    names: tuple[Name, ...] = Field(min_length=1, max_length=100)
    name: Name

    def decide(self, ledgers: Sequence[Ledger]) -> tuple[str | None, Edits]:
        ids = set(map(team_id, self.names))
        members = {member for member, team in _teams(ledgers, self.by) if team in ids}
        if not members:
            raise not_found(f"such {self.by}")
        return self.name, _put(ledgers, members, self.by, self.name)


class EnterPair(Record):
    by: TeamKind
    players: tuple[NamedPlayer, NamedPlayer]

    def decide(self, ledgers: Sequence[Ledger]) -> tuple[str | None, Edits]:
        pair = _found(ledgers, self.players)
        if len(pair) < 2:
            raise InputError("should be two different players", "players")
        for player in pair.values():
            if self.by in player.teams:
                raise Refusal("in_use", f"{player.name} is in a pair: {player.teams[self.by]}.")
        plain = " & ".join(player.name[: LONGEST_NAME // 2 - 10] for player in pair.values())
        # Words are compared in any order, so "Ann Lee & Bo Kim" would join "Ann Kim & Bo Lee".
        taken = {team for _, team in _teams(ledgers, self.by)}
        names = (f"{plain} ({n})" if n > 1 else plain for n in count(1))
        name = next(each for each in names if team_id(each) not in taken)
        return name, _put(ledgers, pair, self.by, name)


def _teams(ledgers: Sequence[Ledger], by: str) -> Iterator[tuple[Member, int]]:
    for ledger in ledgers:
        for player in ledger.section.players:
            if by in player.teams:
                yield (ledger.id, player.id), team_id(player.teams[by])


def _found(ledgers: Sequence[Ledger], named: Sequence[NamedPlayer]) -> dict[Member, Player]:
    players = {(x.id, player.id): player for x in ledgers for player in x.section.players}
    members = [(each.section, each.id) for each in named]
    for index, member in enumerate(members):
        if member not in players:
            raise InputError("is not in this tournament", f"players[{index}]")
    return {member: players[member] for member in members}


def _put(
    ledgers: Sequence[Ledger], members: Collection[Member], by: str, name: str | None
) -> Edits:
    edits: Edits = []
    for ledger in ledgers:
        players = tuple(
            each.changed(teams={**each.teams, by: name})
            if (ledger.id, each.id) in members
            else each
            for each in ledger.section.players
        )
        if players == ledger.section.players:
            continue
        if ledger.locked:
            cause = f"{ledger.section.name} is locked. Unlock it to change its players' teams."
            raise Refusal("locked", cause)
        edits.append((ledger, edit(ledger, players=players)))
    return edits
