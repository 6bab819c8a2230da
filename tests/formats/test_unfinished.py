"""An event that its files show to be unfinished is never read as finished."""

import json

import pytest

from clinch import InputError, prize_report
from clinch.section.progress import progress
from clinch_service.exports import Entry, export
from tests.formats import programs
from tests.formats.containers import delimited
from tests.formats.simulated import before_last_round, gist, read, read_all, swiss

SCORES = "Name,Rating,Score\nAa Aa,900,2\nBb Bb,800,1\n"
TABLES = ["text", "csv", "xlsx", "html"]


@pytest.mark.parametrize(
    "standings",
    [
        f"Standings after round 2 of 3\n{SCORES}",
        f"Standings - round 2 of 3\n{SCORES}",
        f"Club 3SS\nAfter 2 rounds\n{SCORES}",
        "Name,Rating,R1,R2,R3,Total\nAa Aa,900,1,1,,2\nBb Bb,800,1,0,,1\n",
        f"Standings before the last round\n{SCORES}",
        "Name,Score,Opponent,Result\nAa Aa,2,Bb Bb,\nBb Bb,1,Aa Aa,\n",
    ],
    ids=range(6),
)
def test_scores_from_before_the_last_round_need_its_pairings(standings):
    with pytest.raises(InputError, match="the file shows a round to come"):
        read(standings)
    assert progress(read(standings, update=True).section, live=True).stage == "in_progress"
    section = read(standings, "White,Black\nAa Aa,Bb Bb\n").section
    assert (section.latest_round, progress(section).stage) == (3, "last_round")


def test_points_that_are_still_to_come_in_the_last_round():
    with pytest.raises(InputError, match="line 4: round 2 is blank for C and D"):
        read("Name,R1,R2\nA,1,1\nB,1,0\nC,0,\nD,0,\n")


@pytest.mark.parametrize("title", ["Spring Open 5SS", "Spring Open: 5 rounds", "A 5-round Swiss"])
def test_a_title_tells_of_rounds_to_come(title):
    section = read(f"{title}\nNo,Name,R1\n1,A,W2\n2,B,L1\n").section
    assert (section.rounds, progress(section).stage) == (5, "in_progress")


def test_an_absence_booked_in_a_trf_tells_of_a_round_to_come():
    text = programs.trf(swiss(open_games=0)) + "240 Z 004    1\n"
    assert progress(read(text).section).stage == "in_progress"


def test_an_absence_booked_in_an_sjson_tells_of_a_round_to_come():
    players = [
        {"Name": "A", "Results": ["+;2;W;1"], "Reserved byes": "2z"},
        {"Name": "B", "Results": ["-;1;B;1"]},
    ]
    text = json.dumps({"Sections": [{"Rounds paired": 1, "Rounds played": 1, "Players": players}]})
    assert progress(read(text).section).stage == "in_progress"


def test_pgn_of_a_round_that_is_not_paired():
    before = before_last_round(swiss())
    for standings in (programs.trf(before), delimited(programs.plain_rows(before))):
        with pytest.raises(InputError, match="add that round's pairings"):
            read(standings, programs.pgn(swiss()))


def exported(*sections, **options):
    prizes = [{"name": "Place", "cash": [100]}]
    sections = [section.changed(prizes=prizes) for section in sections]
    return export([Entry(prize_report(s), s.setup) for s in sections], **options).body


@pytest.mark.parametrize("format_", TABLES)
@pytest.mark.parametrize(
    ("open_games", "kind", "with_prizes"),
    [(2, "standings", True), (2, "standings", False), (0, "prizes", True)],
)
def test_our_reports_that_leave_something_out_are_refused(format_, open_games, kind, with_prizes):
    body = exported(
        swiss(open_games=open_games), kind=kind, format=format_, with_prizes=with_prizes
    )
    with pytest.raises(InputError, match="leaves out players or unfinished games"):
        read(body)


@pytest.mark.parametrize("format_", TABLES)
def test_our_final_standings_read_back(format_):
    sections = [
        swiss(open_games=0).changed(name="Top", rounds=3),
        swiss(players=6, open_games=0, name="=Other {}").changed(name="Reserve"),
    ]
    readings = read_all(exported(*sections, kind="standings", format=format_))
    assert [(r.section.name, gist(r.section)) for r in readings] == [
        (section.name, gist(section)) for section in sections
    ]
