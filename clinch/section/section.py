"""A section: the players, games and prizes from which every report is worked out."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from decimal import Decimal
from typing import Literal, Self

from pydantic import Field, model_validator

from clinch.errors import InputError
from clinch.section.players import Bye, Game, Player
from clinch.section.results import Result
from clinch.section.rulings import CashRuling, PrizeRuling, Ruling, TieRuling
from clinch.section.setup import PrizeSetup, Tiebreak
from clinch.section.values import MOST_PLAYERS, MOST_ROUNDS, Name, Round, to_halves

_SWISS_TIEBREAKS: tuple[Tiebreak, ...] = (
    "modified_median",
    "solkoff",
    "cumulative",
    "opposition_cumulative",
)


class Section(PrizeSetup):
    """A section file, checked. Build one with `Section.parse`; it never changes."""

    name: Name = "Open"
    rounds: Round | None = None
    fully_paired: bool = False
    system: Literal["swiss", "round_robin", "team", "ladder"] = "swiss"
    players: tuple[Player, ...] = Field(default=(), max_length=MOST_PLAYERS)
    games: tuple[Game, ...] = Field(default=(), max_length=MOST_PLAYERS * MOST_ROUNDS // 2)
    byes: tuple[Bye, ...] = Field(default=(), max_length=MOST_PLAYERS * MOST_ROUNDS)
    rulings: tuple[Ruling, ...] = Field(default=(), max_length=1_000)

    @property
    def setup(self) -> PrizeSetup:
        return PrizeSetup(prizes=self.prizes, rules=self.rules)

    @property
    def open_games(self) -> tuple[Game, ...]:
        return tuple(game for game in self.games if game.result is None)

    @property
    def latest_round(self) -> int:
        """The latest round that has a game; 0 where there is none."""
        return max((game.round for game in self.games), default=0)

    @property
    def tiebreaks(self) -> tuple[Tiebreak, ...]:
        if self.rules.tiebreaks is not None:
            return self.rules.tiebreaks
        if self.system == "round_robin":
            return ("sonneborn_berger", *_SWISS_TIEBREAKS)
        return _SWISS_TIEBREAKS

    def limit_of(self, player: Player) -> Decimal | None:
        """The most that the player may win: the lower of their own limit and the section's."""
        limits = (player.limit, self.rules.unrated_limit if player.rating is None else None)
        return min((limit for limit in limits if limit is not None), default=None)

    def may_win(self, player: Player) -> bool:
        """False for those whom the prizes treat as absent. Their games still count for others."""
        withdrawn = player.withdrawn and not self.rules.include_withdrawn
        return not (withdrawn or player.ineligible or self.limit_of(player) == 0)

    def scores(self) -> dict[int, int]:
        """Each player's game score so far, in half points. A bye waits for its round."""
        scores = {player.id: to_halves(player.score) for player in self.players}
        for game in self.games:
            if game.result is not None:
                white, black = game.result.halves
                scores[game.white] += white
                scores[game.black] += black
        reached = self.latest_round or MOST_ROUNDS
        for bye in self.byes:
            if bye.round <= reached:
                scores[bye.player] += to_halves(bye.points)
        return scores

    def with_boards(self) -> Self:
        """The section with the lowest free board number assigned to each game that has none."""
        if all(game.board is not None for game in self.games):
            return self
        taken = {(game.round, game.board) for game in self.games}
        latest: defaultdict[int, int] = defaultdict(int)

        def seated(game: Game) -> Game:
            latest[game.round] += 1
            while (game.round, latest[game.round]) in taken:
                latest[game.round] += 1
            return game.model_copy(update={"board": latest[game.round], "board_assigned": True})

        games = tuple(seated(game) if game.board is None else game for game in self.games)
        return self.model_copy(update={"games": games})

    def with_results(self, results: Mapping[tuple[int, int], Result | str | None]) -> Self:
        """The section with these results, keyed by round and board. None opens a game again."""
        games = list(self.games)
        waiting = {seat: None if r is None else Result.parse(r) for seat, r in results.items()}
        # From the end, where the round being played is.
        for index in reversed(range(len(games))):
            if not waiting:
                break
            if (seat := (games[index].round, games[index].board or 0)) in waiting:
                games[index] = games[index].model_copy(update={"result": waiting.pop(seat)})
        for round_, board in waiting:
            raise InputError("there is no such game", f"round {round_}, board {board}")
        return self.model_copy(update={"games": tuple(games)})

    @model_validator(mode="after")
    def _pairings_are_possible(self) -> Self:
        names: dict[int, str] = {}
        for index, player in enumerate(self.players):
            if player.id in names:
                raise InputError(f"two players have the id {player.id}", f"players[{index}].id")
            names[player.id] = player.name
        seated: dict[tuple[int, int], str] = {}
        for place, round_, player_id in self._seats():
            if player_id not in names:
                raise InputError(f"there is no player with the id {player_id}", place)
            if self.rounds is not None and round_ > self.rounds:
                raise InputError(f"round {round_} is past the {self.rounds} planned rounds", place)
            if (round_, player_id) in seated:
                raise InputError(
                    f"{names[player_id]} (id {player_id}) is paired twice in round {round_}: "
                    f"here and at {seated[round_, player_id]}",
                    place,
                )
            seated[round_, player_id] = place
        return self

    def _seats(self) -> Iterator[tuple[str, int, int]]:
        for index, game in enumerate(self.games):
            yield f"games[{index}].white", game.round, game.white
            yield f"games[{index}].black", game.round, game.black
        for index, bye in enumerate(self.byes):
            yield f"byes[{index}].player", bye.round, bye.player

    @model_validator(mode="after")
    def _one_game_on_a_board(self) -> Self:
        boards: set[tuple[int, int | None]] = set()
        for index, game in enumerate(self.games):
            if game.board is not None and (game.round, game.board) in boards:
                cause = f"round {game.round} has two games on board {game.board}"
                raise InputError(cause, f"games[{index}].board")
            boards.add((game.round, game.board))
        return self

    @model_validator(mode="after")
    def _rulings_apply(self) -> Self:
        players = {player.id: player for player in self.players}
        for index, ruling in enumerate(self.rulings):
            if cause := self._fault_in(ruling, players):
                raise InputError(cause, f"rulings[{index}]")
        return self

    def _fault_in(self, ruling: Ruling, players: Mapping[int, Player]) -> str | None:
        named = ruling.players if isinstance(ruling, TieRuling) else (ruling.player,)
        for player_id in named:
            if player_id is not None and player_id not in players:
                return f"there is no player with the id {player_id}"
        if len(set(named)) < len(named):
            return "a player is named twice"
        if isinstance(ruling, CashRuling):
            player = players[ruling.player]
            limit = self.limit_of(player)
            if limit is not None and ruling.amount > limit:
                return f"the ruling gives {player.name} more than their prize limit"
        if isinstance(ruling, PrizeRuling):
            given = next((each for each in self.prizes if each.name == ruling.list), None)
            if given is None:
                return f"the ruling needs a prize list named {ruling.list}"
            place = slice(ruling.rank - 1, ruling.rank)
            if not (any(given.trophies[place]) or (given.special and any(given.cash[place]))):
                return f"{ruling.list} has no trophy or special award at place {ruling.rank}"
        return None
