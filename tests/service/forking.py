"""Runs `clinchboard` in a process forked from one that has done its imports.

Those and its routes are most of the time that a service takes to start, and the tests start a
great many. Its workers are forked too. `RunningCold` starts both as a user's computer does.
"""

import atexit
import functools
import gc
import json
import multiprocessing
import os
import runpy
import signal
import socket
import subprocess
import sys
import tempfile
import threading
from contextlib import suppress
from importlib import import_module
from itertools import pairwise
from multiprocessing import forkserver, util
from pathlib import Path
from unittest.mock import patch

import psutil
from fastapi.routing import iter_route_contexts

from clinch_service.system.collector import calm_the_collector

_IMPORTED = (
    "clinch_service.web.server",
    "clinch_service.cli.serve",
    "clinch_service.cli.start",
    "clinch_service.cli.demo",
    "aiosqlite",
    "sqlalchemy.dialects.postgresql.asyncpg",
    "asyncpg",
    "sqlalchemy.dialects.sqlite.aiosqlite",
    "uvicorn.lifespan.on",
)
_asking = threading.Lock()


class Forked:
    """As much of a Popen as the tests use. `prelude` is code to run before the command."""

    def __init__(self, arguments, env, stderr, prelude=""):
        reading, writing = os.pipe()
        order = {"arguments": arguments, "env": env, "prelude": prelude, "cwd": str(Path.cwd())}
        with _asking, tempfile.TemporaryFile("w+") as file:
            json.dump(order, file)
            file.seek(0)
            socket.send_fds(_parent(), [b"."], [file.fileno(), writing, stderr.fileno()])
            self.pid = int(_parent().recv(100))
        self._process = psutil.Process(self.pid)
        os.close(writing)
        self.stdout = os.fdopen(reading)

    def terminate(self):
        with suppress(psutil.NoSuchProcess):
            self._process.terminate()

    def kill(self):
        with suppress(psutil.NoSuchProcess):
            self._process.kill()

    def wait(self, timeout):
        if self._process.is_running():
            self._process.wait(timeout)


@functools.cache
def _parent():
    """A line to the process that forks, which ends when the line does."""
    ours, theirs = socket.socketpair()
    with theirs:
        process = subprocess.Popen([sys.executable, "-P", __file__], stdin=theirs)
    atexit.register(process.wait)
    atexit.register(ours.close)
    return ours


def _reap(*_):
    with suppress(ChildProcessError):
        while os.waitpid(-1, os.WNOHANG)[0]:
            pass


def _fork_on_request():
    """Returns in each child, with its standard streams in place."""
    signal.signal(signal.SIGCHLD, _reap)
    with socket.socket(fileno=os.dup(0)) as line:
        while streams := socket.recv_fds(line, 1, 3)[1]:
            child = os.fork()
            for number, stream in enumerate(streams):
                if not child:
                    os.dup2(stream, number)
                os.close(stream)
            if not child:
                signal.signal(signal.SIGCHLD, signal.SIG_DFL)
                return
            line.send(str(child).encode())
    sys.exit()


def _fork_workers():
    """From a fork server that has this process's imports. No thread may have started yet."""

    def fork(_, command, kept):
        if child := os.fork():
            return child
        try:
            edges = [2, *sorted(fd for fd in kept if fd > 2), os.sysconf("SC_OPEN_MAX")]
            for low, high in pairwise(edges):
                os.closerange(low + 1, high)
            exec(command[-1], {})
        finally:
            os._exit(0)

    with patch("multiprocessing.util.spawnv_passfds", fork):
        forkserver.ensure_running()
    forking = multiprocessing.get_context("forkserver")
    multiprocessing.get_context = lambda _: forking


def _build_routes_once():
    """FastAPI would build them in each child, at its first requests."""
    server = import_module("clinch_service.web.server")
    create_app = server.create_app
    built = create_app(settings=None)
    list(iter_route_contexts(built.routes))

    def with_built_routes(*arguments):
        app = create_app(*arguments)
        assert len(app.routes) == len(built.routes), "the routes depend on the settings"
        app.router.routes[:] = built.routes
        return app

    server.create_app = with_built_routes


if __name__ == "__main__":
    calm_the_collector()
    for name in _IMPORTED:
        import_module(name)
    _build_routes_once()
    # Each child would make its own, and one that is killed would leave it behind.
    util.get_temp_dir()
    gc.freeze()
    _fork_on_request()
    order = json.load(sys.stdin)
    os.chdir(order["cwd"])
    os.environ.clear()
    os.environ.update(order["env"])
    tempfile.tempdir = None
    sys.stdout = os.fdopen(1, "w", encoding="utf-8", closefd=False)
    sys.argv[1:] = order["arguments"]
    _fork_workers()
    exec(order["prelude"], {})
    runpy.run_module("clinch_service", run_name="__main__", alter_sys=True)
