import http.client
import json
import re
import socket
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing

import pytest

from clinch_service.access.limits import QUEUE_LENGTH, STAFF_SOCKETS, WRONG_KEYS_A_MINUTE
from clinch_service.web.request_checks import DEPTH, JSON_BYTES, SMALL_BYTES, UPLOAD_BYTES
from tests.benchmarks.crowd import Crowd
from tests.outcomes.events import simulated
from tests.service.access.people import (
    Invited,
    bearer,
    browser,
    key_in,
    open_socket,
    role_of,
    until_closed,
)
from tests.service.running import Running, answer
from tests.service.small import Small, eventually, refusal, section_file

JSON = {"Content-Type": "application/json"}
HASTY = """
from clinch_service.web import connections, request_checks
request_checks.PAUSE_SECONDS = connections.HEADER_SECONDS = 3
"""


def request(service, method, path, headers, body=None):
    """Sends without waiting for the answer, or for the body that the headers promise."""
    connection = http.client.HTTPConnection("127.0.0.1", service.port, timeout=60)
    connection.request(method, path, body, headers)
    return closing(connection)


@pytest.mark.parametrize(
    ("kind", "size", "signed_in", "code"),
    [
        ("application/json", JSON_BYTES + 1, True, "too_large"),
        ("multipart/form-data; boundary=x", UPLOAD_BYTES + 1, True, "too_large"),
        ("multipart/form-data; boundary=x", SMALL_BYTES + 1, False, "sign_in"),
    ],
)
def test_a_large_body_is_refused_before_it_is_sent(service, small, kind, size, signed_in, code):
    headers = {"Content-Type": kind, "Content-Length": size}
    headers |= bearer(service.token) if signed_in else {}
    with request(service, "POST", f"{small.tournament_path}/imports", headers) as sent:
        assert json.load(sent.getresponse())["code"] == code


def test_a_body_of_unstated_length_is_counted_as_it_comes(service, small):
    def padded(size):
        return iter([json.dumps(section_file()).encode(), b" " * size])

    path = f"{small.tournament_path}/sections"
    clerk = Invited(service, small.tournament, "clerk").headers
    answer(service.api.post(path, content=padded(JSON_BYTES - 2000), headers=JSON))
    assert refusal(service.api.post(path, content=padded(JSON_BYTES))) == (413, "too_large")
    refused = service.public.post(path, content=padded(SMALL_BYTES), headers=clerk)
    assert "64 KiB" in refused.json()["detail"]


@pytest.mark.parametrize("nest", ["[" * 50_000, '{"a":' * (DEPTH + 1), '["\\\\",' * (DEPTH + 1)])
def test_deep_nesting_is_refused(service, nest):
    response = service.public.post("/api/session", content=nest, headers=JSON)
    assert refusal(response) == (422, "invalid")
    assert "nested" in response.json()["detail"]


def test_brackets_in_a_name_are_not_nesting(service):
    answer(service.api.post("/api/tournaments", json={"name": '\\"' + "[" * 2 * DEPTH}))


def test_guessing_is_refused_but_locks_nobody_out(service, small):
    hall, elsewhere = ({"X-Forwarded-For": f"192.0.2.{n}"} for n in (1, 2))
    clerk = Invited(service, small.tournament, "clerk")

    def sign_in(key, headers):
        with_key = service.public.get(f"{small.path}/boards", headers=headers | bearer(key))
        return with_key.status_code

    # Twice the limit and more, since the minute may turn meanwhile.
    guesses = [sign_in(f"guess-{n}", hall) for n in range(2 * WRONG_KEYS_A_MINUTE + 1)]
    assert set(guesses[:WRONG_KEYS_A_MINUTE]) == {401}
    assert 429 in guesses
    assert {sign_in("revoked", elsewhere) for _ in range(WRONG_KEYS_A_MINUTE + 1)} == {401}
    assert sign_in(clerk.key, hall) == sign_in(service.token, hall) == 200
    answer(service.public.get(f"{small.path}/report", headers=hall))
    with browser(service) as laptop:
        answer(laptop.post("/api/session", json={"key": key_in(service.signin_link)}, headers=hall))
        assert role_of(laptop, headers=hall) == "owner"


def test_a_short_token_works_but_cannot_be_guessed_at_from_many_addresses(tmp_path):
    with Running(tmp_path / "c.db", CLINCHBOARD_TOKEN="short") as service:

        def status(key, phone=None):
            headers = bearer(key) | ({"X-Forwarded-For": f"192.0.2.{phone}"} if phone else {})
            return service.public.get("/api/setups", headers=headers).status_code

        assert status("short") == status("short", phone=1) == 200
        guesses = (status(f"guess-{n}", phone=n) for n in range(1, 2 * WRONG_KEYS_A_MINUTE + 2))
        assert 429 in guesses
        assert status("short", phone=200) == 429
        assert status("short") == status(key_in(service.signin_link), phone=200) == 200


def test_the_public_queues_for_calculations_by_itself(service, small):
    section = service.section(small.tournament, simulated("club-10", 1).to_json())
    path = f"/api/sections/{section}"
    answer(service.api.patch(path, json={"public_view": "everything"}))
    director = Invited(service, small.tournament, "director").headers

    def statuses(*callers):
        with ExitStack() as stack:
            sent = [
                stack.enter_context(
                    request(service, "POST", f"{path}/what-if", JSON | each, '{"results":{}}')
                )
                for each in callers
            ]
            return [each.getresponse().status for each in sent]

    *public, staff = statuses(*[{}] * 3 * QUEUE_LENGTH, director)
    assert (set(public), staff) == ({200, 429}, 200)
    assert statuses({}) == [200]
    assert set(statuses(*[bearer(service.token)] * (QUEUE_LENGTH + 10))) == {200}


