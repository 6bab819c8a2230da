"""Acknowledging a result, beside a bare committed insert through the same stack.

The bare insert is a FastAPI route on uvicorn that commits one row on the service's own kind of
connection, with no sign-in, checks or middleware. The two take turns, so they share any noise.
"""

import asyncio
import http.client
import itertools
import json
import multiprocessing
import socket
import statistics
import tempfile
import time
import uuid
from contextlib import asynccontextmanager, closing, contextmanager
from pathlib import Path

import uvicorn
from fastapi import FastAPI
from sqlalchemy import insert

from clinch_service.ledger.events import ResultEntered
from clinch_service.store.database import Database, database_url
from clinch_service.store.migrate import migrate
from clinch_service.store.tables import now, receipts
from tests.outcomes.events import simulated
from tests.service.postgresql import Postgresql, programs
from tests.service.running import RunningCold, answer
from tests.service.storage.direct import on

TURNS = 150
PAUSE = 0.015
LONG_LOG = 20_000


def serve_bare(address, listener):
    url = database_url(address)
    asyncio.run(migrate(url))
    database, statement = Database(url), insert(receipts)

    @asynccontextmanager
    async def lifespan(_):
        yield
        await database.close()

    app = FastAPI(lifespan=lifespan)

    @app.put("/rows/{key}")
    async def add(key: str, body: dict):
        row = {"key": key, "fingerprint": "", "answer": json.dumps(body), "at": now()}
        async with database.writing() as connection:
            await connection.execute(statement, row)
        return {"key": key}

    uvicorn.Server(uvicorn.Config(app, log_level="warning")).run([listener])


@contextmanager
def bare_service(address):
    with socket.create_server(("127.0.0.1", 0)) as listener:
        listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        context = multiprocessing.get_context("spawn")
        process = context.Process(target=serve_bare, args=(address, listener))
        process.start()
        try:
            port = listener.getsockname()[1]
            with closing(http.client.HTTPConnection("127.0.0.1", port, timeout=120)) as first:
                timed(first, "/rows/first", {}, "")
            yield port
        finally:
            process.terminate()
            process.join()


def timed(connection, path, body, key):
    headers = {
        "Content-Type": "application/json",
        "Authorization": f"Bearer {key}",
        "Idempotency-Key": uuid.uuid4().hex,
    }
    encoded = json.dumps(body).encode()
    started = time.perf_counter()
    connection.request("PUT", path, encoded, headers)
    response = connection.getresponse()
    content = response.read()
    elapsed = time.perf_counter() - started
    assert response.status == 200, content
    time.sleep(PAUSE)
    return elapsed * 1000


def entries(section_id, section):
    """Results for the open games, which are then taken back, and so on for ever."""
    for old, new in itertools.cycle([(None, "1-0"), ("1-0", None)]):
        for game in section.open_games:
            path = f"/api/sections/{section_id}/rounds/{game.round}/boards/{game.board}/result"
            yield path, {"result": new, "replaces": old, "reason": old and "Simulated"}


def measure(ports, key, stream):
    ours, bare = (http.client.HTTPConnection("127.0.0.1", port, timeout=120) for port in ports)
    with closing(ours), closing(bare):
        pairs = [
            (timed(ours, path, body, key), timed(bare, f"/rows/{uuid.uuid4()}", body, key))
            for path, body in itertools.islice(stream, TURNS)
        ]
    return [sorted(each) for each in zip(*pairs, strict=True)]


async def lengthen(store, section_id):
    async with store.writing("Simulation") as transaction:
        ledger = await transaction.ledger(section_id)
        seat = {"round": (game := ledger.section.open_games[0]).round, "board": game.board}
        pair = [ResultEntered(**seat, result="1-0"), ResultEntered(**seat, result=None)]
        await transaction.append(ledger, pair * (LONG_LOG // 2))


def run(name, database, bare_database):
    weekend, festival = simulated("weekend-all", 1), simulated("festival-all", 1)
    lifted = festival.changed(rules=festival.rules.changed(clinch_limit="all"))
    with RunningCold(database) as service, bare_service(bare_database) as bare_port:
        tournament = service.tournament()
        invitations = f"/api/tournaments/{tournament}/invitations"
        clerk = answer(service.api.post(invitations, json={"name": "Clerk", "role": "clerk"}))
        at_rest = None
        for case, section in (
            ("80 players", weekend),
            (f"80 players, log of {LONG_LOG:,}", weekend),
            ("1,200 players, calculating 600 games", lifted),
        ):
            section_id = service.section(tournament, section.to_json())
            if "log" in case:
                on(database, lengthen, section_id)
            service.report(section_id)
            ports, key = (service.port, bare_port), clerk["link"].partition("key=")[2]
            ours, bare = measure(ports, key, entries(section_id, section))
            median, base = statistics.median(ours), statistics.median(bare)
            at_rest = at_rest or base
            print(
                f"{name:<12}{case:<38}{median:>8.2f}{ours[TURNS * 95 // 100]:>8.2f}{base:>8.2f}"
                f"{median / base:>8.2f}{median / at_rest:>17.2f}",
                flush=True,
            )


def main():
    print(f"An invited clerk's result, with an Idempotency-Key, in ms; {TURNS} of each")
    print(f"{'':<50}{'median':>8}{'95%':>8}{'bare':>8}{'ratio':>8}{'to bare at rest':>17}")
    with tempfile.TemporaryDirectory() as folder:
        run("SQLite", str(Path(folder, "clinchboard.db")), str(Path(folder, "bare.db")))
    if programs():
        with Postgresql() as postgresql:
            run("PostgreSQL", postgresql.new_database(), postgresql.new_database())
