"""What people and programs write for the result of a board."""

import re
from collections.abc import Sequence
from contextlib import suppress
from decimal import Decimal

from clinch import InputError, Result
from clinch.section.names import name_words
from clinch.section.results import match_score
from clinch.section.values import from_halves
from clinch_service.formats import fields
from clinch_service.formats.text import DASHES

NO_RESULT = re.compile(
    r"[-–_*?:]?|[.…]+|[_ ]*-?[_ ]*|vs?\.?|x+|adj\w*|in progress|playing|pending|postponed",
    re.IGNORECASE,
)
_BYE_MARKS = {"+": "1", "B": "1", "X": "1", "=": "½", "H": "½", "U": "0", "F": "0"}
_WHOLE_ROUND = "+BX=H"
_COLOURS = ({"white", "w"}, {"black", "b"})
_DRAW = re.compile(r"d|drawn?|tied?|½|0?[.,]5", re.IGNORECASE)
_DEFAULT = r"(?:def(?:ault(?:ed|s)?)?|dflt|df|forfeit(?:ed|s)?|ff|f|no ?show)\.?"
_WALKOVER = r"(?:w[/.]?o\.?|walk ?over)"
_UNPLAYED = rf" ?\(?(?:by )?(?:{_DEFAULT}|{_WALKOVER}|d|k)\)?"
_WINNER, _LOSER = rf"(?:1(?:{_UNPLAYED})?|{_WALKOVER}|\+)", rf"(?:0{_UNPLAYED}|{_DEFAULT})"
_SURE_WINNER = rf"(?:1{_UNPLAYED}|{_WALKOVER})"
_WORDED_FORFEITS = {
    Result.WHITE_BY_FORFEIT: (
        rf"{_WINNER} ?[-:] ?{_LOSER}|{_SURE_WINNER} ?[-:] ?0"
        rf"|white (wins|won){_UNPLAYED}|black {_DEFAULT}"
    ),
    Result.BLACK_BY_FORFEIT: (
        rf"{_LOSER} ?[-:] ?{_WINNER}|0 ?[-:] ?{_SURE_WINNER}"
        rf"|black (wins|won){_UNPLAYED}|white {_DEFAULT}"
    ),
    Result.DOUBLE_FORFEIT: rf"(0|{_LOSER}) ?[-:] ?{_LOSER}|(double|both) {_DEFAULT}|- [-:] -",
}
_LONGEST = 40


def results_in(text: str) -> tuple[Result | None, ...]:
    """One game's, or two games' (2-0, or 1-0 ½-½), all from the side that is named first."""
    if NO_RESULT.fullmatch(text):
        return (None,)
    text = re.sub(r"(?<![\d.,])([012])[.,]0(?![\d.,-]*/)(?= ?-|$)", r"\1", text.translate(DASHES))
    try:
        return match_score(text) or (_one_game(text),)
    except InputError:
        for gap in re.finditer(r"[,;/ ]+", text) if len(text) < _LONGEST else ():
            with suppress(InputError):
                first, second = text[: gap.start()], text[gap.end() :]
                return _one_game(first), None if second in ("", "*") else _one_game(second)
        raise


def _one_game(text: str) -> Result:
    for result, words in _WORDED_FORFEITS.items() if len(text) < _LONGEST else ():
        if re.fullmatch(words, text, re.IGNORECASE):
            return result
    return Result.parse(re.sub("(?i)1x", "1F", text))


def winners_result(winner: str, names: Sequence[str]) -> Result | None:
    """From a column that has the winner's name or colour, or "draw"."""
    if NO_RESULT.fullmatch(winner):
        return None
    words = set(name_words(winner))
    players = [set(name_words(name)) for name in names]
    sides = [words == name for name in players]
    if not any(sides):
        sides = [words <= name | colour for name, colour in zip(players, _COLOURS, strict=True)]
    if sides.count(True) == 1 and not _DRAW.fullmatch(winner):
        return Result.WHITE_WINS if sides[0] else Result.BLACK_WINS
    try:
        return Result.DRAW if _DRAW.fullmatch(winner) else _one_game(winner)
    except InputError:
        cause = f"the winner, {winner[:60]!r}, should be one of the two names, White, Black or draw"
        raise InputError(cause) from None


def bye_in(typed: str, opponent: str) -> tuple[Decimal | None, bool]:
    """Its points, None if nothing tells; and whether those are a share of the whole round."""
    if typed:
        points = fields.points(_BYE_MARKS.get(typed.upper(), typed.rstrip("Ff")))
        if points > 2:
            raise InputError(f"a bye is worth 0, ½ or 1 for each game, not {points}")
        return points, typed.upper() in _WHOLE_ROUND
    if (halves := fields.bye_halves(opponent)) is None:
        return None, True
    # "BYE (1.0)" gives points, as a result does, where "half point bye" names a kind of bye.
    return from_halves(halves), not re.search(r"[\d½]\W*$", opponent)
