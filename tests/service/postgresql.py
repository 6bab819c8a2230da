"""A throwaway PostgreSQL, reached through a socket in its own folder."""

import asyncio
import itertools
import os
import shutil
import subprocess
import tempfile
from pathlib import Path

import asyncpg


def programs():
    """The folder of initdb and pg_ctl, or None."""
    on_path = shutil.which("initdb")
    found = [Path(on_path)] if on_path else Path("/usr/lib/postgresql").glob("*/bin/initdb")
    return next((each.resolve().parent for each in sorted(found, reverse=True)), None)


class Postgresql:
    def __enter__(self):
        # Not under pytest's folder, which another user cannot enter and is too deep for a socket.
        self.folder = Path(tempfile.mkdtemp(prefix="clinchboard-pg-"))
        self._data = self.folder / "data"
        self._numbers = itertools.count(1)
        # PostgreSQL refuses to run as root.
        self._as_user = ["runuser", "-u", "postgres", "--"] if os.geteuid() == 0 else []
        try:
            if self._as_user:
                shutil.chown(self.folder, "postgres")
            self._run("initdb", "--no-sync", "-Atrust", "-Upostgres", "-EUTF8", "--no-locale")
            self.start()
        except BaseException:
            self.__exit__()
            raise
        return self

    def __exit__(self, *_):
        try:
            if self.running:
                self.crash()
        finally:
            shutil.rmtree(self.folder)

    @property
    def running(self):
        return (self._data / "postmaster.pid").exists()

    def start(self):
        options = f"-k {self.folder} -c listen_addresses='' -c shared_buffers=32MB"
        self._run("pg_ctl", "start", "--wait", "-l", self.folder / "log", "-o", options)

    def crash(self):
        """Stops with no checkpoint, so that the next start has to recover."""
        self._run("pg_ctl", "stop", "--wait", "--mode=immediate")

    def new_database(self):
        name = f"test{next(self._numbers)}"
        self.execute(self.address("postgres"), f"CREATE DATABASE {name}")
        return self.address(name)

    def address(self, name):
        return f"postgresql://postgres@/{name}?host={self.folder}"

    @staticmethod
    def execute(address, statement):
        async def run():
            connection = await asyncpg.connect(address)
            try:
                return [tuple(row) for row in await connection.fetch(statement)]
            finally:
                await connection.close()

        return asyncio.run(run())

    def _run(self, program, *arguments):
        command = [*self._as_user, programs() / program, "-D", self._data, *arguments]
        done = subprocess.run(command, cwd=self.folder, capture_output=True, text=True)
        assert done.returncode == 0, done.stdout + done.stderr
