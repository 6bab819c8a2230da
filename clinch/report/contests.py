"""The ties in which the order of the tied players decided something, and what set that order."""

from collections.abc import Iterator
from decimal import Decimal
from typing import NamedTuple

from clinch.awards import Awarder, Awards
from clinch.section import Prize, Tiebreak, TieRuling
from clinch.trophies.standings import Standings
from clinch.trophies.tiebreaks import METHODS


class Contest(NamedTuple):
    winner: int
    rival: int
    """The next player on the same score who would have had it instead."""
    trophy: Prize | None
    """None where cash was at stake."""
    ruling: TieRuling | None
    tiebreak: int | None
    """Which of the section's tiebreaks parts them. With no ruling either, the last resort did."""

    @property
    def is_level(self) -> bool:
        return self.ruling is None and self.tiebreak is None


def contests(awarder: Awarder, awards: Awards) -> list[Contest]:
    standings = awards.standings
    found = []
    for winner, rival, trophy in (*_for_trophies(awarder, awards), *_for_cash(awarder, awards)):
        ruling = standings.ruling_between(winner, rival)
        pairs = zip(standings.values(winner), standings.values(rival), strict=True)
        parting = next((index for index, (his, hers) in enumerate(pairs) if his != hers), None)
        found.append(Contest(winner, rival, trophy, ruling, None if ruling else parting))
    return found


def shown_values(standings: Standings, player: int, names: tuple[Tiebreak, ...]) -> list[Decimal]:
    """The player's values of the section's first tiebreaks, as they are printed."""
    hundredths = (
        round(value * 100 / METHODS[name].per_point)
        for name, value in zip(names, standings.values(player), strict=False)
    )
    return [Decimal(each) / 100 for each in hundredths]


def _behind(standings: Standings, player: int) -> list[int]:
    order = standings.order(standings.scores[player])
    return order[order.index(player) + 1 :]


def _for_trophies(awarder: Awarder, awards: Awards) -> Iterator[tuple[int, int, Prize]]:
    standings = awards.standings
    for shelf, deal in awards.deals:
        first = shelf.lists[0]
        upsets = awarder.upset_scores(first, standings) if first.upset else {}
        turn = {slot.prize: index for index, slot in enumerate(shelf.slots)}
        took = {player: turn[prize] for prize, player in deal.holders.items()}
        for prize, winner in deal.holders.items():
            if prize in awarder.given:
                continue
            for rival in _behind(standings, winner):
                wanted = prize.list in shelf.open_to[rival] and rival not in deal.served
                level = upsets.get(rival) == upsets.get(winner)
                if wanted and level and took.get(rival, len(turn)) > turn[prize]:
                    yield winner, rival, prize
                    break


def _for_cash(awarder: Awarder, awards: Awards) -> Iterator[tuple[int, int, None]]:
    standings, totals = awards.standings, awards.totals
    ranked = any(payroll.ties != "pool" for payroll in awarder.payrolls)
    if not (ranked or awarder.rounding.odd_units_by_tiebreak):
        return
    lists = {each.name: each for each in awarder.section.prizes if each.by_standing}
    taken: dict[int, set[str]] = {}
    for prize, players in awards.takers.items():
        if ranked and prize.kind == "cash" and prize.list in lists:
            for player in players:
                taken.setdefault(player, set()).add(prize.list)
    for winner, cents in awards.rounded.items():
        for rival in _behind(standings, winner) if winner in awarder.players else ():
            wanted = any(
                lists[name].admits(awarder.players[rival]) for name in taken.get(winner, ())
            )
            odd_unit = totals.get(rival) == totals[winner]
            capped = awards.rounded.get(rival, 0) == awarder.rounding.limits.get(rival)
            if (wanted or odd_unit) and not capped and awards.rounded.get(rival, 0) < cents:
                yield winner, rival, None
                break
