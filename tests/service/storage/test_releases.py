"""What each release stored opens whole in this one."""

import json
import sqlite3
from contextlib import closing
from typing import get_args

import pytest

from clinch import Section
from clinch.section import Game, Player, PrizeList, Rules
from clinch.section.setup import BasedOn
from clinch_service.cli import main
from clinch_service.formats import read_files
from clinch_service.ledger.events import Event
from clinch_service.ledger.tournament_log import TournamentEvent
from clinch_service.store.tables import metadata
from tests.releases.make import HERE, told
from tests.releases.section_files import BY_PERCENT, double_round, every_field
from tests.releases.whole_event import told_of_the_whole
from tests.service.running import Running, answer

RELEASES = sorted(HERE.glob("[0-9]*"), key=lambda folder: [*map(int, folder.name.split("."))])
of_each_release = pytest.mark.parametrize("release", RELEASES, ids=lambda folder: folder.name)
# Added since the newest release. The next one must store them, and then these are empty again.
UNRELEASED_EVENTS = set()
UNRELEASED_TABLES = set()


def load(release, name):
    return json.loads((release / name).read_bytes())


def stored_database(release, path):
    connection = sqlite3.connect(path)
    connection.executescript((release / "database.sql").read_text("utf-8"))
    return closing(connection)


@of_each_release
def test_its_database_and_its_archive_tell_what_they_told(release, tmp_path, postgresql_service):
    expected, path = load(release, "expected.json"), tmp_path / "stored.db"
    with stored_database(release, path), Running(path) as service:
        assert told(service, expected["tournament"]) == expected["told"]
        bearer = {"Authorization": f"Bearer {expected['clerk_key']}"}
        assert answer(service.public.get("/api/session", headers=bearer))["role"] == "clerk"
        assert [each["name"] for each in answer(service.api.get("/api/setups"))["setups"]] == [
            "Usual"
        ]

    archive = release / "tournament.clinchboard.json"
    assert main(["import", str(archive), "--db", postgresql_service.database]) == 0
    assert told(postgresql_service, expected["tournament"]) == expected["told"]


@pytest.mark.parametrize("release", RELEASES[1:], ids=lambda folder: folder.name)
def test_its_contests_fund_and_prize_giving_tell_what_they_told(
    release, tmp_path, postgresql_service
):
    expected, path = load(release, "whole_event.expected.json"), tmp_path / "stored.db"
    archive = release / "whole_event.clinchboard.json"
    assert main(["import", str(archive), "--db", postgresql_service.database]) == 0
    with stored_database(release, path), Running(path) as service:
        for each in (service, postgresql_service):
            assert told(each, expected["tournament"]) == expected["told"]
            assert told_of_the_whole(each, expected["tournament"]) == expected["above"]


@of_each_release
def test_its_database_restores_into_postgresql_row_for_row(release, tmp_path, postgresql):
    address = postgresql.new_database()
    with stored_database(release, tmp_path / "stored.db") as stored:
        assert main(["restore", str(tmp_path / "stored.db"), "--db", address]) == 0
        for table in ("tournaments", "sections", "events", "setbacks", "setups", "watches"):
            count = f"SELECT count(*) FROM {table}"
            assert postgresql.execute(address, count) == stored.execute(count).fetchall()


@of_each_release
def test_its_section_file_reads_whole(release):
    whole, other, *_ = read_files([("sections.json", (release / "sections.json").read_bytes())])
    stored = [each["section"] for each in load(release, "expected.json")["told"]["sections"]]
    assert whole.section.to_json() == stored[1]
    assert (
        other.section.rules.to_json()
        == next(x for x in stored if x["name"] == other.section.name)["rules"]
    )


def test_the_newest_has_every_event_and_table():
    with stored_database(RELEASES[-1], ":memory:") as stored:
        for table, events in (("events", Event), ("tournament_events", TournamentEvent)):
            kinds = {kind for (kind,) in stored.execute(f"SELECT kind FROM {table}")}
            assert kinds == {each.kind for each in get_args(events)} - UNRELEASED_EVENTS
        tables = metadata.tables.keys() - UNRELEASED_TABLES
        assert all(stored.execute(f"SELECT * FROM {name}").fetchone() for name in tables)


def test_the_next_will_store_every_field():
    file, other, double = every_field(), BY_PERCENT, double_round()
    for model, records in (
        (Section, [file, double]),
        (Player, file["players"] + double["players"]),
        (Game, file["games"] + double["games"]),
        (PrizeList, file["prizes"] + double["prizes"]),
        (Rules, [file["rules"], double["rules"]]),
        (BasedOn, [file["rules"]["based_on"], other["rules"]["based_on"]]),
    ):
        assert set().union(*records) == set(model.model_fields)
