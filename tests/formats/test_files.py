"""JSON, .sjson, the rating report, and the limits."""

import json

import pytest

from clinch import InputError, prize_report
from clinch.section.progress import progress
from clinch_service.exports import Entry, export
from clinch_service.formats import MOST_BYTES, read_setup
from tests.formats import programs
from tests.formats.containers import page, workbook, zipped
from tests.formats.programs import sjson, sjson_section
from tests.formats.simulated import gist, read, read_all, swiss

FINISHED = swiss(open_games=0)
SETUP = {"prizes": [{"name": "Place", "cash": ["33.34"]}], "rules": {"ties": "hort"}}


def test_a_section_file_imports_again_whole():
    section = swiss().changed(**SETUP, rounds=3)
    assert read(json.dumps(section.to_json())).section == section


@pytest.mark.parametrize("others", [{}, FINISHED.to_json()], ids=["set-up", "section"])
def test_a_set_up(others):
    assert read_setup("p", json.dumps(SETUP | others).encode()).to_json() == SETUP


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('{"name": "Open"}', "p: has neither"),
        ('{"prizes": [], "rule": {}}', "did you mean 'rules'"),
    ],
)
def test_a_set_up_refused(text, message):
    with pytest.raises(InputError, match=message):
        read_setup("p", text.encode())


def test_our_own_reports_are_named_for_what_they_are():
    report = prize_report(FINISHED)
    line = json.dumps(report.to_json()).encode() + b"\n"
    for data in (export([Entry(report, FINISHED.setup)], format="json").body, line, line * 2):
        for reader in (read, lambda data: read_setup("p", data)):
            with pytest.raises(InputError, match="one of Clinchboard's reports"):
                reader(data)


REFUSED = {
    "whole tournament's archive": '{"format": "x", "version": 1, "sections": []}',
    "file1: line 2, column 11: broken JSON": '{"name": "Open",\n"rounds": }',
    "the key 'prizes' appears twice": '{"prizes": [], "prizes": []}',
    "line 1, column 1: broken JSON": "// Saved by hand\n"
    + json.dumps(FINISHED.to_json(), indent=1),
    "nested too deeply": "[" * 100_000,
    "far too long": '{"rounds": ' + "9" * 9_000 + "}",
    r"players\[0\].score": '{"players": [{"id": 1, "name": "A", "score": 1e999999999}]}',
    "is empty": " \n",
    "is a PDF": "%PDF-1.7",
    "save it as .xlsx": b"\xd0\xcf\x11\xe0\xa1",
    "damaged": workbook([["Name"]])[:-30],
    "inside a zip": zipped(zipped("Name,Score\nA,1")),
    "too deeply nested": "<html>" + "<div>" * 5_000 + page([["Name", "Score"], ["A", 1]]),
}


@pytest.mark.parametrize("message", REFUSED)
def test_refused(message):
    with pytest.raises(InputError, match=message):
        read(REFUSED[message])


@pytest.mark.parametrize(
    ("make", "message"),
    [
        (lambda: b" " * (MOST_BYTES + 1), "limit of 20 MB"),
        (lambda: zipped(b" " * (MOST_BYTES + 1)), "limit of 20 MB"),
        (lambda: "Name,Score\n" + "A,1\n" * 5_001, "line 5002: .*limit of 5,000 players"),
        (lambda: "No Name Score\n" + "1 A 1\n" * 500_000, "limit of 5,000 players"),
        (lambda: f"001    1      {'A':70}\n" * 5_001, "limit of 5,000 players"),
        (lambda: f"001    1      {'A':75}" + "  0000 - H" * 51, "limit of 50 rounds"),
        (lambda: "Name" + "".join(f",R{n + 1}" for n in range(51)) + "\nA,1", "limit of 50 rounds"),
        (lambda: "Name,Score\n" + "A\n" * 100_001, "limit of 100,000 lines"),
        (lambda: "No,Name,Score\n1,A,1\n" * 201, "limit of 200 sections"),
    ],
)
def test_limits(make, message):
    with pytest.raises(InputError, match=message):
        read(make())


def test_a_stray_cell_in_the_far_corner_of_a_sheet_does_no_harm():
    rows = [["Name", "Score"], ["A", 1], *[[]] * 20_000, [None] * 16_000 + ["stray"]]
    assert gist(read(workbook(rows)).section) == {"A": (None, 2, None)}


def test_sjson_gives_every_section_and_nothing_private():
    empty = {"Section name": "Extra games", "Players": []}
    readings = read_all(sjson(sjson_section(swiss()), empty, sjson_section(FINISHED, "Reserve")))
    assert [each.section.name for each in readings] == ["Open", "Reserve"]
    assert readings[1].section.games == FINISHED.games
    assert "private" not in repr(readings)


def test_sjson_results_that_are_only_in_current_result():
    data, game = sjson_section(swiss()), swiss().open_games[0]
    data["Players"][game.white - 1]["Current result"] = "0"
    with pytest.raises(InputError, match="the two sides disagree"):
        read(sjson(data))
    data["Players"][game.black - 1]["Current result"] = "1"
    assert read(sjson(data)).section.games == swiss().with_results({(3, 1): "0-1"}).games


