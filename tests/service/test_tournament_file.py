import json

import pytest

from clinch import Tournament, tournament_report
from clinch_service.cli import main
from tests.service.running import answer
from tests.service.scholastic import SCHOOLS, tournament_file

LOWER = SCHOOLS | {"name": "Lower schools", "sections": ["Lower"]}
FILE = tournament_file(currency="USD", based_on={"goal": 10}, contests=[SCHOOLS, LOWER])


@pytest.fixture
def prizes(tmp_path, capsys):
    def run(file, *options):
        (path := tmp_path / "event.json").write_text(json.dumps(file))
        return main(["prizes", str(path), *options]), *capsys.readouterr()

    return run


def test_the_command_prints_each_contest_after_the_sections(prizes):
    status, out, _ = prizes(FILE, "--json")
    printed = [json.loads(line) for line in out.splitlines()]
    assert (status, printed) == (0, tournament_report(Tournament.parse(FILE)).to_json())
    assert [each.get("contest") for each in printed] == [None, None, "Schools", "Lower schools"]
    assert printed[0]["prizes"][0]["amount"] == "160.00"
    assert "Lincoln" in prizes(FILE, "--explain")[1]


def test_the_commands_options_reach_the_contests(prizes):
    last = json.loads(prizes(FILE, "--json", "--clinch-limit", "1")[1].splitlines()[-1])
    assert last["state"] == "over_limit"
    _, out, err = prizes(FILE, "--json", "--what-if", "1=1-0")
    assert len(out.splitlines()) == 2
    assert "contests are left out" in err


def test_a_pairing_sheet_beside_the_file_reaches_the_contests(prizes, tmp_path, capsys):
    prizes(FILE)
    sheet = "Round 5\nBoard,White,Result,Black\n1,Lower Player 1,1-0,Lower Player 2\n"
    (tmp_path / "r5.csv").write_text(sheet + "2,Lower Player 3,1-0,Lower Player 4\n")
    assert main(["prizes", str(tmp_path / "event.json"), str(tmp_path / "r5.csv"), "--json"]) == 0
    last = json.loads(capsys.readouterr().out.splitlines()[-1])
    assert (last["contest"], last["state"]) == ("Lower schools", "complete")


def test_a_fault_in_the_file_is_named(prizes):
    status, _, err = prizes(tournament_file(contests=[SCHOOLS | {"sections": ["Middle"]}]))
    assert status == 2
    assert "no section is named Middle" in err


class Importing:
    def __init__(self, service):
        self.api, self.path = service.api, f"/api/tournaments/{service.tournament()}"

    def send(self, file, route="imports", plan=None):
        data = {"plan": json.dumps(plan)} if plan else None
        files = {"files": ("event.json", json.dumps(file))}
        return answer(self.api.post(f"{self.path}/{route}", files=files, data=data))

    def get(self, route):
        return answer(self.api.get(f"{self.path}/{route}"))


def test_an_import_is_previewed_and_taken_whole_and_once(service):
    event = Importing(service)
    previewed = event.send(FILE, "imports/preview")["tournament"]
    assert previewed["changes"][-1] == "Added Schools and Lower schools"
    assert event.get("contests") == {"contests": []}
    taken = event.send(FILE)
    assert taken["tournament"] == previewed
    expected = tournament_report(Tournament.parse(FILE), live=True).to_json()
    reports = [service.report(each["into"]) for each in taken["sections"]]
    assert [x["version"] for x in reports] == [x["version"] for x in taken["sections"]] == [2, 2]
    for served, wanted in zip(reports + event.get("contests")["contests"], expected, strict=True):
        assert wanted.items() <= served.items()
    assert event.send(FILE)["tournament"] == {"changes": [], "warnings": []}


def test_a_later_file_changes_what_a_file_set_and_not_what_was_typed(service):
    event = Importing(service)
    event.send(FILE)
    answer(event.api.patch(event.path, json={"currency": "CAD"}))
    answer(event.api.put(f"{event.path}/contests", json={"contests": [SCHOOLS]}))
    later = FILE | {"based_on": {"goal": 16}, "contests": [SCHOOLS | {"best": 3}, LOWER]}
    assert len(event.send(later)["tournament"]["warnings"]) == 2
    setup = event.get("setup")
    assert (setup["currency"], setup["based_on"]) == ("CAD", {"goal": "16"})
    assert [(each["name"], each["best"]) for each in setup["contests"]] == [("Schools", 3)]


def test_a_plan_may_rename_a_contests_section_or_leave_it_out(service):
    event = Importing(service)
    (warning,) = event.send(FILE, plan=[{"index": 0}])["tournament"]["warnings"]
    assert warning == "Lower schools is left out, as its section Lower is"
    event.send(FILE, plan=[{"index": 1, "name": "K-3"}])
    assert [x["sections"] for x in event.get("contests")["contests"]] == [["Upper", "K-3"], ["K-3"]]
