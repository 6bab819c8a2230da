"""The promises of one report that a later one no longer keeps."""

import re
from collections import Counter
from collections.abc import Collection, Iterable, Iterator
from decimal import Decimal
from typing import NamedTuple

from clinch.money import money, sign
from clinch.report.model import PlayerLine, Report
from clinch.report.words import listed

_GONE = "they are no longer in the section"
_OF_CASH = "had clinched|had won|was safe for|was sure of at least"
_TOLD = re.compile(rf"(.*); (?:now .*|{_GONE}\.)", re.S)


class Exactness(NamedTuple):
    """Which parts of a report are exact, so that what they do not promise is really not certain."""

    cash: bool = True
    trophies: bool = True
    safe_cash: bool = True


class Setback(NamedTuple):
    promised: PlayerLine
    text: str
    broken: bool
    """If not, the promise may still hold, though the later report does not prove it."""


def setbacks(
    promised: Iterable[PlayerLine], after: Report, exact: Exactness, *, may_rise: bool = False
) -> list[Setback]:
    """What some lines were sure of, or safe for, that a later director's report does not keep.

    A clinched amount is kept if it is the same or, with `may_rise`, if it is no less.
    """
    later = {player.id: player for player in after.players}
    trophies = {prize.trophy for prize in after.prizes}
    found = []
    for was in promised:
        now = later.get(was.id)
        if losses := list(_losses(was, now, trophies, exact, after.currency, may_rise)):
            lost, broken = max(losses, key=lambda loss: loss[1])
            found.append(Setback(was, _told(f"{was.name} {lost}", now, after.currency), broken))
    return found


def restated(text: str, now: PlayerLine | None, currency: str | None = None) -> str:
    """A setback's text, with where the player stands now in place of where they stood then.

    It works from the words, since those are all that is stored of a setback.
    """
    told = _TOLD.fullmatch(text)
    return _told(told[1], now, currency) if told else text


def _told(loss: str, now: PlayerLine | None, currency: str | None) -> str:
    before, after = map(re.escape, sign(currency))
    amount = rf"(?:{before})?\d[\d,.'’\u00a0\u202f]*(?:{after})?"
    cash_alone = re.fullmatch(rf".* (?:{_OF_CASH}) {amount}", loss, re.S)
    return f"{loss}; {_position(now, currency, had_trophy=not cash_alone)}."


def _losses(
    was: PlayerLine,
    now: PlayerLine | None,
    trophies: Collection[str | None],
    exact: Exactness,
    currency: str | None,
    may_rise: bool,
) -> Iterator[tuple[str, bool]]:
    """Each promise that is not kept, and whether it is known to be broken."""
    if now is None or now.min_cash is None or now.max_cash is None or now.safe_cash is None:
        nothing = dict.fromkeys(("min_cash", "max_cash", "safe_cash"), Decimal(0))
        no_trophy = {
            "trophies": (),
            "possible_trophies": (),
            "sure_of_a_trophy": False,
            "sure_of": None,
        }
        now, exact = was.model_copy(update={**nothing, **no_trophy}), Exactness()
    least, most, safe = (each or 0 for each in (now.min_cash, now.max_cash, now.safe_cash))
    if (cash := was.certain_cash) and (least < cash if may_rise else now.certain_cash != cash):
        broken = exact.cash or not least <= cash <= most
        yield f"had {_verb(was)} {listed([money(cash, currency), *was.trophies])}", broken
    gone = Counter(was.trophies) - Counter(now.trophies)
    renamed = trophies and len(now.trophies) >= len(was.trophies)
    if gone and not (renamed and not any(name in trophies for name in gone)):
        broken = exact.trophies or not gone <= Counter(now.possible_trophies)
        yield f"had {_verb(was)} {listed(list(gone))}", broken
    if was.safe_cash and safe < was.safe_cash:
        broken = exact.safe_cash or was.safe_cash > (least if exact.cash else most)
        yield f"was safe for {money(was.safe_cash, currency)}", broken
    if was.min_cash and least < was.min_cash:
        broken = exact.cash or most < was.min_cash
        yield f"was sure of at least {money(was.min_cash, currency)}", broken
    # Beside a medal that stacks, `sure_of` promises one more.
    lost_one_more = (
        was.sure_of and was.trophies and not (now.sure_of or now.trophies[len(was.trophies) :])
    )
    if lost_one_more or (was.sure_of_a_trophy and not (now.sure_of_a_trophy or now.trophies)):
        yield "was sure of a trophy", exact.trophies or not now.possible_trophies


def _verb(player: PlayerLine) -> str:
    return "won" if player.status == "won" else "clinched"


def _position(now: PlayerLine | None, currency: str | None, *, had_trophy: bool) -> str:
    if now is None:
        return _GONE
    if now.min_cash is None or now.max_cash is None or now.safe_cash is None:
        return "now nothing is certain"
    if now.status == "out":
        return "now they win nothing"
    cash = money(now.min_cash, currency)
    if now.min_cash != now.max_cash:
        cash += f" to {money(now.max_cash, currency)}"
    if now.safe_cash != now.min_cash:
        cash += f" ({money(now.safe_cash, currency)} is safe)"
    trophies = [*now.trophies, *[f"sure of {now.sure_of}"] * bool(had_trophy and now.sure_of)]
    trophies = trophies or (["no certain trophy"] if had_trophy else [])
    return f"now {listed([cash, *trophies] if now.max_cash else trophies or ['nothing certain'])}"
