"""Time and memory to read and to merge a nine-round section, at 300 and at 3,000 players."""

import gc
import time
import tracemalloc
from functools import partial

from tabulate import tabulate

from clinch_service.formats import merge
from tests.formats import simulated

SIZES = (300, 3_000)
FORMATS = ("section file", "trf", "sjson", "swisssys csv", "wintd", "chess-results html", "xlsx")


def _cost(work):
    """The least processor time of two runs, and the most memory that Python held in a third."""
    times = []
    for _ in range(2):
        gc.collect()
        start = time.process_time()
        work()
        times.append(time.process_time() - start)
    tracemalloc.start()
    work()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return min(times) * 1000, peak / 2**20


def _jobs(players):
    event = simulated.swiss(players, rounds=9, open_games=players // 4)
    for name in FORMATS:
        yield name, partial(simulated.read, simulated.WRITERS[name](event))
    newer = simulated.read(simulated.wintd(event))
    yield "merge of a new round", partial(merge, simulated.before_last_round(event), newer)


def main() -> None:
    small, large = ({name: _cost(work) for name, work in _jobs(size)} for size in SIZES)
    rows = [
        (name, ms, large[name][0], large[name][0] / ms, mb, large[name][1], large[name][1] / mb)
        for name, (ms, mb) in small.items()
    ]
    headers = ["", "ms, 300", "ms, 3,000", "ratio", "MB, 300", "MB, 3,000", "ratio"]
    print(tabulate(rows, headers, floatfmt=".1f"))
    print("Simulated events. Ten times the players: a ratio near 10 is growth in step with size.")
