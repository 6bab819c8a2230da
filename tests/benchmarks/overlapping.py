"""From sending a result to an exact screen, in simulated sections whose prize lists overlap.

Ten games are open and a result comes each second, while safe amounts are still being proved.
The first row has an ordinary prize list.
"""

import random
import statistics
import tempfile
import time
from pathlib import Path

from tabulate import tabulate

from clinch.section.results import ORDINARY_RESULTS
from tests.outcomes.events import simulated, tangled
from tests.service.running import RunningCold


def delays(service, section, rng):
    """Of each result but the last."""
    section = section.with_boards()
    section_id = service.section(service.tournament(), section.to_json())
    with service.socket(f"/api/sections/{section_id}/live") as socket:

        def exact_with(games):
            while True:
                message = socket.next()
                if message.get("remaining_games") == games and message["exact"]:
                    return

        games = section.open_games
        exact_with(len(games))
        for played, game in enumerate(games[:-1], 1):
            started = time.perf_counter()
            service.result(section_id, game.round, game.board, rng.choice(ORDINARY_RESULTS))
            exact_with(len(games) - played)
            yield (delay := time.perf_counter() - started)
            time.sleep(max(0, 1 - delay))


def main():
    seeds, rng = random.sample(range(100_000), 2), random.Random(0)
    events = {"ordinary club": [simulated("club-10", seed) for seed in seeds]}
    events |= {x: [tangled(x, seed) for seed in seeds] for x in ("club", "weekend", "big-open")}
    rows = []
    with tempfile.TemporaryDirectory() as folder, RunningCold(str(Path(folder, "a.db"))) as service:
        for name, sections in events.items():
            taken = [1000 * x for section in sections for x in delays(service, section, rng)]
            median = statistics.median(taken)
            rows.append((name, median, median / (rows[0][1] if rows else median), max(taken)))
    print(f"Seeds {seeds}")
    print(tabulate(rows, ["Section", "Median, ms", "Ratio", "Slowest, ms"], floatfmt=".1f"))
