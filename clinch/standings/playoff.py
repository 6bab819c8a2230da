"""An announced playoff for first place: who plays in it, and what its result does to the order."""

from collections.abc import Mapping, Sequence

import numpy as np

from clinch.arrays import PerOutcome, stacked, unstacked
from clinch.section import Section


def _lowest_for_a_playoff(section: Section) -> float:
    """The lowest score on which a tie for first is played off, in half points."""
    playoff = section.rules.playoff
    if playoff is None:
        return np.inf
    rounds = section.rounds or section.latest_round
    return 2 * rounds * section.games_per_round if playoff.perfect_only else -np.inf


def playing_off(section: Section, top_score: PerOutcome, tied: PerOutcome) -> PerOutcome:
    """How many play off, where so many are `tied` for first. They are the best on tiebreak."""
    playoff = section.rules.playoff
    players = np.minimum(tied, 2) if playoff and playoff.players == 2 else tied
    return players * ((tied > 1) & (top_score >= _lowest_for_a_playoff(section)))


def played_off(
    section: Section,
    scores: Mapping[int, PerOutcome],
    keys: Mapping[int, PerOutcome],
    finishes: Sequence[PerOutcome],
) -> dict[int, PerOutcome]:
    """The keys of all who may be first, once the playoff's players have their places from it.

    `finishes` has a number for the best on tiebreak, the second and so on: the lowest wins.
    """
    table, shape = stacked([*keys.values(), *(scores[player] for player in keys), *finishes])
    key, score, finish = np.split(table, [len(keys), 2 * len(keys)])
    order = np.argsort(-key, 0)[: len(finishes)]
    players = playing_off(section, score.max(0), (score == score.max(0)).sum(0))
    turn = np.arange(len(order))[:, None]
    finish = np.where(turn < players, finish[: len(order)], finish.max() + 1 + turn)
    after = np.take_along_axis(order, np.argsort(finish, 0), 0)
    np.put_along_axis(key, after, np.take_along_axis(key, order, 0), 0)
    return {player: unstacked(row, shape) for player, row in zip(keys, key, strict=True)}
