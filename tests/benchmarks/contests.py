"""From sending a result to a screen: for its own section, and for a contest across six.

One socket hears both, of the same results. The first row is the same event with no contest.
"""

import random
import statistics
import tempfile
import time
from pathlib import Path

from tests.outcomes.contests import in_schools
from tests.outcomes.events import scholastic
from tests.service.postgresql import Postgresql, programs
from tests.service.running import RunningCold, answer

SECTIONS, PLAYERS, SCHOOLS = 6, 100, 60
CONTEST = {"name": "Schools", "by": "school", "best": 4, "trophies": [*"ABCDEFGHIJ"]}


def last_boards(number, left):
    section = in_schools(scholastic(number, PLAYERS), SCHOOLS, random.Random(number))
    section = section.changed(name=f"Section {number}", rules={"clinch_limit": 10}).with_boards()
    return section.with_results({(x.round, x.board): "1-0" for x in section.open_games[left:]})


def measure(service, contests, left):
    """Milliseconds until the answer, the section's message, and the contest's."""
    tournament = service.tournament()
    path = f"/api/tournaments/{tournament}"
    sections = [last_boards(number, left) for number in range(SECTIONS)]
    ids = [service.section(tournament, each.to_json()) for each in sections]
    answer(service.api.put(f"{path}/contests", json={"contests": contests}))
    times = []
    with service.socket(f"{path}/live") as socket:
        for _ in range(1 + SECTIONS + len(contests)):
            socket.next()
        for turn in range(SECTIONS * min(left, 5)):
            board, index = divmod(turn, SECTIONS)
            game = sections[index].open_games[board]
            awaited = {"section": left - board - 1}
            awaited |= {"contest": SECTIONS * left - turn - 1} if contests else {}
            started = time.perf_counter()
            service.result(ids[index], game.round, game.board, "0-1")
            taken = {"answer": time.perf_counter() - started}
            while awaited.keys() - taken.keys():
                message = socket.next()
                own = message["type"] == "contest" or message["id"] == ids[index]
                if own and message.get("remaining_games") == awaited[message["type"]]:
                    taken.setdefault(message["type"], time.perf_counter() - started)
            times.append(taken)
            time.sleep(0.1)
    return {key: 1000 * statistics.median(each[key] for each in times) for key in times[0]}


def run(name, database):
    with RunningCold(database) as service:
        for left in (2, 10):
            for contests in ([], [CONTEST]):
                taken = measure(service, contests, left)
                case = f"{left} games left in each, {len(contests)} contest"
                row = f"{name:<12}{case:<34}{taken['answer']:>8.1f}{taken['section']:>9.1f}"
                if contests:
                    row += f"{taken['contest']:>9.1f}{taken['contest'] / taken['section']:>7.2f}"
                print(row, flush=True)


def main():
    print(f"{SECTIONS} sections of {PLAYERS}, and {SCHOOLS} schools; medians in ms")
    print(f"{'':<46}{'answer':>8}{'section':>9}{'contest':>9}{'ratio':>7}")
    with tempfile.TemporaryDirectory() as folder:
        run("SQLite", str(Path(folder, "clinchboard.db")))
    if programs():
        with Postgresql() as postgresql:
            run("PostgreSQL", postgresql.new_database())
