import random
import sqlite3
from contextlib import closing
from datetime import datetime, timedelta
from types import SimpleNamespace
from unittest.mock import AsyncMock

import pytest

from clinch import prize_report
from clinch.cash import separation
from clinch_service.jobs import auto_lock
from clinch_service.ledger.commands import ChangeSettings
from clinch_service.store.opening import open_store
from clinch_service.store.writer import Writer
from tests.benchmarks.ties import tie
from tests.service.small import Small, eventually, refusal
from tests.service.storage.direct import new_section


def test_an_open_game_prevents_the_lock(small):
    small.enter(1, "1-0")
    assert refusal(small.send("POST", "/lock")) == (409, "unfinished")
    obstacle = small.get("/review")["obstacle"]
    assert obstacle == {"code": "unfinished", "text": "2 games have no result yet."}


def test_prizes_too_tangled_to_settle_cannot_be_locked(small):
    tangled = tie(random.Random(9), bands=0, unders=0, tags=31).changed(fully_paired=True)
    path = f"/api/sections/{small.service.section(small.tournament, tangled.to_json())}"
    refused = small.service.api.post(f"{path}/lock")
    assert refusal(refused) == (409, "unfinished")
    assert refused.json()["detail"].startswith("The prizes cannot be settled")
    assert "too_tangled" in small.service.api.get(f"{path}/report").text


def test_nothing_is_clinched_paid_or_locked_until_the_rounds_are_confirmed(service):
    small = Small(service, rounds=None)
    small.finish()
    assert small.get("/report")["state"] == "in_progress"
    assert small.attention() == ["rounds_unconfirmed"]
    assert refusal(small.send("POST", "/lock")) == (409, "rounds_unconfirmed")
    paid = small.send("POST", "/payments", player=1, amount="1", reason="Leaving")
    assert refusal(paid) == (409, "rounds_unconfirmed")
    small.do("PATCH", rounds=6)
    assert refusal(small.send("POST", "/lock")) == (409, "unfinished")
    small.do("PATCH", rounds=5)
    small.do("POST", "/lock")
    assert small.get("/report")["banner"] == "FINAL AWARDS"


@pytest.mark.parametrize(
    ("method", "path", "body"),
    [
        (
            "PUT",
            "/rounds/5/boards/1/result",
            {"result": "0-1", "replaces": "1-0", "reason": "Slip"},
        ),
        ("PUT", "/prizes", {"prizes": []}),
        ("PATCH", "", {"rounds": 6}),
        ("PATCH", "/players/1", {"withdrawn": True}),
        ("POST", "/players", {"name": "Player 7"}),
        ("PUT", "/rounds/4/byes/1", {"points": 1}),
        ("POST", "/rulings", {"kind": "playoff", "players": [1, 2], "reason": "Blitz"}),
        ("DELETE", "", {}),
    ],
)
def test_a_locked_section_refuses_changes(small, method, path, body):
    small.finish()
    locked = small.do("POST", "/lock")
    assert refusal(small.send(method, path, **body)) == (409, "locked")
    assert small.do("POST", "/lock") == locked


def test_a_lock_is_refused_only_if_the_awards_have_changed_since_they_were_seen(small):
    seen = small.finish()
    small.correct(2, "1-0", "0-1")
    assert refusal(small.send("POST", "/lock", version=seen)) == (409, "awards_changed")
    seen = small.get("/review")["version"]
    assert refusal(small.send("POST", "/lock", version=seen + 1)) == (409, "awards_changed")
    small.do("PATCH", "/players/2", rating=2001)
    small.do("POST", "/payments", player=1, amount="200")
    small.do("POST", "/lock", version=seen)
    assert small.get()["locked"]


def test_after_an_unlock_the_review_shows_which_awards_changed(small):
    small.finish()
    assert refusal(small.send("POST", "/unlock", reason="Early")) == (409, "not_locked")
    small.do("POST", "/lock")
    assert refusal(small.send("POST", "/unlock", reason="")) == (422, "invalid")
    small.do("POST", "/unlock", reason="Board 3 was misreported")
    assert small.get("/report")["state"] == "awaiting_lock"
    assert small.get("/review")["changes"] == []
    small.correct(3, "1-0", "1/2-1/2")
    changes = small.get("/review")["changes"]
    assert [
        (each["player"], each["before"]["cash"], each["after"]["cash"]) for each in changes
    ] == [
        (5, "50.00", "25.00"),
        (6, "0.00", "25.00"),
    ]


