"""A last round as the engine sees it: what is undecided, and where each ending would put people."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property
from itertools import product
from typing import NamedTuple

from clinch.awards import Awarder
from clinch.masks import bits, union
from clinch.section import Prize, Result
from clinch.standings.order import Standings, bystanders, may_lead, ranked_with
from clinch.standings.playoff import playing_off
from clinch.standings.tiebreaks import METHODS
from clinch.standings.upsets import UpsetMethod

MOST_ENDINGS = 9**3

ByEnding = Mapping[int, tuple[int, ...]]
"""For each player, a figure (their score, say) after each ending of their group of games.

A player with no open game has a single figure.
"""


class GameGroup(NamedTuple):
    """Open games that are linked by their players. Each group ends independently of the others."""

    games: tuple[int, ...]
    """Indexes into the open games."""
    players: tuple[int, ...]
    endings: Sequence[tuple[Result, ...]]
    """Every way to give the games a result."""
    first_bit: int

    def mask(self, ending: int) -> int:
        """Sets of endings, of any groups, are bit masks. So are sets of games and of prizes."""
        return 1 << self.first_bit + ending


class Position:
    """The open games of a section, each of which may end in any of `results`."""

    def __init__(self, awarder: Awarder, results: Sequence[Result]) -> None:
        self.awarder = awarder
        self.results = results
        self.games = awarder.open_games
        self.seats: dict[int, list[tuple[int, int]]] = {}
        """Each player's open games, with their side in each: 0 for White."""
        for index, game in enumerate(self.games):
            for side, player in enumerate((game.white, game.black)):
                self.seats.setdefault(player, []).append((index, side))
        self.bit_of = {prize: 1 << index for index, prize in enumerate(awarder.prizes)}
        self._scores: dict[UpsetMethod | None, ByEnding] = {}
        self.too_linked = any(self.outcomes(games) > MOST_ENDINGS for games in self.linked_games)
        """Whether some group has too many endings to list. Only a grid can then say anything."""
        self.playoff = 1 << len(self.games) if self.playoff_seats else 0
        """In a set of games, the announced playoff is one more, after the last."""
        self.all_games = (1 << len(self.games)) - 1 | self.playoff

    def outcomes(self, games: int) -> int:
        """In how many ways some games can end, leaving any playoff aside."""
        return int(len(self.results) ** (games & (1 << len(self.games)) - 1).bit_count())

    @cached_property
    def leaders(self) -> set[int]:
        return set(may_lead({player: self.reach(player) for player in self.awarder.scores}))

    def reach(self, player: int) -> range:
        """The scores that a player can finish on."""
        most = self.score_with(player, 2 * len(self.seats.get(player, ())))
        return range(self.awarder.scores[player], most + 1)

    def score_with(self, player: int, points: int) -> int:
        """If their open games bring so many half points."""
        score: int = self.awarder.scores[player] + self.awarder.gain(player, points)
        return score

    @cached_property
    def playoff_scores(self) -> dict[int, int]:
        """The scores that may be played off on, each with the most who can tie for first."""
        section, top = self.awarder.section, max(self.awarder.scores.values(), default=0)
        if section.rules.playoff is None:
            return {}
        alone = {p for p in self.leaders if self.too_linked or p not in self.seats}
        tied = {}
        for score in {x for player in self.leaders for x in self.reach(player) if x >= top}:
            tied[score] = sum(score in self.reach(player) for player in alone)
            for group in () if self.too_linked else self.groups:
                endings = zip(
                    *(self.scores()[p] for p in self.leaders & set(group.players)), strict=True
                )
                tied[score] += max((x.count(score) for x in endings if max(x) <= score), default=0)
        return {score: most for score, most in tied.items() if playing_off(section, score, most)}

    @cached_property
    def playoff_seats(self) -> int:
        """The most players that the announced playoff can have."""
        scores = self.playoff_scores.items()
        return max((int(playing_off(self.awarder.section, *each)) for each in scores), default=0)

    @property
    def playoff_places(self) -> int:
        """How many of the playoff's places can matter. The winners of all that is at stake could
        always have come first, and had the same."""
        awarder = self.awarder
        if (
            any(each.ties != "pool" for each in awarder.allocators)
            or awarder.rounding.odd_units_by_tiebreak
        ):
            return self.playoff_seats
        at_stake = sum(len(group.places) for group in awarder.trophy_groups) + bool(
            awarder.bonus_on_tie
        )
        moving_up = any(tier.moves_up for group in awarder.trophy_groups for tier in group.tiers)
        return self.playoff_seats if moving_up else min(self.playoff_seats, at_stake)

    def prize_mask(self, prizes: Iterable[Prize]) -> int:
        return sum([self.bit_of[prize] for prize in prizes])

    @cached_property
    def linked_games(self) -> list[int]:
        """The games of each group."""
        found, seen = [], 0
        for first in range(len(self.games)):
            linked, fresh = 0, 1 << first & ~seen
            while fresh:
                linked |= fresh
                fresh = self.games_of(self._players_of(fresh)) & ~linked
            seen |= linked
            found += [linked] if linked else []
        return found

    @cached_property
    def groups(self) -> list[GameGroup]:
        groups, first_bit = [], 0
        for games in self.linked_games:
            endings = list(product(self.results, repeat=games.bit_count()))
            groups.append(GameGroup(bits(games), self._players_of(games), endings, first_bit))
            first_bit += len(endings)
        return groups

    @cached_property
    def group_of(self) -> dict[int, GameGroup]:
        return {player: group for group in self.groups for player in group.players}

    @cached_property
    def all_endings(self) -> int:
        return (1 << sum(len(group.endings) for group in self.groups)) - 1

    @cached_property
    def by_ending(self) -> list[Standings]:
        """The standings where every group has its first ending, its second, and so on.

        What depends on a player's own games alone can be read from these.
        """
        standings = []
        for ending in range(max((len(group.endings) for group in self.groups), default=1)):
            results: dict[int, Result] = {}
            for games, _, endings, _ in self.groups:
                results.update(zip(games, endings[ending % len(endings)], strict=True))
            standings.append(self.awarder.standings([results[game] for game in sorted(results)]))
        return standings

    def endings_of(self, player: int) -> range:
        return range(len(self.group_of[player].endings) if player in self.seats else 1)

    def scores(self, upset: UpsetMethod | None = None) -> ByEnding:
        """The prize scores, or upset scores, of those who may win."""
        if upset not in self._scores:
            each = [standings.scores_for(upset) for standings in self.by_ending]
            self._scores[upset] = {
                player: tuple([each[ending].get(player, 0) for ending in self.endings_of(player)])
                for player in self.awarder.players
            }
        return self._scores[upset]

    def points(self, player: int) -> list[int]:
        """The half points that each ending brings a player; just 0 if they have no open game."""
        if player not in self.seats:
            return [0]
        group = self.group_of[player]
        seats = [(group.games.index(game), side) for game, side in self.seats[player]]
        return [
            sum([ending[game].halves[side] for game, side in seats]) for ending in group.endings
        ]

    def any_points(self, player: int) -> int:
        """All that a player can get from their open games, as a mask of half points."""
        return (2 << 2 * len(self.seats.get(player, ()))) - 1

    def games_of(self, players: Iterable[int]) -> int:
        """Their own open games."""
        return union([1 << game for player in players for game, _ in self.seats.get(player, ())])

    def games_ranking(self, players: Iterable[int]) -> int:
        """The games that can change the order of these players."""
        section = self.awarder.section
        leaders = self.leaders if self.playoff else set()
        related = ranked_with(section, players, self.opponents, leaders, self.level_with)
        playoff = 0 if related.isdisjoint(leaders) else self.playoff
        for _ in range(max((METHODS[name].reach for name in section.tiebreaks), default=0)):
            related = related.union(*map(self.opponents, related))
        return self.games_of(related) | playoff

    @cached_property
    def on_score(self) -> dict[int, list[int]]:
        """All who may finish on each score, even those who win nothing."""
        section, found = self.awarder.section, defaultdict(list)
        so_far = section.scores()
        for player in self.awarder.scores:
            for score in self.reach(player):
                found[score].append(player)
        for other in (player.id for player in bystanders(section)):
            for points in bits(self.any_points(other)):
                found[so_far[other] + points].append(other)
        return found

    def level_with(self, players: Iterable[int]) -> list[int]:
        scores = {x for p in players if p in self.awarder.scores for x in self.reach(p)}
        return [player for score in scores for player in self.on_score[score]]

    def games_paying(self, players: Iterable[int]) -> int:
        """The games that can change the cash, if these are all the players who may be paid."""
        return (self.games_ranking if self.awarder.cash_by_tiebreak else self.games_of)(players)

    def _players_of(self, games: int) -> tuple[int, ...]:
        pairs = ((self.games[game].white, self.games[game].black) for game in bits(games))
        return tuple(dict.fromkeys([player for pair in pairs for player in pair]))

    def opponents(self, player: int) -> list[int]:
        """Those with whom the player has been paired."""
        met = [opponent for opponent, _ in self.awarder.crosstable.rows[player].pairings]
        return met + [each for each in self._players_of(self.games_of([player])) if each != player]
