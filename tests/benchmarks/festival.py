"""A festival of 35 sections and 6,000 players, beside a database with one of its sections alone.

Every result of the earlier rounds is an event of its own, as if typed in.
"""

import random
import statistics
import tempfile
import time
from pathlib import Path

import psutil

from clinch_service.ledger import commands
from clinch_service.ledger.events import ResultEntered
from clinch_service.store import tournaments
from tests.outcomes.events import EVENTS, whole_round
from tests.service.running import RunningCold
from tests.service.storage.direct import on

SIZES = [220, 1200, *[250] * 10, *[92] * 22, 56]
LEFT = 10


async def load(store, sections):
    async with store.writing("Simulation") as transaction:
        tournament = await tournaments.create(transaction.connection, "Simulated Festival")
        ledgers = []
        for section in sections:
            running = {(game.round, game.board) for game in section.open_games[:LEFT]}
            seats = {(game.round, game.board): game.result or "1-0" for game in section.games}
            first = commands.create(section.with_results(dict.fromkeys(seats)))
            played = [
                ResultEntered(round=round_, board=board, result=result)
                for (round_, board), result in seats.items()
                if (round_, board) not in running
            ]
            ledgers.append(await transaction.new_section(tournament, [*first, *played]))
    return tournament, ledgers


def run(name, sections):
    with tempfile.TemporaryDirectory() as folder:
        database = Path(folder, "clinchboard.db")
        tournament, ledgers = on(database, load, sections)
        started = time.perf_counter()
        with RunningCold(database) as service:
            service.public.get("/healthz").raise_for_status()
            ready = time.perf_counter() - started
            with service.socket(f"/api/tournaments/{tournament}/live") as viewer:
                shown = []
                while len(shown) < len(ledgers):
                    viewer.until(type="section")
                    shown.append(time.perf_counter() - started)
                waits = []
                for game in ledgers[0].section.open_games:
                    entered = time.perf_counter()
                    version = service.result(ledgers[0].id, game.round, game.board, "1-0")
                    viewer.until(id=ledgers[0].id, version=version)
                    waits.append((time.perf_counter() - entered) * 1000)
            memory = psutil.Process(service.process.pid).memory_info().rss / 2**20
    events = sum(ledger.version for ledger in ledgers)
    print(
        f"{name:<28}{events:>8,}{ready:>9.2f}{shown[0]:>15.2f}{shown[-1]:>14.2f}"
        f"{statistics.median(waits):>22.1f}{memory:>6.0f}",
        flush=True,
    )


def main():
    rng = random.Random(1)
    sections = [whole_round(EVENTS["big-open"]._replace(players=size), rng) for size in SIZES]
    print(f"From a cold start on SQLite, with {LEFT} games left in each section")
    print(
        f"{'':<28}{'events':>8}{'ready s':>9}{'first shown s':>15}{'all shown s':>14}"
        f"{'result to screen ms':>22}{'MiB':>6}"
    )
    run(f"1 section, {SIZES[0]} players", sections[:1])
    run(f"{len(SIZES)} sections, {sum(SIZES):,} players", sections)