def edit_database(service, script):
    service.stop()
    with closing(sqlite3.connect(service.database)) as database:
        database.executescript(script)
    service.start()


def test_locked_awards_are_read_back_and_not_worked_out_again(own_service):
    small = Small(own_service)
    small.finish()
    small.do("POST", "/lock")
    # As though a later release paid first place differently.
    edit_database(
        own_service,
        """UPDATE events SET data = replace(data, '"200"', '"900"') WHERE version = 1""",
    )
    assert small.cash()[1] == "200.00"
    small.do("POST", "/unlock", reason="New rule")
    assert small.cash()[1] == "900.00"


def test_the_auto_lock_clock_runs_from_the_last_change(small):
    def deadline():
        return (lock_at := small.get()["lock_at"]) and datetime.fromisoformat(lock_at)

    def last_change():
        return datetime.fromisoformat(small.get("/events")["events"][-1]["at"])

    small.do("PATCH", auto_lock_minutes=30)
    assert deadline() is None
    small.finish()
    assert deadline() == last_change() + timedelta(minutes=30)
    small.correct(3, "1-0", "0-1")
    corrected = last_change()
    small.do("POST", "/payments", player=1, amount="200")
    assert deadline() == corrected + timedelta(minutes=30)
    small.do("POST", "/lock")
    small.do("POST", "/unlock", reason="An appeal")
    assert deadline() is None


def test_a_section_with_no_prizes_does_not_lock_itself(service):
    small = Small(service, prizes=[])
    small.do("PATCH", auto_lock_minutes=30)
    small.finish()
    assert small.get()["lock_at"] is None
    small.do("PUT", "/prizes", prizes=[{"name": "Place", "cash": [100]}])
    assert small.get()["lock_at"] is not None


def test_a_deadline_that_passed_while_the_service_was_down_locks_the_section(own_service):
    small = Small(own_service)
    small.do("PATCH", auto_lock_minutes=30)
    small.finish()
    noted = Small(own_service, prizes=[{"name": "Place", "cash": [100, 200]}])
    noted.do("PATCH", auto_lock_minutes=30)
    noted.finish()
    edit_database(
        own_service,
        "UPDATE events SET at = datetime(at, '-1 hour');"
        "UPDATE sections SET lock_at = datetime(lock_at, '-1 hour');",
    )
    eventually(lambda: small.get()["locked"])
    assert small.get("/events")["events"][-1]["who"] == "Auto-lock"
    assert small.cash() == {1: "200.00", 3: "100.00", 5: "50.00"}
    review = noted.get("/review")
    assert (review["lock_at"], review["auto_lock_waits"]) == (None, True)
    assert {"notes", "auto_lock_waits"} <= set(noted.attention())
    assert not noted.get()["locked"]


async def test_awards_that_wait_for_the_director_are_looked_at_once(tmp_path, monkeypatch):
    monkeypatch.setattr(separation, "MOST_PARTS", 100)
    tangled = tie(random.Random(9), bands=0, unders=0, tags=31).changed(fully_paired=True)
    async with open_store(str(tmp_path / "c.db"), create=True) as store:
        section = await new_section(store, **{"games": [], "rounds": None, **tangled.to_json()})
        await Writer(store, "").section(section, ChangeSettings(auto_lock_minutes=1).decide)
        ledger = await store.ledger(section)
        snapshot = SimpleNamespace(ledger=ledger, report=prize_report(tangled, live=True))
        reporter = SimpleNamespace(unless_it_fails=AsyncMock(return_value=snapshot))
        monkeypatch.setattr(auto_lock, "now", lambda: ledger.lock_at)
        job = auto_lock.AutoLock(store, reporter)
        for _ in range(3):
            await job.sweep()
        reporter.unless_it_fails.assert_awaited_once()
        assert not (await store.ledger(section)).locked
