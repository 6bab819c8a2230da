"""Time to work out a newer file for a whole tournament, at 3 and at 60 sections of 200."""

import gc
import json
import time

from tabulate import tabulate

from clinch_service.imports.proposal import propose
from clinch_service.ledger.fold import Ledger
from clinch_service.system.collector import calm_the_collector
from tests.formats import simulated

FEW, MANY, PLAYERS = 3, 60, 200
NAMINGS = {
    "other players in each section": "Player {n}-{{}}",
    "the same names in all": "Player {{}}",
}


def _seconds(sections, naming):
    """The least processor time of three runs."""
    events = [
        simulated.swiss(PLAYERS, 3, 20, n, naming.format(n=n)).changed(name=f"Section {n}")
        for n in range(sections)
    ]
    ledgers = {
        each.name: Ledger(each.name, "", section=simulated.before_last_round(each))
        for each in events
    }
    files = [("sections.json", json.dumps([each.to_json() for each in events]).encode())]
    times = []
    for _ in range(3):
        gc.collect()
        start = time.process_time()
        proposals = propose(files, ledgers)
        times.append(time.process_time() - start)
        assert [each.into for each in proposals] == list(ledgers)
    return min(times)


def main() -> None:
    calm_the_collector()
    rows = []
    for label, naming in NAMINGS.items():
        few, many = _seconds(FEW, naming), _seconds(MANY, naming)
        rows.append((label, few, many, many / few))
    print(tabulate(rows, ["", f"s, {FEW}", f"s, {MANY}", "ratio"], floatfmt=".2f"))
    print(f"Simulated events. A ratio near {MANY // FEW} is growth in step with size.")
