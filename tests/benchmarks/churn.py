"""The service's memory while viewers come and go and results pour into 35 sections.

CHURN_SECONDS=600 runs it for ten minutes.
"""

import os
import time
from itertools import cycle

from tabulate import tabulate

from tests.benchmarks.crowd import Crowd, service
from tests.outcomes.events import simulated

SHAPES = ["big-open-10"] * 12 + ["big-under-10"] * 12 + ["weekend-10"] * 3 + ["club-10"] * 8
VIEWERS, TURNOVER, STEP_SECONDS, SAMPLES = 500, 10, 0.25, 10


def main() -> None:
    seconds = float(os.environ.get("CHURN_SECONDS", 60))
    sections = [simulated(shape, seed) for seed, shape in enumerate(SHAPES)]
    print(f"{len(sections)} sections, {sum(len(each.players) for each in sections):,} players")
    with service() as running:
        path, boards = running.tournament(sections)
        turns, rows, steps = cycle(boards), [], 0
        with Crowd(running.port, path, VIEWERS) as crowd:
            crowd.hear(boards[-1].mark())
            began = time.monotonic()
            for sample in range(1, SAMPLES + 1):
                while (step := time.monotonic()) < began + seconds * sample / SAMPLES:
                    board, steps = next(turns), steps + 1
                    crowd.leave(TURNOVER)
                    crowd.join(TURNOVER)
                    crowd.hear(board.enter())
                    running.api.get(f"/api/sections/{board.id}/report?view=public")
                    running.ready_at()
                    time.sleep(max(0, step + STEP_SECONDS - time.monotonic()))
                workers = sum(each.memory_info().rss for each in running.process.children())
                counts = [round(step - began), steps, VIEWERS + steps * TURNOVER]
                rows.append([*counts, running.memory() / 2**20, workers / 2**20])
    headers = ["seconds", "results", "sockets opened", "service, MiB", "workers, MiB"]
    print(tabulate(rows, headers, floatfmt=".1f"))
