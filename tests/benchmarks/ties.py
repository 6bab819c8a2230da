"""How long a large tie across many lists takes, beside the same tie with place prizes alone."""

import random
import time

from clinch import InputError, Section, prize_report

SEEDS = 30


def tie(rng, *, bands, unders, tags):
    """A simulated section of 60 players on one score."""
    names = [f"Tag {number}" for number in range(tags)]
    step = 1200 // max(bands, 1)
    categories = [
        *(
            {"min_rating": 1000 + n * step, "max_rating": 999 + (n + 1) * step}
            for n in range(bands)
        ),
        *({"max_rating": 2099 - n * 170} for n in range(unders)),
        *({"tag": name} for name in names),
    ]
    prizes = [{"name": "Place", "cash": [1000, 600, 400, 200, 100]}]
    for number, category in enumerate(categories):
        cash = sorted((rng.randrange(50, 900, 10) for _ in range(rng.randint(2, 5))), reverse=True)
        prizes.append({"name": f"List {number}", "cash": cash, **category})
    players = [
        {
            "id": number,
            "name": f"Player {number}",
            "rating": rng.randrange(1000, 2400),
            "score": "4",
            "tags": [name for name in names if rng.random() < min(0.3, 2 / tags)],
        }
        for number in range(60)
    ]
    return Section.parse({"players": players, "prizes": prizes})


def timed(section):
    started = time.process_time()
    try:
        prize_report(section)
    except InputError:
        return time.process_time() - started, True
    return time.process_time() - started, False


def main():
    print(f"A 60-way tie, whole report, {SEEDS} simulated set-ups each")
    baseline = None
    for label, bands, unders, tags in (
        ("place prizes only", 0, 0, 0),
        ("6 bands, 6 unders, 3 tags", 6, 6, 3),
        ("12 bands, 3 tags", 12, 0, 3),
        ("31 overlapping tags", 0, 0, 31),
    ):
        sections = (
            tie(random.Random(n), bands=bands, unders=unders, tags=tags) for n in range(SEEDS)
        )
        seconds, refused = zip(*sorted(map(timed, sections)), strict=True)
        median = seconds[SEEDS // 2]
        baseline = baseline or median
        print(
            f"{label:<28} median {median * 1000:6.1f} ms ({median / baseline:5.1f} ×)"
            f"  slowest {seconds[-1] * 1000:7.1f} ms  refused {sum(refused)}"
        )
