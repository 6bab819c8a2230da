"""Changes by hand: players, pairings, byes and rulings."""

from collections.abc import Collection, Iterable, Sequence
from typing import Any, Self

from pydantic import model_validator

from clinch import InputError
from clinch.section import Bye, Game, Player, Ruling, TieRuling
from clinch.section.record import Record
from clinch.section.values import PlayerId, Points, to_halves
from clinch_service.ledger import events
from clinch_service.ledger.carried import given_way
from clinch_service.ledger.commands import check_unlocked, edit, games_of_pairing
from clinch_service.ledger.events import Event
from clinch_service.ledger.fold import Ledger
from clinch_service.refusals import Refusal, not_found


def new_player(ledger: Ledger, fields: dict[str, Any]) -> Player:
    ids = {player.id for player in ledger.section.players}
    given = fields.get("id") not in (None, "")
    player = Player.parse(fields if given else {**fields, "id": max(ids, default=0) + 1})
    if player.id in ids:
        raise InputError(f"{ledger.player(player.id).name} has the id {player.id} already", "id")
    return player


def changed_player(ledger: Ledger, player_id: int, fields: dict[str, Any]) -> Player:
    """A field that is null goes back to its default."""
    player = Player.parse({**dict(ledger.player(player_id)), **fields})
    if player.id != player_id:
        raise InputError("is permanent, since payments hang on it", "id")
    return player


def put_player(ledger: Ledger, player: Player, replaces: int | None = None) -> Sequence[Event]:
    """`replaces` is the row that a re-entering player leaves behind."""
    left = [] if replaces is None else [ledger.player(replaces).changed(replaced_by=player.id)]
    return edit(ledger, players=_players_with(ledger, [player, *left]))


def _players_with(ledger: Ledger, changed: Iterable[Player]) -> tuple[Player, ...]:
    return tuple({player.id: player for player in (*ledger.section.players, *changed)}.values())


def remove_player(ledger: Ledger, player_id: int) -> Sequence[Event]:
    player, section = ledger.player(player_id), ledger.section
    ties = {
        "a game": any(player_id in (game.white, game.black) for game in section.games),
        "a payment or a trophy": any(each.event.player == player_id for each in ledger.payouts),
        "a ruling": any(player_id in _named(ruling) for ruling in section.rulings),
    }
    for tie in filter(ties.get, ties):
        raise Refusal("in_use", f"{player.name} has {tie}, so withdraw them instead.")
    return edit(
        ledger,
        players=tuple(
            each.changed(replaced_by=player.replaced_by) if each.replaced_by == player_id else each
            for each in section.players
            if each is not player
        ),
        byes=tuple(bye for bye in section.byes if bye.player != player_id),
    )


def _named(ruling: Ruling) -> Sequence[int | None]:
    return ruling.players if isinstance(ruling, TieRuling) else (ruling.player,)


class Pair(Record):
    white: PlayerId
    black: PlayerId

    @model_validator(mode="after")
    def _two_players(self) -> Self:
        if self.white == self.black:
            raise InputError("a player cannot play themselves", "black")
        return self

    def decide(self, ledger: Ledger, round_: int, board: int) -> Sequence[Event]:
        section, players = ledger.section, {self.white, self.black}
        old = next(
            (g for g in section.games if (g.round, g.board, g.game) == (round_, board, 1)), None
        )
        if old and (old.white, old.black) == (self.white, self.black):
            return []
        games = _without_board(ledger, round_, board)
        _check_free(ledger, round_, games, players)
        byes = [bye for bye in section.byes if bye.round == round_ and bye.player in players]
        # A bye for no points only says "not paired", so it gives way.
        for bye in filter(lambda bye: bye.points, byes):
            name = ledger.player(bye.player).name
            raise InputError(f"{name} has a bye in round {round_}; remove it first")
        game = Game(round=round_, board=board, white=self.white, black=self.black)
        # The director's word that everyone is paired does not cover a new round or a freed player.
        unsettled = round_ > section.latest_round or (old and {old.white, old.black} != players)
        return _seat(
            ledger,
            players,
            games=(*games, *games_of_pairing(game, section.games_per_round)),
            byes=tuple(bye for bye in section.byes if bye not in byes),
            fully_paired=section.fully_paired and not unsettled,
        )


