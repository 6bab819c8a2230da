"""A service that others reach by a public address: its links, its logs and its metrics."""

import io
import json
import logging
import socket
import sqlite3
from contextlib import closing

import pytest
import segno

from clinch_service.cli import _parser, main
from clinch_service.monitoring import logs
from tests.service.access.people import (
    Invited,
    bearer,
    browser,
    cookie_of,
    key_in,
    open_socket,
    role_of,
    until_closed,
)
from tests.service.running import Running, answer
from tests.service.small import Small, refusal

PUBLIC_URL = "https://prizes.example.org"


@pytest.fixture(scope="module")
def hall(tmp_path_factory):
    database = tmp_path_factory.mktemp("hall") / "clinchboard.db"
    running = Running(
        database, "--public-url", "HTTPS://Prizes.example.org:443/", CLINCHBOARD_LOG="info"
    )
    with socket.create_server(("127.0.0.1", 0)) as free:
        running.port = free.getsockname()[1]
    with running:
        yield running


@pytest.fixture
def new_link(hall, capsys):
    def run(*options):
        assert main(["link", "--db", hall.database, "--public-url", PUBLIC_URL, *options]) == 0
        return capsys.readouterr().out.strip()

    return run


def signed_in(hall, link, headers=None):
    """The headers of a browser that has followed the link, if it was let in."""
    with browser(hall) as laptop:
        laptop.get("/signin", params={"key": key_in(link)}, headers=headers)
        key = laptop.cookies.get(cookie_of(hall))
    return key and {"Cookie": f"{cookie_of(hall)}={key}"}


def alter(hall, statement):
    with closing(sqlite3.connect(hall.database)) as database, database:
        return database.execute(statement).fetchall()


def test_only_one_flag_opens_the_service_to_the_network():
    for command in ("serve", "demo"):
        assert _parser().parse_args([command]).host == "127.0.0.1"
        assert _parser().parse_args([command, "--hall"]).host == "0.0.0.0"


@pytest.mark.parametrize("url", ["example.org", "https://example.org/chess", "http://a:b"])
def test_a_public_address_is_a_scheme_and_a_host(url, capsys):
    with pytest.raises(SystemExit):
        _parser().parse_args(["serve", "--public-url", url])
    assert "--public-url" in capsys.readouterr().err


def test_the_terminal_shows_a_code_for_phones_and_links_use_the_public_address(hall):
    code = io.StringIO()
    segno.make_qr(f"{PUBLIC_URL}/watch").terminal(code, compact=True)
    assert hall.process.stdout.readline() == f"Players and spectators: {PUBLIC_URL}/watch\n"
    assert hall.process.stdout.read(len(code.getvalue())) == code.getvalue()
    tournament = hall.tournament()
    described = answer(hall.public.get(f"/api/tournaments/{tournament}"))
    assert described["spectator_url"] == f"{PUBLIC_URL}/watch/{tournament}"
    clerk = Invited(hall, tournament, "clerk")
    assert clerk.made["link"].startswith(f"{PUBLIC_URL}/signin?key=")
    with browser(hall) as phone:
        response = phone.post(
            "/api/session", json={"key": clerk.key}, headers={"Origin": PUBLIC_URL}
        )
    assert "Secure" in response.headers["set-cookie"]


def test_a_new_link_ends_the_last_and_signs_nobody_out_unless_asked(hall, new_link):
    lost = new_link()
    laptop = signed_in(hall, lost)
    assert signed_in(hall, new_link())
    assert signed_in(hall, lost) is None
    assert role_of(hall.public, headers=laptop) == "owner"
    small = Small(hall)
    clerk = Invited(hall, small.tournament, "clerk")
    with open_socket(hall, f"{small.path}/live", laptop) as console:
        console.recv(30)
        assert signed_in(hall, new_link("--sign-out"))
        assert until_closed(console) == ([], 4401)
    assert role_of(hall.public, headers=laptop) is None
    assert role_of(hall.public, headers=clerk.headers) == "clerk"


def test_the_owners_keys_expire_and_are_cleared_away(hall, new_link):
    link = new_link()
    laptop = signed_in(hall, link)
    alter(hall, "UPDATE grants SET expires_at = datetime(expires_at, '-8 days')")
    assert signed_in(hall, link) is None
    assert role_of(hall.public, headers=laptop) == "owner"
    alter(hall, "UPDATE grants SET expires_at = datetime(expires_at, '-23 days')")
    assert role_of(hall.public, headers=laptop) is None
    assert signed_in(hall, new_link())
    assert alter(hall, "SELECT count(*) FROM grants WHERE role = 'owner'") == [(2,)]


