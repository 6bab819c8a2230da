"""Files that are given together."""

import pytest

from clinch import InputError, Result
from clinch.section.progress import progress
from tests.formats import programs
from tests.formats.containers import aligned, delimited, page, workbook
from tests.formats.simulated import before_last_round, gist, read, read_all, swiss

EVENT = swiss()
BEFORE = before_last_round(EVENT)
STANDINGS = delimited(programs.plain_rows(BEFORE))
SHEET = programs.pairing_rows(EVENT)
FOUR = "No,Name,Rating,Score\n1,Aa Aa,900,2\n2,Bb Bb,800,1\n3,Cc Cc,700,1\n4,Dd Dd,600,0\n"


@pytest.mark.parametrize(
    "base", [STANDINGS, programs.trf(BEFORE), programs.wintd(BEFORE)], ids=range(3)
)
@pytest.mark.parametrize("write", [delimited, page, workbook, aligned])
def test_pairings_on_top_of_standings(base, write):
    sheet = write(SHEET)
    for files in ((base, sheet), (sheet, base)):
        section = read(*files).section
        assert gist(section) == gist(EVENT)
        assert progress(section).stage == "last_round"
        assert [game.board for game in section.open_games] == [1, 2]


def test_both_in_one_file():
    assert gist(read(f"{STANDINGS}\n{delimited(SHEET)}").section) == gist(EVENT)


def test_a_sheet_without_its_round_says_which_it_is_taken_for():
    reading = read(programs.trf(BEFORE), delimited(SHEET[1:]))
    assert gist(reading.section) == gist(EVENT)
    assert "taken as round 3" in reading.warnings[0]


@pytest.mark.parametrize(
    "sheet",
    [
        "Bd,#,Res,White,#,Res,Black\n1,1,½,Aa Aa (900 2.0),2,½,Bb Bb (800 1.0)\n"
        "2,3,,Cc Cc (700 1.0),4,,Dd Dd (600 0.0)",
        "Board,White,Black,Result\n1,1,2,=\n2,3,4,\n",
        "Black,White,Score\nBB BB,AA AA,.5-.5\nDd Dd,Cc Cc,*\n",
        "Board  White  Black  Result\n1  Aa Aa  Bb Bb  1/2-1/2\n2  Cc Cc  Dd Dd  -\n",
        "Board White Black\n1. 0.5 Aa Aa (2.0,900) 0.5 Bb Bb (1.0,800)\n"
        "2. ___ Cc Cc (1.0,700) ___ Dd Dd (0.0,600)",
    ],
)
def test_layouts_of_a_sheet(sheet):
    games = read(FOUR, sheet).section.games
    assert [(g.white, g.black, g.result) for g in games] == [(1, 2, Result.DRAW), (3, 4, None)]


@pytest.mark.parametrize(
    ("row", "points"),
    [
        ("Cc Cc,,½ point bye", 0.5),
        ("Cc Cc,,BYE (0.5)", 0.5),
        ("Cc Cc,,half bye", 0.5),
        ("Cc Cc,H,BYE", 0.5),
        ("Cc Cc,,requested bye", 0.5),
        ("Cc Cc,,0-point bye", 0),
        ("Cc Cc,,0pt bye", 0),
        ("Cc Cc,,BYE (0.0)", 0),
        ("Cc Cc,,Requested zero point bye", 0),
        ("Cc Cc,,Requested full point bye", 1),
        ("Cc Cc,,Requested 1 point bye", 1),
        ("Cc Cc,,Requested bye (1)", 1),
        ("Cc Cc,,BYE (1.0)", 1),
        ("Cc Cc,,BYE 1-0", 1),
        ("Cc Cc,,Please Wait", 1),
    ],
)
def test_a_bye_is_no_opponent(row, points):
    section = read(FOUR, f"White,Result,Black\nAa Aa,in progress,Bb Bb\n{row}\n").section
    assert (len(section.players), len(section.games)) == (4, 1)
    assert {bye.player: bye.points for bye in section.byes}[3] == points


def test_results_in_a_column_without_a_heading():
    games = read(FOUR, "Board,White,,Black\n1,Aa Aa,1-0,Bb Bb\n2,Cc Cc,- - -,Dd Dd\n").section.games
    assert [game.result for game in games] == [Result.WHITE_WINS, Result.DOUBLE_FORFEIT]


@pytest.mark.parametrize(
    ("title", "round_", "message"),
    [
        ("After round 3", 3, "standings already count"),
        ("Club night", 2, "standings already count"),
        ("After round 2", 4, "the standings end at round 2"),
    ],
)
def test_a_sheet_must_follow_its_standings(title, round_, message):
    with pytest.raises(InputError, match=message):
        read(f"{title}\n{FOUR}", f"Round {round_}\nWhite,Black\nAa Aa,Bb Bb\nCc Cc,Dd Dd\n")


