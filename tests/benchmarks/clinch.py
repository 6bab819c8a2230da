"""Clinch detection against plain enumeration, in processor time.

B is what plain enumeration takes on the same event's ten-game position, with each score group's
settlement cached. So that slow award code cannot flatter the ratios, every B is scaled down if
the club's is over five seconds. Each position is timed from its section, with nothing cached.
"""

import random
import statistics
import time
import tracemalloc
from collections import Counter
from functools import partial
from operator import itemgetter

from tabulate import tabulate

from clinch import Budget
from clinch.awards import Awarder
from clinch.outcomes.budget import Spending
from clinch.outcomes.engine import cash_of
from clinch.outcomes.position import Position
from clinch.section.results import ORDINARY_RESULTS
from tests.needs import SHARED
from tests.outcomes.enumeration import cash_spans, outcomes, remembering
from tests.outcomes.events import scholastic, simulated, tangled
from tests.outcomes.last_rounds import shared_position, with_games_left, with_trophies
from tests.outcomes.oracle import forecast_of
from tests.outcomes.witnesses import answers

TEN_GAMES = ["club", "weekend", "big-open", "one-big-section"]
WHOLE_ROUNDS = ["club", "big-under", "big-open", "weekend"]
LARGEST = ["one-big-section", "festival"]
SLOWEST_CLUB = 5.0
FRESH_SEEDS = 5
TANGLED_SEEDS = 30


def timed(work, repeats=5):
    """The least processor time of a few runs, with the result."""
    times = []
    while len(times) < repeats and sum(times) < 0.5:
        start = time.process_time()
        result = work()
        times.append(time.process_time() - start)
    return min(times), result


def cash_ranges(section):
    return cash_of(Position(Awarder(section), ORDINARY_RESULTS), Spending(Budget()))


def enumerated(section):
    return cash_spans(awards for _, awards in outcomes(remembering(section), ORDINARY_RESULTS))


def baselines(position):
    seconds = {}
    for event in dict.fromkeys(TEN_GAMES + WHOLE_ROUNDS):
        ten = position(f"{event}-10")
        seconds[event], spans = timed(partial(enumerated, ten))
        found = {p: each.span for p, each in cash_ranges(ten).players.items()}
        assert spans == {player: span for player, span in found.items() if span.most}
    scale = min(SLOWEST_CLUB / seconds["club"], 1)
    rows = [(event, each, each * scale) for event, each in seconds.items()]
    print(tabulate(rows, ["Ten games", "Plain enumeration, s", "B, s"], floatfmt=".1f"), "\n")
    return {event: each * scale for event, each in seconds.items()}


def against_targets(sources, baseline):
    tasks = [
        *((e, "10", "cash", cash_ranges, 500) for e in TEN_GAMES),
        *((e, "10", "and safe cash", None, 150) for e in TEN_GAMES),
        *((e, "10", "and trophies", None, 20) for e in TEN_GAMES),
        *((e, "all", "cash and safe cash", None, 5) for e in WHOLE_ROUNDS),
    ]
    jobs = []
    for event, left, task, work, _ in tasks:
        sections = [position(f"{event}-{left}") for position in sources]
        sections = map(with_trophies, sections) if "trophies" in task else sections
        jobs.append([partial(work or partial(forecast_of, budget=Budget()), s) for s in sections])
    # A shared machine is slow for seconds at a time, so a job's five runs are spread out.
    passes = [[[timed(job, 1) for job in row] for row in jobs] for _ in range(5)]
    rows = []
    for (event, left, task, _, target), *tries in zip(tasks, *passes, strict=True):
        runs = [min(each, key=itemgetter(0)) for each in zip(*tries, strict=True)]
        first, slowest = runs[0][0], max(seconds for seconds, _ in runs[1:])
        ratios = [f"B/{baseline[event] / seconds:.0f}" for seconds in (first, slowest)]
        exact = f"{sum(result.exact for _, result in runs)} of {len(runs)}"
        name = f"{event}-{left}"
        rows.append(
            (name, task, f"B/{target}", first * 1000, ratios[0], slowest * 1000, ratios[1], exact)
        )
    headers = ["Position", "Work", "Target", "ms", "Ratio", "Slowest fresh, ms", "Ratio", "Exact"]
    print(tabulate(rows, headers, floatfmt=".1f"), "\n")


