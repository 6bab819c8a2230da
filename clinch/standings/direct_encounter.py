"""FIDE's direct encounter (C.07, 6). It orders a tie as a whole, and has no value for one player.

A tie is given as its possible members, each with whether they are in it.
"""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from functools import reduce
from operator import and_

from clinch.arrays import PerOutcome, highest, lowest, maximum, plain, total, values_of, where
from clinch.standings.crosstable import Crosstable

_HALF = 720_720
"""A half point, in parts fine enough for the mean of up to 16 meetings."""

_Figures = dict[int, PerOutcome]
_Meetings = Mapping[int, Mapping[int, tuple[PerOutcome, PerOutcome]]]
"""For each player and opponent: the mean points, and 1 if they have met."""


def direct_encounter(table: Crosstable, keys: Mapping[int, PerOutcome], forfeits: bool) -> _Figures:
    """Each player's place among those with the same key, negated; 0 where it parts none of them."""
    ties: defaultdict[int, list[int]] = defaultdict(list)
    for player, key in keys.items():
        for value in values_of(key):
            ties[value].append(player)
    forfeits = forfeits or table.round_robin
    meetings = {player: dict(_meetings(table, player, keys, forfeits)) for player in keys}
    found: _Figures = dict.fromkeys(keys, 0)
    for value, players in ties.items():
        members = set(players)
        if any(not members.isdisjoint(meetings[player]) for player in players):
            tie = {player: keys[player] == value for player in players}
            for player, place in _places(tie, meetings, table.round_robin).items():
                found[player] = found[player] - place
    return found


def _meetings(
    table: Crosstable, player: int, among: Mapping[int, object], forfeits: bool
) -> Iterator[tuple[int, tuple[PerOutcome, PerOutcome]]]:
    games: defaultdict[int, list[tuple[PerOutcome, PerOutcome]]] = defaultdict(list)
    for opponent, cell in table.rows[player].pairings if forfeits else table.rows[player].games:
        if opponent in among:
            games[opponent].append((cell.halves, forfeits or cell.played))
    for opponent, each in games.items():
        count = total([counts for _, counts in each])
        points = total([halves * counts for halves, counts in each])
        yield opponent, (points * _HALF // maximum(count, 1), (count > 0) * 1)


def _places(tie: _Figures, meetings: _Meetings, round_robin: bool) -> _Figures:
    """From 1 up, after the rule is applied again to any who stay level. 0 outside the tie, and
    where it stays whole."""
    tie = {player: plain(here * 1) for player, here in tie.items() if highest(here)}
    met = {p: [(tie[q], *x) for q, x in meetings[p].items() if q in tie] for p in tie}
    # One who has met none of the others could still catch any of them.
    stranger = not round_robin and any(lowest(tie[p]) and not met[p] for p in tie)
    if stranger or not any(met.values()):
        return {}
    points = {p: total([here * mean for here, mean, _ in met[p]]) for p in tie}
    size = total(tie.values())
    if not round_robin:
        missing = {p: size - 1 - total([here * once for here, _, once in met[p]]) for p in tie}
        points = _as_far_as_certain(tie, points, missing)

    places: _Figures = {}
    ahead, waiting = 0, {player: where(tie[player], points[player], -1) for player in tie}
    while highest(top := reduce(maximum, waiting.values())) >= 0:
        level = {player: (own == top) & (top >= 0) for player, own in waiting.items()}
        count = total(level.values())
        parted = {player: here & (count < size) for player, here in level.items()}
        again = _places({p: x & (count > 1) for p, x in parted.items()}, meetings, round_robin)
        for player, here in parted.items():
            if highest(here):
                place = here * (ahead + maximum(again.get(player, 0), 1))
                places[player] = places.get(player, 0) + place
        waiting = {player: where(level[player], -1, own) for player, own in waiting.items()}
        ahead = ahead + count
    return places


def _as_far_as_certain(tie: _Figures, points: _Figures, missing: _Figures) -> _Figures:
    """Where some have not met, points count only for those who lead however the missing games
    would end (6.3). All others get 0."""
    all_met = reduce(and_, [tie[player] * missing[player] == 0 for player in tie])
    best = {p: where(tie[p], points[p] + 2 * _HALF * missing[p], -1) for p in tie}
    waiting = {player: where(tie[player], points[player], -1) for player in tie}
    counted: _Figures = {player: all_met * points[player] for player in tie}
    going = where(all_met, False, True)
    while True:
        top = reduce(maximum, waiting.values())
        going = going & (top >= 0) & (total([each >= top for each in best.values()]) == 1)
        if not highest(going):
            return counted
        for player in tie:
            if highest(leads := going & (waiting[player] == top)):
                counted[player] = counted[player] + leads * top
                waiting[player], best[player] = (
                    where(leads, -1, x[player]) for x in (waiting, best)
                )
