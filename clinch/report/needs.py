"""What a player needs, in a short sentence. Every figure in it is a field of their prospects."""

from collections.abc import Collection, Mapping, Sequence
from itertools import groupby

from clinch.outcomes.prospects import Prospects, Span
from clinch.report.words import listed, money
from clinch.section import Section
from clinch.section.values import from_cents

MOST_BOARDS_NAMED = 5
MOST_GAMES_NAMED = 2
_NO_TROPHY = Span(0, 0)


class Needs:
    def __init__(self, section: Section) -> None:
        self._games = {game.board: game for game in section.open_games}
        self._names = {player.id: player.name for player in section.players}

    def sentence(self, prospects: Prospects) -> str | None:
        """None for a player who has nothing left to wait for."""
        cash = Span(prospects.least, prospects.most)
        if cash.least == cash.most and prospects.certain_trophies == prospects.possible_trophies:
            return None
        trophies = prospects.trophy_by_result
        by_result = [
            (result, _winnings(span, trophies.get(result, _NO_TROPHY)))
            for result, span in prospects.by_result.items()
        ]
        if len({winnings for _, winnings in by_result}) > 1:
            return " ".join(
                f"{' or '.join(result for result, _ in alike).capitalize()}: {winnings}."
                for winnings, alike in groupby(by_result, lambda each: each[1])
            )
        trophy = Span(int(prospects.sure_of_a_trophy), int(bool(prospects.possible_trophies)))
        if board := _telling_board(prospects.by_board, cash):
            nothing = "no cash" if trophy.most else "nothing"
            return self._by_board(*board, nothing) + _TROPHY_SENTENCES[trophy]
        only_which = cash.least == cash.most and trophy.least and not prospects.certain_trophies
        deciding = self._waiting_for(prospects.boards) + (" which" if only_which else "")
        return f"{_capital(_winnings(cash, trophy))}; {deciding}."

    def _by_board(self, board: int, spans: Sequence[Span], nothing: str) -> str:
        game = self._games[board]
        where = "" if game.board_assigned else f" on board {board}"
        events = [
            f"{self._names[game.white]} wins{where}",
            f"{self._game(board)} is drawn",
            f"{self._names[game.black]} wins{where}",
        ]
        amounts = [_winnings(span, _NO_TROPHY) if span.most else nothing for span in spans]
        usual = max(amounts, key=amounts.count)
        if amounts.count(usual) == 1:
            cases = zip(events, amounts, strict=True)
            return " ".join(f"If {event}: {amount}." for event, amount in cases)
        odd = next(index for index, amount in enumerate(amounts) if amount != usual)
        return f"{_capital(usual)}, unless {events[odd]}: then {amounts[odd]}."

    def _game(self, board: int) -> str:
        game = self._games[board]
        if game.board_assigned:
            return f"{self._names[game.white]} v. {self._names[game.black]}"
        return f"board {board}"

    def _waiting_for(self, boards: Collection[int]) -> str:
        ordered = sorted(boards) if len(boards) <= MOST_BOARDS_NAMED else []
        by_number = not any(self._games[board].board_assigned for board in ordered)
        if not ordered or (not by_number and len(ordered) > MOST_GAMES_NAMED):
            return "the games still running will decide"
        if len(ordered) == 1:
            return f"{self._game(ordered[0])} will decide"
        games = listed([str(board) if by_number else self._game(board) for board in ordered])
        return f"{'boards ' * by_number}{games} will decide"


_TROPHY_SENTENCES = {
    _NO_TROPHY: "",
    Span(0, 1): " A trophy is possible.",
    Span(1, 1): " A trophy is certain.",
}


def _telling_board(
    by_board: Mapping[int, Sequence[Span]], cash: Span
) -> tuple[int, Sequence[Span]] | None:
    """The board that narrows the range most, if one of its results fixes or raises the minimum."""
    telling = [
        (sum(span.most - span.least for span in spans), board, spans)
        for board, spans in by_board.items()
        if any(span.least == span.most or span.least > cash.least for span in spans)
    ]
    return min(telling)[1:] if telling else None


def _winnings(cash: Span, trophy: Span) -> str:
    least, most = (money(from_cents(cents)) for cents in cash)
    amount = most if least == most else f"{least} to {most}" if cash.least else f"up to {most}"
    if not trophy.most:
        return amount if cash.most else "nothing"
    prize = "a trophy" if trophy.least else "perhaps a trophy"
    return f"{amount} and {prize}" if cash.most else prize


def _capital(text: str) -> str:
    return text[0].upper() + text[1:]
