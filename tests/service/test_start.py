"""`clinchboard start`, and what its owner can do from the console."""

import json
import os
import socket
import sqlite3
import webbrowser
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from dataclasses import replace
from datetime import timedelta
from pathlib import Path
from types import SimpleNamespace

import httpx
import psutil
import pytest
from websockets.exceptions import ConnectionClosed
from websockets.sync.client import connect

from clinch import InputError
from clinch.section import Section
from clinch_service.access.address import Address
from clinch_service.cli import main
from clinch_service.desktop import awake, copies, folders
from clinch_service.desktop.computer import Computer
from clinch_service.desktop.data_folder import Choices, DataFolder
from clinch_service.desktop.hall import Hall
from clinch_service.ledger.fold import Ledger
from clinch_service.store import sqlite_file
from clinch_service.store.tables import now
from clinch_service.system import network
from tests.needs import missing
from tests.service.access.people import Invited, bearer, browser, key_in, role_of
from tests.service.running import answer
from tests.service.small import Small, eventually, refusal, section_file
from tests.service.started import Started


@pytest.fixture(scope="module")
def started(tmp_path_factory):
    (data := tmp_path_factory.mktemp("start") / "Łódź club" / "data").mkdir(parents=True)
    with Started(data) as running:
        yield running
        assert "Traceback" not in running.errors


def names(service):
    return {each["name"] for each in answer(service.api.get("/api/tournaments"))["tournaments"]}


def let_in(service, wanted):
    return answer(service.api.put("/api/computer/hall", json={"open": wanted}))


def test_a_second_start_opens_the_running_one_signed_in(started, monkeypatch, capsys):
    opened = []
    monkeypatch.setattr(webbrowser, "open", opened.append)
    monkeypatch.setattr("clinch_service.cli.start.calm_the_collector", lambda: None)
    monkeypatch.setenv("CLINCHBOARD_DATA", str(started.data))
    assert main(["start"]) == 0
    printed = capsys.readouterr().out
    assert "running already" in printed
    assert started.signin_link in printed

    assert main(["link", "--db", started.database]) == 0
    capsys.readouterr()
    assert main(["start"]) == 0
    newer = capsys.readouterr().out.strip()
    assert role_of(started.public, headers=bearer(key_in(started.signin_link))) is None
    assert role_of(started.public, headers=bearer(key_in(newer))) == "owner"

    assert len(opened) == 2
    for on_the_command_line in opened:
        assert role_of(started.public, headers=bearer(key_in(on_the_command_line))) is None
        for role in ("owner", None):
            with browser(started, on_the_command_line) as visitor:
                assert role_of(visitor) == role


def test_tabs_that_open_one_link_at_once_all_reach_the_console_page(started):
    data = DataFolder(started.data)
    data.withdraw_links()
    eventually(data.link.exists)
    with ThreadPoolExecutor(8) as tabs, httpx.Client(trust_env=False) as client:
        answers = list(tabs.map(client.get, [data.offered_links().for_one_use] * 8))
    assert {each.status_code for each in answers} == {303}
    assert sum("set-cookie" in each.headers for each in answers) == 1


def test_it_quits_and_comes_back_as_it_was_though_its_port_is_taken(tmp_path):
    with Started(tmp_path) as service:
        Small(service)
        let_in(service, True)
        answer(service.api.post("/api/computer/quit"))
        service.process.wait(30)
        assert len(DataFolder(tmp_path).backups.listed()) == 1
        assert not DataFolder(tmp_path).link.exists()
        first = service.port

    again = Started(tmp_path, WAKEPY_FORCE_FAILURE="1")
    again.remembers_port = True
    with socket.create_server(("127.0.0.1", first)), again:
        assert again.port != first
        state = again.until(lambda state: state["awake"] != "not_needed")
    assert (state["awake"], state["hall"]["open"]) == ("refused", True)
    assert DataFolder(tmp_path).choices().port == again.port


