"""The ties in which the order of the tied players decided something, and what set that order."""

from collections.abc import Collection, Iterator
from decimal import Decimal
from fractions import Fraction
from typing import NamedTuple

from clinch.awards import Awarder, Awards
from clinch.section import Prize, Tiebreak, TieRuling
from clinch.standings.final import FinalStandings
from clinch.standings.tiebreaks import METHODS

_Tie = tuple[int, list[int], Prize | None]
"""A winner, their rivals with the nearest first, and the trophy if it is one."""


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
    further: tuple[int, ...] = ()
    """Those behind the rival who would have had it too, had they been ahead of the winner."""

    @property
    def is_level(self) -> bool:
        return self.ruling is None and self.tiebreak is None


def tie_decisions(awarder: Awarder, awards: Awards) -> list[TieDecision]:
    ties = (*_for_trophies(awarder, awards), *_for_cash(awarder, awards))
    return [
        _parted(awards.standings, winner, rivals[0], trophy)._replace(further=tuple(rivals[1:]))
        for winner, rivals, trophy in ties
        if rivals
    ]


def near_misses(
    standings: FinalStandings, decisions: Collection[TieDecision]
) -> Iterator[TieDecision]:
    """For everyone who lost by these, the last trophy of each list, and the last cash, to go
    before their turn came."""
    turn = {
        player: index
        for score in {standings.scores[each.winner] for each in decisions}
        for index, player in enumerate(standings.order(score))
    }
    nearest: dict[tuple[int, str | None], TieDecision] = {}
    for each in sorted(decisions, key=lambda each: turn[each.winner]):
        for loser in (each.rival, *each.further):
            if turn[loser] > turn[each.winner]:
                nearest[loser, each.trophy and each.trophy.list] = each
    for (loser, _), each in nearest.items():
        yield _parted(standings, each.winner, loser, each.trophy)


def _parted(
    standings: FinalStandings, winner: int, rival: int, trophy: Prize | None
) -> TieDecision:
    ruling = standings.ruling_between(winner, rival)
    pairs = zip(standings.values(winner), standings.values(rival), strict=True)
    parting = next((index for index, (his, hers) in enumerate(pairs) if his != hers), None)
    return TieDecision(winner, rival, trophy, ruling, None if ruling else parting)


def shown_values(
    standings: FinalStandings, player: int, names: tuple[Tiebreak, ...]
) -> list[Decimal]:
    """The player's values of the section's first tiebreaks, as they are printed."""
    values = zip(names, standings.values(player), strict=False)
    return [METHODS[name].shown(value) for name, value in values]


def _behind(standings: FinalStandings, player: int) -> list[int]:
    order = standings.order(standings.scores[player])
    return order[order.index(player) + 1 :]


def _for_trophies(awarder: Awarder, awards: Awards) -> Iterator[_Tie]:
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
                rivals = [
                    rival
                    for rival in others
                    if (ties.get(rival), standings.scores[rival])
                    == (ties[winner], standings.scores[winner])
                    and rival in assignment.group.eligible[prize.list]
                    and rival not in assignment.served
                    and took.get(rival, len(turn)) > turn[prize]
                ]
                yield winner, rivals, prize


def _for_cash(awarder: Awarder, awards: Awards) -> Iterator[_Tie]:
    standings, rounding = awards.standings, awarder.rounding
    if rounding.odd_units_by_tiebreak:
        yield from _for_odd_units(awarder, awards)
    if awards.bonus_on_tie is not None:
        yield awards.bonus_on_tie, _behind(standings, awards.bonus_on_tie), None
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
                if (first := next(rivals, None)) is not None:
                    further = [
                        rival
                        for rival in _behind(standings, first)
                        if allocator.kinds[rival].lists & lists
                        and shares.get(rival, (0, 0))[0] < share
                    ]
                    yield player, [first, *further], None
                kind = allocator.kinds[player].lists
                nearest.pop(kind, None)
                nearest[kind] = player


def _for_fewer(awarder: Awarder, awards: Awards) -> Iterator[_Tie]:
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
            yield last, [player for player in _behind(standings, last) if player in rivals], None


def _for_odd_units(awarder: Awarder, awards: Awards) -> Iterator[_Tie]:
    rounding, totals = awarder.rounding, awards.totals
    lucky = {p for p, total in totals.items() if awards.rounded[p] != rounding.cents(p, total)}
    passed_over = {p for p in totals if rounding.leftover(p, totals[p]).numerator} - lucky
    for winner in sorted(lucky):
        yield winner, [p for p in _behind(awards.standings, winner) if p in passed_over], None
