"""Clinch detection for simulated schools, beside plain enumeration, in processor time.

The contest is for the best four of each school, with three cash prizes and ten trophies. The first
look is what a screen waits for; the whole also seeks the outcomes that show trophies to be exact.
"""

import random
import statistics
from functools import partial

from tabulate import tabulate

from clinch import Budget
from clinch.tournament import contest_report
from clinch.tournament.awarder import TeamAwarder
from clinch.tournament.forecast import contest_forecast
from tests.benchmarks.clinch import timed
from tests.outcomes.contests import every_outcome, schools
from tests.outcomes.last_rounds import with_games_left

PRIZES = {"cash": [500, 300, 100], "trophies": [f"Cup {n}" for n in range(1, 11)]}
ENUMERATED_GAMES = 4


def position(seed, sections, teams, left):
    contest, made = schools(seed, sections, 300, teams, **PRIZES)
    return contest, [with_games_left(each, left, random.Random(seed)) for each in made]


def main():
    seeds = random.sample(range(100_000), 5)
    seconds, _ = timed(partial(every_outcome, *position(seeds[0], 1, 60, ENUMERATED_GAMES)))
    baseline = seconds * 3 ** (10 - ENUMERATED_GAMES)
    print(f"Seeds {seeds}. B, scaled from {ENUMERATED_GAMES} games to ten: {baseline:.0f} s")
    rows = []
    for sections, teams, left in (
        (1, 60, 10),
        (1, 60, 30),
        (1, 60, 60),
        (1, 60, 150),
        (12, 200, 150),
    ):
        events = [position(seed, sections, teams, left) for seed in seeds]
        times, found = zip(*(timed(partial(contest_report, *x), 1) for x in events), strict=True)
        median = statistics.median(times)
        exact = [sum(getattr(x.exactness, part) for x in found) for part in ("cash", "trophies")]
        first = statistics.median(
            timed(partial(contest_report, *x, task="first_look"), 1)[0] for x in events
        )
        ahead = [contest_forecast(TeamAwarder(*x, None), Budget(), "everything") for x in events]
        share = 1 - sum(len(x.cautious) for x in ahead) / sum(len(x.teams) for x in ahead)
        ratio = f"B/{baseline / median:.0f}"
        rows.append(
            (sections, teams, sections * left, first, median, max(times), ratio, *exact, share)
        )
    headers = ["Sections", "Schools", "Games", "First look, s", "Whole, s", "Slowest, s", "Ratio"]
    headers += ["Cash exact", "Trophies exact", "Teams exact"]
    print(tabulate(rows, headers, floatfmt=".2f"))
