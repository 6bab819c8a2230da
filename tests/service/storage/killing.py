"""Clerks who keep writing while the service is killed, and an audit of what they were told."""

import itertools
import random
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from typing import NamedTuple

import httpx

from clinch_service.archives.checking import check
from tests.service.running import answer, client_of
from tests.service.scholastic import SCHOOLS
from tests.service.small import section_file

_RESULTS = ("1-0", "0-1", "1/2-1/2")


class Audit(NamedTuple):
    acknowledged: int
    retried: int
    lost: int
    doubled: int


def until_answered(client, method, path, key, body):
    """Sends a write again and again under one key, as a page does. Counts the tries too."""
    for tries in range(1, 4000):
        try:
            response = client.request(method, path, json=body, headers={"Idempotency-Key": key})
            if response.status_code != 503:
                return response, tries
        except httpx.TransportError:
            pass
        time.sleep(0.05)
    raise AssertionError("the service did not come back")


def under_fire(service, blows, seed):
    """Calls each of `blows` at a random moment, while three clerks write to one section.

    A contest counts the section, another section's prizes follow its entries, and the director
    keeps changing the prize fund. So each write is to several logs.
    """
    rng = random.Random(seed)
    tournament = service.tournament()
    event, own_fund = f"/api/tournaments/{tournament}", {"based_on": {"percent": 100}}
    path = f"/api/sections/{service.section(tournament, section_file(rules=own_fund))}"
    other = f"/api/sections/{service.section(tournament, {'name': 'Reserve'})}"
    (contest,) = answer(service.api.put(f"{event}/contests", json={"contests": [SCHOOLS]}))[
        "contests"
    ]
    told, flowing, done = {}, threading.Condition(), threading.Event()
    goals = []

    def director():
        with client_of(service, service.token) as client:
            while not done.wait(0.05):
                goal = str(100 + len(goals))
                body = {"based_on": {"goal": goal}}
                answer(until_answered(client, "PATCH", event, f"Goal {goal}", body)[0])
                goals.append(goal)

    def clerk(board):
        with client_of(service, service.token) as client:
            for mark, method, place, body in _writes(board):
                if done.is_set():
                    return
                response, tries = until_answered(client, method, path + place, mark, body)
                with flowing:
                    told[mark] = answer(response)["version"], tries
                    flowing.notify()

    with ThreadPoolExecutor() as pool:
        clerks = [pool.submit(clerk, board) for board in (1, 2, 3)] + [pool.submit(director)]
        try:
            for blow in blows:
                # Counted and not timed, so that a slow machine too is in full flow when it is hit.
                with flowing:
                    due = len(told) + rng.randint(1, 12)
                    assert flowing.wait_for(lambda due=due: len(told) >= due, 200), clerks
                time.sleep(rng.uniform(0, 0.2))
                blow()
        finally:
            done.set()
        for each in clerks:
            each.result()

    def log(path):
        events = answer(service.api.get(f"{path}/events"))["events"]
        assert [event["version"] for event in events] == list(range(1, len(events) + 1))
        return [event["data"] for event in events]

    logged = {version: _mark(data) for version, data in enumerate(log(path)[1:], 2)}
    passed_on = [_mark(x["data"]) for x in log(f"/api/sections/{contest['id']}") if "data" in x]
    assert passed_on == list(logged.values())
    terms = answer(service.api.get(f"{event}/setup"))["terms"]
    assert answer(service.api.get(other))["inherited"].get("based_on") == terms
    check("the archive", service.api.get(f"{event}/archive").content)
    set_goals = [data["based_on"]["goal"] for data in log(event)[1:]]
    lost = sum(logged.get(version) != mark for mark, (version, _) in told.items())
    retried = sum(tries > 1 for _, tries in told.values())
    lost += len(set(goals) - set(set_goals))
    doubled = sum(len(each) - len(set(each)) for each in (logged.values(), set_goals))
    return Audit(len(told) + len(goals), retried, lost, doubled)


def _writes(board):
    """Corrections, and now and then a new player, which a careless retry would add twice."""
    results = itertools.pairwise(itertools.chain([None], itertools.cycle(_RESULTS)))
    for number in itertools.count():
        mark = f"Write {board}.{number}"
        if number % 8 == 7:
            yield mark, "POST", "/players", {"name": mark}
        else:
            old, new = next(results)
            body = {"result": new, "replaces": old, "reason": mark}
            yield mark, "PUT", f"/rounds/5/boards/{board}/result", body


def _mark(data):
    return data.get("reason") or data["players"][0]["name"]
