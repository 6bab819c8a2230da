import io
import json

import openpyxl
import pytest

from clinch_service.cli import main
from tests.rules.sections import game, place, player, section

LAST_ROUND = section(
    [player(4), player(2.5), player(2.5)], [place(200, 100)], games=[game(5, 2, 3, board=1)]
)


@pytest.fixture
def run(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "open.json").write_text(json.dumps(LAST_ROUND.to_json()))

    def run(*arguments):
        status = main(arguments)
        return status, *capsys.readouterr()

    return run


def reports(run, *arguments):
    status, out, _ = run("prizes", *arguments, "--json")
    assert status == 0
    return [json.loads(line) for line in out.splitlines()]


def test_a_playoff_to_come_shows_the_shared_cash_and_the_trophy_at_stake(run, tmp_path):
    tied = section([player(4), player(4)], [place(200, 100, trophies=["Cup"])]).to_json()
    (tmp_path / "tied.json").write_text(json.dumps(tied | {"rules": {"playoff": {}}}))
    clinched, pending = run("prizes", "tied.json")[1].split("Open: pending prizes")
    assert "PARTIAL RESULTS - Playoff for first place to come" in clinched
    assert (clinched.count("150.00"), "Cup" in clinched, "Cup" in pending) == (2, False, True)
    assert reports(run, "tied.json")[0]["state"] == "playoff"


def test_the_table_has_the_banner_the_clinched_and_the_pending(run):
    status, out, err = run("prizes", "open.json", "--explain")
    assert (status, err) == (0, "")
    assert "PARTIAL RESULTS - Final round in progress - 1 clinched, 1 pending" in out
    assert "1st 1 Player 1 1500 4 200.00 1st" in " ".join(out.split())
    assert "Player 2, Player 3" in out
    assert "the best prize still open is 1st (200)" in out
    assert out.endswith("Check every award before you pay it.\n")


def test_json_is_one_report_a_line_in_order(run, tmp_path):
    finished = LAST_ROUND.with_results({(5, 1): "0-1"}).changed(name="Reserve")
    (tmp_path / "reserve.json").write_text(json.dumps(finished.to_json()))
    first, second = reports(run, "reserve.json", "open.json")
    assert (first["name"], first["state"], first["banner"]) == ("Reserve", "complete", None)
    assert (second["state"], second["total_cash"]) == ("final_round", "200.00")


def test_the_options_change_the_section(run, tmp_path):
    setup = {"prizes": [place(90)], "rules": {"based_on": {"percent": 50}}}
    (tmp_path / "setup.json").write_text(json.dumps(setup))

    def one(*arguments):
        return reports(run, "open.json", *arguments)[0]

    assert one("--prizes", "setup.json")["total_cash"] == "45.00"
    assert one("--announcement", "$70-30")["total_cash"] == "70.00"
    assert one("--prizes", "setup.json", "--announcement", "$70-30")["total_cash"] == "35.00"
    assert one("--clinch-limit", "0")["state"] == "over_limit"
    assert one("--clinch-limit", "all")["state"] == "final_round"
    assert one("--rounds", "6")["state"] == "in_progress"
    assert one("--what-if", "1=1-0")["total_cash"] == "300.00"


def test_words_that_an_announcement_cannot_place_are_shown(run):
    _, _, err = run("prizes", "open.json", "--announcement", "$70-30, free pizza")
    assert "NOT understood: free pizza" in err


def test_an_export(run):
    _, out, _ = run("prizes", "open.json", "--kind", "standings", "--format", "csv")
    assert '"2T","2","Player 2","1500","2.5","pending",""' in out


@pytest.mark.parametrize(
    ("arguments", "refusal"),
    [
        (["missing.trf"], "missing.trf: cannot be read"),
        (["open.json", "bad.json"], "bad.json: games[0].result: unknown result '2-0'"),
        (["open.json", "--clinch-limit", "many"], "--clinch-limit: should be a number of games"),
        (["open.json", "--what-if", "9=1-0"], "round 5, board 9: there is no open game"),
        (["open.json", "--what-if", "1-0"], "--what-if: "),
        (["open.json", "--columns", "nam"], "columns: there is no column 'nam'"),
    ],
)
def test_bad_input_gives_status_2_and_one_message(run, tmp_path, arguments, refusal):
    bad = LAST_ROUND.to_json() | {"games": [game(5, 2, 3, "2-0")]}
    (tmp_path / "bad.json").write_text(json.dumps(bad))
    status, out, err = run("prizes", *arguments)
    assert (status, out, err.count("\n")) == (2, "", 1)
    assert refusal in err


def test_split(run):
    assert run("split", "777", "50/30/20", "--json") == (0, '["389.00", "233.00", "155.00"]\n', "")
    assert run("split", "777", "50", "30", "20")[1].split()[-4:] == [
        "3rd",
        "155.00",
        "Total",
        "777.00",
    ]
    assert run("split", "777", "0/0")[0] == 2


def test_a_file_is_written_in_the_format_of_its_ending(run, tmp_path):
    assert run("prizes", "open.json", "-o", "prizes.XLSX") == (0, "", "")
    sheet = openpyxl.load_workbook(io.BytesIO((tmp_path / "prizes.XLSX").read_bytes())).active
    assert any("Player 1" in row for row in sheet.values)
    for name, options, same in [
        ("out.csv", [], ["--format", "csv"]),
        ("out.csv", ["--format", "text"], []),
        ("out.json", ["--json"], []),
        ("out.txt", ["--explain"], []),
    ]:
        assert run("prizes", "open.json", *options, "-o", name) == (0, "", "")
        printed = run("prizes", "open.json", *options, *same, "-o", "-")[1]
        assert (tmp_path / name).read_bytes().decode() == printed


def test_a_refusal_leaves_the_files_alone(run, tmp_path):
    before = (tmp_path / "open.json").read_bytes()
    for arguments, cause in [
        (["open.json", "-o", "./open.json"], "one of the files to be read"),
        (["absent.json", "-o", "open.json"], "cannot be read"),
        (["open.json", "-o", "absent/prizes.csv"], "cannot be written"),
        (["open.json", "--json", "-o", "prizes.xlsx"], "--json"),
    ]:
        status, _, err = run("prizes", *arguments)
        assert (status, cause in err) == (2, True)
    assert [file.read_bytes() for file in tmp_path.iterdir()] == [before]


def test_a_workbook_is_not_sent_to_the_terminal(run, monkeypatch):
    monkeypatch.setattr("sys.stdout.isatty", lambda: True)
    assert "-o prizes.xlsx" in run("prizes", "open.json", "--format", "xlsx")[2]
    assert run("prizes", "open.json", "-o", "prizes.xlsx")[0] == 0
