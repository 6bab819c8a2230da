"""Work on outside input is bounded, ends with its caller, and never holds up a result."""

import asyncio
import json
import os
import socket
import time
from contextlib import ExitStack, suppress
from functools import partial

import psutil
import pytest

from clinch import InputError
from clinch_service.reporting.bounded import BoundedJobs, Bounds
from tests.formats.test_workbooks import with_styles
from tests.service.running import answer
from tests.service.small import eventually, refusal, section_file


def spin(note=None):
    if note:
        note.write_text(str(os.getpid()))
    while True:
        pass


def hoard():
    kept = []
    for _ in range(100):
        kept.append(b"x" * 10_000_000)
        time.sleep(0.01)


def refuse():
    raise InputError("is empty", "open.trf")


@pytest.fixture
async def jobs(forked_workers):
    started = BoundedJobs()
    yield started
    await started.close()


@pytest.mark.parametrize(
    ("job", "bounds", "cause"),
    [
        (spin, Bounds(seconds=1, megabytes=300), "takes more than 1 s of work"),
        (partial(time.sleep, 200), Bounds(seconds=0.1, megabytes=300), "takes more than"),
        (hoard, Bounds(seconds=60, megabytes=300), "needs more than 300 MB of memory"),
        (partial(os._exit, 1), None, "was cut short"),
    ],
)
async def test_a_job_that_takes_too_much_is_refused_by_name_and_ended(jobs, job, bounds, cause):
    worker = await jobs.run(os.getpid, "")
    with pytest.raises(InputError, match=f"^open.trf: {cause}"):
        await jobs.run(job, "open.trf", bounds)
    assert not psutil.pid_exists(worker)


async def test_a_jobs_own_refusal_costs_no_worker(jobs):
    worker = await jobs.run(os.getpid, "")
    with pytest.raises(InputError, match=r"^open\.trf: is empty"):
        await jobs.run(refuse, "the files")
    assert await jobs.run(os.getpid, "") == worker


async def test_cancelling_a_job_ends_it_and_no_other(jobs, tmp_path):
    notes = [tmp_path / "cancelled", tmp_path / "other"]
    patient = Bounds(seconds=100, megabytes=300)
    tasks = [asyncio.create_task(jobs.run(partial(spin, note), "", patient)) for note in notes]
    async with asyncio.timeout(60):
        while not all(note.exists() and note.read_text() for note in notes):  # noqa: ASYNC110
            await asyncio.sleep(0.05)
    cancelled, other = (psutil.Process(int(note.read_text())) for note in notes)
    tasks[0].cancel()
    await asyncio.to_thread(cancelled.wait, 30)
    assert other.is_running()
    assert not tasks[1].done()
    tasks[1].cancel()


def padded(body):
    return body + " " * 70_000


def test_a_large_body_is_taken_or_refused_as_a_small_one_is(service, small):
    sections, players = f"{small.tournament_path}/sections", f"{small.path}/players"
    for path, body in [
        (sections, json.dumps(section_file(rounds=4))),
        (sections, '{"games": [{}]}'),
        (sections, '{"games": [}'),
        (sections, "[]"),
        (f"{small.path}/rulings", '{"kind": "whim"}'),
        (players, '{"name": "Player 7", "age": -1}'),
    ]:
        short, long = (service.api.post(path, content=each) for each in (body, padded(body)))
        assert refusal(long) == (422, "invalid")
        assert long.json() == short.json()
    body, key = padded(json.dumps(section_file())), {"Idempotency-Key": small.id}
    made, again = (answer(service.api.post(sections, content=body, headers=key)) for _ in "12")
    assert made == again
    stored = answer(service.api.get(f"/api/sections/{made['id']}"))
    assert stored["section"] == small.get()["section"]
    assert answer(service.api.post(players, content=padded('{"name": "Player 7"}')))["id"] == 7


@pytest.mark.parametrize(
    ("method", "path", "key", "place"),
    [
        ("POST", "{tournament_path}/sections", "games", "games[0].round"),
        ("PUT", "{path}/prizes", "prizes", "prizes[0].name"),
        ("POST", "{path}/players", "tags", "the body"),
    ],
)
def test_a_list_of_empty_entries_costs_the_service_little(service, small, method, path, key, place):
    process = psutil.Process(service.process.pid)
    before = process.memory_info().rss
    body = json.dumps({key: [{}] * 300_000}, separators=(",", ":"))
    refused = service.api.request(method, path.format_map(vars(small)), content=body)
    assert (*refusal(refused), refused.json()["place"]) == (422, "invalid", place)
    assert process.memory_info().rss - before < 30 << 20


def seconds_by_child(service):
    spent = {}
    for child in psutil.Process(service.process.pid).children(recursive=True):
        with suppress(psutil.Error):
            if child.status() != psutil.STATUS_ZOMBIE:
                spent[child] = child.cpu_times().user
    return spent


def test_slow_previews_keep_no_result_off_the_screens_and_end_with_their_callers(service, small):
    files = {"files": ("slow.xlsx", with_styles(900_000))}
    request = service.api.build_request(
        "POST", f"{small.tournament_path}/imports/preview", files=files
    )
    head = [f"POST {request.url.path} HTTP/1.1", *map(": ".join, request.headers.items()), "\r\n"]
    small.get("/report")
    before = seconds_by_child(service)

    def at_work():
        busy = {c: s for c, s in seconds_by_child(service).items() if s > before.get(c, 0) + 1.5}
        return len(busy) == 2 and busy

    with service.socket(f"{small.path}/live") as screen:
        with ExitStack() as callers:
            for _ in range(2):
                caller = callers.enter_context(
                    socket.create_connection(("127.0.0.1", service.port))
                )
                caller.sendall("\r\n".join(head).encode() + request.read())
            previews = eventually(at_work)
            screen.until(version=small.enter(1, "1-0"))
            left = last = seconds_by_child(service)
        while previews.keys() & (spent := seconds_by_child(service)).keys():
            last = last | spent
            time.sleep(0.05)
        assert all(last[each] - left[each] < 2 for each in previews)
        assert left.keys() - previews.keys() <= spent.keys()
        screen.until(version=small.enter(2, "1-0"))
