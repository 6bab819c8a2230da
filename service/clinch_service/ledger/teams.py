"""Who has been in which of a contest's teams, so that a team is known again under a new name."""

from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property

from clinch.section import Player
from clinch.tournament import team_id

Member = tuple[str, int]
"""A section's id, and a player's."""


@dataclass(frozen=True)
class Teams:
    names: Mapping[int, str] = field(default_factory=dict)
    """Of every team that there has been, as it was last spelled."""
    team_of: Mapping[Member, int] = field(default_factory=dict)
    ever: Mapping[int, frozenset[Member]] = field(default_factory=dict)

    def with_players(self, by: str, section: str, players: Iterable[Player]) -> "Teams":
        names, team_of, ever = {**self.names}, {**self.team_of}, {**self.ever}
        for player in players:
            member = section, player.id
            team_of.pop(member, None)
            if name := player.teams.get(by):
                team = team_of[member] = team_id(name)
                names[team] = name
                ever[team] = ever.get(team, frozenset()) | {member}
        return Teams(names, team_of, ever)

    def without(self, section: str, players: Iterable[int]) -> "Teams":
        gone = {(section, player) for player in players}
        return replace(self, team_of={m: team for m, team in self.team_of.items() if m not in gone})

    @cached_property
    def present(self) -> dict[int, str]:
        return {team: self.names[team] for team in self.team_of.values()}

    @cached_property
    def renamed(self) -> dict[int, int]:
        """For each team that has nobody left, the one that most of its players are now in."""
        found = {}
        for team in self.ever.keys() - self.present.keys():
            now = Counter(self.team_of[each] for each in self.ever[team] if each in self.team_of)
            for other, players in now.most_common(1):
                if 2 * players > now.total():
                    found[team] = other
        return found
