"""Several workers and instances on one PostgreSQL database, and never on one SQLite file."""

import json
import logging
import sys
from contextlib import ExitStack

import psutil
import pytest
from websockets.exceptions import ConnectionClosed

from clinch_service.cli import main
from tests.service.running import Running, answer, client_of
from tests.service.scholastic import SCHOOLS, Scholastic
from tests.service.small import Small, eventually, section_file
from tests.service.storage.killing import until_answered


def test_sqlite_is_served_by_one_process(sqlite_service, tmp_path, capsys, monkeypatch):
    def refused(*arguments):
        assert main(["serve", "--port", "0", *map(str, arguments)]) == 2
        (line,) = capsys.readouterr().err.splitlines()
        return line

    monkeypatch.setattr(logging.root, "handlers", [])
    advice = "must be 1 on Windows" if sys.platform == "win32" else "use --db postgresql://"
    assert advice in refused("--db", tmp_path / "c.db", "--workers", 2)
    assert not list(tmp_path.iterdir())
    assert "is being served by another" in refused("--db", sqlite_service.database)


@pytest.fixture(scope="module")
def pair(postgresql_service, watch_folder):
    with Running(postgresql_service.database, "--watch-folder", watch_folder) as other:
        yield postgresql_service, other
        assert "Traceback" not in other.errors


def test_a_watched_file_is_imported_once(pair, watch_folder):
    one, other = pair
    tournament, file = one.tournament(), watch_folder / "for-two-instances.json"
    file.write_text(json.dumps(section := section_file()))
    answer(one.api.post(f"/api/tournaments/{tournament}/watches", json={"path": file.name}))
    with other.socket(f"/api/tournaments/{tournament}/live") as viewer:
        section_id = viewer.until(type="section")["id"]
        for game in section["games"][:2]:
            game["result"] = "1-0"
            file.write_text(json.dumps(section))
            viewer.until(remaining_games=3 - game["board"])
    assert [each.report(section_id)["version"] for each in pair] == [3, 3]
    assert len(answer(one.api.get(f"/api/tournaments/{tournament}"))["sections"]) == 1


def test_instances_follow_each_other_and_lock_once(pair, postgresql):
    one, other = pair
    small = Small(one)
    with other.socket(f"{small.tournament_path}/live") as viewer:
        viewer.until(id=small.id, version=1)
        small.enter(1, "1-0")
        assert viewer.until(version=2)["remaining_games"] == 2
        added = one.section(small.tournament, section_file(name="Reserve"))
        assert viewer.until(id=added)["name"] == "Reserve"

        cut = "SELECT pg_terminate_backend(pid) FROM pg_stat_activity WHERE query = 'SELECT 1'"
        eventually(lambda: postgresql.execute(one.database, f"{cut} AND datname = current_catalog"))
        small.finish()
        viewer.until(id=small.id, state="awaiting_lock")

        version = small.do("PATCH", auto_lock_minutes=1)["version"]
        viewer.until(id=small.id, version=version)
        epoch = viewer.heard[-1]["epoch"]
    # An hour passes. The log is then not what either holds, so both start afresh and find it due.
    postgresql.execute(
        one.database,
        f"""WITH aged AS (UPDATE events SET at = at - interval '1h' WHERE section_id = '{small.id}')
        UPDATE sections SET lock_at = lock_at - interval '1h' WHERE id = '{small.id}'""",
    )
    for each in pair:
        eventually(lambda s=each: s.api.get(f"{small.path}/report").json().get("state") == "locked")
        assert each.report(small.id)["epoch"] != epoch
    assert small.history().count("Locked the awards") == 1
    assert small.cash() == {1: "200.00", 3: "100.00", 5: "50.00"}


def test_screens_start_afresh_when_the_database_goes_back(postgresql_service, postgresql):
    service = postgresql_service
    small = Small(service)
    small.enter(1, "1-0")
    with service.socket(f"{small.path}/live") as viewer:
        before = viewer.until(version=2)
        lose = f"DELETE FROM events WHERE section_id = '{small.id}' AND version = 2"
        postgresql.execute(service.database, lose)
        assert closed_with(viewer) == 4503
    with service.socket(f"{small.path}/live") as viewer:
        after = viewer.next()
    assert (after["version"], after["remaining_games"]) == (1, 3)
    assert after["epoch"] != before["epoch"]


def closed_with(viewer):
    with pytest.raises(ConnectionClosed) as closed:
        viewer.next()
    return closed.value.rcvd.code


def has_ended(process):
    try:
        return process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


def test_workers_share_a_port_and_end_with_their_supervisor(postgresql):
    with Running(postgresql.new_database(), "--workers", 2) as service, ExitStack() as sockets:
        small = Small(service)
        supervisor = psutil.Process(service.process.pid)

        def holders():
            ends = {viewer.socket.local_address for viewer in viewers}
            return [
                worker
                for worker in supervisor.children()
                if any(each.raddr in ends for each in worker.net_connections("tcp"))
            ]

        def connect():
            viewers.append(sockets.enter_context(service.socket(f"{small.path}/live")))
            return len(holders()) == 2

        viewers = []
        eventually(connect)
        version = small.finish()
        for viewer in viewers:
            assert viewer.until(version=version)["state"] == "awaiting_lock"

        first, second = holders()
        first.kill()
        with client_of(service, service.token) as client:
            response, _ = until_answered(client, "POST", f"{small.path}/lock", "lock", {})
        assert answer(response) == {"version": version + 1}
        service.kill()
        eventually(lambda: has_ended(second))
        assert "Traceback" not in service.errors


def test_a_contest_follows_results_and_takes_payments_on_either_instance(pair):
    one, other = pair
    event = Scholastic(one, contests=())
    with other.socket(f"{event.path}/live") as viewer:
        viewer.until(type="tournament")
        event.contest = f"/api/sections/{event.set_contests(SCHOOLS)[0]['id']}"
        event.finish()
        seen = viewer.until(type="contest", state="awaiting_lock")["version"]
    other.result(event.ids[1], 5, 1, "0-1", replaces="1-0", reason="Slip misread")
    assert event.scores() == {"Lincoln": 8, "Adams": 7, "Grant": 2}
    answer(event.pay("Lincoln", "100", version=seen))
    assert answer(other.api.get(f"{event.contest}/payouts"))["totals"]["paid"] == "100.00"
