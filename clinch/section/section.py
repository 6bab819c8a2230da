"""A section: the players, games and prizes from which every report is worked out."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from decimal import Decimal
from typing import Any, Literal, Self

from pydantic import Field, model_validator

from clinch.errors import InputError
from clinch.section.players import Bye, Game, Player
from clinch.section.reentries import live_rows, recognised
from clinch.section.results import Result, match_score
from clinch.section.rulings import CashRuling, PrizeRuling, Ruling, TieRuling, named_in
from clinch.section.setup import BasedOn, PrizeSetup
from clinch.section.tiebreak_names import OFFICIAL, FileOrder, Tiebreak, us_chess_order
from clinch.section.values import (
    MOST_PLAYERS,
    MOST_ROUNDS,
    Currency,
    Name,
    OneOrTwo,
    Round,
    to_halves,
)


class Section(PrizeSetup):
    """A section file, checked. Build one with `Section.parse`; it never changes."""

    name: Name = "Open"
    rounds: Round | None = None
    fully_paired: bool = False
    system: Literal["swiss", "round_robin", "team", "ladder"] = "swiss"
    games_per_round: OneOrTwo = 1
    currency: Currency | None = None
    players: tuple[Player, ...] = Field(default=(), max_length=MOST_PLAYERS)
    games: tuple[Game, ...] = Field(default=(), max_length=MOST_PLAYERS * MOST_ROUNDS // 2)
    byes: tuple[Bye, ...] = Field(default=(), max_length=MOST_PLAYERS * MOST_ROUNDS)
    rulings: tuple[Ruling, ...] = Field(default=(), max_length=1_000)
    file_order: FileOrder = FileOrder()

    @property
    def setup(self) -> PrizeSetup:
        return PrizeSetup(prizes=self.prizes, rules=self.rules)

    @property
    def open_games(self) -> tuple[Game, ...]:
        return tuple(game for game in self.games if game.result is None)

    @property
    def over_clinch_limit(self) -> bool:
        limit = self.rules.clinch_limit
        return limit != "all" and len(self.open_games) > limit

    @property
    def latest_round(self) -> int:
        """The latest round that has a game; 0 where there is none."""
        return max((game.round for game in self.games), default=0)

    @property
    def tiebreaks(self) -> tuple[Tiebreak, ...]:
        """The director's, or else the file's, or else US Chess's. The last also stand behind an
        official ranking, for when there is none."""
        chosen, usual = self.rules.tiebreaks, us_chess_order(self.system)
        if chosen is None:
            chosen = self.file_order.tiebreaks or usual
        return (OFFICIAL, *usual) if chosen == (OFFICIAL,) else chosen

    @property
    def fide_edition(self) -> int:
        """A file's order comes with the edition of the event's date."""
        of_the_file = self.rules.tiebreaks is None
        return min(self.rules.fide_edition, self.file_order.fide_edition if of_the_file else 2026)

    def limit_of(self, player: Player) -> Decimal | None:
        """The most that the player may win: the lower of their own limit and the section's."""
        limits = (player.limit, self.rules.unrated_limit if player.rating is None else None)
        return min((limit for limit in limits if limit is not None), default=None)

    def may_win(self, player: Player) -> bool:
        """False for those whom the prizes treat as absent. Their games still count for others."""
        withdrawn = player.withdrawn and not self.rules.include_withdrawn
        replaced = player.replaced_by is not None
        return not (withdrawn or replaced or player.ineligible or self.limit_of(player) == 0)

    def under(self, terms: BasedOn | None, currency: str | None) -> Self:
        """The section within an event, whose based-on and currency hold where it has none."""
        terms = None if self.rules.outside_fund else terms
        if terms is None and currency is None:
            return self
        rules = self.rules.model_copy(update={"based_on": self.rules.based_on or terms})
        return self.model_copy(update={"rules": rules, "currency": self.currency or currency})

    def reentries(self) -> dict[int, int]:
        """The rows that are taken for re-entered though nobody said so, each with the live one."""
        ids = [player.member_id.casefold() for player in self.players if player.member_id]
        return {} if len(set(ids)) == len(ids) else recognised(self.players, self.games)

    def as_awarded(self) -> Self:
        """With what the prizes go by spelled out: each age, and each re-entry with its
        limit and its rulings."""
        links = {p.id: p.replaced_by for p in self.players if p.replaced_by is not None}
        live = live_rows(links | self.reentries())
        if not live and self.rules.age_on is None:
            return self
        limits: dict[int | None, Decimal] = {}
        for player in self.players:
            person = live.get(player.id, player.id)
            if player.limit is not None:
                limits[person] = min(player.limit, limits.get(person, player.limit))
        players = tuple(
            player.model_copy(
                update={
                    "age": player.age_on(self.rules.age_on),
                    "replaced_by": live.get(player.id),
                    "limit": limits.get(player.id, player.limit),
                }
            )
            for player in self.players
        )
        rulings = tuple(_passed_on(ruling, live) for ruling in self.rulings)
        return self.model_copy(update={"players": players, "rulings": rulings})

    def scores(self) -> dict[int, int]:
        """Each player's game score so far, in half points. A bye waits for its round."""
        scores = {player.id: to_halves(player.score + player.adjustment) for player in self.players}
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

        boards = {_pairing(game): game.board for game in self.games if game.board is not None}

        def seated(game: Game) -> Game:
            if _pairing(game) in boards:
                assigned = (game.round, boards[_pairing(game)]) not in taken
                return game.model_copy(
                    update={"board": boards[_pairing(game)], "board_assigned": assigned}
                )
            latest[game.round] += 1
            while (game.round, latest[game.round]) in taken:
                latest[game.round] += 1
            boards[_pairing(game)] = latest[game.round]
            return game.model_copy(update={"board": latest[game.round], "board_assigned": True})

        games = tuple(seated(game) if game.board is None else game for game in self.games)
        return self.model_copy(update={"games": games})

    def with_results(self, results: Mapping[Any, Result | str | None]) -> Self:
        """The section with these results, keyed by round and board. None opens a game again.

        With two games a round, a key may end in the game's number. Without it, a match score (from
        the side of the first game's White) or None is for both games, and any other result is for
        the first that is open.
        """
        games = list(self.games)
        boards: dict[object, list[int]] = {key[:2]: [] for key in results}
        wanted = len(boards) * self.games_per_round
        # From the end, where the round being played is.
        for index in reversed(range(len(games))):
            if not wanted:
                break
            if (board := (games[index].round, games[index].board or 0)) in boards:
                boards[board].append(index)
                wanted -= 1
        for key, typed in results.items():
            on_board = sorted(boards[key[:2]], key=lambda index: games[index].game)
            named = [index for index in on_board if key[2:] in ((), (games[index].game,))]
            if not named:
                raise InputError("there is no such game", f"round {key[0]}, board {key[1]}")
            for index, result in _results_of({index: games[index] for index in named}, typed):
                games[index] = games[index].model_copy(update={"result": result})
        return self.model_copy(update={"games": tuple(games)})

    @model_validator(mode="after")
    def _pairings_are_possible(self) -> Self:
        names: dict[int, str] = {}
        for index, player in enumerate(self.players):
            if player.id in names:
                raise InputError(f"two players have the id {player.id}", f"players[{index}].id")
            names[player.id] = player.name
        seated: dict[tuple[int, int, int], str] = {}
        for place, round_, number, player_id in self._seats():
            if player_id not in names:
                raise InputError(f"there is no player with the id {player_id}", place)
            if self.rounds is not None and round_ > self.rounds:
                raise InputError(f"round {round_} is past the {self.rounds} planned rounds", place)
            if (round_, number, player_id) in seated:
                raise InputError(
                    f"{names[player_id]} (id {player_id}) is paired twice in round {round_}: "
                    f"here and at {seated[round_, number, player_id]}",
                    place,
                )
            seated[round_, number, player_id] = place
        return self

    def _seats(self) -> Iterator[tuple[str, int, int, int]]:
        for index, game in enumerate(self.games):
            yield f"games[{index}].white", game.round, game.game, game.white
            yield f"games[{index}].black", game.round, game.game, game.black
        for index, bye in enumerate(self.byes):
            yield f"byes[{index}].player", bye.round, 1, bye.player

    @model_validator(mode="after")
    def _one_game_on_a_board(self) -> Self:
        boards: dict[tuple[int, int | None], object] = {}
        for index, game in enumerate(self.games):
            pairing = _pairing(game)
            if game.board and boards.setdefault((game.round, game.board), pairing) != pairing:
                cause = f"round {game.round} has two games on board {game.board}"
                raise InputError(cause, f"games[{index}].board")
        return self

    @model_validator(mode="after")
    def _rounds_have_their_games(self) -> Self:
        most = self.games_per_round
        for index, bye in enumerate(self.byes):
            if bye.points > most:
                worth = "0, 0.5 or 1" if most == 1 else "at most 2"
                raise InputError(
                    f"a bye is worth {worth}, not {bye.points}", f"byes[{index}].points"
                )
        pairings: defaultdict[object, list[Game]] = defaultdict(list)
        for game in self.games if most > 1 else ():
            pairings[_pairing(game)].append(game)
        for index, game in enumerate(self.games):
            if game.game > most:
                raise InputError("a second game needs two games a round", f"games[{index}].game")
            both = pairings.get(_pairing(game), ())
            if both and (len(both) < most or len({each.board for each in both} - {None}) > 1):
                cause = "a round has two games, so this pairing needs both, on one board"
                raise InputError(cause, f"games[{index}]")
        return self

    @model_validator(mode="after")
    def _reentries_lead_to_a_row(self) -> Self:
        live = live_rows({p.id: p.replaced_by for p in self.players if p.replaced_by is not None})
        ids = {player.id for player in self.players} if live else set()
        for index, player in enumerate(self.players if live else ()):
            if player.replaced_by is not None and player.replaced_by not in ids:
                cause = f"there is no player with the id {player.replaced_by}"
            elif live.get(player.id, player.id) is None:
                cause = f"the re-entries of {player.name} lead back to an earlier row"
            else:
                continue
            raise InputError(cause, f"players[{index}].replaced_by")
        return self

    @model_validator(mode="after")
    def _rulings_apply(self) -> Self:
        players = {player.id: player for player in self.players}
        for index, ruling in enumerate(self.rulings):
            if cause := self._fault_in(ruling, players):
                raise InputError(cause, f"rulings[{index}]")
        return self

    def _fault_in(self, ruling: Ruling, players: Mapping[int, Player]) -> str | None:
        named = named_in(ruling)
        for player_id in named:
            if player_id not in players:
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


def _passed_on(ruling: Ruling, live: Mapping[int, int | None]) -> Ruling:
    """What is given to an abandoned row goes to the live one, on top of what that row wins."""
    if isinstance(ruling, TieRuling) or ruling.player is None or ruling.player not in live:
        return ruling
    moved = {"player": live[ruling.player]}
    if isinstance(ruling, PrizeRuling):
        return ruling.model_copy(update=moved)
    return ruling.model_copy(update={**moved, "kind": "assign_cash"}) if ruling.amount else ruling


def _pairing(game: Game) -> tuple[int, int, int]:
    return game.round, min(game.white, game.black), max(game.white, game.black)


def _results_of(games: Mapping[int, Game], typed: object) -> list[tuple[int, Result | None]]:
    """What one typed result makes of a board's games, which are given by their index."""
    if typed is None:
        return [(index, None) for index in games]
    if len(games) > 1 and (match := match_score(typed)):
        first = next(iter(games.values())).white
        sides = zip(games.items(), match, strict=True)
        return [(index, x if game.white == first else x.turned()) for (index, game), x in sides]
    index = next((index for index, game in games.items() if game.result is None), min(games))
    return [(index, Result.parse(typed))]
