import json
import sqlite3
from contextlib import closing
from urllib.parse import unquote

import segno

from tests.service.access.people import (
    Invited,
    browser,
    cookie_of,
    key_in,
    open_socket,
    role_of,
    until_closed,
)
from tests.service.running import answer
from tests.service.small import refusal


def test_a_clerk_follows_the_link_and_enters_results_in_their_own_name(service, small):
    clerk = Invited(service, small.tournament, "clerk", "Desk 2")
    with browser(service, clerk.made["link"]) as phone:
        session = {"role": "clerk", "name": "Desk 2", "tournament": small.tournament}
        assert answer(phone.get("/api/session")) == session
        answer(phone.put(f"{small.path}/rounds/5/boards/1/result", json={"result": "1-0"}))
    assert small.get("/events")["events"][-1]["who"] == "Desk 2"
    (listed,) = answer(service.api.get(f"{small.tournament_path}/invitations"))["invitations"]
    assert listed.keys() == {"id", "name", "role", "created_at"}


def test_the_qr_code_is_of_the_link(service, small):
    made = Invited(service, small.tournament, "clerk").made
    assert made["qr"].startswith("data:image/svg+xml")
    drawn = segno.make_qr(made["link"], error="m").svg_inline()
    assert drawn.rpartition(' d="')[2].partition('"')[0] in unquote(made["qr"])


def test_nobody_is_invited_as_owner_or_to_no_tournament(service, small):
    path, body = f"{small.tournament_path}/invitations", {"name": "Desk 2", "role": "clerk"}
    assert refusal(service.api.post(path, json=body | {"role": "owner"})) == (422, "invalid")
    assert service.api.post("/api/tournaments/none/invitations", json=body).status_code == 404


def test_a_retry_gets_the_same_link_though_no_key_is_stored(service, small):
    path, body = f"{small.tournament_path}/invitations", {"name": "Desk 2", "role": "clerk"}
    first, again = (
        answer(service.api.post(path, json=body, headers={"Idempotency-Key": small.id}))
        for _ in range(2)
    )
    assert first == again
    assert len(answer(service.api.get(path))["invitations"]) == 1
    with browser(service, service.signin_link) as laptop:
        keys = [
            key_in(first["link"]),
            key_in(service.signin_link),
            laptop.cookies[cookie_of(service)],
        ]
    with closing(sqlite3.connect(service.database.removeprefix("sqlite:///"))) as database:
        stored = "".join(database.iterdump())
    assert first["id"] in stored
    assert [key for key in (*keys, service.token) if key in stored] == []


def test_revoking_ends_requests_the_link_and_an_idle_socket(service, small):
    clerk, kept = (Invited(service, small.tournament, "clerk") for _ in range(2))
    live = f"{small.path}/live"
    with (
        browser(service, clerk.made["link"]) as phone,
        open_socket(service, live, clerk.headers) as socket,
        open_socket(service, live, kept.headers) as other,
    ):
        socket.recv(30), other.recv(30)
        answer(service.api.delete(clerk.path))
        assert refusal(phone.get(f"{small.path}/boards")) == (401, "sign_in")
        assert until_closed(socket) == ([], 4401)
        version = small.enter(1, "1-0")
        assert json.loads(other.recv(30))["version"] == version
    with browser(service, clerk.made["link"]) as phone:
        assert role_of(phone) is None
    assert refusal(service.api.delete(clerk.path)) == (404, "not_found")


def test_nothing_is_sent_after_a_revocation_that_this_process_was_not_told_of(service, small):
    director = Invited(service, small.tournament, "director")
    with open_socket(service, f"{small.path}/live", director.headers) as socket:
        socket.recv(30)
        with closing(sqlite3.connect(service.database.removeprefix("sqlite:///"))) as database:
            database.execute("DELETE FROM grants WHERE id = ?", [director.made["id"]])
            database.commit()
        small.enter(1, "1-0")
        assert until_closed(socket) == ([], 4401)


def test_a_link_replaces_a_clerks_sign_in_but_not_a_directors(service, small):
    clerk, other, director = (
        Invited(service, small.tournament, role) for role in ("clerk", "clerk", "director")
    )
    with browser(service, other.made["link"]) as laptop:
        for opened, role in ((director, "director"), (director, "director"), (clerk, "director")):
            led_to = laptop.get("/signin", params={"key": opened.key}).headers["location"]
            assert role_of(laptop) == role
        assert led_to == f"/director#invitation={clerk.key}"
        answer(service.api.delete(director.path))
        laptop.get("/signin", params={"key": clerk.key})
        assert role_of(laptop) == "clerk"
