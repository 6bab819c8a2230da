"""The SQLite file as a director treats it: copied alone, kept anywhere, its window closed."""

import os
import shutil
import signal
import sqlite3
import sys
from contextlib import closing
from pathlib import Path, PurePosixPath, PureWindowsPath
from types import SimpleNamespace

import psutil
import pytest

from clinch_service.cli import main
from clinch_service.store.opening import open_store
from clinch_service.store.sqlite_place import is_on_a_share, warning_about
from clinch_service.web.closing import stop_when_closed
from tests.service.running import Running, answer
from tests.service.small import Small, eventually
from tests.service.storage.direct import enter, new_section, on, results

posix_only = pytest.mark.skipif(sys.platform == "win32", reason="Windows has no SIGHUP")


def events_in_a_copy(path):
    copy = shutil.copy(path, path.with_name("copy.db"))
    with closing(sqlite3.connect(copy)) as connection:
        return connection.execute("SELECT count(*) FROM events").fetchone()[0]


def log_size(path):
    return Path(f"{path}-wal").stat().st_size


async def test_a_checkpoint_waits_for_no_reader_and_is_no_change(tmp_path):
    path = tmp_path / "c.db"
    async with open_store(str(path), create=True) as store:
        file, section = store.database.file, await new_section(store)
        unchanged = file.generation()
        with closing(sqlite3.connect(path)) as reader:
            reader.execute("BEGIN")
            reader.execute("SELECT count(*) FROM events").fetchall()
            await enter(store, section, 1)
            file.checkpoint()
            file.checkpoint()
            assert log_size(path) > 0
        await enter(store, section, 2)
        file.checkpoint()
        assert log_size(path) > 0
        # The next backup is made only if this differs.
        written = file.generation()
        file.checkpoint()
        assert log_size(path) == 0
        assert file.generation() == written != unchanged
        await enter(store, section, 3)
        file.checkpoint()
        assert file.generation() != written
        assert events_in_a_copy(path) == 4


@posix_only
def test_a_synced_database_is_warned_of_is_soon_whole_and_is_backed_up_at_a_hang_up(tmp_path):
    (folder := tmp_path / "OneDrive - Chess Club").mkdir()
    path = folder / "c.db"
    with Running(path) as service:
        small = Small(service)
        (notice,) = answer(service.api.get(f"{small.tournament_path}/overview"))["attention"]
        assert notice["code"] == "unsafe_folder"
        assert notice["text"] in service.errors
        small.enter(1, "1-0")
        eventually(lambda: log_size(path) == 0)
        assert events_in_a_copy(path) == 2
        small.enter(2, "0-1")
        os.kill(service.process.pid, signal.SIGHUP)
        service.process.wait(30)
        assert events_in_a_copy(path) == 3
        (last,) = (folder / "c-backups").iterdir()
        assert on(last, results, small.id) == ["1-0", "0-1", None]


@posix_only
def test_under_nohup_a_hang_up_stays_ignored():
    usual = signal.signal(signal.SIGHUP, signal.SIG_IGN)
    stop_when_closed(pytest.fail)
    assert signal.signal(signal.SIGHUP, usual) == signal.SIG_IGN


def test_any_path_takes_a_database_and_its_backup(tmp_path, monkeypatch):
    (folder := tmp_path / "Łódź #1 100%25 &mode=rw").mkdir()
    section = on(folder / "c.db", new_section)
    if sys.platform != "win32":
        # As a share's path does, it then begins with two slashes.
        resolve = Path.resolve
        monkeypatch.setattr(Path, "resolve", lambda path: Path(f"/{resolve(path)}"))
    assert main(["backup", str(folder / "b.db"), "--db", str(folder / "c.db")]) == 0
    assert main(["restore", str(folder / "b.db"), "--db", str(folder / "d.db")]) == 0
    assert on(folder / "d.db", results, section) == [None] * 3


@pytest.mark.parametrize(
    ("path", "shared"),
    [
        (PureWindowsPath(r"\\office\chess\c.db"), True),
        (PureWindowsPath(r"\\?\UNC\office\chess\c.db"), True),
        (PureWindowsPath(r"C:\chess\c.db"), False),
        (PureWindowsPath(r"\\?\C:\chess\c.db"), False),
        (PurePosixPath("/mnt/office/chess/c.db"), True),
        (PurePosixPath("/mnt/office/stick/c.db"), False),
        (PurePosixPath("/mnt/office2/c.db"), False),
    ],
)
def test_a_share_is_told_from_a_local_disk(path, shared, monkeypatch):
    kinds = {"/": "ext4", "/mnt/office": "cifs", "/mnt/office/stick": "vfat"}
    mounts = [SimpleNamespace(mountpoint=at, fstype=kind) for at, kind in kinds.items()]
    monkeypatch.setattr(psutil, "disk_partitions", lambda all: mounts)
    assert is_on_a_share(path) == shared


def test_a_synced_folder_is_told_by_its_name_its_marks_or_the_environment(tmp_path, monkeypatch):
    (tmp_path / "Meine Ablage" / ".tmp.drivedownload").mkdir(parents=True)
    # Dropbox keeps its settings in the home folder, which it does not sync.
    (tmp_path / ".dropbox").mkdir()
    monkeypatch.setenv("OneDrive", str(tmp_path / "Cloud"))
    for folder in ("OneDrive/Documents", "Dropbox (Personal)", "Meine Ablage/Schach", "Cloud/2030"):
        assert "synced folder" in warning_about(tmp_path / folder / "c.db")
    for folder in ("Chess", "Not for Dropbox", "Cloudy"):
        assert warning_about(tmp_path / folder / "c.db") is None
