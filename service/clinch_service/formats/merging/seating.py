"""A section's games and byes, looked up by round and player."""

from collections.abc import Iterable, Iterator

from clinch.section import Bye, Game
from clinch.section.values import to_halves

Seat = Game | Bye


def players_in(seat: Seat) -> tuple[int, ...]:
    return (seat.white, seat.black) if isinstance(seat, Game) else (seat.player,)


def game_number(seat: Seat) -> int:
    return seat.game if isinstance(seat, Game) else 1


def halves_of(seat: Seat, player: int) -> int | None:
    """The player's half points; None while the game is open."""
    if isinstance(seat, Game):
        return seat.result.halves[seat.black == player] if seat.result else None
    return to_halves(seat.points)


class Seating:
    def __init__(self, seats: Iterable[Seat]) -> None:
        self._seats = {
            (seat.round, player, game_number(seat)): seat
            for seat in seats
            for player in players_in(seat)
        }

    def __iter__(self) -> Iterator[Seat]:
        """Each game once, though it is held under both its players."""
        return iter({id(seat): seat for seat in self._seats.values()}.values())

    @property
    def latest_round(self) -> int:
        return max((game.round for game in self.games), default=0)

    @property
    def games(self) -> list[Game]:
        return [seat for seat in self if isinstance(seat, Game)]

    @property
    def byes(self) -> list[Bye]:
        return [seat for seat in self if isinstance(seat, Bye)]

    def get(self, round_: int, player: int) -> Seat | None:
        """Of two games, the first."""
        return self._seats.get((round_, player, 1))

    def all_of(self, round_: int, player: int) -> list[Seat]:
        return [seat for n in (1, 2) if (seat := self._seats.get((round_, player, n)))]

    def pairing(self, game: Game) -> list[Game]:
        """The games of the same two players in the same round."""
        seats = self.all_of(game.round, game.white)
        return [seat for seat in seats if isinstance(seat, Game) and game.black in players_in(seat)]

    def same_game(self, game: Game) -> Game | None:
        seat = self._seats.get((game.round, game.white, game.game))
        return seat if isinstance(seat, Game) and game.black in players_in(seat) else None

    def put(self, seat: Seat) -> None:
        """Seat the players, in place of any other pairing or bye that they had in that round."""
        for player in players_in(seat):
            for before in self.all_of(seat.round, player):
                for each in (
                    players_in(before) if {*players_in(before)} != {*players_in(seat)} else ()
                ):
                    del self._seats[seat.round, each, game_number(before)]
        for player in players_in(seat):
            self._seats[seat.round, player, game_number(seat)] = seat

    def halves(self, player: int, rounds: Iterable[int]) -> int | None:
        """The player's half points from these rounds; None while a game in them is open."""
        total = 0
        for round_ in rounds:
            for seat in self.all_of(round_, player):
                if (halves := halves_of(seat, player)) is None:
                    return None
                total += halves
        return total