def test_players_left_off_the_sheet_are_named():
    reading = read(STANDINGS, delimited(SHEET[:-1]))
    assert progress(reading.section).stage == "last_round"
    assert f"leaves out {SHEET[-1][1]}" in reading.warnings[0]


def test_a_sheet_with_a_few_boards_does_not_finish_the_round():
    assert progress(read(STANDINGS, delimited(SHEET[:3])).section).stage == "in_progress"


def test_a_misspelt_name_on_the_sheet_is_not_paid_as_a_new_player():
    with pytest.raises(InputError, match=r"file2: .*has Zz Zz, not found .* leaves out Dd Dd"):
        read(FOUR, "Board,White,Black\n1,Aa Aa,Bb Bb\n2,Cc Cc,Zz Zz\n")


def test_a_list_of_games_over_several_rounds():
    games = "Round,White,Black,Result\n1,A,B,1-0\n1,C,D,0-1\n2,D,A,\n2,B,C,1-0\n"
    assert gist(read(games).section) == {
        "A": (None, 2, "D"),
        "B": (None, 2, None),
        "C": (None, 0, None),
        "D": (None, 2, "A"),
    }


def test_pgn_gives_results_to_games_that_are_paired():
    finished = swiss(open_games=0)
    assert gist(read(programs.trf(EVENT), programs.pgn(finished)).section) == gist(finished)


def test_files_that_disagree_on_a_result_are_refused():
    game = EVENT.games[-1]
    other = EVENT.with_results({(3, game.board): "0-1" if game.result == "1-0" else "1-0"})
    for second in (programs.pgn(other), delimited(programs.pairing_rows(other))):
        with pytest.raises(InputError, match=r"file2: disagrees .* Round 3"):
            read(programs.trf(EVENT), second)


@pytest.mark.parametrize("part", [programs.pgn(EVENT), delimited(SHEET)], ids=["pgn", "sheet"])
def test_a_part_stands_alone_only_as_an_update(part):
    with pytest.raises(InputError, match="give it with the standings"):
        read(part)
    assert read(part, update=True).kind != "section"


def test_whole_sections_stay_apart_and_in_order():
    other = swiss(players=4, name="Other {}")
    readings = read_all(programs.trf(other), delimited(SHEET), STANDINGS, programs.trf(other))
    assert [gist(each.section) for each in readings] == [gist(other), gist(EVENT), gist(other)]


@pytest.mark.parametrize(
    ("winner", "result"),
    [("Aa Aa", "1-0"), ("bb", "0-1"), ("Black", "0-1"), ("Draw", "1/2-1/2"), ("1-0", "1-0")],
)
def test_a_column_for_the_winner(winner, result):
    sheet = f"Round 3\nWhite,Black,Winner\nAa Aa,Bb Bb,{winner}\nCc Cc,Dd Dd,\n"
    assert [game.result for game in read(FOUR, sheet).section.games] == [result, None]


@pytest.mark.parametrize(
    ("row", "message"),
    [(",Cc Cc", "should be one of the two names"), ("0-1,Aa Aa", "the winner's column gives 1-0")],
)
def test_a_winner_who_does_not_fit_is_refused(row, message):
    with pytest.raises(InputError, match=f"line 2: .*{message}"):
        read(FOUR, f"White,Black,Result,Winner\nAa Aa,Bb Bb,{row}\n")


def test_a_column_that_may_hold_the_results_is_pointed_out():
    reading = read(FOUR, "Round 3\nWhite,Black,Outcome\nAa Aa,Bb Bb,Aa won\nCc Cc,Dd Dd,\n")
    assert "the column 'Outcome' is not read" in reading.warnings[0]


@pytest.mark.parametrize(
    ("title", "scores", "warned"),
    [
        ("Round 3", ("2", "", "1", "()"), ["Bb and Dd"]),
        ("", ("2", "", "1", "0"), ["Bb"]),
        ("Round 3", ("", "", "", ""), ["Aa, Bb, Cc and Dd"]),
        ("", ("", "", "", ""), ["Aa, Bb, Cc and Dd"]),
        ("Round 1", ("", "", "", ""), []),
        ("Round 3", ("2", "0", "1", "0"), []),
    ],
)
def test_a_blank_score_on_a_pairing_sheet_is_told_of(title, scores, warned):
    sheet = "Board,White,Pts,Result,Pts,Black\n1,Aa,{},,{},Bb\n2,Cc,{},,{},Dd\n".format(*scores)
    said = [each.partition(": the score is blank") for each in read(f"{title}\n{sheet}").warnings]
    assert [names for names, blank, _ in said if blank] == warned
