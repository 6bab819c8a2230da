"""The installer's whole life under Wine. The steps run in order, each from where the last ended."""

import io
import re
import socket
import subprocess
from contextlib import ExitStack, suppress
from importlib.metadata import distributions
from pathlib import Path

import httpx
import openpyxl
import pytest
from websockets.sync.client import connect

from tests.needs import ROOT
from tests.platforms.club_night import ANNOUNCEMENT, CASH, CROSSTABLE, RESULTS
from tests.platforms.laptop import APPS_KEY, Laptop
from tests.platforms.tools import until
from tests.platforms.wine import PACKAGE, windows
from tests.service.running import Listener, answer

pytestmark = pytest.mark.timeout(1800)

PART_OF_WINDOWS_10 = re.compile(
    r"(api-ms-win-.*|advapi32|bcrypt|bcryptprimitives|crypt32|iphlpapi|kernel32|ntdll|ole32|oleaut32"
    r"|pdh|powrprof|propsys|psapi|rpcrt4|shell32|user32|userenv|version|winmm|ws2_32)\.dll"
)


@pytest.fixture(scope="module")
def laptop():
    built = subprocess.run(PACKAGE, check=True, stdout=subprocess.PIPE, text=True)
    with windows() as wine:
        yield Laptop(wine, Path(built.stdout.strip()))


@pytest.fixture(scope="module")
def event():
    """Its API paths, and all that could be read there once it was locked."""
    return {}


def files_in(folder):
    return {file.relative_to(folder) for file in folder.rglob("*") if file.is_file()}


def everything(browser, section):
    read = {part: answer(browser.get(f"{section}/{part}")) for part in ("events", "payouts")}
    report = answer(browser.get(f"{section}/report"))
    return {**read, "players": report["players"], "banner": report["banner"]}


def test_it_installs_in_the_users_own_folders_without_an_administrator(laptop):
    def shared():
        others = {each for each in files_in(laptop.wine.drive) if home not in each.parents}
        return others, laptop.wine.run("reg", "query", APPS_KEY.replace("HKCU", "HKLM"))

    home = laptop.wine.home.relative_to(laptop.wine.drive)
    before = shared()
    assert b'level="asInvoker"' in laptop.installer.read_bytes()
    assert laptop.install() == 0
    assert shared() == before
    assert laptop.shortcut.is_file()
    assert laptop.listed_among_apps()


def test_it_holds_every_dll_that_windows_lacks(laptop):
    """Wine would hide a missing one behind its own."""
    binaries = [each for each in laptop.program.rglob("*") if each.suffix in (".dll", ".pyd")]
    headers = subprocess.run(["objdump", "-p", *binaries], check=True, capture_output=True).stdout
    needed = {name.decode().lower() for name in re.findall(rb"DLL Name: (\S+)", headers)}
    held = {each.name.lower() for each in binaries}
    assert "sqlite3.dll" in needed
    assert {name for name in needed - held if not PART_OF_WINDOWS_10.fullmatch(name)} == set()
    assert {name for name in held if PART_OF_WINDOWS_10.fullmatch(name)} == set()
    assert "ucrtbase.dll" not in held


def test_it_holds_the_licences(laptop):
    text = (laptop.program / "Licences.txt").read_text("utf-8")
    wheels = [each.name.replace("_", "-") for each in distributions(path=[laptop.site_packages])]
    for part in (*wheels, "clinchboard", "python", "openssl", "vc14_runtime", "NSIS"):
        assert f"=\n{part} " in text
    assert "SIL Open Font License" in text


def test_its_command_prints_prizes(laptop):
    command = laptop.program / "clinchboard.cmd"
    printed = laptop.wine.output("cmd", "/c", command, "prizes", ROOT / "docs/example.json")
    assert "Total cash certain so far: 260.00" in printed


def test_its_shortcut_runs_an_event_from_import_to_lock(laptop, event):
    with ExitStack() as held:
        # If this fails, the port is taken already.
        with suppress(OSError):
            held.enter_context(socket.create_server(("127.0.0.1", 8000)))
        first, browser = held.enter_context(laptop.start()), held.enter_context(laptop.start())
        assert first.base_url.port == browser.base_url.port != 8000
        assert answer(browser.get("/api/session"))["role"] == "owner"
        until(lambda: len(laptop.services()) == 1, "the second start to end")
        event["section"] = play(browser)
        event["locked"] = everything(browser, event["section"])
    assert event["locked"]["banner"] == "FINAL AWARDS"
    assert {x["name"]: x["min_cash"] for x in event["locked"]["payouts"]["players"]} == CASH


