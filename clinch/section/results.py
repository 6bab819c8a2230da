"""The ways a game can end."""

import re
from enum import StrEnum
from typing import Annotated

from pydantic import BeforeValidator

from clinch.errors import InputError


class Result(StrEnum):
    WHITE_WINS = "1-0"
    DRAW = "1/2-1/2"
    BLACK_WINS = "0-1"
    BOTH_LOSE = "0-0"
    WHITE_HALF = "1/2-0"
    BLACK_HALF = "0-1/2"
    WHITE_BY_FORFEIT = "1F-0F"
    BLACK_BY_FORFEIT = "0F-1F"
    DOUBLE_FORFEIT = "0F-0F"

    def __init__(self, text: str) -> None:
        white, black = ({"1": 2, "1/2": 1, "0": 0}[side.rstrip("F")] for side in text.split("-"))
        self.halves: tuple[int, int] = (white, black)
        """White's and Black's points, counted in half points."""
        self.played: bool = "F" not in text

    def turned(self) -> "Result":
        """With the sides named the other way round."""
        return Result("-".join(reversed(self.split("-"))))

    @classmethod
    def parse(cls, typed: object) -> "Result":
        """Read a result as people type it: ½-½, .5-.5, 1 - 0, =, 1:0, +/-."""
        text = _tidied(typed)
        try:
            return cls(_SPELLINGS.get(text, text))
        except ValueError:
            known = ", ".join(cls)
            raise InputError(f"unknown result {str(typed)[:20]!r}; use one of {known}") from None


def _tidied(typed: object) -> str:
    text = re.sub(r"\s", "", str(typed)).upper()
    text = re.sub("[\u2010-\u2015\u2212:]", "-", text)
    return re.sub(r"½|0?[.,]5", "1/2", text)


def match_score(typed: object) -> tuple[Result, Result] | None:
    """The two games of a score such as 2-0, 1½-½ or 1-1, both from the side that is named first.

    A score does not tell which game was which, so a win comes before a draw, and 1-1 is two draws.
    None if the text is no match score.
    """
    games = _MATCH_SCORES.get(text := _tidied(typed))
    if games is None and (games := _MATCH_SCORES.get("-".join(reversed(text.split("-"))))):
        return games[0].turned(), games[1].turned()
    return games


_MATCH_SCORES = {
    "2-0": (Result.WHITE_WINS, Result.WHITE_WINS),
    "11/2-1/2": (Result.WHITE_WINS, Result.DRAW),
    "1-1": (Result.DRAW, Result.DRAW),
    **dict.fromkeys(["2F-0F", "2F-0", "2-0F"], (Result.WHITE_BY_FORFEIT, Result.WHITE_BY_FORFEIT)),
}
_SPELLINGS = {
    **dict.fromkeys(["=", "=-=", "1/2", "DRAW"], "1/2-1/2"),
    **dict.fromkeys(["+--", "+/-", "+-", "1-0F", "1F-0", "X-F"], "1F-0F"),
    **dict.fromkeys(["--+", "-/+", "-+", "0-1F", "0F-1", "F-X"], "0F-1F"),
    **dict.fromkeys(["-/-", "0-0F", "F-F"], "0F-0F"),
}

ORDINARY_RESULTS = (Result.WHITE_WINS, Result.DRAW, Result.BLACK_WINS)
ODD_RESULTS = (Result.BOTH_LOSE, Result.WHITE_HALF, Result.BLACK_HALF)
FORFEITS = (Result.WHITE_BY_FORFEIT, Result.BLACK_BY_FORFEIT, Result.DOUBLE_FORFEIT)

TypedResult = Annotated[Result, BeforeValidator(Result.parse)]