def test_phones_are_let_in_and_out_while_the_console_stays(started):
    if not network.own_addresses():
        missing("needs a network address")
    tournament = started.tournament()
    live = f"/api/tournaments/{tournament}/live"
    with started.socket(live, started.token) as console:
        assert not console.next()["reachable"]
        hall = let_in(started, True)
        url = f"http://{hall['address']}:{started.port}"
        assert console.until(reachable=True)["spectator_url"] == f"{url}/watch/{tournament}"
        assert Invited(started, tournament, "clerk").made["link"].startswith(url)

        with httpx.Client(base_url=url, trust_env=False, headers=bearer(started.token)) as own:
            assert answer(own.get("/api/computer")) == {"managed": True, "computer": None}
            posing = own.post("/api/computer/quit", headers={"Host": "127.0.0.1"})
            assert refusal(posing) == (403, "forbidden")
        assert started.computer()["hall"]["devices"] == 0

        where, phone = (hall["address"], started.port), ("127.0.0.9", 0)
        line = socket.create_connection(where, source_address=phone)
        with connect(url.replace("http", "ws") + live, sock=line) as viewer:
            viewer.recv(30)
            assert started.computer()["hall"]["devices"] == 1
            assert let_in(started, False)["address"] is None
            with pytest.raises(ConnectionClosed):
                list(iter(lambda: viewer.recv(30), None))
        with pytest.raises(ConnectionRefusedError):
            socket.create_connection(where)
        assert console.until(reachable=False)["spectator_url"].startswith(started.url)


class Listeners(set):
    is_serving = True

    async def listen(self, host, port):
        if host == "10.9.9.9":
            raise OSError(98, "Address already in use")
        self.add(host)

    def stop_listening(self, host):
        self.remove(host)


async def test_the_hall_follows_the_computer_from_network_to_network(monkeypatch):
    present, listeners, moves = {}, Listeners(), []
    monkeypatch.setattr(network, "own_addresses", lambda: dict(present))
    hall = Hall(listeners, 8000, moves.append)
    await hall.follow(True, None)
    assert (hall.address, moves[-1].reachable) == (None, False)

    present |= {"10.8.0.2": "VPN", "192.168.1.20": "Wi-Fi"}
    await hall.follow(True, None)
    hall.heard("192.168.1.20", "192.168.1.33")
    hall.heard("10.8.0.2", "192.168.1.20")
    assert (hall.address, hall.devices) == ("10.8.0.2", {})
    await hall.follow(True, "192.168.1.20")
    assert (moves[-1], len(hall.devices)) == (Address("http://192.168.1.20:8000"), 1)

    present = {"10.9.9.9": "Cable", "172.20.10.2": "Wi-Fi"}
    await hall.follow(True, "192.168.1.20")
    assert (listeners, hall.address, hall.devices) == ({"172.20.10.2"}, "172.20.10.2", {})
    assert "10.9.9.9: Address already in use" in hall.problem


def test_the_computer_is_only_for_its_owner_sitting_at_it(started, tmp_path):
    tournament, owner = started.tournament(), bearer(started.token)
    (file := tmp_path / "open.json").write_text(json.dumps(section_file()))
    proxied = ("X-Forwarded-For", "X-Forwarded-Host", "Forwarded", "X-Real-IP", "Via")
    others = [
        Invited(started, tournament, "director").headers,
        *(owner | {header: "127.0.0.1"} for header in proxied),
        *(owner | {"Host": host} for host in ("prizes.example.org", "127.0.0.1.example.org")),
        owner | {"Referer": "https://prizes.example.org/director"},
    ]
    requests = [
        ("PUT", "/api/computer/hall", {"open": True}),
        ("POST", "/api/computer/folder", {}),
        ("GET", "/api/computer/backups", None),
        ("POST", "/api/computer/backups", {"folder": str(tmp_path)}),
        ("POST", "/api/computer/restore", {"file": str(file)}),
        ("POST", "/api/computer/quit", None),
        ("POST", f"/api/tournaments/{tournament}/watches", {"path": str(file)}),
        ("PUT", "/api/publishing", {"target": str(tmp_path)}),
        ("PUT", "/api/publishing", {"target": f"sftp://me@127.0.0.1:{started.port}/?key_file=k"}),
    ]
    for headers in others:
        assert answer(started.public.get("/api/computer", headers=headers))["computer"] is None
        assert answer(started.public.get("/api/watchable", headers=headers))["files"] == []
        for method, path, body in requests:
            response = started.public.request(method, path, json=body, headers=headers)
            assert refusal(response) == (403, "forbidden"), (path, headers)