def play(browser):
    assert "javascript" in browser.get("/static/console/main.js").headers["content-type"]
    made = answer(browser.post("/api/tournaments", json={"name": "Simulated Club Night"}))
    tournament = f"/api/tournaments/{made['id']}"
    imported = browser.post(f"{tournament}/imports", files={"files": ("Open.csv", CROSSTABLE)})
    section = f"/api/sections/{answer(imported)['sections'][0]['into']}"
    setup = answer(browser.post("/api/announcement", json={"text": ANNOUNCEMENT}))["setup"]
    answer(browser.put(f"{section}/prizes", json=setup))
    answer(browser.patch(section, json={"rounds": 3}))
    live = browser.base_url.join(f"{section}/live").copy_with(scheme="ws")
    with connect(str(live), proxy=None) as display:
        for board, result in RESULTS.items():
            answer(
                browser.put(f"{section}/rounds/3/boards/{board}/result", json={"result": result})
            )
        Listener(display).until(remaining_games=0)
    workbook = browser.get(f"{section}/export", params={"format": "xlsx"}).content
    sheet = openpyxl.load_workbook(io.BytesIO(workbook)).active
    assert set(CASH) <= {cell for row in sheet.values for cell in row}
    answer(browser.post(f"{section}/payments", json={"player": 1, "amount": "200"}))
    answer(browser.post(f"{section}/lock"))
    return section


def test_a_kill_loses_nothing(laptop, event):
    (service,) = laptop.services()
    service.kill()
    laptop.wait_until_nothing_runs()
    with laptop.start() as browser:
        assert everything(browser, event["section"]) == event["locked"]


def test_a_running_copy_is_neither_upgraded_nor_removed(laptop, event):
    before = files_in(laptop.program)
    assert laptop.install() == 2
    laptop.uninstall()
    assert files_in(laptop.program) >= before
    assert laptop.shortcut.is_file()
    with laptop.start() as browser:
        assert everything(browser, event["section"]) == event["locked"]


def test_the_console_backs_up_restores_and_quits(laptop, event):
    def restored():
        with suppress(httpx.TransportError):
            return answer(browser.get("/api/computer"))["computer"]["restored"]

    (stick := laptop.wine.drive / "USB stick").mkdir()
    with laptop.start() as browser:
        made = browser.post("/api/computer/backups", json={"folder": laptop.wine.path(stick)})
        answer(browser.post(f"{event['section']}/unlock", json={"reason": "A slip"}))
        answer(browser.post("/api/computer/restore", json=answer(made)))
        until(restored, "the restore")
        assert everything(browser, event["section"]) == event["locked"]
        answer(browser.post("/api/computer/quit"))
    laptop.wait_until_nothing_runs()


def test_an_upgrade_keeps_the_data_and_no_old_module(laptop, event):
    # Every module of this package is loaded as a command, so this one would stop the start.
    dropped = laptop.site_packages / "clinch_service/cli/dropped.py"
    dropped.write_text("raise RuntimeError('left by an earlier version')")
    assert laptop.install() == 0
    assert not dropped.exists()
    with laptop.start() as browser:
        assert everything(browser, event["section"]) == event["locked"]


def test_a_log_off_leaves_one_whole_file_and_a_last_backup(laptop):
    with laptop.start() as browser:
        answer(browser.post("/api/tournaments", json={"name": "Simulated Last Minute"}))
        laptop.log_off()
        laptop.wait_until_nothing_runs()
    for file in (laptop.data / "clinchboard.db", max(laptop.data.glob("clinchboard-backups/*.db"))):
        assert b"Simulated Last Minute" in file.read_bytes()
    assert "Traceback" not in (laptop.data / "clinchboard.log").read_text("utf-8")


def test_uninstalling_leaves_the_data_and_nothing_else(laptop):
    before = {each: (laptop.data / each).read_bytes() for each in files_in(laptop.data)}
    laptop.uninstall()
    assert not laptop.program.exists()
    assert not laptop.shortcut.exists()
    assert not laptop.listed_among_apps()
    assert Path("clinchboard.db") in before
    assert {each: (laptop.data / each).read_bytes() for each in files_in(laptop.data)} == before
