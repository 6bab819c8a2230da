"""Entering, correcting or clearing a result: of one game, or of both games on a board."""

from collections.abc import Sequence
from enum import StrEnum
from typing import Annotated

from pydantic import BeforeValidator

from clinch import InputError
from clinch.section import Game, Result
from clinch.section.record import Record
from clinch.section.results import match_score
from clinch.section.values import OneOrTwo, PlayerId, Reason
from clinch_service.ledger import events
from clinch_service.ledger.carried import after_correction
from clinch_service.ledger.commands import check_unlocked
from clinch_service.ledger.events import Event
from clinch_service.ledger.fold import Ledger, meeting
from clinch_service.refusals import Refusal


class MatchScore(StrEnum):
    """From the side of the first game's White."""

    BOTH_WON = "2-0"
    WON = "1.5-0.5"
    LEVEL = "1-1"
    LOST = "0.5-1.5"
    BOTH_LOST = "0-2"
    WON_BY_FORFEIT = "2F-0F"
    LOST_BY_FORFEIT = "0F-2F"


_MATCH_SCORES = {match_score(score): score for score in MatchScore}


def result_or_score(typed: object) -> Result | MatchScore:
    return _MATCH_SCORES.get(match_score(typed)) or Result.parse(typed)


def _outcome(typed: object) -> object:
    if not isinstance(typed, list | tuple):
        return result_or_score(typed)
    if len(typed) != 2:
        raise InputError("should be one result, or a list of the two games' results")
    return tuple(None if each is None else Result.parse(each) for each in typed)


_Outcome = Annotated[
    Result | MatchScore | tuple[Result | None, Result | None], BeforeValidator(_outcome)
]
_Results = tuple[Result | None, ...]


def _ways(outcome: _Outcome | None, games: Sequence[Game]) -> list[_Results]:
    """The results of these games that the outcome can stand for, the usual ones first."""
    if isinstance(outcome, tuple):
        return [outcome]
    if not isinstance(outcome, MatchScore):
        return [(outcome, None)[: len(games)]]
    usual = match_score(outcome)
    assert usual
    won_and_lost = (Result.WHITE_WINS, Result.BLACK_WINS)
    pairs = [usual, won_and_lost] if outcome is MatchScore.LEVEL else [usual]
    turned = games[-1].white != games[0].white
    return [
        (first, second.turned() if turned else second)
        for pair in pairs
        for first, second in (pair, pair[::-1])
    ]


def _changed(games: Sequence[Game], results: _Results) -> dict[Game, Result | None]:
    return {game: new for game, new in zip(games, results, strict=True) if new != game.result}


def _none_if_blank(text: object) -> object:
    return None if isinstance(text, str) and not text.strip() else text


class EnterResult(Record):
    result: _Outcome | None
    replaces: _Outcome | None = None
    game: OneOrTwo | None = None
    """The first unless it is named, and never the next that is open, which a repeat would fill."""
    reason: Annotated[Reason | None, BeforeValidator(_none_if_blank)] = None
    white: PlayerId | None = None
    black: PlayerId | None = None
    """The players whom the clerk was shown, in case the board has been paired again since."""
    version: int | None = None
    """What the clerk had seen. `replaces` alone misses a result that came and went meanwhile."""

    def decide(self, ledger: Ledger, round_: int, board: int, sender: str = "") -> Sequence[Event]:
        games = self._games(ledger, round_, board)
        if self.white not in (None, games[0].white) or self.black not in (None, games[0].black):
            raise Refusal("stale", f"Board {board} has been paired again. Check the names.")
        # A match score keeps as many as it can of the results that are in.
        changes = min(
            (_changed(games, way) for way in _ways(self.result, games)),
            key=lambda changes: sum(game.result is not None for game in changes),
        )
        if not changes:
            return []
        check_unlocked(ledger)
        self._check_seen(ledger, games, list(changes), sender)
        entered = (
            events.result_entered(
                ledger.section, game, result=result, replaces=game.result, reason=self.reason
            )
            for game, result in changes.items()
        )
        return [*entered, *after_correction(ledger, changes)]

    def _games(self, ledger: Ledger, round_: int, board: int) -> list[Game]:
        outcome = self.result or self.replaces
        if not isinstance(outcome, MatchScore | tuple):
            return [ledger.game(round_, board, self.game or 1)]
        if ledger.section.games_per_round == 1:
            typed = repr(str(outcome)) if isinstance(outcome, MatchScore) else "of two games"
            cause = f"unknown result {typed}; {ledger.section.name} has one game a round"
            raise InputError(cause, "result" if self.result else "replaces")
        if self.game:
            raise InputError("should be left out where the result is for both games", "game")
        return ledger.games(round_, board)

    def _check_seen(
        self, ledger: Ledger, games: Sequence[Game], changed: Sequence[Game], sender: str
    ) -> None:
        corrects = any(game.result for game in changed)
        # A score that only fills in the open game agrees with the other, whoever entered that.
        checked = games if corrects else changed
        named = (way for way in _ways(self.replaces, games) if len(way) == len(games))
        if all(_changed(games, way).keys() & checked for way in named):
            advice = ". A correction must name what it replaces, and give a reason."
            raise _refusal("result_conflict", ledger, games, advice)
        seen = ledger.version if self.version is None else self.version
        for game in checked:
            change = ledger.result_changes.get(meeting(game))
            # The sender's own changes are seen: their page queues one entry behind another.
            if change and change.who != sender and change.version > seen:
                advice = ", which is newer than this entry."
                raise _refusal("result_conflict", ledger, games, advice)
        if corrects and self.reason is None:
            raise _refusal("reason_needed", ledger, games, ". Give a reason for changing it.")


def _refusal(code: str, ledger: Ledger, games: Sequence[Game], advice: str) -> Refusal:
    first, latest = games[0], max(games, key=ledger.result_version)
    who = ledger.entered_by.get(meeting(latest))
    place = f"Round {first.round}, board {first.board}"
    if len(games) > 1:
        held = " and ".join(f"{game.result or 'no result'} in game {game.game}" for game in games)
    else:
        place += f", game {first.game}" if ledger.section.games_per_round > 1 else ""
        held = f"the result {first.result}" if first.result else "no result"
    return Refusal(
        code,
        f"{place} has {held}" + (f" (from {who})" if who else "") + advice,
        stored=[game.result for game in games] if len(games) > 1 else first.result,
        entered_by=who,
        version=ledger.result_version(latest),
    )
