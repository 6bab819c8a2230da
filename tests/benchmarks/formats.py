"""Time and memory to read and to merge a nine-round section, at 300 and at 3,000 players."""

import gc
import time
import tracemalloc
from collections import defaultdict
from functools import partial

from tabulate import tabulate

from clinch_service.formats import merge
from clinch_service.system.collector import calm_the_collector
from tests.formats import simulated

SMALL, LARGE = 300, 3_000
FORMATS = ("section file", "trf", "sjson", "swisssys csv", "wintd", "chess-results html", "xlsx")


def _milliseconds(jobs):
    """The mean processor time of a job."""
    gc.collect()
    start = time.process_time()
    for job in jobs:
        job()
    return (time.process_time() - start) * 1000 / len(jobs)


def _megabytes(job):
    tracemalloc.start()
    job()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak / 2**20


def _jobs(players):
    """Ten small events stand against one large: a small one read again would be all in caches."""
    jobs = defaultdict(list)
    for seed in range(LARGE // players):
        event = simulated.swiss(players, 9, players // 4, seed, f"Player {seed}-{{}}")
        for name in FORMATS:
            jobs[name].append(partial(simulated.read, simulated.WRITERS[name](event)))
        before, newer = simulated.before_last_round(event), simulated.read(simulated.wintd(event))
        jobs["merge of a new round"].append(partial(merge, before, newer))
    return jobs


def main() -> None:
    sizes = _jobs(SMALL), _jobs(LARGE)
    # As the service's workers and the prizes command do.
    calm_the_collector()
    rows = []
    for name in sizes[0]:
        runs = [[_milliseconds(jobs[name]) for jobs in sizes] for _ in range(2)]
        ms = [min(each) for each in zip(*runs, strict=True)]
        mb = [_megabytes(jobs[name][0]) for jobs in sizes]
        rows.append((name, *ms, ms[1] / ms[0], *mb, mb[1] / mb[0]))
    headers = ["", "ms, 300", "ms, 3,000", "ratio", "MB, 300", "MB, 3,000", "ratio"]
    print(tabulate(rows, headers, floatfmt=".1f"))
    print("Simulated events. Ten times the players: a ratio near 10 is growth in step with size.")