def test_sjson_whose_two_places_disagree():
    data = sjson_section(swiss().with_results({(3, 1): "1-0"}))
    data["Players"][swiss().open_games[0].white - 1]["Current result"] = "0"
    with pytest.raises(InputError, match="'0' is not the result listed for round 3"):
        read(sjson(data))


def test_sjson_results_with_the_running_round_in_neither_place():
    with pytest.raises(InputError, match="round 4 is paired, but"):
        read(sjson(sjson_section(FINISHED) | {"Rounds paired": 4}))


def test_sjson_reserved_byes():
    data = sjson_section(FINISHED)
    data["Players"][0]["Reserved byes"] = "1 4 5z"
    booked = [bye.to_json() for bye in read(sjson(data)).section.byes if bye.round > 3]
    assert booked == [
        {"round": 4, "player": 1, "points": "0.5"},
        {"round": 5, "player": 1, "points": "0"},
    ]


@pytest.mark.parametrize(
    ("keys", "rounds", "stage"),
    [
        ({"Final round": 4}, 4, "in_progress"),
        ({"Final round": 3}, 3, "finished"),
        ({"Final round": 0}, None, "finished"),
        ({"Final round": 2}, None, "finished"),
        ({"Final round": 3, "Blitz": True}, None, "finished"),
    ],
)
def test_sjson_planned_rounds(keys, rounds, stage):
    section = read(sjson(sjson_section(FINISHED) | keys)).section
    assert (section.rounds, progress(section).stage) == (rounds, stage)


def test_sjson_rounds_that_are_listed_but_not_yet_paired():
    data = sjson_section(FINISHED) | {"Final round": 4}
    for player in data["Players"]:
        player["Results"].append("\0;0;-;0;0;0;0")
    data["Players"][0]["Reserved byes"] = "4 5 "
    section = read(sjson(data)).section
    assert gist(section) == gist(FINISHED)
    assert [(bye.round, bye.player) for bye in section.byes if bye.round > 3] == [(4, 1)]


def test_sjson_round_robin_whose_players_name_their_teams():
    reading = read(sjson(sjson_section(FINISHED) | {"Type": 3, "Teams": [{"Full name": "A"}]}))
    assert (reading.section.system, reading.warnings) == ("round_robin", ())


def test_sjson_place_prizes_are_taken_only_where_they_are_all_the_prizes():
    places = [{"Value": 50.5, "Description": ""}, {"Value": 0, "Description": "Clock"}]

    def lists(classes):
        prizes = {"Place prizes": places, "Class prizes": classes}
        reading = read(sjson(sjson_section(FINISHED) | {"Prizes": prizes}))
        assert ("not based-on" in "".join(reading.warnings)) == (not classes)
        return reading.section.setup.to_json()

    place = {"name": "Place", "cash": ["50.5", "0"], "trophies": [None, "Clock"]}
    assert lists([]) == {"prizes": [place]}
    assert lists([{"Value": 20}]) == {}


def test_a_rating_report_with_sections_of_different_lengths():
    short = swiss(players=4, rounds=2, open_games=0, name="Jouéur {}")
    readings = read_all(*reversed(programs.rating_report(FINISHED, short)))
    found = [(each.section.name, each.section.rounds, gist(each.section)) for each in readings]
    assert found == [("Group 1", 3, gist(FINISHED)), ("Group 2", 2, gist(short))]


@pytest.mark.parametrize(("mark", "code_page"), [(0, "cp1252"), (2, "cp850"), (0xC8, "cp1250")])
def test_a_rating_report_in_its_own_code_page(mark, code_page):
    event, sections, players = programs.rating_report(swiss(open_games=0, name="Jouéur {}"))
    players = players[:29] + bytes([mark]) + players[30:].replace(b"\xe9", "é".encode(code_page))
    assert read(event, sections, players).section.players[0].name == "Jouéur 1"


def test_a_rating_reports_deleted_record_is_left_out():
    event, sections, players = programs.rating_report(FINISHED)
    start = players.index(b"\r", 32) + 1
    size = (len(players) - start) // len(FINISHED.players)
    players = players[:start] + b"*" + players[start + 1 : start + size] + players[start:]
    assert gist(read(event, sections, players).section) == gist(FINISHED)


def test_a_rating_report_with_no_ratings_says_so():
    event, sections, players = programs.rating_report(FINISHED)
    reading = read(event, sections, players.replace(b"D_RATING", b"D_UNUSED"))
    assert (reading.ratings_known, "no ratings" in reading.warnings[0]) == (False, True)


def test_a_rating_report_refused():
    event, sections, players = programs.rating_report(FINISHED)
    for files, message in [
        ((event, players), "TSEXPORT.DBF.* is missing"),
        ((event, sections), "TDEXPORT.DBF.* is missing"),
        ((event, sections, players[:-300]), "file3: is truncated"),
        (programs.rating_report(FINISHED, kind="2"), "section Group 1: has double rounds"),
    ]:
        with pytest.raises(InputError, match=message):
            read(*files)
