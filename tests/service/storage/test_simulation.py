"""Whole simulated tournaments, with duplicates, corrections, races and restarts."""

import itertools
import json
import random
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, suppress
from functools import partial

from websockets.exceptions import WebSocketException

from clinch import Section, prize_report
from clinch_service.store.log import Store
from tests.outcomes.events import Event, whole_round
from tests.service.running import Running, answer, client_of
from tests.service.small import eventually
from tests.service.storage.direct import on
from tests.service.storage.killing import until_answered

SEED = 2026
RESULTS = ("1-0", "0-1", "1/2-1/2")
EVENT = Event(8, 3, (1000, 2200), [200, 100, 50], [(None, 1599, [60])])


class Viewer(threading.Thread):
    """Follows a tournament as a page does, connecting again whenever it is cut off."""

    def __init__(self, service, tournament):
        super().__init__(daemon=True)
        self.connect = partial(service.socket, f"/api/tournaments/{tournament}/live")
        self.newest, self.went_back, self.done = {}, [], False

    def run(self):
        while not self.done:
            with suppress(OSError, WebSocketException), self.connect() as listener:
                self.follow(listener.socket)
            time.sleep(0.1)

    def follow(self, socket):
        while not self.done:
            with suppress(TimeoutError):
                message = json.loads(socket.recv(0.1))
                if message["type"] == "section":
                    if message["version"] < self.newest.get(message["id"], message)["version"]:
                        self.went_back.append(message)
                    self.newest[message["id"]] = message


class Staff:
    """Runs one section from its first pairing to its lock, through any of the instances."""

    def __init__(self, clients, tournament, seed):
        self.rng = random.Random(seed)
        self.clients = clients
        self.keys = (f"{tournament} {seed} {number}" for number in itertools.count())
        self.plan = whole_round(EVENT, self.rng)
        self.results = {}
        self.changes = 0
        empty = self.plan.changed(games=()).to_json()
        self.id = self.write("POST", f"/api/tournaments/{tournament}/sections", empty)["id"]
        self.path = f"/api/sections/{self.id}"

    def sender(self, method, path, body, key=None):
        client = self.rng.choice(self.clients)
        send = partial(until_answered, client, method, path, key or next(self.keys), body)
        return lambda: send()[0]

    def write(self, method, path, body):
        """Sometimes sent twice at once, as by a page that gave up waiting."""
        key, copies = next(self.keys), self.rng.choice((1, 1, 2))
        first, *rest = map(
            answer, at_once(self.sender(method, path, body, key) for _ in range(copies))
        )
        assert all(each == first for each in rest)
        self.changes += 1
        return first

    def play(self, between_rounds):
        for _, grouped in itertools.groupby(self.plan.games, lambda game: game.round):
            games = list(grouped)
            for game in games:
                self.write("PUT", self.board(game), {"white": game.white, "black": game.black})
            for game in self.rng.sample(games, len(games)):
                self.enter(game)
                if self.rng.random() < 0.3:
                    self.correct(self.rng.choice(list(self.results)))
            between_rounds()
        self.write("POST", f"{self.path}/lock", {})

    def board(self, game):
        return f"{self.path}/rounds/{game.round}/boards/{game.board}"

    def enter(self, game):
        """Half of the time two clerks race, with different results."""
        claims = self.rng.sample(RESULTS, self.rng.choice((1, 2)))
        path = f"{self.board(game)}/result"
        responses = at_once(self.sender("PUT", path, {"result": each}) for each in claims)
        by_status = {each.status_code: claim for each, claim in zip(responses, claims, strict=True)}
        assert sorted(by_status) == [200, 409][: len(claims)]
        self.results[game] = by_status[200]
        self.changes += 1

    def correct(self, game):
        old = self.results[game]
        new = self.results[game] = RESULTS[RESULTS.index(old) - self.rng.choice((1, 2))]
        body = {"result": new, "replaces": old, "reason": "Slip misread"}
        self.write("PUT", f"{self.board(game)}/result", body)

    def expected(self):
        return self.plan.with_results({(g.round, g.board): r for g, r in self.results.items()})


def at_once(calls):
    with ThreadPoolExecutor() as pool:
        return [each.result() for each in [pool.submit(call) for call in calls]]


def cash(report):
    return {player["id"]: player["min_cash"] for player in report["players"]}


def test_the_replayed_log_the_live_state_and_every_screen_agree(database):
    with ExitStack() as stack:
        count = 2 if "://" in database else 1
        instances = [stack.enter_context(Running(database)) for _ in range(count)]
        clients = [stack.enter_context(client_of(each, each.token)) for each in instances]
        tournaments = [instances[0].tournament(f"Simulated Open {n}") for n in (1, 2)]
        viewers = {Viewer(each, t): t for each in instances for t in tournaments}
        for viewer in viewers:
            viewer.start()
            stack.callback(viewer.join)
            stack.callback(setattr, viewer, "done", True)
        staff = {Staff(clients, t, SEED + n): t for n, t in enumerate(tournaments * 2)}
        endings = [instances[0].kill, instances[-1].stop]

        def restart():
            """One section's breaks fall in the middle of the others' rounds."""
            if endings:
                (end := endings.pop())()
                end.__self__.start()

        first, *others = staff
        at_once([partial(first.play, restart), *(partial(e.play, lambda: None) for e in others)])

        for section, tournament in staff.items():
            expected = section.expected()
            replayed = on(database, Store.ledger, section.id)
            assert (replayed.section, replayed.version) == (expected, section.changes)
            assert cash(replayed.awards) == cash(prize_report(expected).to_json())
            for instance in instances:
                live = answer(instance.api.get(section.path))
                assert (Section.parse(live["section"]), live["version"]) == (
                    expected,
                    replayed.version,
                )
                assert cash(instance.report(section.id)) == cash(replayed.awards)
            for viewer in (each for each in viewers if viewers[each] == tournament):
                eventually(partial(shows_the_end, viewer, section))
                assert viewer.went_back == []
        assert not any("Traceback" in each.errors for each in instances)


def shows_the_end(viewer, section):
    shown = viewer.newest.get(section.id, {})
    return (shown.get("version"), shown.get("state")) == (section.changes, "locked")
