"""Dismissing the report's notes."""

from datetime import datetime, timedelta

import pytest

from tests.service.access.people import Invited
from tests.service.running import answer
from tests.service.small import Small, eventually, refusal
from tests.service.test_locking import edit_database

PRIZES = [{"name": "Place", "cash": ["200", "100"]}]


def with_a_note(service):
    small = Small(service, prizes=PRIZES, rules={"advertised_fund": "400"})
    small.do("PATCH", auto_lock_minutes=30)
    small.finish()
    return small


@pytest.fixture
def noted(service):
    return with_a_note(service)


def the_note(small):
    (note,) = small.get("/review")["notes"]
    return note


def dismiss(small):
    return small.do("POST", f"/notes/{the_note(small)['key']}/dismiss")


def test_a_dismissed_note_no_longer_holds_up_the_auto_lock(noted):
    assert noted.get("/review")["auto_lock_waits"]
    assert dismiss(noted) == dismiss(noted)
    review, note = noted.get("/review"), the_note(noted)
    dismissed_at = datetime.fromisoformat(note["dismissed"]["at"])
    assert datetime.fromisoformat(review["lock_at"]) == dismissed_at + timedelta(minutes=30)
    assert not {"notes", "auto_lock_waits"} & set(noted.attention())
    assert noted.get("/payouts")["doubts"] == []
    assert noted.history()[-1] == f"Dismissed the note: {note['text']}"

    noted.do("POST", f"/notes/{note['key']}/restore")
    assert noted.get("/review")["auto_lock_waits"]
    noted.do("POST", "/lock")
    assert refusal(noted.send("POST", f"/notes/{note['key']}/dismiss")) == (409, "locked")


def test_the_awards_lock_themselves_after_a_dismissal(own_service):
    noted = with_a_note(own_service)
    dismiss(noted)
    edit_database(
        own_service,
        "UPDATE events SET at = datetime(at, '-1 hour');"
        "UPDATE sections SET lock_at = datetime(lock_at, '-1 hour');",
    )
    eventually(lambda: noted.get()["locked"])
    assert noted.get("/events")["events"][-1]["who"] == "Auto-lock"


def test_a_note_comes_back_when_its_figures_change(noted):
    old = the_note(noted)["key"]
    noted.do("PUT", "/prizes", prizes=PRIZES, rules={"advertised_fund": "500"})
    assert refusal(noted.send("POST", f"/notes/{old}/dismiss")) == (409, "stale")
    dismiss(noted)
    noted.correct(3, "1-0", "0-1")
    assert the_note(noted)["dismissed"]
    noted.do("PUT", "/prizes", prizes=PRIZES, rules={"advertised_fund": "600"})
    assert the_note(noted)["dismissed"] is None
    assert noted.get("/review")["auto_lock_waits"]


def test_a_note_comes_back_for_another_player_but_not_for_a_spelling(service):
    small = Small(service, prizes=[{"name": "U1500", "max_rating": 1499, "cash": ["50"]}])
    small.do("PATCH", "/players/5", rating=0)
    dismiss(small)
    small.do("PATCH", "/players/5", name="Player Five")
    assert the_note(small)["dismissed"]
    small.do("PATCH", "/players/6", name="Player Five", rating=0)
    small.do("PATCH", "/players/5", rating=1400)
    assert the_note(small)["dismissed"] is None


def test_a_clerk_reads_neither_notes_nor_refunds(noted):
    dismiss(noted)
    noted.do("POST", "/payments", player=1, amount="200")
    noted.do("POST", "/refunds", player=1, amount="13.57")
    clerk = Invited(noted.service, noted.tournament, "clerk")
    read = answer(noted.service.public.get(f"{noted.path}/events", headers=clerk.headers))
    assert [each["text"] for each in read["events"][-3:]] == [
        "Dealt with a note for the director",
        *["Made an entry at the payout desk"] * 2,
    ]
    assert not any("data" in each for each in read["events"][-3:])


def test_an_archive_carries_dismissals_and_refunds(noted):
    dismiss(noted)
    noted.do("POST", f"/notes/{the_note(noted)['key']}/restore")
    dismiss(noted)
    noted.do("POST", "/payments", player=1, amount="200")
    noted.do("POST", "/refunds", player=1, amount="30", method="cheque", cheque="9")
    api = noted.service.api
    archive = api.get(f"{noted.tournament_path}/archive").content
    copy = answer(api.post("/api/archives", files={"file": ("a.clinchboard.json", archive)}))
    (section,) = answer(api.get(f"/api/tournaments/{copy['id']}"))["sections"]
    for path in ("/review", "/payouts", "/events"):
        assert answer(api.get(f"/api/sections/{section['id']}{path}")) == noted.get(path)
