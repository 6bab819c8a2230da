"""A full disk, a lost file and a lost server give a clear 503, and the service then carries on."""

import asyncio
import shutil
import sqlite3
import sys
from contextlib import closing
from pathlib import Path

import psutil
import pytest
from sqlalchemy import text

from clinch_service.access.address import Address
from clinch_service.jobs import sqlite_care
from clinch_service.refusals import Refusal
from clinch_service.service import Settings, open_service
from clinch_service.store.health import check_health
from clinch_service.store.opening import open_store
from tests.service.running import Running, answer
from tests.service.small import Small, eventually, refusal
from tests.service.storage.direct import enter, new_section, results

RESULT = "/rounds/5/boards/2/result"

deletes_an_open_file = pytest.mark.skipif(sys.platform == "win32", reason="Windows forbids it")


def assert_refused(small, cause):
    for response in (small.send("PUT", RESULT, result="0-1"), small.service.public.get("/healthz")):
        assert refusal(response) == (503, "unavailable")
        assert cause in response.json()["detail"]


def assert_carries_on(small, viewer):
    eventually(lambda: small.service.public.get("/healthz").is_success)
    assert small.enter(2, "1-0") == 3
    assert viewer.until(version=3)["remaining_games"] == 1
    assert "Traceback" not in small.service.errors


@pytest.mark.skipif(sys.platform != "linux", reason="needs Linux, to limit a process's file size")
def test_a_full_disk_refuses_writes_and_still_shows_reports(own_service):
    small = Small(own_service)
    small.enter(1, "1-0")
    process = psutil.Process(own_service.process.pid)
    with own_service.socket(f"{small.path}/live") as viewer:
        viewer.until(version=2)
        usual = process.rlimit(psutil.RLIMIT_FSIZE)
        # Too little for one page in the database's log, even once that has been emptied.
        process.rlimit(psutil.RLIMIT_FSIZE, (4096, usual[1]))
        assert_refused(small, "disk is full")
        assert small.get("/report")["version"] == 2
        process.rlimit(psutil.RLIMIT_FSIZE, usual)
        assert_carries_on(small, viewer)

    path = Path(own_service.database)
    moved = path.rename(path.with_name("elsewhere.db"))
    assert_refused(small, "moved or deleted")
    moved.rename(path)
    assert small.enter(3, "1-0") == 4


def test_a_crash_of_postgresql_loses_nothing(postgresql):
    with Running(postgresql.new_database()) as service:
        small = Small(service)
        small.enter(1, "1-0")
        with service.socket(f"{small.path}/live") as viewer:
            viewer.until(version=2)
            postgresql.crash()
            try:
                assert_refused(small, "cannot be reached")
            finally:
                postgresql.start()
            assert_carries_on(small, viewer)
        assert answer(service.api.get(f"{small.path}/boards"))["boards"][0]["result"] == "1-0"


async def test_a_database_with_no_room_says_so(tmp_path):
    async with open_store(str(tmp_path / "c.db"), create=True) as store:
        section = await new_section(store)
        async with store.database.writing() as connection:
            await connection.execute(text("PRAGMA max_page_count=1"))
        with pytest.raises(Refusal, match="Free some space"):
            await new_section(store, players=[{"id": n, "name": "P" * 200} for n in range(99)])
        assert len(store.kept_ledgers) == 1
        assert await enter(store, section, 1) == 2


async def test_a_file_held_by_another_program_says_so(tmp_path):
    async with open_store(str(tmp_path / "c.db"), create=True) as store:
        section = await new_section(store)
        async with store.database.writing() as connection:
            await connection.execute(text("PRAGMA busy_timeout=1"))
        with closing(sqlite3.connect(tmp_path / "c.db")) as other:
            other.execute("BEGIN IMMEDIATE")
            with pytest.raises(Refusal, match="Another program"):
                await enter(store, section, 1)
            with pytest.raises(Refusal, match="Another program"):
                await check_health(store)
        await check_health(store)
        assert await enter(store, section, 1) == 2


def delete_all(path):
    for file in path.parent.glob("c.db*"):
        file.unlink()


def delete_the_log(path):
    Path(f"{path}-wal").unlink()


def put_another_there(path):
    path.unlink()
    path.write_text("Something else")


@pytest.mark.parametrize("mishap", [Path.unlink, delete_all, delete_the_log, put_another_there])
@deletes_an_open_file
async def test_a_lost_file_is_written_out_again_whole(tmp_path, mishap):
    path = tmp_path / "c.db"
    async with open_store(str(path), create=True) as store:
        section = await new_section(store)
        await enter(store, section, 1)
        mishap(path)
        with pytest.raises(Refusal, match="moved or deleted"):
            await enter(store, section, 2, "0-1")
        await store.database.put_back()
        await enter(store, section, 2)
    async with open_store(str(path)) as store:
        assert await results(store, section) == ["1-0", "1-0", None]
    kept = [file.read_bytes() for file in tmp_path.glob("c.replaced-*.db")]
    assert (b"Something else" in kept) == (mishap is put_another_there)


@deletes_an_open_file
async def test_a_lost_file_is_waited_for_and_then_written_out_unasked(tmp_path, monkeypatch):
    path = tmp_path / "c.db"
    async with open_store(str(path), create=True) as store:
        section = await new_section(store)
        await enter(store, section, 1)
        repair = sqlite_care.LostFileRepair(store.database, store.database.file)
        delete_all(path)
        await repair.sweep()
        assert not path.exists()
        monkeypatch.setattr(sqlite_care, "_MISSING_SECONDS", -1)
        await repair.sweep()
        assert await enter(store, section, 2) == 3


@deletes_an_open_file
async def test_a_lost_file_is_written_out_at_shutdown(tmp_path):
    async with open_store(str(tmp_path / "c.db"), create=True) as store:
        section = await new_section(store)
        await enter(store, section, 1)
    async with open_service(Settings(store.database.url, Address("http://127.0.0.1"))):
        delete_all(tmp_path / "c.db")
    async with open_store(str(tmp_path / "c.db")) as store:
        assert await results(store, section) == ["1-0", None, None]


@deletes_an_open_file
async def test_a_folder_that_is_gone_is_not_made_again(tmp_path):
    (folder := tmp_path / "drive").mkdir()
    async with open_store(str(folder / "c.db"), create=True) as store:
        await asyncio.to_thread(shutil.rmtree, folder)
        await store.database.put_back()
        with pytest.raises(Refusal, match="moved or deleted"):
            await check_health(store)
    assert not folder.exists()