def test_serve_has_none_of_it(service):
    assert answer(service.api.get("/api/computer")) == {"managed": False, "computer": None}
    assert refusal(service.api.post("/api/computer/folder", json={})) == (404, "not_found")


def test_a_chosen_file_is_followed_and_its_round_keeps_the_computer_awake(started, tmp_path):
    path = f"/api/tournaments/{started.tournament()}"
    section = section_file()
    (file := tmp_path / "open.json").write_text(json.dumps(section))
    listed = answer(started.api.post("/api/computer/folder", json={"path": f'"{tmp_path}"'}))
    assert refusal(started.api.post(f"{path}/watches", json={"path": "README.md"}))[0] == 422
    answer(started.api.post(f"{path}/watches", json={"path": listed["files"][0]["path"]}))
    started.until(lambda state: state["awake"] == "kept")
    section["games"] = [game | {"result": "1-0"} for game in section["games"]]
    file.write_text(json.dumps(section))
    started.until(lambda state: state["awake"] == "not_needed")


def test_a_round_that_was_abandoned_or_locked_keeps_nothing_awake():
    running = Ledger("s", "t", 1, now(), Section.parse(section_file()))
    assert awake._is_running(running)
    for change in ({"updated_at": now() - timedelta(days=2)}, {"awards": {}}, {"removed": True}):
        assert not awake._is_running(replace(running, **change))


def test_a_restore_keeps_what_it_replaces_and_can_be_undone(started, tmp_path):
    tournament = started.tournament("Before")
    section = started.section(tournament, section_file(games=[]))
    clerk = Invited(started, tournament, "clerk")
    stick = {"folder": str(tmp_path)}
    made = [answer(started.api.post("/api/computer/backups", json=stick))["file"] for _ in "12"]
    assert {Path(each) for each in made} == set(tmp_path.iterdir())
    started.tournament("After")

    with closing(sqlite3.connect(made[1])) as backup, backup:
        backup.execute("UPDATE events SET data = '{' WHERE section_id = ?", [section])
    (tmp_path / "notes.db").write_text("Not a database. " * 100)
    for bad in (tmp_path / "notes.db", tmp_path / "gone.db", tmp_path, started.database, "a.db"):
        assert started.api.post("/api/computer/restore", json={"file": str(bad)}).status_code == 422
    damaged = started.api.post("/api/computer/restore", json={"file": made[1]})
    assert refusal(damaged) == (409, "damaged")
    unplugged = started.api.post("/api/computer/backups", json={"folder": str(tmp_path / "E")})
    assert "plug that in" in unplugged.json()["detail"]

    state = started.restore(made[0])
    assert (state["restored"]["problem"], state["backup_folder"]) == (None, str(tmp_path))
    assert names(started) & {"Before", "After"} == {"Before"}
    assert role_of(started.public, headers=clerk.headers) == "clerk"
    kept = answer(started.api.get("/api/computer/backups"))["backups"]
    assert list(started.data.glob(".restoring-*")) == []
    (replaced,) = (Path(each["path"]) for each in kept if each["kind"] == "replaced")
    undone = copies.staged(DataFolder(tmp_path), replaced, despite_damage=False)
    with closing(sqlite3.connect(undone)) as database:
        assert {*database.execute("SELECT name FROM tournaments")} >= {("Before",), ("After",)}


