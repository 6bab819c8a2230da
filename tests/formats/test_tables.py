from datetime import datetime

import pytest

from clinch import InputError, Result
from clinch.section.progress import progress
from tests.formats import programs
from tests.formats.containers import aligned, delimited, page, workbook
from tests.formats.simulated import gist, history, read, read_all, swiss

FINISHED = swiss(open_games=0)
PLAIN = programs.plain_rows(FINISHED)
CROSS = "No,Name,Rating,R1,Total\n"


def scores(reading):
    return {name: halves / 2 for name, (_, halves, _) in gist(reading.section).items()}


@pytest.mark.parametrize(
    "written",
    [
        delimited(PLAIN),
        delimited(PLAIN, ";").replace(".", ","),
        "sep=;\n" + delimited(PLAIN, ";"),
        delimited(PLAIN).replace(",", ", "),
        delimited([["Results, by score"], [], *PLAIN, ["Total", "", 14]]),
        delimited([["", *row[::-1], ""] for row in PLAIN]),
        delimited([*PLAIN[:4], ["Page 2"], PLAIN[0], *PLAIN[4:]]),
        delimited([["", *row, ""] for row in [PLAIN[0], ["---"] * 3, *PLAIN[1:]]], "|"),
        aligned(PLAIN),
        page(PLAIN),
        f"<html><pre>{aligned(PLAIN)}</pre></html>",
        workbook([["Club night"], [], *PLAIN]),
    ],
    ids=range(12),
)
def test_a_plain_sheet(written):
    reading = read(written)
    assert gist(reading.section) == gist(FINISHED)
    assert (reading.section.name, reading.warnings) == ("Open", ())


@pytest.mark.parametrize(
    ("typed", "rating"),
    [("1641P17", 1641), ("1433/10", 1433), ("1700*", 1700), ("1,850", 1850), ("1850.0", 1850)]
    + [("1850A", 1850), ("1700K", 1700)]
    + [(unrated, None) for unrated in ("", "0", "unr.", "Unrated", "nnnn", "-", "NEW")],
)
def test_ratings(typed, rating):
    assert read(f"Name;Rating;Score\nA;{typed};1\n").section.players[0].rating == rating


@pytest.mark.parametrize(
    "text",
    [
        "Participant,Current rating,Score/5\nA,900,3.5/5",
        'Username,"Rating, quick",Game points\nA,900,3½',
        "Name,Grade,Score\nA,900,3.5",
        "Name,Rating,Pre,Score\nA,950,900,3.5",
        "Name,Rating,Score\nA,900->950,3.5\nAverage rating,900,",
    ],
)
def test_other_words_for_the_same_columns(text):
    assert gist(read(text).section) == {"A": (900, 7, None)}


def test_a_tie_in_a_printout_without_ratings():
    text = "#    Name  Score\n1-2  Aa    2\n1-2  Bb    2\n3    Cc    1"
    assert scores(read(text)) == {"Aa": 2, "Bb": 2, "Cc": 1}


@pytest.mark.parametrize(
    "text",
    [
        "Name,Surname,Score\nOne,Player,2",
        "First,Name,Score\nOne,Player,2",
        'Player,Name,Score\n7,"Player, One",2',
        "No  Name         Score\n1   Player, One  2\n\nPrize fund 1000 based on 5 players",
    ],
)
def test_the_name_is_found_whole(text):
    assert scores(read(text)) == {"Player, One": 2}


def test_grades_and_girls_as_schools_write_them():
    text = "Name,Score,Grade,Gender\nA,1,KG,Girl\nB,1,Pre-K,Boy\nC,1,2nd,G\n"
    found = [(player.grade, player.tags) for player in read(text).section.players]
    assert found == [(0, ("women",)), (-1, ()), (2, ("women",))]


def test_a_half_point_that_a_workbook_took_for_a_date():
    with pytest.raises(InputError, match="row 2: 2026-01-02 is a date"):
        read(workbook([["Name", "Score"], ["A", datetime(2026, 1, 2)]]))


def test_a_status_column_tells_who_has_withdrawn():
    players = read("Name,Score,Status\nA,2,Withdrawn\nB,1,active\n").section.players
    assert [player.withdrawn for player in players] == [True, False]


