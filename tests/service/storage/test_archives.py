import json

import pytest

from clinch import InputError
from clinch_service.archives import checking, moving
from clinch_service.cli import main
from tests.releases.make import play, told
from tests.service.running import answer
from tests.service.small import Small, refusal
from tests.service.storage.direct import new_section, on


def send(service, content, **headers):
    return service.api.post("/api/archives", files={"file": ("a.json", content)}, headers=headers)


def archive_of(service, tournament):
    return service.api.get(f"/api/tournaments/{tournament}/archive")


def test_a_tournament_moves_to_postgresql_and_back_whole(sqlite_service, postgresql_service):
    tournament = play(sqlite_service)
    original = told(sqlite_service, tournament)
    exported = archive_of(sqlite_service, tournament)
    assert exported.headers["content-disposition"].endswith(".clinchboard.json")

    moved = answer(send(postgresql_service, exported.content))
    assert (moved["id"], moved["copy"]) == (tournament, False)
    assert told(postgresql_service, tournament) == original
    returning = archive_of(postgresql_service, tournament)
    assert returning.json() == exported.json()

    copied = answer(send(sqlite_service, returning.content))
    assert copied["copy"]
    assert copied["id"] != tournament
    assert told(sqlite_service, copied["id"]) == told(sqlite_service, tournament) == original


def test_an_imported_tournament_plays_on_and_is_added_once(service):
    small = Small(service)
    small.enter(1, "1-0")
    content = archive_of(service, small.tournament).content
    first, again = (answer(send(service, content, **{"Idempotency-Key": small.id})) for _ in "12")
    assert first == again
    added = service.section(first["id"], {"name": "Reserve"})
    listed = answer(service.api.get(f"/api/tournaments/{first['id']}"))["sections"]
    copy, last = (each["id"] for each in listed)
    assert last == added
    assert service.result(copy, 5, 2, "0-1") == 3
    assert small.get()["version"] == 2


def test_a_bad_archive_adds_nothing(service):
    content = archive_of(service, Small(service).tournament).content
    before = answer(service.api.get("/api/tournaments"))
    response = send(service, content[:-20])
    assert refusal(response) == (422, "invalid")
    assert response.json()["detail"].startswith("a.json: is not a whole tournament archive")
    assert answer(service.api.get("/api/tournaments")) == before


@pytest.fixture(scope="module")
def sound(tmp_path_factory):
    async def export(store):
        return await moving.export(store, await store.tournament_of(await new_section(store)))

    return on(tmp_path_factory.mktemp("archive") / "c.db", export)[1]


@pytest.mark.parametrize(
    ("kind", "data", "more", "cause"),
    [
        ("section_removed", {}, {"version": 3}, "has version 3, where 2 is due"),
        ("section_removed", {}, {"schema_version": 2}, "newer release"),
        ("section_removed", {}, {"at": "yesterday"}, r"events\[1\].at"),
        ("section_removed", {}, {"who": "\0"}, r"events\[1\].who"),
        ("section_created", {"section": {}}, {}, "has it once"),
        ("result_entered", {"round": 5, "board": 9, "result": "1-0"}, {}, "no game on board 9"),
        ("result_entered", {"round": 5, "board": 1, "result": "2-0"}, {}, "result: "),
        ("payment_made", {"player": 9, "amount": "1", "method": "cash"}, {}, "id 9"),
        ("payout_voided", {"payout": 1, "reason": "Torn"}, {}, "does not have"),
        ("ruling_withdrawn", {"index": 0}, {}, "does not have"),
        ("players_changed", {"removed": [1]}, {}, "no player with the id 1"),
        ("awards_locked", {"report": {"state": "locked"}}, {}, "is missing"),
    ],
)
def test_a_history_that_cannot_be_is_refused_with_its_place(sound, kind, data, more, cause):
    archive = json.loads(sound)
    events = archive["sections"][0]["events"]
    events.append({**events[0], "version": 2, "kind": kind, "data": data, **more})
    with pytest.raises(InputError, match=rf"^a.json: sections\[0\].*{cause}"):
        checking.check("a.json", json.dumps(archive).encode())


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"format": None}, "is not a tournament archive"),
        ({"version": 2, "novelty": 1}, "newer release"),
        ({"id": "../x"}, "id: "),
    ],
)
def test_what_is_not_an_archive_of_ours_is_refused(sound, changes, cause):
    with pytest.raises(InputError, match=cause):
        checking.check("a.json", json.dumps(json.loads(sound) | changes).encode())


def test_an_archive_saved_again_by_an_editor_reads_the_same(sound):
    saved = json.dumps(json.loads(sound), indent=2).replace("\n", "\r\n").encode("utf-8-sig")
    assert checking.check("a.json", saved) == checking.check("a.json", sound)


def test_the_commands_move_a_tournament_with_no_server(database, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    file = tmp_path / "Simulated-Open.clinchboard.json"
    on("first.db", new_section)
    assert main(["export", "--db", "first.db"]) == 0
    assert main(["import", file.name, "--db", database]) == 0
    assert main(["export", "simulated open", "-o", "again.json", "--db", database]) == 0
    assert (tmp_path / "again.json").read_bytes() == file.read_bytes()
    assert main(["import", file.name, "--db", database]) == 0
    assert "beside the original" in capsys.readouterr().out
    for command, cause in (
        (["export", "--db", database], "name one by its id"),
        (["export", "--db", "first.db"], "exists already"),
        (["export", "--db", "absent.db"], "no such database"),
        (["import", "absent.json"], "cannot be read"),
    ):
        assert main(command) == 2
        assert cause in capsys.readouterr().err