def test_a_restore_reads_no_file_that_was_not_chosen_on_this_computer(started, tmp_path):
    tournament = started.tournament()
    path = f"/api/tournaments/{tournament}"
    own, theirs = tmp_path / "own.json", tmp_path / "theirs.json"
    own.write_text(json.dumps(section_file(name="Own", games=[])))
    theirs.write_text(json.dumps({"name": "Theirs", "players": [{"id": 1, "name": "Stranger"}]}))
    answer(started.api.post(f"{path}/watches", json={"path": str(own)}))
    made = answer(started.api.post("/api/computer/backups", json={"folder": str(tmp_path)}))["file"]
    with closing(sqlite3.connect(made)) as backup, backup:
        added = "INSERT INTO watches (id, tournament_id, path) VALUES ('w', ?, ?)"
        backup.execute(added, [tournament, str(theirs)])

    def state():
        shown = answer(started.api.get(f"{path}/overview"))
        paused = ["not being read" in (each["warning"] or "") for each in shown["watches"]]
        return [each["name"] for each in shown["sections"]], paused

    started.restore(made)
    # This reads again, at once, each watched file that has a warning.
    answer(started.api.put(f"{path}/headings", json={"headings": {}}))
    assert state() == (["Own"], [False, True])
    answer(started.api.post(f"{path}/watches", json={"path": str(theirs)}))
    assert state() == (["Own", "Theirs"], [False, False])


def test_a_paused_file_that_is_chosen_again_is_watched_once(started, tmp_path):
    small, file = Small(started), tmp_path / "open.json"
    file.write_text(json.dumps(section_file()))
    made = answer(started.api.post("/api/computer/backups", json={"folder": str(tmp_path)}))["file"]
    with closing(sqlite3.connect(made)) as backup, backup:
        added = "INSERT INTO watches (id, tournament_id, section_id, path) VALUES ('p', ?, ?, ?)"
        backup.execute(added, [small.tournament, small.id, str(file)])
    started.restore(made)
    answer(started.api.post(f"{small.tournament_path}/watches", json={"path": str(file)}))
    (watch,) = small.overview()["watches"]
    assert (watch["section"], watch["warning"], bool(watch["read_at"])) == (None, None, True)


def test_only_a_corrupt_database_is_given_up_and_it_is_kept(tmp_path):
    data = DataFolder(tmp_path)
    data.database.write_bytes(wreck := b"SQLite format 3\0" + bytes(5000))
    assert (computer := Computer(data)).give_up_the_database()
    (kept,) = tmp_path.glob("damaged-*/clinchboard.db")
    assert (kept.read_bytes(), str(kept.parent) in computer.loss) == (wreck, True)

    with closing(sqlite3.connect(data.database)) as sound:
        sound.execute("CREATE TABLE from_a_newer_release (x)")
    assert not Computer(data).give_up_the_database()
    assert Computer(data).loss is None
    data.backups.folder.mkdir(exist_ok=True)
    data.database.rename(data.backups.name_for(now()))
    assert "missing" in Computer(data).loss


def test_a_loss_is_told_at_every_start_while_only_the_backups_have_tournaments(tmp_path):
    def write(file, statement):
        with closing(sqlite3.connect(file)) as database, database:
            database.execute("CREATE TABLE IF NOT EXISTS tournaments (id)")
            database.execute(statement)

    data = DataFolder(tmp_path)
    data.backups.folder.mkdir()
    write(backup := data.backups.name_for(now()), "DELETE FROM tournaments")
    assert Computer(data).loss is None
    write(backup, "INSERT INTO tournaments VALUES ('t')")
    data.begin_database()
    assert "Restore a backup" in Computer(data).loss
    write(data.database, "DELETE FROM tournaments")
    assert "Restore a backup" in Computer(data).loss
    write(data.database, "INSERT INTO tournaments VALUES ('t')")
    assert Computer(data).loss is None


