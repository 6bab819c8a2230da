"""Watched files that are caught in the middle of a save."""

import pytest

from tests.service.running import Running, answer
from tests.service.small import Small, eventually, section_file

STANDINGS = "Name,Rating,Score\n" + "".join(
    f"{each['name']},{each['rating']},{each['score']}\n" for each in section_file()["players"]
)
SHEET = (
    "Round 5\nBoard,White,Result,Black\n"
    "3,Player 5,,Player 6\n2,Player 3,1-0,Player 4\n1,Player 1,,Player 2\n"
)

# Only Windows lets one program keep another from opening a file, so this plays its part.
PRELUDE = """
import sys, os
from clinch_service.imports import watching
watching.REST_SECONDS = 2
def as_windows_does(event, arguments):
    if event == "open" and str(arguments[0]).endswith(".csv"):
        if os.path.exists(f"{arguments[0]}.lock"):
            raise PermissionError(13, "Permission denied")
sys.addaudithook(as_windows_does)
"""


@pytest.fixture(scope="module")
def watching(tmp_path_factory, watch_folder):
    database = tmp_path_factory.mktemp("watching") / "clinchboard.db"
    with Running(database, "--watch-folder", watch_folder, prelude=PRELUDE) as running:
        yield running
        assert "Traceback" not in running.errors


def watch(small, file, text):
    file.write_text(text)
    answer(small.service.api.post(f"{small.tournament_path}/watches", json={"path": file.name}))


def warning(small):
    return small.overview()["watches"][0]["warning"]


def results(small):
    return [game["result"] for game in small.get("/boards")["boards"]]


@pytest.mark.parametrize("above", ["", f"{STANDINGS}\n"], ids=["alone", "after standings"])
def test_a_sheet_cut_after_whites_name_gives_no_result(watching, watch_folder, above):
    small = Small(watching)
    file = watch_folder / f"{small.id}.csv"
    watch(small, file, above + SHEET[: SHEET.rindex(",,")])
    assert "looks truncated" in warning(small)
    assert (results(small), small.get("/payouts")["totals"]["payable"]) == ([None] * 3, "0.00")
    file.write_text(above + SHEET)
    eventually(lambda: results(small) == [None, "1-0", None])
    assert "truncated" not in str(warning(small))


def test_a_sheet_that_leaves_players_out_waits_before_it_is_believed(watching, watch_folder):
    small = Small(watching, games=[])
    watch(small, watch_folder / f"{small.id}.csv", SHEET[: SHEET.rindex("1,Player 1")])
    assert "may be half written, as it does not tell all about Player 1 and" in warning(small)
    assert eventually(lambda: results(small)) == ["1-0", None]
    assert "leaves out Player 1 and Player 2" in warning(small)


def test_a_last_row_that_may_be_cut_waits_to_fill_an_empty_section(watching, watch_folder):
    small = Small(watching, games=[], players=[])
    file = watch_folder / f"{small.id}.csv"
    file.write_text(STANDINGS.rstrip())
    body = {"path": file.name, "section": small.id}
    answer(watching.api.post(f"{small.tournament_path}/watches", json=body))
    assert "does not tell all about Player 6" in warning(small)
    assert len(eventually(lambda: small.get()["section"].get("players"))) == 6


def test_a_file_that_was_locked_is_read_once_it_is_free(watching, watch_folder):
    small = Small(watching)
    file, lock = watch_folder / f"{small.id}.csv", watch_folder / f"{small.id}.csv.lock"
    watch(small, file, SHEET.replace("1-0", ""))
    (saved := file.with_suffix(".new")).write_text(SHEET)
    lock.touch()
    saved.replace(file)
    assert "Permission denied" in eventually(lambda: warning(small))
    lock.unlink()
    eventually(lambda: results(small) == [None, "1-0", None])
    assert warning(small) is None


def test_a_watched_blitz_becomes_double_and_follows_each_row_of_a_reentry(watching, watch_folder):
    small, file = Small(watching, games=[], byes=[], players=[]), watch_folder / "blitz.csv"
    head = "No,Name,ID,Rating,Rd 1,Rd 2\n"
    rows = ["1,Aa,10000001,900,{},{}", "2,Bb,10000002,800,{},{}", "3,Bb,10000002,800,{},{}"]
    file.write_text(head + "\n".join(rows[:2]).format("A2", "", "A1", "") + "\n")
    body = {"path": file.name, "section": small.id}
    answer(watching.api.post(f"{small.tournament_path}/watches", json=body))
    file.write_text(head + "\n".join(rows).format("$2", "D3", "L1", "U", "H", "#1") + "\n")
    eventually(lambda: "re-entry" in (warning(small) or ""))
    section = small.get()["section"]
    assert section["games_per_round"] == 2
    assert [(g["white"], g["black"], g["result"]) for g in section["games"]] == [
        (1, 2, "1-0"),
        (2, 1, "0-1"),
        (1, 3, "0-1"),
        (3, 1, "1/2-1/2"),
    ]