@pytest.mark.parametrize(
    "text",
    [
        "#    Name  Rtg   Score\n1-2  Aa    1900  2\n     Bb    1800  2\n3    Cc    700   1",
        "No  Name  Rating  Score\n1   Aa    1900    2\n    Bb    1800    2\n3   Cc    700     1",
        "Place Name Rating Score\n1st-2nd Aa 1900 2\nBb 1800 2\nT3 Cc 700 1",
        "<table><tr><th>Place<th>Name<th>Rating<th>Score<th>TB1"
        "<tr><td rowspan=2>1-2<td>Aa<td>1900<td rowspan=2>2<td>3<tr><td>Bb<td>1800<td>1"
        "<tr><td>3<td>Cc<td>700<td>1<td>4</table>",
    ],
    ids=range(4),
)
def test_players_who_share_a_place(text):
    expected = {"Aa": (1900, 4, None), "Bb": (1800, 4, None), "Cc": (700, 2, None)}
    assert gist(read(text).section) == expected


def test_further_columns():
    header = (
        "Last name,First name,USCF ID,Pre rating,Post,Pts,Age,Grade,Sex,Tags,Limit,Withdrawn,Email"
    )
    (player,) = read(
        f"{header}\nOne,Player,12345678,900,950,2,8,3rd,F,club,$50,yes,a@b.c"
    ).section.players
    assert player.to_json() == {
        **{"id": 1, "name": "One, Player", "member_id": "12345678", "rating": 900, "score": "2"},
        **{"age": 8, "grade": 3, "tags": ["club", "women"], "limit": "50", "withdrawn": True},
    }


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("W2", "L1"),
        ("W--2", "L--1"),
        ("W2W", "L1B"),
        ("2w1", "1s0"),
        ("+W2", "-B1"),
        ("w 2", "l 1"),
    ],
)
def test_each_family_of_cells(one, other):
    (game,) = read(f"{CROSS}1,A,900,{one},1\n2,B,800,{other},0\n").section.games
    assert (game.white, game.result) == (1, Result.WHITE_WINS)


def test_cells_may_point_at_starting_numbers_or_at_rows():
    head = "Rk.,SNo,Name,Rtg,1.Rd,Pts.\n"
    by_row = read(head + "1,3,A,900,3w1,1\n,1,B,950,-1,1\n3,2,C,920,1b0,0\n")
    by_start = read(head + "1,3,A,900,2w1,1\n,1,B,950,-1,1\n3,2,C,920,3b0,0\n")
    for reading in (by_row, by_start):
        assert history(reading.section)["A"] == [(2, "C", True)]
        assert [player.number for player in reading.section.players] == [3, 1, 2]


def test_rounds_under_strange_headings_are_not_taken_for_final_scores():
    section = read("Nr,Naam,Elo,1e ronde,Pts\n1,A,900,2w,0\n2,B,800,1b,0\n").section
    assert len(section.open_games) == 1


def test_empty_round_columns_are_rounds_to_come():
    section = read("No,Name,Rating,R1,R2,Total\n1,A,900,W2,,1\n2,B,800,L1,,0\n").section
    assert (section.rounds, progress(section).stage) == (2, "in_progress")


@pytest.mark.parametrize(
    ("fifth", "stage"), [("U,H", "in_progress"), ("H,H", "in_progress"), (",H", "finished")]
)
def test_blanks_in_the_last_round_may_be_running_games(fifth, stage):
    rows = f"1,A,W3,W2\n2,B,W4,L1\n3,C,L1,\n4,D,L2,\n5,E,{fifth}\n"
    reading = read(f"No,Name,R1,R2\n{rows}")
    assert progress(reading.section).stage == stage
    assert "round 2 is blank for C and D" in reading.warnings[-1]


def test_counts_of_colours_do_not_make_a_pairing_sheet():
    assert scores(read("Name,White,Black,Score\nA,2,1,2\nB,1,2,1\n")) == {"A": 2, "B": 1}


def test_points_that_a_legend_calls_the_first_tiebreak():
    table = page([["Rk.", "Name", "Rtg", "TB1"], [1, "A", 900, "2,5"]])
    legend = "</table><p>Annotation:<br>Tie Break1: points (game-points)</p></table>"
    assert scores(read(table.replace("</table></table>", legend))) == {"A": 2.5}


