import asyncio
import json
import sqlite3
from contextlib import closing
from datetime import UTC, datetime, timedelta
from pathlib import Path

import pytest

from clinch_service.access import grants
from clinch_service.cli import main
from clinch_service.jobs.sqlite_care import Backups
from clinch_service.store.opening import open_store
from clinch_service.store.rotation import Rotation
from tests.service.running import Running, answer
from tests.service.small import Small, eventually
from tests.service.storage.direct import enter, new_section, on, results


@pytest.fixture(autouse=True)
def _in_a_folder_of_its_own(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def kept_in(printed):
    return printed.rpartition("is kept in ")[2].strip()


def test_a_restore_brings_back_the_state_and_keeps_what_it_replaces(database, capsys):
    with Running(database) as service:
        small = Small(service)
        invitations = f"{small.tournament_path}/invitations"

        def invite(name):
            return answer(service.api.post(invitations, json={"name": name, "role": "clerk"}))

        def session(invitation):
            bearer = {"Authorization": f"Bearer {invitation['link'].partition('key=')[2]}"}
            return service.public.get("/api/session", headers=bearer).json().get("name")

        small.enter(1, "1-0")
        revoked = invite("Clerk 1")
        assert main(["backup", "early.db", "--db", database]) == 0
        answer(service.api.delete(f"{invitations}/{revoked['id']}"))
        later = invite("Clerk 2")
        small.enter(2, "0-1")
        before = small.get("/report")

        assert main(["restore", "early.db", "--db", database]) == 2
        assert "is being served" in capsys.readouterr().err
        service.stop()
        assert service.errors == ""
        assert main(["restore", "early.db", "--db", database]) == 0
        service.start()

        with service.socket(f"{small.path}/live") as viewer:
            shown = viewer.next()
        assert (shown["version"], shown["remaining_games"]) == (2, 2)
        assert shown["epoch"] != before["epoch"]
        assert (session(revoked), session(later)) == (None, "Clerk 2")
        assert small.enter(2, "1-0") == 3
    assert on(kept_in(capsys.readouterr().out), results, small.id) == ["1-0", "0-1", None]


def test_a_backup_moves_everything_between_the_databases(postgresql):
    section = on("first.db", new_section)
    on("first.db", enter, section, 2)
    address = postgresql.new_database()
    assert main(["restore", "first.db", "--db", address]) == 0
    on(address, enter, section, 3)
    assert main(["backup", "moved.db", "--db", address]) == 0
    assert main(["restore", "moved.db", "--db", "second.db"]) == 0
    assert on("second.db", results, section) == [None, "1-0", "1-0"]


def test_each_restore_of_one_backup_starts_its_own_epoch():
    async def epoch(store):
        return store.epoch

    on("clinchboard.db", new_section)
    assert main(["backup", "copy.db"]) == 0
    epochs = {on("clinchboard.db", epoch), on("copy.db", epoch)}
    for _ in range(2):
        assert main(["restore", "copy.db"]) == 0
        epochs.add(on("clinchboard.db", epoch))
    assert len(epochs) == 4
    assert len(list(Path().glob("clinchboard.replaced-*.db"))) == 2


def test_a_damaged_database_is_replaced_and_kept_as_it_was(capsys):
    section = on("clinchboard.db", new_section)
    assert main(["backup", "copy.db"]) == 0
    Path("clinchboard.db").write_bytes(b"damaged " * 1000)
    assert main(["backup", "useless.db"]) == 2
    assert not Path("useless.db").exists()
    assert main(["restore", "copy.db"]) == 0
    assert on("clinchboard.db", results, section) == [None] * 3
    assert Path(kept_in(capsys.readouterr().out)).read_bytes() == b"damaged " * 1000


def from_a_newer_release(path):
    with closing(sqlite3.connect(path)) as connection, connection:
        connection.execute("UPDATE alembic_version SET version_num = '9999'")


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (Path.unlink, "no such file"),
        (lambda path: path.write_bytes(b""), "is empty"),
        (lambda path: path.write_text("{}" * 100), "not a database"),
        (lambda path: path.write_bytes(path.read_bytes()[:30_000]), "malformed"),
        (from_a_newer_release, "newer release"),
    ],
)
def test_a_bad_backup_is_refused_and_changes_nothing(spoil, cause, capsys):
    on("clinchboard.db", new_section)
    assert main(["backup", "copy.db"]) == 0
    spoil(Path("copy.db"))
    before = Path("clinchboard.db").read_bytes()
    assert main(["restore", "copy.db"]) == 2
    assert cause in capsys.readouterr().err.partition("copy.db: ")[2]
    assert Path("clinchboard.db").read_bytes() == before


