"""Clinch detection for simulated schools, beside plain enumeration, in processor time.

The contest is for the best four of each school, with three cash prizes and ten trophies.
"""

import random
import statistics
from functools import partial

from tabulate import tabulate

from clinch.tournament import contest_report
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
    for sections, teams, left in ((1, 60, 10), (1, 60, 30), (1, 60, 150), (12, 200, 150)):
        events = [position(seed, sections, teams, left) for seed in seeds]
        times, found = zip(*(timed(partial(contest_report, *x), 1) for x in events), strict=True)
        median = statistics.median(times)
        exact = [sum(getattr(x.exactness, part) for x in found) for part in ("cash", "trophies")]
        lines = [line for each in found for line in each.report.players]
        out = sum(line.status == "out" for line in lines) / len(seeds)
        sure = sum(line.sure_of_a_trophy for line in lines) / len(seeds)
        ratio = f"B/{baseline / median:.0f}"
        rows.append(
            (sections, teams, sections * left, median, max(times), ratio, *exact, out, sure)
        )
    headers = ["Sections", "Schools", "Games", "Median, s", "Slowest, s", "Ratio"]
    print(
        tabulate(rows, [*headers, "Places exact", "Trophies exact", "Out", "Sure"], floatfmt=".2f")
    )
