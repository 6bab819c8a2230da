"""What a player needs, in a short sentence. Every figure in it is a field of their prospects."""

from collections.abc import Collection, Mapping, Sequence
from itertools import groupby
from typing import Literal

from clinch.masks import bits
from clinch.money import money
from clinch.outcomes.prospects import NO_TROPHY, Prospects, Span
from clinch.report.words import MOST_NAMED, halves_as_text, listed
from clinch.section import Game, Section
from clinch.section.values import from_cents

MOST_BOARDS_NAMED = 5
MOST_GAMES_NAMED = 2


def own_result(points: int, prospects: Prospects) -> Literal["win", "draw", "loss"]:
    """What so many half points from a player's open games amount to."""
    even = len(prospects.by_points) // 2
    return "win" if points > even else "draw" if points == even else "loss"


def _own_results(points: Sequence[int], prospects: Prospects) -> str:
    """ "Win or draw"; with several games, "1½ of 2" or "0 to 1 of 2"."""
    games = len(prospects.by_points) // 2
    if games == 1:
        return " or ".join(own_result(each, prospects) for each in points).capitalize()
    ends = [halves_as_text(each) for each in dict.fromkeys((min(points), max(points)))]
    return f"{' to '.join(ends)} of {games}"


class Needs:
    def __init__(self, section: Section, single: Collection[int] = ()) -> None:
        """`single` are players who have one game a round, though others here have two."""
        self._games, self._currency = section.open_games, section.currency
        self._latest = section.latest_round
        double = section.players if section.games_per_round > 1 else ()
        self._double = {player.id for player in double}.difference(single)
        self._names = {player.id: player.name for player in section.players}

    def sentence(self, prospects: Prospects) -> str | None:
        """None for a player who has nothing left to wait for."""
        cash = Span(prospects.least, prospects.most)
        if cash.least == cash.most and prospects.certain_trophies == prospects.possible_trophies:
            return None
        trophies = prospects.trophy_by_points
        by_result = [
            (points, self._winnings(span, trophies.get(points, NO_TROPHY)))
            for points, span in prospects.by_points.items()
        ]
        if len({winnings for _, winnings in by_result}) > 1:
            return " ".join(
                f"{_own_results([points for points, _ in alike], prospects)}: {winnings}."
                for winnings, alike in groupby(by_result, lambda each: each[1])
            )
        trophy = Span(int(prospects.sure_of_a_trophy), int(bool(prospects.possible_trophies)))
        if telling := self._telling_game(prospects.by_game, cash):
            nothing = "no cash" if trophy.most else "nothing"
            return self._by_game(*telling, nothing) + _TROPHY_SENTENCES[trophy]
        only_which = cash.least == cash.most and trophy.least and not prospects.certain_trophies
        deciding = self._waiting_for(prospects.games) + (" which" if only_which else "")
        return f"{_capital(self._winnings(cash, trophy))}; {deciding}."

    def waits_for(self, mask: int) -> str:
        """Every game in the mask, for as long as a reader can take them in."""
        boards = {
            _board(self._games[n]): self._games[n] for n in bits(mask) if n < len(self._games)
        }
        games, playoff = [boards[each] for each in sorted(boards)], mask >> len(self._games)
        if not games:
            return "the playoff" if playoff or not self._games else "the games still running"
        numbers = sorted(
            {x.board or 0 for x in games} if not any(map(self._by_name, games)) else ()
        )
        parts = _runs(numbers) or [self._game(game) for game in games]
        if len(parts) > MOST_NAMED:
            named = f"{len(games)} of the games still running"
        else:
            named = ("boards " if numbers[1:] else "board ") * bool(numbers) + listed(parts)
        return named + ", and perhaps a playoff" * playoff

    def _winnings(self, cash: Span, trophy: Span) -> str:
        least, most = (money(from_cents(cents), self._currency) for cents in cash)
        amount = most if least == most else f"{least} to {most}" if cash.least else f"up to {most}"
        if not trophy.most:
            return amount if cash.most else "nothing"
        prize = "a trophy" if trophy.least else "perhaps a trophy"
        return f"{amount} and {prize}" if cash.most else prize

    def _by_game(self, game: Game, spans: Sequence[Span], nothing: str) -> str:
        where = "" if game.board_assigned else f" on board {game.board}"
        if self._needs_more(game):
            where = f" {self._which(game)}"
        events = [
            f"{self._names[game.white]} wins{where}",
            f"{self._which(game)} is drawn",
            f"{self._names[game.black]} wins{where}",
        ]
        amounts = [self._winnings(span, NO_TROPHY) if span.most else nothing for span in spans]
        usual = max(amounts, key=amounts.count)
        if amounts.count(usual) == 1:
            cases = zip(events, amounts, strict=True)
            return " ".join(f"If {event}: {amount}." for event, amount in cases)
        odd = next(index for index, amount in enumerate(amounts) if amount != usual)
        return f"{_capital(usual)}, unless {events[odd]}: then {amounts[odd]}."

    def _needs_more(self, game: Game) -> bool:
        """Whether a board number alone would not say which game is meant."""
        return game.round != self._latest or game.white in self._double

    def _which(self, game: Game) -> str:
        number = f"game {game.game} of " * (game.white in self._double)
        return (number if self._by_name(game) else number.replace(" of ", " on ")) + self._game(
            game
        )

    def _by_name(self, game: Game) -> bool:
        """Whether its board number is not one that a player can find in the hall."""
        return game.board_assigned or game.round != self._latest

    def _game(self, game: Game) -> str:
        if self._by_name(game):
            return f"{self._names[game.white]} v. {self._names[game.black]}"
        return f"board {game.board}"

    def _waiting_for(self, mask: int) -> str:
        games = {
            _board(self._games[n]): self._games[n]
            for n in reversed(bits(mask))
            if n < len(self._games)
        }
        playoff = mask >> len(self._games)
        if playoff and not games:
            return "the playoff will decide"
        ordered = [games[each] for each in sorted(games)] if len(games) <= MOST_BOARDS_NAMED else []
        by_number = not any(map(self._by_name, ordered))
        if not ordered or (not by_number and len(ordered) > MOST_GAMES_NAMED):
            named = "the games still running"
        elif len(ordered) == 1:
            named = self._game(ordered[0])
        else:
            named = "boards " * by_number + listed(
                [str(x.board) if by_number else self._game(x) for x in ordered]
            )
        return f"{named}{', and perhaps a playoff,' * playoff} will decide"

    def _telling_game(
        self, by_game: Mapping[int, Sequence[Span]], cash: Span
    ) -> tuple[Game, Sequence[Span]] | None:
        """The game that narrows the range most, if a result of it fixes or raises the least."""
        telling = [
            (self._games[game], spans)
            for game, spans in by_game.items()
            if any(span.least == span.most or span.least > cash.least for span in spans)
        ]
        return min(
            telling,
            key=lambda each: (sum(span.most - span.least for span in each[1]), _board(each[0])),
            default=None,
        )


_TROPHY_SENTENCES = {
    NO_TROPHY: "",
    Span(0, 1): " A trophy is possible.",
    Span(1, 1): " A trophy is certain.",
}


def _board(game: Game) -> tuple[int, int]:
    return game.round, game.board or 0


def _runs(numbers: Sequence[int]) -> list[str]:
    """1, 2, 3, 4, 7 and 8 are "1 to 4", "7" and "8"."""
    parts: list[str] = []
    for _, run in groupby(enumerate(numbers), lambda at: at[1] - at[0]):
        told = [str(number) for _, number in run]
        parts += [f"{told[0]} to {told[-1]}"] if len(told) > 2 else told
    return parts


def _capital(text: str) -> str:
    return text[0].upper() + text[1:]