def test_a_backup_overwrites_nothing_and_invents_nothing(capsys):
    assert main(["backup"]) == 2
    assert "clinchboard.db: there is no such file" in capsys.readouterr().err
    assert not list(Path().iterdir())
    on("clinchboard.db", new_section)
    assert main(["backup", "clinchboard.db"]) == main(["restore", "clinchboard.db"]) == 2
    assert main(["backup", "absent/copy.db"]) == 2
    assert main(["backup"]) == 0
    assert len(list(Path().glob("clinchboard.backup-*.db"))) == 1


def test_the_service_backs_up_on_its_schedule(tmp_path):
    with Running(tmp_path / "club.db", "--backup-minutes", 0.02) as service:
        small = Small(service)
        small.enter(1, "1-0")

        def events_in_the_newest():
            for newest in sorted(tmp_path.glob("club-backups/club-*.db"))[-1:]:
                with closing(sqlite3.connect(newest)) as backup:
                    return backup.execute("SELECT count(*) FROM events").fetchone()[0]
            return 0

        eventually(lambda: events_in_the_newest() == 2)
        service.stop()
        (tmp_path / "club.db").unlink()
        service.start()
        service.restart()
        logged = " ".join(json.loads(line)["event"] for line in service.errors.splitlines())
        assert logged.count(f"clinchboard restore {tmp_path / 'club-backups' / 'club-'}") == 2


def test_stopping_backs_up_what_has_changed(own_service, tmp_path):
    own_service.restart()
    assert not (tmp_path / "clinchboard-backups").exists()
    small = Small(own_service)
    small.finish()
    own_service.stop()
    (last,) = (tmp_path / "clinchboard-backups").iterdir()
    assert on(last, results, small.id) == ["1-0"] * 3


async def test_a_scheduled_backup_is_whole_keyless_and_made_only_after_a_change(tmp_path, caplog):
    folder = tmp_path / "backups"
    async with open_store("club.db", create=True) as store:
        backups = Backups(store.database.file, Rotation(folder, "club", 5))
        async with store.writing("") as transaction:
            await grants.new_owner_link(transaction.connection)
        folder.write_text("in the way")
        await backups.make()
        assert "No backup could be made" in caplog.text
        folder.unlink()
        await asyncio.gather(*(new_section(store) for _ in range(20)), backups.make())
        made = min(folder.iterdir())
        with closing(sqlite3.connect(made)) as backup:
            counts = [
                backup.execute(f"SELECT count(*) FROM {table}").fetchone()[0]
                for table in ("tournaments", "sections", "events", "grants")
            ]
        assert counts == [counts[0]] * 3 + [0]
        await backups.make()
        for file in folder.iterdir():
            file.unlink()
        await backups.make()
        assert not list(folder.iterdir())


async def test_a_service_that_has_started_empty_leaves_the_newest_backup_the_newest(tmp_path):
    rotation = Rotation(tmp_path, "club", 5)
    (good := rotation.name_for(datetime.now(UTC) - timedelta(minutes=5))).touch()
    async with open_store("club.db", create=True) as store:
        backups = Backups(store.database.file, rotation)
        await backups.make()
        assert list(rotation.listed().values()) == [good]
        await new_section(store)
        await backups.make()
        assert len(rotation.listed()) == 2


def test_rotation_keeps_the_recent_the_hourly_and_the_daily(tmp_path):
    rotation = Rotation(tmp_path, "club", 5)
    end = datetime(2030, 3, 1, 23, 55, tzinfo=UTC)
    ago = [timedelta(minutes=5 * n) for n in range(400)] + [timedelta(days=n) for n in range(60)]
    strangers = {tmp_path / name for name in ("club.db", "other-20200101T000000Z.db", "club-1.db")}
    for file in (*strangers, *(rotation.name_for(end - each) for each in ago)):
        file.touch()
    rotation.thin(rotation.name_for(end))
    kept = ago[:12] + [timedelta(hours=n) for n in range(24)] + ago[400:430]
    assert set(tmp_path.iterdir()) == strangers | {rotation.name_for(end - each) for each in kept}


async def test_a_backup_is_kept_though_the_clock_has_been_set_back(tmp_path):
    rotation = Rotation(tmp_path, "club", 5)
    for hours in range(1, 31 * 24):
        rotation.name_for(datetime.now(UTC) + timedelta(hours=hours)).touch()
    async with open_store("club.db", create=True) as store:
        section = await new_section(store)
        await Backups(store.database.file, rotation).make()
    async with open_store(str(min(rotation.listed().values()))) as backup:
        assert await results(backup, section) == [None] * 3
