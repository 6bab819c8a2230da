"""The promises of one report that a later one no longer keeps."""

import re
from collections import Counter
from decimal import Decimal
from typing import NamedTuple

from clinch.report.model import PlayerLine, Report
from clinch.report.words import listed, money

_NOTHING = Decimal("0.00")
_GONE = "they are no longer in the section"
_TOLD = re.compile(rf"(.*); (?:now .*|{_GONE}\.)", re.S)
_CASH_ALONE = re.compile(r".* (?:had clinched|had won|was safe for) [\d,.]+", re.S)


class Setback(NamedTuple):
    player: int
    name: str
    text: str


def setbacks(before: Report, after: Report) -> list[Setback]:
    """Clinches undone and safe amounts lowered, between two of a director's reports."""
    later = {player.id: player for player in after.players}
    found = []
    for was in before.players:
        now = later.get(was.id)
        if lost := _lost(was, now):
            found.append(Setback(was.id, was.name, _told(f"{was.name} {lost}", now)))
    return found


def restated(text: str, now: PlayerLine | None) -> str:
    """A setback's text, with where the player stands now in place of where they stood then.

    It works from the words, since those are all that is stored of a setback.
    """
    told = _TOLD.fullmatch(text)
    return _told(told[1], now) if told else text


def _told(loss: str, now: PlayerLine | None) -> str:
    return f"{loss}; {_position(now, had_trophy=not _CASH_ALONE.fullmatch(loss))}."


def still_promised(before: Report, after: Report) -> Report:
    """The later report with whatever the earlier one had proved and it has not.

    For reports with only wins, draws and losses between them, which break no promise: a budget that
    ran out must not make one be forgotten.
    """
    lines = {player.id: player for player in after.players}
    for was in before.players:
        now = lines.get(was.id, was)
        known = [line for line in (was, now) if line.max_cash is not None]
        if known:
            proved = {
                "min_cash": max(line.min_cash or _NOTHING for line in known),
                "max_cash": min(line.max_cash or _NOTHING for line in known),
                "safe_cash": max(line.safe_cash or _NOTHING for line in known),
                "trophies": tuple((Counter(was.trophies) | Counter(now.trophies)).elements()),
            }
            lines[was.id] = now.model_copy(update=proved)
    return after.model_copy(update={"players": tuple(lines.values())})


def _lost(was: PlayerLine, now: PlayerLine | None) -> str | None:
    safe = now.safe_cash or 0 if now else 0
    if was.certain_cash and not (now and now.certain_cash == was.certain_cash):
        return f"had {_verb(was)} {listed([money(was.certain_cash), *was.trophies])}"
    if gone := Counter(was.trophies) - Counter(now.trophies if now else ()):
        return f"had {_verb(was)} {listed(list(gone))}"
    if was.safe_cash and safe < was.safe_cash:
        return f"was safe for {money(was.safe_cash)}"
    return None


def _verb(player: PlayerLine) -> str:
    return "won" if player.status == "won" else "clinched"


def _position(now: PlayerLine | None, *, had_trophy: bool) -> str:
    if now is None:
        return _GONE
    if now.min_cash is None or now.max_cash is None or now.safe_cash is None:
        return "now nothing is certain"
    if now.status == "out":
        return "now they win nothing"
    cash = money(now.min_cash)
    if now.min_cash != now.max_cash:
        cash += f" to {money(now.max_cash)}"
    if now.safe_cash != now.min_cash:
        cash += f" ({money(now.safe_cash)} is safe)"
    trophies = list(now.trophies) or (["no certain trophy"] if had_trophy else [])
    return f"now {listed([cash, *trophies] if now.max_cash else trophies or ['nothing certain'])}"