@pytest.mark.parametrize(
    "text",
    [
        "Surname,First name,Rating,Score\nSum,One,900,2\nMean,Two,800,1\nTotal,,,3\n",
        "Name Rating Score\nOne Page 900 2\nTwo Round 800 1\nPage 1\n",
        "No,Name,Rating,St,Score\n1,Player,900,N,2\n2,Other,800,NY,1\n",
    ],
)
def test_names_that_look_like_titles_or_totals_are_players(text):
    assert list(scores(read(text)).values()) == [2, 1]


def test_points_round_by_round():
    assert scores(read("Name,Rating,R1,R2\nA,900,1,½\nB,800,0,0.5\n")) == {"A": 1.5, "B": 0.5}


def test_the_old_rating_report_text():
    text = (
        "10000001 1 ONE, PLAYER NY 1700* 1710* H---0 W---2 1.5\n"
        "10000002 2 TWO, PLAYER NY 1433/10 1430/11 U---0 L---1 0.0\n"
    )
    assert gist(read(text).section) == {
        "ONE, PLAYER": (1700, 3, None),
        "TWO, PLAYER": (1433, 0, None),
    }


def test_a_round_robin_grid_in_its_last_round():
    rows = ["1,A,900,*,1,½,,1.5", "2,B,800,0,*,,1,1", "3,C,700,½,,*,0,0.5", "4,D,600,,0,1,*,1"]
    section = read("\n".join(["No,Name,Rtg,1,2,3,4,Pts", *rows])).section
    assert gist(section) == {
        "A": (900, 3, "D"),
        "B": (800, 2, "C"),
        "C": (700, 1, "B"),
        "D": (600, 2, "A"),
    }
    assert (section.system, progress(section).stage) == ("round_robin", "last_round")


OTHER = swiss(players=6, open_games=0, name="Other {}")
TWO = [programs.swisssys_rows(FINISHED), programs.swisssys_rows(OTHER)]


@pytest.mark.parametrize(
    "written",
    [
        workbook(*TWO),
        delimited([["Group 1"], *TWO[0], [], ["Group 2"], *TWO[1]]),
        delimited([["Group 1"], *TWO[0], ["Group 2"], *TWO[1][1:]]),
        "".join(f"Group {n}\n{aligned(rows)}\n" for n, rows in enumerate(TWO, 1)),
        "".join(
            page(r).replace("<table>", f"<h3>SwissSys Standings: Group {n}</h3><table>", 1)[:-14]
            for n, r in enumerate(TWO, 1)
        ),
        delimited(
            [
                ["Section", *TWO[0][0]],
                *([f"Group {n}", *row] for n, t in enumerate(TWO, 1) for row in t[1:]),
            ]
        ),
    ],
    ids=range(6),
)
def test_several_sections_in_one_file(written):
    sections = [reading.section for reading in read_all(written)]
    assert [(s.name, gist(s)) for s in sections] == [
        ("Group 1", gist(FINISHED)),
        ("Group 2", gist(OTHER)),
    ]


HEAD = "Name;Rating;Score\n"
UPPER, LOWER = "A;900;3\nB;800;2\nC;700;1\n", "D;600;3\nE;500;0\n"


@pytest.mark.parametrize(
    ("text", "second"),
    [
        (f"Open\n{HEAD}{UPPER}U800 ($300 b/20)\n{HEAD}{LOWER}", "U800"),
        (f"Open\nMay 3, 2025\n{HEAD}{UPPER}Under 800\nMay 3, 2025\n{HEAD}{LOWER}", "Under 800"),
        (f"{HEAD}Open;;\n{UPPER}Reserve;;\n{LOWER}", "Reserve"),
        (f"{HEAD}{UPPER}{HEAD}{LOWER}", "Open"),
        (f"Division;{HEAD}Open;A;900;3\n;B;800;2\n;C;700;1\nU8;D;600;3\n;E;500;0", "U8"),
    ],
    ids=range(5),
)
def test_sections_without_row_numbers_stay_apart(text, second):
    readings = read_all(text)
    assert [list(scores(each)) for each in readings] == [["A", "B", "C"], ["D", "E"]]
    assert readings[1].section.name == second


def test_a_printout_over_two_pages_is_one_section():
    title, header, *rows = programs.wintd(FINISHED).split("\n")
    pages = [title, header, *rows[:8], "\f" + title.replace("Page 1", "Page 2"), header, *rows[8:]]
    assert read("\n".join(pages)).section == read(programs.wintd(FINISHED)).section


