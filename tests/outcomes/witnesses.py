"""Looks for outcomes that show a forecast's doubt about trophies to be real."""

import numpy as np

from clinch.awards import Awarder
from clinch.outcomes.prospects import NO_PROSPECTS
from clinch.standings.crosstable import Results

TRIES = 400


def answers(section, ahead, seed=0):
    """Each player's answer to "a trophy or not?": out, sure, open (both have been seen to happen),
    or unknown (the forecast leaves it open, and no outcome found shows that it is)."""
    awarder, rng = Awarder(section), np.random.default_rng(seed)
    said = {player: ahead.players.get(player, NO_PROSPECTS) for player in awarder.players}
    doubtful = {
        p for p, each in said.items() if each.possible_trophies and not each.sure_of_a_trophy
    }
    unseen = {(player, wins) for player in doubtful for wins in (False, True)}

    def tried(white):
        """`white` has White's half points in each game, for each of some outcomes."""
        standings = awarder.standings([Results((each, 2 - each), True) for each in white])
        holders = [np.broadcast_to(x, white.shape[1]) for x in awarder.trophies(standings).values()]
        for player, each in said.items():
            wins = (np.array(holders) == player).any(0)
            assert wins.all() or not each.sure_of_a_trophy
            assert each.possible_trophies or not wins.any()
            unseen.difference_update((player, bool(seen)) for seen in (wins.all(), wins.any()))

    tried(rng.integers(0, 3, (len(awarder.open_games), TRIES)))
    for player, wins in sorted(unseen):
        if (player, wins) in unseen:
            tried(_directed(awarder, player, wins, rng))
    answer = {p: "sure" if each.sure_of_a_trophy else "out" for p, each in said.items()}
    return answer | dict.fromkeys(doubtful, "open") | {player: "unknown" for player, _ in unseen}


def _directed(awarder, player, wins, rng):
    """Outcomes that lean each game the way that helps, or harms, one player."""
    scores, sign = awarder.scores, 1 if wins else -1
    eligible = [
        e for group in awarder.trophy_groups for e in group.eligible.values() if player in e
    ]
    narrowest = min(eligible, key=len)
    met = [opponent for opponent, _ in awarder.crosstable.rows[player].games]
    playing = any(player in (game.white, game.black) for game in awarder.open_games)
    final = scores[player] + 2 * (wins and playing)
    # What each aim is worth differs from try to try, as they pull against each other.
    tiebreak, rival, level, classmate, placed, crowd = rng.exponential(1, (6, TRIES)) ** 2
    cut = np.sort(list(scores.values()))[-len(awarder.trophy_groups[0].tiers[0].places)]
    cut = cut + rng.integers(0, 3, TRIES)

    def worth(other, halves):
        if other == player:
            return 1000 * halves
        score = scores.get(other, -9) + halves
        ahead = (score > final) + level / (1 + level) * (score == final)
        harm = rival * ahead + crowd * (score > cut)
        if other in narrowest:
            harm = harm + 5 * classmate * ahead * (1 - (placed > 0.5) * (score > cut))
        return tiebreak * halves * met.count(other) - harm

    rows = []
    for game in awarder.open_games:
        leaning = [sign * (worth(game.white, x) + worth(game.black, 2 - x)) for x in range(3)]
        rows.append(np.argmax(np.array(leaning) + 0.02 * rng.random((3, TRIES)), 0))
    return np.array(rows)
