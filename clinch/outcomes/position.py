"""A last round as the engine sees it: who sits where, and where each result would put them."""

from collections.abc import Iterable, Mapping, Sequence
from fractions import Fraction
from functools import cached_property
from typing import Literal, NamedTuple

from clinch.awards import Awarder
from clinch.section import Prize, Result
from clinch.trophies.crosstable import Crosstable
from clinch.trophies.upsets import upset_score

Levels = Mapping[int, tuple[int, ...]]
"""For each player, a figure (their score, say) after each result of their open game.

A player with no open game has a single figure.
"""


class Seat(NamedTuple):
    game: int
    """An index into the open games."""
    side: int
    """0 for White, 1 for Black."""


class Position:
    """The open games of a section, each of which may end in any of `results`."""

    def __init__(self, awarder: Awarder, results: Sequence[Result]) -> None:
        self.awarder = awarder
        self.results = results
        self.games = awarder.open_games
        self.all_games = (1 << len(self.games)) - 1
        """Sets of games are bit masks."""
        self.seats = {
            player: Seat(index, side)
            for index, game in enumerate(self.games)
            for side, player in enumerate((game.white, game.black))
        }
        scores = {player: (score,) for player, score in awarder.scores.items()}
        self.scores: Levels = scores | {
            player: tuple(
                scores[player][0] + (0 if player in awarder.fixed_scores else result.halves[side])
                for result in results
            )
            for player, (_, side) in self.seats.items()
            if player in scores
        }
        """The prize scores of those who may win, in half points."""
        self.bit_of = {prize: 1 << index for index, prize in enumerate(awarder.prizes)}
        """So are sets of prizes."""
        self._upsets: dict[str, Levels] = {}
        self._special: dict[int, list[Prize]] = {}
        for prize, player in awarder.given.items():
            if prize.kind == "cash" and player is not None:
                self._special.setdefault(player, []).append(prize)

    @cached_property
    def crosstables(self) -> list[Crosstable]:
        """For each result, the crosstable in which every open game ends so.

        What depends on one player's own game alone can be read from these.
        """
        table = self.awarder.crosstable
        return [table.after((game, result) for game in self.games) for result in self.results]

    def crosstables_of(self, player: int) -> list[Crosstable]:
        """One crosstable for each figure that the player has in any `Levels`."""
        return self.crosstables if player in self.seats else self.crosstables[:1]

    def upsets(self, method: Literal["best", "sum"]) -> Levels:
        """The upset scores of those who may win; 0 where they have none."""
        if method not in self._upsets:
            self._upsets[method] = {
                player: tuple([upset_score(t, player, method) for t in self.crosstables_of(player)])
                for player in self.scores
            }
        return self._upsets[method]

    def facing(self, seat: Seat) -> int:
        game = self.games[seat.game]
        return game.white if seat.side else game.black

    def opponents(self, player: int) -> list[int]:
        """Those whom the player has played or is playing."""
        met = [opponent for opponent, _ in self.awarder.crosstable.games(player)]
        return [*met, self.facing(self.seats[player])] if player in self.seats else met

    def games_of(self, players: Iterable[int]) -> int:
        """Their open games, as a bit mask."""
        return sum({1 << self.seats[player].game for player in players if player in self.seats})

    @cached_property
    def paid_apart(self) -> set[int]:
        """Those who may have cash from outside every purse."""
        awarder = self.awarder
        plus_scores = {score for _, score, _, _ in awarder.plus_scores}
        on_them = (p for p, scores in self.scores.items() if not plus_scores.isdisjoint(scores))
        return {*self._special, *awarder.rounding.rulings, *(on_them if plus_scores else ())}

    def fixed_sums(self, player: int, score: int | None) -> tuple[int, int]:
        """A player's plus-score and special prizes on this score: their sum, and which they are."""
        if player not in self.paid_apart:
            return 0, 0
        awarder = self.awarder
        prizes = self._special.get(player, []) + [
            prize
            for prize, on_score, _, prize_list in awarder.plus_scores
            if on_score == score and prize_list.admits(awarder.players[player])
        ]
        return sum(map(awarder.amount_of, prizes)), sum(self.bit_of[prize] for prize in prizes)

    def paid(self, player: int, total: Fraction | int) -> int:
        """The cents paid on a total, odd units apart. A larger total never gives less."""
        rounding = self.awarder.rounding
        return rounding.ruled(player, rounding.cents(player, total))
