"""Kills the service at random moments under concurrent writes, on each database.

`python -m tests.benchmarks.kills 200` makes that many on each.
"""

import sys
import tempfile
from pathlib import Path

from tests.service.postgresql import Postgresql, programs
from tests.service.running import Running
from tests.service.storage.killing import under_fire

CRASH_EVERY = 20


def run(name, database, kills, postgresql=None):
    with Running(database) as service:

        def kill():
            service.kill()
            service.start()

        def crash():
            postgresql.crash()
            postgresql.start()

        crashes = kills // CRASH_EVERY if postgresql else 0
        blows = [*[kill] * CRASH_EVERY, crash] * crashes + [kill] * (kills - crashes * CRASH_EVERY)
        audit = under_fire(service, blows, seed=kills)
    print(f"{name:<12}{kills:>6}{crashes:>19}" + "".join(f"{n:>14,}" for n in audit), flush=True)
    if audit.lost or audit.doubled:
        sys.exit("an acknowledged write was lost or doubled")


def main(kills=40):
    columns = ("acknowledged", "retried", "lost", "doubled")
    print(f"{'':<12}{'kills':>6}{'database crashes':>19}" + "".join(f"{c:>14}" for c in columns))
    with tempfile.TemporaryDirectory() as folder:
        run("SQLite", Path(folder, "clinchboard.db"), kills)
    if programs() is None:
        print("PostgreSQL is not installed")
        return
    with Postgresql() as postgresql:
        run("PostgreSQL", postgresql.new_database(), kills, postgresql)


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
