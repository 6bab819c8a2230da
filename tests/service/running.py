"""A real `clinchboard serve`, for tests to start, stop and kill."""

import json
import os
import re
import ssl
import subprocess
import sys
import tempfile
from contextlib import contextmanager
from functools import cache

import httpx
from websockets.sync.client import connect

from clinch_service.web.app import create_app
from tests.service.described import Document
from tests.service.forking import Forked

TOKEN = "a-token-for-tests"
# Each client would otherwise read the system's certificates, which plain HTTP has no use for.
_TLS = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)


@cache
def document():
    """Made here and not asked for, since a test may count or refuse its service's requests."""
    return Document(create_app(settings=None).openapi())


def client_of(service, key=None):
    headers = {"Authorization": f"Bearer {key}"} if key else {}
    # The benchmarks share this client, and must not time the check.
    checks = [document().check] if "PYTEST_CURRENT_TEST" in os.environ else []
    return httpx.Client(
        base_url=service.url,
        headers=headers,
        timeout=60,
        # The service closes an idle connection after 5 s, which a request must not race.
        limits=httpx.Limits(keepalive_expiry=2),
        trust_env=False,
        verify=_TLS,
        event_hooks={"response": checks},
    )


class Running:
    """Keeps its port and its database across restarts."""

    def __init__(self, database, *arguments, prelude="", **environment):
        self.database = str(database)
        self.arguments = [str(argument) for argument in arguments]
        self.token = TOKEN
        self.port = 0
        self.prelude = prelude
        """Code to run in the service's process before it starts."""
        self.environment = environment
        self.process = None

    def __enter__(self):
        self._errors = tempfile.TemporaryFile("a+")
        self.start()
        self.api = client_of(self, self.token)
        self.public = client_of(self)
        return self

    def __exit__(self, *_):
        self.api.close()
        self.public.close()
        self.stop()
        sys.stderr.write(self.errors)
        self._errors.close()

    @property
    def errors(self):
        """All that the service has written to standard error."""
        self._errors.seek(0)
        return self._errors.read()

    def command(self):
        return ["serve", "--db", self.database]

    def launch(self, arguments, env):
        return Forked(arguments, env, self._errors, self.prelude)

    def start(self):
        command = [*self.command(), "--port", str(self.port), *self.arguments]
        self.process = self.launch(
            command, {**os.environ, "CLINCHBOARD_TOKEN": self.token, **self.environment}
        )
        try:
            self._read_address()
        except BaseException:
            self.kill()
            raise

    def _read_address(self):
        self.printed = ""
        while not (link := re.search(r"(https?://\S+)/signin\?key=\S+", self.printed)):
            line = self.process.stdout.readline()
            assert line, f"the service did not start:\n{self.errors}"
            self.printed += line
        self.signin_link = link[0]
        self.port = self.port or int(link[1].rpartition(":")[2])
        self.url = f"http://127.0.0.1:{self.port}"

    def stop(self):
        self._end(self.process.terminate)

    def kill(self):
        self._end(self.process.kill)

    def restart(self):
        self.stop()
        self.start()

    def _end(self, signal):
        signal()
        self.process.wait(30)
        self.process.stdout.close()

    def tournament(self, name="Simulated Open"):
        return answer(self.api.post("/api/tournaments", json={"name": name}))["id"]

    def section(self, tournament, section_file):
        path = f"/api/tournaments/{tournament}/sections"
        return answer(self.api.post(path, json=section_file))["id"]

    def result(self, section, round_, board, result, **more):
        """Enters a result that must be accepted, and gives the section's version."""
        path = f"/api/sections/{section}/rounds/{round_}/boards/{board}/result"
        return answer(self.api.put(path, json={"result": result, **more}))["version"]

    def report(self, section):
        return answer(self.api.get(f"/api/sections/{section}/report"))

    @contextmanager
    def socket(self, path, token=None):
        headers = {"Authorization": f"Bearer {token}"} if token else {}
        address = self.url.replace("http", "ws", 1) + path
        with connect(address, additional_headers=headers, proxy=None, max_queue=None) as socket:
            yield Listener(socket)


class RunningCold(Running):
    """In a new interpreter, as a user starts it."""

    def launch(self, arguments, env):
        command = [sys.executable, "-m", "clinch_service", *arguments]
        return subprocess.Popen(
            command, env=env, stdout=subprocess.PIPE, stderr=self._errors, text=True
        )


def news(socket):
    """The next message that is not a heartbeat: those come by the clock, between any two others."""
    while json.loads(message := socket.recv(60)) == {"type": "heartbeat"}:
        pass
    return message


class Listener:
    def __init__(self, socket):
        self.socket = socket
        self.heard = []

    def next(self):
        self.heard.append(json.loads(news(self.socket)))
        return self.heard[-1]

    def until(self, **fields):
        """The next message that has these fields."""
        while not fields.items() <= (message := self.next()).items():
            pass
        return message


def answer(response):
    assert response.is_success, response.text
    return response.json()
