"""Clinch work stays out of the way: in other processes, superseded, and never out of order."""

import asyncio
import json
import os
import time
from functools import partial

import psutil
import pytest

from clinch_service.reporting.stop_flags import superseded
from clinch_service.reporting.workers import Workers
from tests.service.small import Small, eventually


def until_superseded():
    while not superseded():
        time.sleep(0.01)
    return "superseded"


def die_the_first_time(marker):
    if not marker.exists():
        marker.touch()
        os._exit(1)
    return "done"


@pytest.fixture
async def workers(forked_workers):
    started = Workers()
    yield started
    await started.close()


async def test_long_jobs_leave_room_for_a_short_one_and_can_be_superseded(workers):
    stop = asyncio.Event()
    long_jobs = asyncio.gather(
        *(workers.run(until_superseded, long=True, stop=stop) for _ in range(12))
    )
    await asyncio.sleep(0)
    assert await workers.run(superseded) is False
    assert not long_jobs.done()
    stop.set()
    assert set(await long_jobs) == {"superseded"}


async def test_a_job_whose_worker_dies_is_tried_again(workers, tmp_path):
    assert await workers.run(partial(die_the_first_time, tmp_path / "died")) == "done"


def test_workers_die_with_a_killed_service(own_service):
    Small(own_service).get("/report")
    children = psutil.Process(own_service.process.pid).children(recursive=True)
    assert children
    own_service.kill()

    def gone(child):
        try:
            return child.status() == psutil.STATUS_ZOMBIE
        except psutil.NoSuchProcess:
            return True

    assert eventually(lambda: all(map(gone, children)))


def test_a_burst_of_results_ends_on_the_newest_report_and_never_goes_back(service, shared):
    file = json.loads((shared / "positions/weekend-all.json").read_text())
    file["rules"] = {**file.get("rules", {}), "clinch_limit": "all"}
    section = service.section(service.tournament(), file)
    games = [game for game in file["games"] if game["result"] is None]
    with service.socket(f"/api/sections/{section}/live") as viewer:
        viewer.next()
        for game in games[:-5]:
            version = service.result(section, game["round"], game["board"], "1/2-1/2")
        newest = viewer.until(version=version)
    versions = [message["version"] for message in viewer.heard]
    assert versions == sorted(set(versions))
    assert (newest["remaining_games"], newest["exact"]) == (5, True)
    assert newest["banner"] == service.report(section)["banner"]
