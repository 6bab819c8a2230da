"""Contests and the tournament's own log in archives and backups, and when they are damaged."""

import json
import sqlite3
from contextlib import closing

import pytest

from clinch import InputError
from clinch_service.archives.checking import check
from clinch_service.cli import main
from tests.service.running import answer
from tests.service.scholastic import SCHOOLS, Scholastic, section_file
from tests.service.small import refusal


@pytest.fixture(scope="module")
def archive(sqlite_service):
    event = Scholastic(sqlite_service, [SCHOOLS | {"sections": ["Upper", "Lower"]}])
    event.do("PATCH", event.path, based_on={"goal": 10}, currency="EUR")
    event.finish()
    answer(event.pay("Lincoln", "100"))
    return event.get(f"{event.path}/archive")


def added(service, archive):
    sent = service.api.post("/api/archives", files={"file": ("a.json", json.dumps(archive))})
    return f"/api/tournaments/{answer(sent)['id']}"


def test_an_archive_moves_to_postgresql_whole(archive, postgresql_service):
    path = added(postgresql_service, archive)
    assert answer(postgresql_service.api.get(f"{path}/archive")) == archive


def test_a_copys_contest_follows_the_copys_sections(archive, sqlite_service):
    api, path = sqlite_service.api, added(sqlite_service, archive)
    listed = answer(api.get(path))
    (contest,) = listed["contests"]
    assert contest["sections"] == [each["id"] for each in listed["sections"]]
    sqlite_service.result(contest["sections"][1], 5, 1, "0-1", replaces="1-0", reason="Misread")
    for tournament, score in ((path, 8), (f"/api/tournaments/{archive['id']}", 9)):
        (report,) = answer(api.get(f"{tournament}/contests"))["contests"]
        assert float(report["teams"][0]["score"]) == score
    assert answer(api.get(f"/api/sections/{contest['id']}/payouts"))["totals"]["paid"] == "100.00"


@pytest.mark.parametrize(
    ("edit", "cause"),
    [
        (lambda x: x["sections"][0]["events"].pop(), "does not agree with its sections"),
        (lambda x: x["contests"].clear(), "are not those that the tournament's events list"),
        (lambda x: x["events"].pop(0), "where 1 is due"),
        (lambda x: x["events"][0].update(kind="newer"), "newer release"),
        (lambda x: x["contests"][0]["events"][4]["data"].update(section="gone"), "does not have"),
        (lambda x: x["sections"].append(x["contests"].pop()), "starts with section_created"),
    ],
)
def test_an_archive_whose_logs_do_not_fit_is_refused(archive, edit, cause):
    edited = json.loads(json.dumps(archive))
    edit(edited)
    with pytest.raises(InputError, match=cause):
        check("a.json", json.dumps(edited).encode())


def test_a_damaged_log_costs_no_result_and_is_found_by_a_backup(own_service, tmp_path, capsys):
    event = Scholastic(own_service, [SCHOOLS, SCHOOLS | {"name": "Sound"}])
    event.do("PATCH", event.path, based_on={"goal": 10})
    own_service.stop()
    with closing(sqlite3.connect(own_service.database)) as connection, connection:
        broken = "SET data = replace(data, '{', 'z') WHERE version = 1"
        connection.execute(f"UPDATE tournament_events {broken}")
        for section in (event.contest.rpartition("/")[2], event.ids[1]):
            connection.execute(f"UPDATE events {broken} AND section_id = ?", [section])
    own_service.start()

    def entries():
        return event.get(event.upper)["inherited"]["based_on"]["entries"]

    event.enter(event.upper, 1, "1-0")
    assert event.scores()["Lincoln"] == 8
    event.do("PATCH", f"{event.upper}/players/4", rating=1000)
    assert entries() == "8"
    assert event.attention() == ["damaged"]
    assert refusal(event.send("GET", f"{event.path}/events")) == (409, "damaged")
    assert [x["code"] for x in event.get(f"{event.path}/overview")["attention"]] == ["damaged"]
    assert main(["backup", str(tmp_path / "copy.db"), "--db", own_service.database]) == 2
    assert "the history of Simulated Scholastic" in capsys.readouterr().err

    own_service.section(event.tournament, section_file("Lower"))
    assert (entries(), len(event.teams()["Lincoln"]["members"])) == ("8", 3)
    event.set_contests(SCHOOLS | {"name": "Sound"})
    assert "Traceback" not in own_service.errors
