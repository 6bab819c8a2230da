"""Who is in each team of a contest, and which teams compete."""

import hashlib
from collections import Counter, defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from clinch.section import Player, Section
from clinch.section.names import name_key
from clinch.tournament.model import Contest


class Member(NamedTuple):
    section: int
    """An index into the contest's sections."""
    player: Player


class Team(NamedTuple):
    id: int
    name: str
    members: list[Member]


def team_id(name: str) -> int:
    """The same for every way of writing the name, and small enough to be a player's id."""
    return int(hashlib.sha256(repr(name_key(name)).encode()).hexdigest()[:12], 16)


def teams_of(contest: Contest, sections: Sequence[Section]) -> list[Team]:
    """In the order of their names. A withdrawn player counts; an ineligible or replaced row not."""
    members: defaultdict[tuple[str, ...], list[Member]] = defaultdict(list)
    for index, section in enumerate(sections):
        for player in section.players:
            if contest.by in player.teams and not player.ineligible and player.replaced_by is None:
                members[name_key(player.teams[contest.by])].append(Member(index, player))
    teams = []
    for each in members.values():
        spellings = Counter(member.player.teams[contest.by] for member in each)
        name = min(spellings, key=lambda spelling: (-spellings[spelling], spelling))
        teams.append(
            Team(team_id(name), name, sorted(each, key=lambda x: (x.section, x.player.id)))
        )
    return sorted(teams, key=lambda team: (team.name.casefold(), team.name))


def why_not_competing(contest: Contest, team: Team) -> str | None:
    players = [member.player for member in team.members]
    if contest.mixed and len(players) != 2:
        return f"A mixed team has two players, and this has {len(players)}."
    if len(players) < contest.least:
        return f"A team needs {contest.least} players, and this has {len(players)}."
    women = sum("women" in map(str.casefold, player.tags) for player in players)
    if contest.mixed and women != 1:
        return f"A mixed team has one player tagged women, and this has {women or 'none'}."
    if (most := contest.max_average_rating) is not None:
        if unrated := [player.name for player in players if player.rating is None]:
            return f"The mean rating may be at most {most}, and {unrated[0]} is unrated."
        ratings = sum(player.rating or 0 for player in players)
        if ratings > most * len(players):
            return f"The mean rating may be at most {most}, and this is {ratings / len(players):g}."
    return None
