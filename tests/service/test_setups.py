"""A count of entries stays with its section, however the set-up travels."""

import json
import sqlite3
from contextlib import closing

from clinch_service.cli import main
from tests.service.running import answer
from tests.service.small import Small, section_file

PRIZES = [{"name": "Place", "cash": ["480"]}]
SETUP = {"prizes": PRIZES, "rules": {"based_on": {"goal": "20", "entries": "9"}}}
PORTABLE = {"prizes": PRIZES, "rules": {"based_on": {"goal": "20"}}}


def test_a_set_up_that_is_stored_with_entries_is_offered_without(small):
    api = small.service.api
    kept = answer(api.post("/api/setups", json={"name": small.id, "setup": SETUP}))["id"]
    # As the first release stored it, whatever this one does.
    with closing(sqlite3.connect(small.service.database.removeprefix("sqlite:///"))) as database:
        database.execute("UPDATE setups SET setup = ? WHERE id = ?", [json.dumps(SETUP), kept])
        database.commit()
    offered = {each["id"]: each["setup"] for each in answer(api.get("/api/setups"))["setups"]}
    assert offered[kept] == PORTABLE
    small.do("PUT", "/prizes", **offered[kept])
    assert small.get("/report")["fund_cash"] == "144.00"


def test_the_set_up_file_has_no_entries_and_the_section_file_has(service):
    small = Small(service, **SETUP)
    assert small.get("/export?kind=setup&format=json") == PORTABLE
    assert small.get("/file")["rules"] == SETUP["rules"]


def test_the_command_takes_no_entries_from_another_sections_file(tmp_path, capsys):
    def funds(section, prizes):
        for name, content in (("section", section), ("prizes", prizes)):
            (tmp_path / name).write_text(json.dumps(content))
        files = [str(tmp_path / "section"), "--prizes", str(tmp_path / "prizes")]
        assert main(["prizes", *files, "--json"]) == 0
        return [json.loads(line)["fund_cash"] for line in capsys.readouterr().out.splitlines()]

    counted = section_file(name="Reserve", rules={"based_on": {"goal": 30, "entries": 5}})
    assert funds(section_file(), section_file(**SETUP)) == ["144.00"]
    assert funds([section_file(), counted], SETUP) == ["144.00", "120.00"]
    assert funds(section_file(), SETUP) == ["216.00"]


def test_a_set_up_that_is_imported_as_a_section_brings_no_entries(service):
    path = f"/api/tournaments/{service.tournament()}"
    answer(service.api.post(f"{path}/imports", files={"files": ("a.json", json.dumps(SETUP))}))
    (section,) = answer(service.api.get(path))["sections"]
    stored = answer(service.api.get(f"/api/sections/{section['id']}"))["section"]
    assert stored["rules"] == PORTABLE["rules"]
