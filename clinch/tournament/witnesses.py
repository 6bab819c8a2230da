"""Shows that bounds on the teams' trophies are exact, by finding an outcome for all they allow.

It changes no claim: where it fails, the same bounds are only marked as perhaps too wide.
"""

from collections.abc import Mapping

import numpy as np

from clinch.arrays import Array
from clinch.outcomes.budget import Spending
from clinch.outcomes.prospects import Span
from clinch.standings.crosstable import Results
from clinch.tournament.awarder import TeamAwarder
from clinch.tournament.entrants import Entrants
from clinch.tournament.places import Extreme

_ROUNDS = 5
_OUTCOMES = 2_000


def all_can_happen(
    awarder: TeamAwarder,
    entrants: Entrants,
    extremes: Mapping[int, tuple[Extreme, Extreme]],
    places: Mapping[int, Span],
    spending: Spending,
) -> bool:
    """Whether each team is seen in every place within its span. All past the trophies are one."""
    none = len(awarder.contest.trophies) + 1
    unseen = {
        t: set(range(x, min(y, none) + 1)) for t, (x, y) in places.items() if x < min(y, none)
    }
    rng = np.random.default_rng(0)
    for _ in range(_ROUNDS):
        if not unseen:
            break
        aims = [
            (team, best)
            for team, left in unseen.items()
            for best in (True, False)
            if left - {none if best else places[team].least}
        ]
        tries = max(_OUTCOMES // max(len(aims), 1), 20)
        spending.spend(_OUTCOMES * len(awarder.open_games))
        leaning = [
            _near(
                extremes[team][not best],
                entrants.opponents_seats(team),
                best,
                (len(awarder.open_games), tries),
                rng,
            )
            for team, best in aims
        ]
        white = np.hstack(leaning)
        standings = awarder.standings([Results((row, 2 - row), True) for row in white])
        holders = [np.broadcast_to(x, white.shape[1]) for x in awarder.trophies(standings).values()]
        for team in list(unseen):
            holds = np.array(holders) == team
            unseen[team] -= {
                *(np.flatnonzero(holds.any(1)) + 1).tolist(),
                0 if holds.any(0).all() else none,
            }
            if not unseen[team]:
                del unseen[team]
    return not unseen


def _near(
    extreme: Extreme,
    opponents: list[tuple[int, int]],
    best: bool,
    shape: tuple[int, int],
    rng: np.random.Generator,
) -> Array:
    """White's half points in each game, in outcomes ever further from a team's best or worst."""
    white = rng.integers(0, 3, shape)
    # Its tiebreaks rise with the scores of those whom it has played.
    for game, side in opponents:
        white[game] = np.where(rng.random(shape[1]) < 0.9, abs(2 * side - 2 * best), white[game])
    for index, assigned in enumerate(extreme.finishes.values()):
        white[list(assigned), index :: len(extreme.finishes)] = np.array([*assigned.values()])[
            :, None
        ]
    stray = rng.random(shape) < np.maximum(np.linspace(-0.3, 0.8, shape[1]), 0) ** 2
    return np.where(stray, rng.integers(0, 3, shape), white)
