"""Who gets each trophy (rule 33D), in one outcome or in many at once.

The best-placed player chooses first, and all prefer the trophies in the same order. So each place
in turn goes to the best eligible player who has not had an earlier one.
"""

import math
from collections import Counter
from collections.abc import Iterable, Mapping

import numpy as np

from clinch.arrays import (
    Array,
    PerOutcome,
    distinct,
    highest,
    lowest,
    stacked,
    unstacked,
    values_of,
    where,
)
from clinch.section import Prize
from clinch.standings.order import NOBODY, Figures, Standings
from clinch.trophies.groups import TrophyGroup, TrophyTier

Holders = dict[Prize, PerOutcome]
"""The id of the player on each place, or NOBODY. A skipped place has its player too."""


def holding(holders: Iterable[PerOutcome]) -> Figures:
    """For each player who ever has one of these places, whether they do."""
    holds: Figures = {}
    for holder in holders:
        for player in set(values_of(holder)) - {NOBODY}:
            holds[player] = holds.get(player, False) | (holder == player)
    return holds


def within_reach(group: TrophyGroup, figures: Figures) -> dict[str, list[int]]:
    """For each list, the players whom some figure (a score, say) leaves a chance of a place."""
    places = Counter(place.prize.list for place in group.places)
    found = {}
    for name in places:
        eligible = group.eligible[name]
        # No more of the list's players than this can be given a place of any list.
        taken = sum(
            n for other, n in places.items() if not eligible.isdisjoint(group.eligible[other])
        )
        players = [player for player in figures if player in eligible]
        worst = sorted([lowest(figures[player]) for player in players], reverse=True)
        floor = worst[taken - 1] if 0 < taken <= len(worst) else -math.inf
        found[name] = [player for player in players if highest(figures[player]) >= floor]
    return found


def assign(group: TrophyGroup, standings: Standings) -> Holders:
    scores = standings.scores_for(group.upset)
    players = sorted(set().union(*within_reach(group, scores).values()))
    if not players:
        return {place.prize: NOBODY for place in group.places}
    keys = standings.keys(players, group.upset)
    if group.upset:
        keys = {player: where(scores[player] > 0, key, NOBODY) for player, key in keys.items()}
    reach = within_reach(group, keys)
    contenders = sorted(set().union(*reach.values()))

    # Players go by their row in these tables, whose last row stands for nobody.
    waiting, shape = stacked([*(keys[player] for player in contenders), NOBODY])
    row_of = np.full(len(players), NOBODY)
    row_of[np.searchsorted(players, contenders)] = np.arange(len(contenders))
    rows = {name: np.append(np.searchsorted(contenders, x), NOBODY) for name, x in reach.items()}
    rows = {name: each.astype(np.intp) for name, each in rows.items()}
    outcomes = np.arange(waiting.shape[1])
    holders: dict[Prize, Array] = {}
    for tier in group.tiers:
        at_the_start = waiting.copy() if tier.moves_up else waiting
        passed: dict[str, list[Array]] = {each.name: [] for each in tier.lists}
        for prize, trophy in tier.places:
            offers = waiting[rows[prize.list]]
            for holder in passed[prize.list]:
                offers[rows[prize.list][:, None] == holder] = NOBODY
            best = offers.max(0)
            holders[prize] = np.where(best == NOBODY, NOBODY, row_of[best % len(players)])
            if trophy:
                waiting[holders[prize], outcomes] = NOBODY
            else:
                # A skipped place uses up the player's turn in that list, and in no other.
                passed[prize.list].append(holders[prize])
        if tier.moves_up:
            on, _ = stacked([*(scores[p] for p in contenders), np.zeros(shape, int)])
            holders |= _moved_up(tier, holders, on)
            waiting = at_the_start
            for place in (each for each in tier.places if each.trophy):
                waiting[holders[place.prize], outcomes] = NOBODY
    ids = np.array([*contenders, NOBODY])
    return {prize: unstacked(ids[holder], shape) for prize, holder in holders.items()}


def _moved_up(
    tier: TrophyTier, holders: Mapping[Prize, Array], scores: Array
) -> dict[Prize, Array]:
    """Each distinct assignment is gone through once."""
    prizes = [place.prize for place in tier.places]
    rows = np.array([holders[prize] for prize in prizes])
    on = np.take_along_axis(scores, rows, 0)
    chosen, like = distinct(rows, on)
    moved = [
        [*_move_up(tier, dict(zip(prizes, x, strict=True)), dict(zip(x, y, strict=True))).values()]
        for x, y in zip(rows[:, chosen].T.tolist(), on[:, chosen].T.tolist(), strict=True)
    ]
    return dict(zip(prizes, np.array(moved).T[:, like], strict=True))


def _move_up(tier: TrophyTier, on: dict[Prize, int], scores: Mapping[int, int]) -> dict[Prize, int]:
    """A player on a skipped place takes the next trophy from a winner on the same score."""
    skipped = {place.prize for place in tier.places if not place.trophy}
    for each in tier.lists:
        waiting: list[tuple[Prize, int]] = []
        for prize, _ in tier.places_of(each.name):
            holder = on[prize]
            if holder == NOBODY:
                continue
            if prize not in skipped:
                waiting = [one for one in waiting if scores[one[1]] == scores[holder]]
                if waiting:
                    place, on[prize] = waiting.pop(0)
                    if place in skipped:
                        on[place] = NOBODY
                    waiting.append((prize, holder))
            elif all(player != holder for other, player in on.items() if other not in skipped):
                waiting.append((prize, holder))
    return on
