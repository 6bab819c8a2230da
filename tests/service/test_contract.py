"""The published routes, as a program with only the standard library would call them."""

import json
from urllib.error import HTTPError
from urllib.request import ProxyHandler, Request, build_opener

import pytest

SECTION = {
    "name": "Open",
    "rounds": 5,
    "players": [
        {"id": 1, "name": "Player 1", "rating": 1850, "score": 3.5},
        {"id": 2, "name": "Player 2", "rating": None, "score": 3.5, "limit": 60, "age": 70},
        {"id": 3, "name": "Player 3", "rating": 1420, "score": 3},
    ],
    "games": [{"round": 5, "board": 1, "white": 1, "black": 2, "result": None}],
    "byes": [{"round": 5, "player": 3, "points": 0.5}],
    "prizes": [
        {"name": "Place", "cash": [200, 100.5], "trophies": ["Cup"]},
        {"name": "U1800", "max_rating": 1799, "cash": [60]},
    ],
    "rules": {"unrated_limit": 100},
}
RESULT = "/rounds/5/boards/1/result"


class Program:
    """It names no Content-Type, so urllib calls each body a form."""

    def __init__(self, service):
        self.service, self.path = service, "/api/tournaments"
        self.path += f"/{self.do('POST', '', {'name': 'Simulated Open'})['id']}"
        self.path = f"/api/sections/{self.do('POST', '/sections', SECTION)['id']}"

    def send(self, method, path, body=None, signed_in=True):
        headers = {"Authorization": f"Bearer {self.service.token}"} if signed_in else {}
        data = None if body is None else json.dumps(body, ensure_ascii=False).encode()
        request = Request(self.service.url + self.path + path, data, headers, method=method)
        try:
            with build_opener(ProxyHandler({})).open(request) as response:
                return response.status, json.load(response)
        except HTTPError as refusal:
            with refusal:
                content_type, problem = refusal.headers["content-type"], json.load(refusal)
        assert content_type == "application/problem+json"
        return problem["status"], problem

    def do(self, *request, **options):
        status, answer = self.send(*request, **options)
        assert status in (200, 201), answer
        return answer


@pytest.fixture
def program(service):
    return Program(service)


@pytest.mark.parametrize("draw", ["½-½", ".5-.5", "=", "1/2 - 1/2"])
def test_a_typed_result_is_the_stored_one(program, draw):
    assert program.do("PUT", RESULT, {"result": draw}) == {"version": 2}
    assert program.do("PUT", RESULT, {"result": "1/2-1/2"}) == {"version": 2}
    assert program.do("PUT", RESULT, {"result": None, "replaces": draw, "reason": "Slip"})


@pytest.mark.parametrize(
    "more",
    [
        {},
        {"reason": "Slip"},
        {"replaces": "1-0"},
        {"replaces": "1-0", "reason": None},
        {"replaces": "1-0", "reason": " "},
        {"replaces": "=", "reason": "Slip"},
    ],
)
def test_a_change_without_its_grounds_is_a_conflict(program, more):
    program.do("PUT", RESULT, {"result": "1 - 0"})
    assert program.send("PUT", RESULT, {"result": "0-1", **more})[0] == 409


@pytest.mark.parametrize("lock", [None, {}, {"version": 2}, {"reason": "Checked"}])
def test_from_the_last_result_to_the_lock_and_back(program, lock):
    with program.service.socket(f"{program.path}/live") as viewer:
        assert viewer.next().keys() >= {"epoch", "version", "state", "banner"}
        assert program.send("POST", "/lock", lock)[0] == 409
        assert program.send("PUT", RESULT, {"result": "0-1"}, signed_in=False)[0] == 401
        program.do("PUT", RESULT, {"result": "0-1"})
        assert viewer.next()["state"] == "awaiting_lock"
        assert program.do("POST", "/lock", lock) == {"version": 3}
        assert viewer.next()["banner"] == "FINAL AWARDS"
    correction = {"result": "1-0", "replaces": "0-1", "reason": "Slip"}
    assert program.send("PUT", RESULT, correction)[0] == 409
    public = program.do("GET", "/report", signed_in=False)
    assert {each["id"]: each["min_cash"] for each in public["players"]}[2] == "60.00"
    assert "a prize limit applied" in json.dumps(public).lower()
    assert not any({"limit", "age"} & each.keys() for each in public["players"])
    program.do("POST", "/unlock", {"reason": "An appeal"})
    events = program.do("GET", "/events?after=2")["events"]
    assert [(each["version"], each["who"]) for each in events] == [(3, "Director"), (4, "Director")]
    assert ("Checked" in events[0]["text"]) == ("reason" in (lock or {}))