def within_the_budget(sources):
    rows = []
    for event in LARGEST:
        for number, position in enumerate(sources):
            section = position(f"{event}-all")
            seconds, ahead = timed(partial(forecast_of, section, Budget()))
            if not number:
                tracemalloc.start()
            truth = ahead if number and ahead.exact else forecast_of(section, task="first_look")
            peak = None if number else tracemalloc.get_traced_memory()[1] / 1e6
            tracemalloc.stop()
            assert truth.exact
            wrong = sum(span(ahead, p.id) != span(truth, p.id) for p in section.players)
            share = f"{1 - wrong / len(section.players):.1%}"
            source = f"fresh {number}" if number else "first"
            rows.append((f"{event}-all", source, seconds, peak, ahead.exact, share))
    headers = ["Position", "", "Seconds", "Peak MB", "Proved exact", "Players with exact ranges"]
    print(tabulate(rows, headers, floatfmt=".2f"))


def overlapping_lists(seeds, baseline):
    """The ranges, as the screens first get them; then the safe amounts, with the whole budget."""
    rows = []
    for event in TEN_GAMES[:3]:
        for name, dressed in (("cash", lambda section: section), ("and trophies", with_trophies)):
            sections = [dressed(tangled(event, seed)) for seed in seeds]
            runs = [timed(partial(forecast_of, s, Budget(), task="recall"), 1) for s in sections]
            median, slowest = (f(seconds for seconds, _ in runs) for f in (statistics.median, max))
            ratios = (f"B/{baseline[event] / seconds:.0f}" for seconds in (median, slowest))
            exact = sum(ahead.exact for _, ahead in runs)
            safe = (
                sum(forecast_of(s, Budget()).safe_exact for s in sections)
                if name == "cash"
                else None
            )
            rows.append((event, name, len(seeds), exact, median, slowest, *ratios, safe))
    headers = ["Overlapping lists", "Work", "Events", "Exact", "Median, s", "Slowest, s"]
    print(
        "\n" + tabulate(rows, [*headers, "Median", "Slowest", "Safe exact in 2 s"], floatfmt=".2f")
    )


def trophies_for_a_whole_round(seeds):
    """An answer is known to be exact if it is out or sure, or if outcomes are found both ways."""
    rows = []
    for left in (150, 75, 30):
        counted, times = Counter(), []
        for seed in seeds:
            section = with_games_left(scholastic(seed), left, random.Random(seed))
            seconds, ahead = timed(partial(forecast_of, section, Budget()), 1)
            counted.update(answers(section, ahead).values())
            times.append(seconds)
        means = [counted[answer] / len(seeds) for answer in ("out", "sure", "open", "unknown")]
        share = f"{1 - counted['unknown'] / counted.total():.0%}"
        rows.append((left, statistics.median(times), *means, share))
    headers = ["Trophies, games open", "Median, s", "Out", "Sure", "Open", "Unknown", "Known exact"]
    print("\n" + tabulate(rows, headers, floatfmt=".1f"))


def span(ahead, player):
    prospects = ahead.players.get(player)
    return (prospects.least, prospects.most) if prospects else (0, 0)


def from_shared(name):
    if name == "big-under-10":
        return with_games_left(from_shared("big-under-all"), 10, random.Random(0))
    return shared_position(SHARED, name)


def main() -> None:
    seeds = random.sample(range(100_000), FRESH_SEEDS)
    first = from_shared if SHARED.is_dir() else partial(simulated, seed=0)
    print(f"First {'../shared/positions' if SHARED.is_dir() else 'seed 0'}, then seeds {seeds}\n")
    sources = [first, *(partial(simulated, seed=seed) for seed in seeds)]
    baseline = baselines(first)
    against_targets(sources, baseline)
    within_the_budget(sources)
    overlapping_lists(random.sample(range(100_000), TANGLED_SEEDS), baseline)
    trophies_for_a_whole_round(seeds)
