"""Kills the service at random moments under concurrent writes, on each database.

`python -m tests.benchmarks.kills 200` makes that many on each.
"""

import math
import sys
import tempfile
from pathlib import Path

from tests.service.postgresql import Postgresql, programs
from tests.service.running import Running
from tests.service.storage.killing import Audit, under_fire

BATCH = 20
"""Kills on one database. Each start reads the whole log, so a longer one would slow every kill."""


def batch(database, seed, postgresql):
    with Running(database) as service:

        def kill():
            service.kill()
            service.start()

        def crash():
            postgresql.crash()
            postgresql.start()

        blows = [kill] * BATCH
        if postgresql:
            blows.insert(seed % BATCH, crash)
        return under_fire(service, blows, seed)


def run(name, new_database, batches, postgresql=None):
    audits = [batch(new_database(seed), seed, postgresql) for seed in range(batches)]
    audit = Audit(*map(sum, zip(*audits, strict=True)))
    blows = f"{batches * BATCH:>6}{batches if postgresql else 0:>19}"
    print(f"{name:<12}{blows}" + "".join(f"{n:>14,}" for n in audit), flush=True)
    if audit.lost or audit.doubled:
        sys.exit("an acknowledged write was lost or doubled")


def main(kills=40):
    batches = math.ceil(kills / BATCH)
    columns = "".join(f"{each:>14}" for each in Audit._fields)
    print(f"{'':<12}{'kills':>6}{'database crashes':>19}{columns}")
    with tempfile.TemporaryDirectory() as folder:
        run("SQLite", lambda seed: Path(folder, f"{seed}.db"), batches)
    if programs() is None:
        print("PostgreSQL is not installed")
        return
    with Postgresql() as postgresql:
        run("PostgreSQL", lambda _: postgresql.new_database(), batches, postgresql)


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
