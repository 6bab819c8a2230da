"""Kills the service at random moments under concurrent writes, on each database.

`python -m tests.benchmarks.kills 200` makes that many on each.
"""

import multiprocessing
import os
import socket
import sys
import tempfile
import time
from pathlib import Path

from clinch_service import cli
from tests.service.postgresql import Postgresql, programs
from tests.service.running import Running
from tests.service.storage.killing import under_fire

CRASH_EVERY = 20


class Forked(Running):
    """The same command, forked from a process that has done the imports: most of a start's time."""

    def start(self):
        if not self.port:
            with socket.create_server(("127.0.0.1", 0)) as free:
                self.port = free.getsockname()[1]
        self.url = f"http://127.0.0.1:{self.port}"
        context = multiprocessing.get_context("forkserver")
        context.set_forkserver_preload(["clinch_service.web.server", under_fire.__module__])
        command = [*self.command(), "--port", str(self.port)]
        self.process = context.Process(target=_serve, args=(command, self.token))
        self.process.start()
        while self.process.is_alive():
            with socket.socket() as probe:
                if probe.connect_ex(("127.0.0.1", self.port)) == 0:
                    return
            time.sleep(0.02)
        raise AssertionError("the service did not start")

    def _end(self, signal):
        signal()
        self.process.join()


def _serve(command, token):
    os.environ["CLINCHBOARD_TOKEN"] = token
    os.dup2(os.open(os.devnull, os.O_WRONLY), 1)
    cli.main(command)


def run(name, database, kills, postgresql=None):
    with Forked(database) as service:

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
