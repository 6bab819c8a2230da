"""A section's games and byes, looked up by round and player."""

from collections.abc import Iterable, Iterator

from clinch.section import Bye, Game
from clinch.section.values import to_halves

Seat = Game | Bye


def sitters(seat: Seat) -> tuple[int, ...]:
    return (seat.white, seat.black) if isinstance(seat, Game) else (seat.player,)


def halves_of(seat: Seat | None, player: int) -> int | None:
    """The player's half points from one round; None while their game is open."""
    if isinstance(seat, Game):
        return seat.result.halves[seat.black == player] if seat.result else None
    return to_halves(seat.points) if seat else 0


class Seating:
    def __init__(self, seats: Iterable[Seat]) -> None:
        self._seats = {(seat.round, player): seat for seat in seats for player in sitters(seat)}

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
        return self._seats.get((round_, player))

    def same_game(self, game: Game) -> Game | None:
        """The game of the same two players in the same round."""
        seat = self.get(game.round, game.white)
        return seat if isinstance(seat, Game) and game.black in sitters(seat) else None

    def put(self, seat: Seat) -> None:
        """Seat the players, in place of whatever they had in that round."""
        for player in sitters(seat):
            before = self.get(seat.round, player)
            for opponent in set(sitters(before)) - set(sitters(seat)) if before else ():
                del self._seats[seat.round, opponent]
            self._seats[seat.round, player] = seat

    def halves(self, player: int, rounds: Iterable[int]) -> int | None:
        """The player's half points from these rounds; None while a game in them is open."""
        total = 0
        for round_ in rounds:
            if (halves := halves_of(self.get(round_, player), player)) is None:
                return None
            total += halves
        return total