def test_signing_out_ends_that_browsers_key_alone(hall, new_link):
    link = new_link()
    borrowed, own = signed_in(hall, link), signed_in(hall, link)
    answer(hall.public.delete("/api/session", headers=borrowed))
    assert [role_of(hall.public, headers=each) for each in (borrowed, own)] == [None, "owner"]


def test_a_link_needs_a_database_that_exists(tmp_path, capsys):
    assert main(["link", "--db", str(tmp_path / "misspelt.db")]) == 2
    assert "no such database" in capsys.readouterr().err


def test_the_log_is_json_and_holds_no_secret(hall, new_link):
    small, link = Small(hall), new_link()
    cookie = signed_in(hall, link)
    clerk = Invited(hall, small.tournament, "clerk")
    signed_in(hall, clerk.made["link"])
    for mistyped in (f"/signin/{clerk.key}", f"/watch/{clerk.key}", f"/static/{clerk.key}"):
        hall.public.get(mistyped)
    hall.public.post("/api/session", json={"kye": clerk.key})
    with open_socket(hall, f"{small.path}/live?key={clerk.key}", cookie) as viewer:
        viewer.recv(30)
    alter(hall, "ALTER TABLE setups RENAME TO mislaid")
    failed = hall.public.get(f"/api/setups?key={clerk.key}", headers=cookie)
    alter(hall, "ALTER TABLE mislaid RENAME TO setups")
    assert failed.is_server_error
    assert "setups" not in failed.text
    with browser(hall) as phone:
        path = f"{small.path}/rounds/5/boards/1/result"
        answer(phone.put(path, json={"result": "1-0"}, headers=clerk.headers))

    log = hall.errors
    secrets = (hall.token, key_in(link), clerk.key, cookie["Cookie"].partition("=")[2])
    assert [secret for secret in secrets if secret in log] == []
    assert "no such table: setups" in log
    last = [json.loads(line) for line in log.splitlines()][-1]
    assert (last["method"], last["status"], last["grant"]) == ("PUT", 200, clerk.made["id"])
    assert last["ids"]["section"] == small.id


def test_an_error_that_quotes_a_secret_is_logged_without_it(capsys, monkeypatch):
    monkeypatch.setenv("CLINCHBOARD_TOKEN", "secret-0")
    monkeypatch.setattr(logging.root, "handlers", [])
    logs.configure()
    quoted = "secret-0 /signin?key=secret-1 Bearer secret-2 postgresql://me:secret-3@db/prizes"
    quoted += " clinchboard-8000=secret-4"
    logging.getLogger("any").error("Failed", exc_info=ValueError(quoted))
    logged = json.loads(capsys.readouterr().err)["exception"]
    assert "secret" not in logged
    assert "@db/prizes" in logged


def test_metrics_count_by_route_and_are_not_for_the_hall(hall):
    small = Small(hall)
    hall.public.get(f"{small.path}/boards")
    with open_socket(hall, f"{small.path}/live") as viewer:
        viewer.recv(30)
        scraped = hall.public.get("/metrics").text
    route = 'method="GET",route="/api/sections/{section}/boards",status="401"'
    assert f"clinchboard_requests_total{{{route}}} 1.0" in scraped
    assert 'clinchboard_sockets{reader="public"} 1.0' in scraped
    assert "clinchboard_calculation_seconds_count 0.0" not in scraped
    assert small.id not in scraped
    phone = {"X-Forwarded-For": "192.0.2.1"}
    assert refusal(hall.public.get("/metrics", headers=phone)) == (403, "forbidden")
    assert hall.public.get("/metrics", headers=phone | bearer(hall.token)).is_success


def test_a_retry_counts_once_though_the_browser_has_followed_a_newer_link(hall, new_link):
    """As when the service is started again, while the console holds an unanswered payment."""
    small = Small(hall)
    small.finish()
    laptop = signed_in(hall, new_link())

    def pay():
        payment, headers = {"player": 1, "amount": "50"}, laptop | {"Idempotency-Key": small.id}
        return answer(hall.public.post(f"{small.path}/payments", json=payment, headers=headers))

    first = pay()
    alter(hall, "UPDATE grants SET expires_at = datetime(expires_at, '-29 days')")
    laptop = signed_in(hall, new_link(), laptop)
    alter(hall, "UPDATE grants SET expires_at = datetime(expires_at, '-29 days')")
    assert pay() == first


def test_the_owners_link_promotes_no_other_key_that_the_browser_had(hall, new_link):
    clerk = Invited(hall, hall.tournament(), "clerk")
    for key in (clerk.key, "made-up"):
        before = {"Cookie": f"{cookie_of(hall)}={key}"}
        assert role_of(hall.public, headers=signed_in(hall, new_link(), before)) == "owner"
        assert role_of(hall.public, headers=before) != "owner"
