"""The ties in which the order of the tied players decided something, and what set that order."""

from collections.abc import Iterator
from decimal import Decimal
from fractions import Fraction
from itertools import islice
from typing import NamedTuple

from clinch.awards import Awarder, Awards
from clinch.section import Prize, Tiebreak, TieRuling
from clinch.standings.final import FinalStandings
from clinch.standings.tiebreaks import METHODS


class TieDecision(NamedTuple):
    winner: int
    rival: int
    """The nearest player on the same score who would have had it instead. They are behind the
    winner, unless they stand on a place that the list skips."""
    trophy: Prize | None
    """None where cash was at stake."""
    ruling: TieRuling | None
    tiebreak: int | None
    """Which of the section's tiebreaks parts them. With no ruling either, the last resort did."""

    @property
    def is_level(self) -> bool:
        return self.ruling is None and self.tiebreak is None


def tie_decisions(awarder: Awarder, awards: Awards) -> list[TieDecision]:
    standings = awards.standings
    found = []
    for winner, rival, trophy in (*_for_trophies(awarder, awards), *_for_cash(awarder, awards)):
        ruling = standings.ruling_between(winner, rival)
        pairs = zip(standings.values(winner), standings.values(rival), strict=True)
        parting = next((index for index, (his, hers) in enumerate(pairs) if his != hers), None)
        found.append(TieDecision(winner, rival, trophy, ruling, None if ruling else parting))
    return found


def shown_values(
    standings: FinalStandings, player: int, names: tuple[Tiebreak, ...]
) -> list[Decimal]:
    """The player's values of the section's first tiebreaks, as they are printed."""
    values = zip(names, standings.values(player), strict=False)
    return [METHODS[name].shown(value) for name, value in values]


def _behind(standings: FinalStandings, player: int) -> list[int]:
    order = standings.order(standings.scores[player])
    return order[order.index(player) + 1 :]


def _for_trophies(awarder: Awarder, awards: Awards) -> Iterator[tuple[int, int, Prize]]:
    standings = awards.standings
    for assignment in awards.assignments:
        ties = standings.scores_for(assignment.group.upset)
        turn = {place.prize: index for index, place in enumerate(assignment.tier.places)}
        took = {player: turn[prize] for prize, player in assignment.holders.items()}
        for prize, winner in assignment.holders.items():
            if prize in awarder.given:
                continue
            skipped = [p for place, p in assignment.skipped.items() if place.list == prize.list]
            for others in (skipped[::-1], _behind(standings, winner)):
                rivals = (
                    rival
                    for rival in others
                    if (ties.get(rival), standings.scores[rival])
                    == (ties[winner], standings.scores[winner])
                    and rival in assignment.group.eligible[prize.list]
                    and rival not in assignment.served
                    and took.get(rival, len(turn)) > turn[prize]
                )
                yield from ((winner, rival, prize) for rival in islice(rivals, 1))


def _for_cash(awarder: Awarder, awards: Awards) -> Iterator[tuple[int, int, None]]:
    standings, rounding = awards.standings, awarder.rounding
    if rounding.odd_units_by_tiebreak:
        yield from _for_odd_units(awarder, awards)
    if awards.bonus_on_tie is not None:
        yield awards.bonus_on_tie, _behind(standings, awards.bonus_on_tie)[0], None
    yield from _for_fewer(awarder, awards)
    for allocator in awarder.allocators:
        if allocator.ties not in ("rank", "hort"):
            continue
        shares: dict[int, tuple[Fraction, int]] = {}
        for tie in (each for each in awards.ties if each.allocator is allocator):
            for pool in tie.pools:
                lists = sum({1 << each.list for each in pool.prizes})
                shares |= {player: (tie.shares[player], lists) for player in pool.players}
        for score in {standings.scores[player] for player in shares}:
            # From the bottom up, keeping for each kind of player the nearest one below.
            nearest: dict[int, int] = {}
            for player in reversed(standings.order(score)):
                share, lists = shares.get(player, (0, 0))
                rivals = (
                    rival
                    for kind, rival in reversed(nearest.items())
                    if kind & lists and shares.get(rival, (0, 0))[0] < share
                )
                yield from ((player, rival, None) for rival in islice(rivals, 1))
                kind = allocator.kinds[player].lists
                nearest.pop(kind, None)
                nearest[kind] = player


def _for_fewer(awarder: Awarder, awards: Awards) -> Iterator[tuple[int, int, None]]:
    """Whole prizes among pooled ones, and pools that a least share keeps small."""
    standings = awards.standings
    for tie in (each for each in awards.ties if each.allocator.ties == "mixed"):
        for pool in tie.pools:
            rivals, last = tie.left_out(pool), standings.best_first(pool.players)[-1]
            rule = awarder.section.ties_of(tie.allocator.prizes.lists[pool.prizes[0].list])
            if rule == "lowest_rated":
                rivals = [
                    p for p in rivals if awarder.players[p].rating == awarder.players[last].rating
                ]
            behind = (player for player in _behind(standings, last) if player in rivals)
            yield from ((last, rival, None) for rival in islice(behind, 1))


def _for_odd_units(awarder: Awarder, awards: Awards) -> Iterator[tuple[int, int, None]]:
    rounding, totals = awarder.rounding, awards.totals
    lucky = {p for p, total in totals.items() if awards.rounded[p] != rounding.cents(p, total)}
    passed_over = {p for p in totals if rounding.leftover(p, totals[p]).numerator} - lucky
    for winner in sorted(lucky):
        rivals = (p for p in _behind(awards.standings, winner) if p in passed_over)
        yield from ((winner, rival, None) for rival in islice(rivals, 1))