def test_the_tokens_holder_meets_no_limit(service, small):
    with ExitStack() as stack, ThreadPoolExecutor(16) as pool:
        sockets = [
            stack.enter_context(open_socket(service, f"{small.path}/live", bearer(service.token)))
            for _ in range(STAFF_SOCKETS + 1)
        ]
        assert all(json.loads(each.recv(30))["id"] == small.id for each in sockets)
        assert len(set(pool.map(lambda _: small.enter(1, "1-0"), range(100)))) == 1


def test_a_full_hall_leaves_room_for_staff(tmp_path):
    # The service raises its limit from 64 files to the 320 allowed, and seats the public in 240.
    limit = "import resource; resource.setrlimit(resource.RLIMIT_NOFILE, (64, 320))"
    cramped = Running(tmp_path / "clinchboard.db", prelude=limit)
    with cramped as service, ExitStack() as stack:
        small = Small(service)
        clerk = Invited(service, small.tournament, "clerk").headers

        def join(headers=None):
            return stack.enter_context(open_socket(service, f"{small.path}/live", headers))

        hall = [join() for _ in range(240)]
        assert all(each.recv(30) for each in hall)
        assert until_closed(join()) == ([], 4429)
        assert join(clerk).recv(30)
        answer(service.public.get(f"{small.tournament_path}/live"))
        hall[0].close()
        eventually(lambda: 'sockets{reader="public"} 239' in service.public.get("/metrics").text)
        assert join().recv(30)


def test_one_invitation_has_only_so_many_sockets(service, small):
    clerk = Invited(service, small.tournament, "clerk").headers
    with ExitStack() as stack:
        for _ in range(STAFF_SOCKETS):
            stack.enter_context(open_socket(service, f"{small.path}/live", clerk)).recv(30)
        with open_socket(service, f"{small.path}/live", clerk) as one_more:
            assert until_closed(one_more) == ([], 4429)


def test_a_viewer_that_stops_reading_holds_up_nobody_and_then_skips_to_the_newest(service):
    trophies = [f"Trophy {n} {'x' * 80}" for n in range(100)]
    small = Small(service, prizes=[{"name": "Place", "trophies": trophies}], rounds=6)
    narrow = socket.socket()
    narrow.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 4096)
    narrow.connect(("127.0.0.1", service.port))
    with (
        open_socket(service, f"{small.path}/live", sock=narrow, max_queue=1) as stalled,
        service.socket(f"{small.path}/live") as attentive,
    ):
        for minutes in range(1, 61):
            newest = small.do("PATCH", auto_lock_minutes=minutes)["version"]
            attentive.until(version=newest)
        versions = [-1]
        while versions[-1] != newest:
            versions.append(json.loads(stalled.recv(30))["version"])
    assert versions == sorted(set(versions))
    assert len(versions) < 40


def test_a_viewer_that_pings_and_never_reads_is_dropped(service, small):
    with socket.create_connection(("127.0.0.1", service.port), 60) as viewer:
        viewer.sendall(
            f"GET {small.path}/live HTTP/1.1\r\nHost: 127.0.0.1:{service.port}\r\n"
            "Upgrade: websocket\r\nConnection: Upgrade\r\nSec-WebSocket-Version: 13\r\n"
            f"Sec-WebSocket-Key: {'A' * 22}==\r\n\r\n".encode()
        )
        assert viewer.recv(12) == b"HTTP/1.1 101"
        ping = b"\x89\xfd\0\0\0\0" + b"x" * 125
        with pytest.raises(ConnectionError):
            viewer.sendall(ping * 400_000)


def test_a_crowd_that_connects_at_once_costs_no_calculation(service, small):
    def calculations():
        return re.findall("calculation_seconds_count.*", service.public.get("/metrics").text)

    small.get("/report")
    before = calculations()
    with Crowd(service.port, f"{small.path}/live", 300) as crowd:
        assert json.loads(crowd.hear(b"{")[1])["id"] == small.id
    assert calculations() == before


def test_a_viewer_who_arrives_during_a_calculation_is_not_greeted_with_the_past(service, small):
    event = simulated("big-open-10", 1)
    section = service.section(small.tournament, event.to_json())
    versions = [service.result(section, g.round, g.board, "1-0") for g in event.open_games]
    with service.socket(f"/api/sections/{section}/live") as viewer:
        assert viewer.next()["version"] == versions[-1]


def test_a_viewer_has_nothing_long_to_say(service, small):
    with open_socket(service, f"{small.path}/live") as viewer:
        viewer.recv(30)
        viewer.send("x" * 2000)
        assert until_closed(viewer) == ([], 1009)


@pytest.fixture
def hasty(tmp_path):
    """A service that waits 3 s for a request, so that the test need not sit out the real limit."""
    with Running(tmp_path / "clinchboard.db", prelude=HASTY) as running:
        yield running


def test_a_request_that_never_ends_is_cut_off_but_a_quiet_viewer_is_not(hasty):
    service, small = hasty, Small(hasty)
    address = ("127.0.0.1", service.port)
    with (
        open_socket(service, f"{small.path}/live") as viewer,
        socket.create_connection(address, 60) as silent,
        socket.create_connection(address, 60) as halfway,
        request(service, "POST", "/api/session", {"Content-Length": 9}) as bodiless,
    ):
        halfway.sendall(b"GET /healthz HTTP/1.1\r\n")
        assert silent.recv(1) == halfway.recv(1) == b""
        assert bodiless.getresponse().status == 408
        version = small.enter(1, "1-0")
        assert [json.loads(viewer.recv(30))["version"] for _ in range(2)][-1] == version