def test_a_restore_that_fails_at_the_last_says_so_and_serves_again(tmp_path):
    computer = Computer(DataFolder(tmp_path))
    computer._to_restore = "r1", tmp_path / "vanished.db"
    assert computer.finish_restore()
    assert "no such file" in computer.restored["problem"]
    assert not computer.finish_restore()


@pytest.mark.parametrize("held", ["clinchboard.db-wal", "the restored copy"])
def test_a_restore_that_meets_a_held_file_leaves_all_as_it_was(
    started, tmp_path, monkeypatch, held
):
    backup = copies.back_up(DataFolder(started.data), tmp_path)
    data = DataFolder(tmp_path)
    before = {data.database: b"results", tmp_path / "clinchboard.db-wal": b"the last results"}

    def set_aside(path, real=sqlite_file.set_aside):
        for file, content in before.items():
            file.write_bytes(content)
        return real(path)

    def rename(path, to, real=Path.rename):
        if held in (path.name, path.parent.name.startswith(".unfinished-") and "the restored copy"):
            raise PermissionError(13, "used by another process")
        return real(path, to)

    monkeypatch.setattr(sqlite_file, "set_aside", set_aside)
    monkeypatch.setattr(Path, "rename", rename)
    monkeypatch.setattr(Path, "replace", rename)
    with pytest.raises(InputError, match="another process"):
        copies.restore(data, backup)
    assert {file: file.read_bytes() for file in before} == before
    assert copies.kept_in(data) == []


@pytest.mark.skipif(os.name != "posix", reason="Windows goes by the folder's permissions")
def test_the_database_is_its_owners_alone_in_a_folder_that_was_there(started):
    for name in ("clinchboard.db", "clinchboard.db-wal"):
        assert (started.data / name).stat().st_mode & 0o077 == 0


def test_a_stick_is_told_from_the_computers_own_disks(monkeypatch):
    mounted = [SimpleNamespace(mountpoint=x, opts="rw") for x in ("/", "/boot", "/media/ann/CLUB")]
    monkeypatch.setattr(psutil, "disk_partitions", lambda: mounted)
    assert folders.drives() == [{"name": "CLUB", "path": "/media/ann/CLUB", "removable": True}]


def test_a_folder_lists_its_newest_files_first_and_nothing_odd(tmp_path, monkeypatch):
    for age, name in enumerate(("new.trf", "Łódź.trf", "old.trf", ".hidden", "\udcff.trf")):
        (tmp_path / name).touch()
        os.utime(tmp_path / name, (0, 1e9 - age))
    (tmp_path / "Rounds").mkdir()
    (tmp_path / "broken").symlink_to(tmp_path / "gone")
    os.mkfifo(tmp_path / "pipe")
    listed = folders.listing(str(tmp_path))
    shown = [each["name"] for each in listed["folders"] + listed["files"]]
    assert (shown, listed["more"]) == (["Rounds", "new.trf", "Łódź.trf", "old.trf"], False)
    monkeypatch.setattr(folders, "MOST_LISTED", 2)
    assert folders.listing(str(tmp_path))["more"]
    assert folders.listing(tmp_path.anchor)["parent"] is None
    for bad in ("Rounds", f"{tmp_path}/gone", f"{tmp_path}/new.trf", f"{tmp_path}/\0", "/\ud800"):
        with pytest.raises(InputError):
            folders.listing(bad)


@pytest.mark.parametrize("text", ["", "[]", '{"port": "any"}', "\xff"])
def test_unreadable_choices_leave_the_hall_closed(tmp_path, text):
    (tmp_path / "computer.json").write_text(text, "latin-1")
    assert DataFolder(tmp_path).choices() == Choices(hall_open=False, port=8000)


def test_choices_outlast_a_key_from_a_later_release(tmp_path):
    (tmp_path / "computer.json").write_text('{"port": 8005, "later": 1}')
    assert DataFolder(tmp_path).choices().port == 8005