@pytest.mark.parametrize(
    ("text", "warning"),
    [
        ("Name,Rating,Score\nA,900,1\nA,900,1\n", "line 3 (A): looks like the same player"),
        ("After round 3\nName,Rating,Score\nA,900,3\n", "after round 3, taken as the last"),
        ("Name,Rating,Score\nA,900,1\nName,Rating,Score\nB,900,1\n", "line 3: the header comes"),
        ("Name,Rating,Result\nA,900,1\n", "Result is taken as the score"),
        ("Name,Rating (post),Score (4 rounds)\nA,900,1\n", "every player counts as unrated"),
        ("Name  Rating  Score\nA     unr.    2?\nB     800     1", "line 2: 'A unr. 2?' has too"),
        ("Name,Score\nA,1\n", "every player counts as unrated"),
        ("Name,Rating,Wins\nA,900,1\n", "no column of scores"),
        ("Name,USCF,FIDE,Score\nA,900,1500,1\n", "USCF is used"),
        ("Name,Rating,Score\nA,900,1\nB,800,\n", "line 3 (B): the score is blank"),
        ("Name,Rating,Score\nA,900,1\nB\nC,700,0\n", "line 3: 'B' has too few cells"),
        ("Name,Rating,Score\nA,900,1\nB,,\n", "line 3: 'B' has too few cells"),
    ],
)
def test_doubts_are_told(text, warning):
    assert warning in read(text).warnings[0]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("<table><tr><td>Name<td>Score<tr><td>A<td>1", "ends inside a table"),
        ("Number of rounds: 3\nName,Score\nA,9\n", "9 points are too many for 3 rounds"),
        ("A,900,1\nB,800,0\n", "needs a header such as Name, Rating, Score"),
        ("Name,Rating,Score\nOne, Player,900,1\n", "line 2: has more cells than the 3"),
        ('Name,Rating,Score\n"A,900,1\nB,800,0\n', "line 2: a quotation mark is not closed"),
        ("Name,Rating,Score\nA,900,2.7\n", r"line 2 \(A\): .*not in whole or half points"),
        ("Name,Rating,Score\nA,9x0,2\n", "'9x0' is not a rating"),
        ("Name,Rating,Score\n,900,2\n", "line 2: has no name"),
        ("Name,Rating,Score,Total\nA,900,2,3\n", "Score and Total could each be the score"),
        (
            "Name,Rating,R1,R2,Total\nA,900,1,1,1\nB,800,0,0,0\n",
            "line 2 .*total is 1.* add up to 2",
        ),
        ("No,Name,R2,R3\n1,A,W2,W2\n2,B,L1,L1\n", "line 1: the columns are for rounds 2, 3"),
        (
            CROSS + "1,A,900,W2,1\n2,B,800,D1,0.5\n",
            r"line 2 \(A\), round 1: the two sides disagree",
        ),
        (CROSS + "1,A,900,W2,1\n2,B,800,L1,1\n", r"line 3 \(B\): the total is 1"),
        (CROSS + "1,A,900,Q2,1\n", "round 1: 'Q2' is not a result"),
        (CROSS + "1,A,900,$2,2\n2,B,800,D1,0.5\n", "this row has 2 of 2, and the opponent"),
        (CROSS + "1,A,900,W 2,1\n2,B,800,B 1,0\n", "wall chart"),
        ("#,Name/Rtng/ID,Rd 1\n1,A,W 2\n,900,3.0\n", "line 2: the running score goes from 0"),
        ("White,Black,Result\nA,B,Jan-00\n", "line 2: Jan-00 is a date"),
        ("Rk.,Team,1.Rd,Pts.\n1,Rooks,2w3,2\n", "line 1: this is a team event"),
        ("No. Name Rate Pts\n1 A 900 1.0\n2 B 800 one\n", "line 3.*(does not fit|cannot be read)"),
        ("No Name R1 Pts\n1 A " + "W 1 " * 200 + "?\n", "line 2"),
        ("Board,White,Black\n1,A,B\n2,C,A\n", "line 3: A is in this round twice"),
        ("Board,White,Black\n1,A,B\n1,C,D\n", "line 3: board 1 is in this round twice"),
        ("Board,White,Black,Result\n1,A,B,3-0\n", "line 2: unknown result"),
    ],
)
def test_refused(text, message):
    with pytest.raises(InputError, match=message):
        read(text)