def unpair(ledger: Ledger, round_: int, board: int) -> Sequence[Event]:
    seated = ledger.game(round_, board)
    return edit(ledger, games=_without_board(ledger, seated.round, board), fully_paired=False)


def _without_board(ledger: Ledger, round_: int, board: int) -> tuple[Game, ...]:
    games = ledger.section.games
    if any(game.result for game in games if (game.round, game.board) == (round_, board)):
        raise Refusal("in_use", f"Board {board} has a result. Clear that first.")
    return tuple(game for game in games if (game.round, game.board) != (round_, board))


class Postpone(Record):
    postponed: bool = True

    def decide(self, ledger: Ledger, round_: int, board: int) -> Sequence[Event]:
        """For those of the board's games that are open."""
        marked = [game for game in ledger.games(round_, board) if not game.result]
        if not marked:
            raise Refusal("in_use", f"Round {round_}, board {board} has its result already.")
        games = (
            game.changed(postponed=self.postponed) if game in marked else game
            for game in ledger.section.games
        )
        return edit(ledger, games=tuple(games))


def _check_free(ledger: Ledger, round_: int, games: Iterable[Game], players: set[int]) -> None:
    names = {player: ledger.player(player).name for player in players}
    if (planned := ledger.section.rounds) and round_ > planned:
        raise InputError(f"round {round_} is past the {planned} planned rounds")
    for game in games:
        for player in players & {game.white, game.black} if game.round == round_ else ():
            cause = f"{names[player]} is paired already in round {round_}, on board {game.board}"
            raise InputError(cause)


class GiveBye(Record):
    points: Points
    requested: bool | None = None

    def decide(self, ledger: Ledger, round_: int, player: int) -> Sequence[Event]:
        _check_free(ledger, round_, ledger.section.games, {player})
        bye = Bye.parse({"round": round_, "player": player, **dict(self)})
        try:
            return _seat(ledger, {player}, byes=(*_other_byes(ledger, round_, player), bye))
        except InputError as error:
            raise InputError(error.cause, "points") from None


def _seat(ledger: Ledger, players: Collection[int], **fields: object) -> Sequence[Event]:
    """Points that these players carry for their byes go, once no round is left to hold them."""
    after = ledger.section.model_copy(update=fields)
    from_byes = {p: sum(to_halves(b.points) for b in after.byes if b.player == p) for p in players}
    return edit(ledger, players=_players_with(ledger, given_way(after, from_byes)), **fields)


def remove_bye(ledger: Ledger, round_: int, player: int) -> Sequence[Event]:
    return edit(ledger, byes=_other_byes(ledger, round_, player))


def _other_byes(ledger: Ledger, round_: int, player: int) -> tuple[Bye, ...]:
    return tuple(b for b in ledger.section.byes if (b.round, b.player) != (round_, player))


def make_ruling(ledger: Ledger, ruling: Ruling) -> Sequence[Event]:
    check_unlocked(ledger)
    try:
        ledger.section.changed(rulings=(*ledger.section.rulings, ruling))
    except InputError as error:
        raise InputError(error.cause, "the ruling") from None
    return [events.RulingMade(ruling=ruling)]


def withdraw_ruling(ledger: Ledger, index: int, seen: Ledger | None) -> Sequence[Event]:
    check_unlocked(ledger)
    if seen and seen.section.rulings != ledger.section.rulings:
        raise Refusal("stale", "The rulings have changed since you saw them. Look again.")
    if index >= len(ledger.section.rulings):
        raise not_found("such ruling")
    return [events.RulingWithdrawn(index=index)]
