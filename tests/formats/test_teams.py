"""Each player's team, school and club, from the readers and through a merge."""

import pytest

from clinch_service.formats import merge, read_files
from tests.formats import programs
from tests.formats.simulated import read, read_all, swiss

SJSON = programs.sjson_section(swiss())
SJSON["Players"][0] |= {"Team": "OAK", "Club": "Knights"}
OAK = {"team": "OAK"}


@pytest.mark.parametrize(
    ("text", "teams"),
    [
        (
            "Name,School,Club,Score\nA,Oak,Knights,1\nB,-,n/a,0",
            {"school": "Oak", "club": "Knights"},
        ),
        ("Rk.;Name;Club/City;Pts.\n1;A;Knights;1\n2;B;;0", {"club": "Knights"}),
        ("Rang;Name;Verein/Ort;Pkt.\n1;A;Knights;1\n2;B;;0", {"club": "Knights"}),
        (
            "No  Name  Team      Score\n1   A     Oak Hill  1\n2   B               0",
            {"team": "Oak Hill"},
        ),
        ("No.  Name(Team)     Score\n1.   A (1,OAK) ...  1\n2.   B (2) .......  0", OAK),
        ("#,Name/Rtng,St/Tm,Rd 1\n1,A,NY,W 2\n,900,OAK,1.0\n2,B,NY,B 1\n,800,,0.0", OAK),
        (programs.sjson(SJSON), {"team": "OAK", "club": "Knights"}),
        (programs.trf(swiss(), f"013 {'OAK':32}   1"), OAK),
        (programs.trf(swiss(), f"310   1 {'OAK':32} {'2486':32}   1"), OAK),
    ],
    ids=range(9),
)
def test_each_reader_gives_teams(text, teams):
    assert [player.teams for player in read(text).section.players[:2]] == [teams, {}]


def test_a_table_of_schools_is_not_read_as_players():
    (reading,) = read_all("Name,Rating,Score\nA,900,1\n\nPlace,School,Score\n1,Oak,1\n")
    assert len(reading.section.players) == 1


def test_a_file_changes_teams_but_asks_once_about_those_set_here():
    live = read(
        "Name,School,Club,Score\nA,Oak Elementary,X,1\nB,Oak Elementary,,0\nC,Ash,,0\n"
    ).section
    file = read("Name,School,Score\nA,Oak Elem,1\nB,Oak Elem,0\nC,Elm,0\n", update=True)
    typed = [(1, "teams"), (2, "teams")]
    asked = merge(live, file, entered_fields=typed)
    assert [p.teams["school"] for p in asked.section.players] == ["Oak Elementary"] * 2 + ["Elm"]
    (question,) = asked.questions
    agreed = merge(live, file, entered_fields=typed, accepted=[question.key])
    assert agreed.section.players[0].teams == {"school": "Oak Elem", "club": "X"}


def test_a_title_that_begins_with_club_is_no_header():
    reading = read("Club Open Round 3\nBoard  White  Black\n1      Aa     Bb\n", update=True)
    assert (reading.section.latest_round, reading.round_known) == (3, True)


def test_sheets_that_name_no_section_are_told_apart_by_their_files():
    sheet = b"Name,Score,School\nAnn Lee,3,Lincoln\nBo Chan,2,Adams\n"

    def names(*files):
        return [x.section.name for x in read_files([(name, sheet) for name in files])]

    assert names("K-5.csv", "day 2/K-8.csv") == ["K-5", "K-8"]
    assert names("standings.csv") == ["Open"]
