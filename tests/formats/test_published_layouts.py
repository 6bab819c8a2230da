"""Layouts that the programs' published files have. The players are simulated."""

import json

import pytest

from clinch import InputError, prize_report
from clinch_service.cli import main
from clinch_service.formats import read_files
from tests.formats.containers import page
from tests.formats.simulated import gist, read, read_all


def table(title, *rows):
    return page([[title], *(row.split(";") for row in rows)])


def ranks(reading):
    return [player.official and player.official.rank for player in reading.section.players]


@pytest.mark.parametrize(
    ("header", "word"), [("Nombre;Des 1;Des 2", "Desempate "), ("Name;Wtg1;Wtg2", "Wertung")]
)
def test_points_as_the_first_tiebreak_in_any_language(header, word):
    legend = f"<p>{word}1: points (game-points)<br>{word}2: Direct Encounter (DE)</p>"
    text = table("", f"Rk.;{header}", "1;Aa;2,5;0", "2;Bb;1;0").replace("</body>", legend)
    assert gist(read(text).section) == {"Aa": (None, 5, None), "Bb": (None, 2, None)}


@pytest.mark.parametrize(
    "title",
    [
        "Standings at round 3",
        "Clasificación después de la ronda 3",
        "Classificação após a ronda 3",
    ],
)
@pytest.mark.parametrize(("options", "state"), [([], "in_progress"), (["--rounds=3"], "complete")])
def test_interim_standings_are_shown_but_not_paid(tmp_path, capsys, title, options, state):
    (file := tmp_path / "standings.csv").write_text(f"{title}\nName,Score\nA,2\nB,1\n", "utf-8")
    main(["prizes", str(file), "--json", "--announcement=$100", *options])
    printed = capsys.readouterr()
    assert json.loads(printed.out)["state"] == state
    assert ("--rounds 3 if that was the last" in printed.err) == (not options)


def test_numbered_rows_that_are_sorted_by_their_tiebreaks_are_a_ranking():
    rows = ["#;Player;Pts;BH;SB", "1;Aa;2;5;1", "2;Bb;2;4;3", "3;Cc;1;6;0"]
    assert ranks(read(table("", *rows))) == [1, 2, 3]
    rows[1] = "1;Aa;2;3;1"
    assert ranks(read(table("", *rows))) == [None] * 3


def test_the_ranking_holds_where_an_interim_round_is_said_to_be_the_last():
    text = table("Standings at round 2", "Pos;SNo;Player;Pts", "1;2;Aa;2", "2;1;Bb;2")
    assert ranks(read_files([("f", text.encode())], rounds=2)[0]) == [1, 2]


def test_tiebreaks_part_those_who_share_a_place():
    rows = ["Place;Name;Score;Buch.", "1-3;Aa;2;5", ";Bb;2;4", ";Cc;2;4", "4;Dd;1;6"]
    assert ranks(read(table("", *rows))) == [1, 2, 2, 4]


def test_a_legend_on_one_line():
    rows = ["Pos;Player;Pts;1;BH;BH-C1", "1;Aa;1;+W2;0;0", "2;Bb;0;-B1;1;0"]
    legend = "Tie Break legend: BH : Buchholz Total * BH-C1 : Buchholz Cut 1 *"
    assert read(table("", *rows, legend)).section.file_order.tiebreaks == ("BH", "BH/C1")


def test_swiss_chess_forfeits_and_byes_as_pasted():
    section = read(
        "Nr. Teilnehmer NWZ 1 2 Punkte\n"
        "1. Aa, Aaaaaa 2159 2w/1 3/+ 2.0\n2. Bb, B 2147 1s/0 + 1.0\n3. Cc, Ccc 1767 + 1/- 1.0\n"
    ).section
    assert [str(game.result) for game in section.games] == ["1-0", "1F-0F"]
    assert [player.rating for player in section.players] == [2159, 2147, 1767]


def test_a_swiss_that_is_printed_as_a_grid():
    rows = ["Nr.;Teilnehmer;1;2;3;Punkte", "1.;Aa;**;1;;1", "2.;Bb;0;**;;0", "3.;Cc;;;**;1"]
    section = read(table("Kreuztabelle im Schweizer-System nach der 1. Runde", *rows)).section
    assert (list(section.scores().values()), section.games) == ([2, 0, 2], ())


def test_vegas_standings_as_text():
    section = read(
        "Pos   N     NAME          g | FRtg  NRtg  Fed |  Pts      BH\n"
        "  1   6     Aa, Aa        m | 1922     0  AUT |  2.5     5.0\n"
        "  2   1 WFM Bb, Bb        f | 2201     0  SUI |  2.0     4.0\n"
    ).section
    assert [(p.name, p.tags) for p in section.players] == [("Aa, Aa", ()), ("Bb, Bb", ("women",))]


def test_vegas_pairings_by_name():
    listed = """Club Open: Pairing of round 3 sorted by name
==========================================================
Aa, Aa      plays with black VS     Bb, Bb      in board    1
BYE         plays with black VS     Cc, Cc      in board    2
Bb, Bb      plays with white VS     Aa, Aa      in board    1
Cc, Cc      plays with white VS     BYE         in board    2
"""
    standings = ("standings", b"Name;Score\nAa, Aa;2\nBb, Bb;2\nCc, Cc;0\n")
    section = read_files([standings, ("pairs", listed.encode())])[0].section
    assert [(g.round, g.board, g.white, g.black) for g in section.games] == [(3, 1, 2, 1)]
    assert section.scores()[3] == 2
    with pytest.raises(InputError, match="line 5: does not name both players"):
        read_files([standings, ("pairs", listed.rpartition("Aa, Aa")[0].encode())])


def test_a_vega_page_with_no_banner_is_named_by_its_title():
    head = '<html><head><meta content="www.vegachess.com"><title>Club Open</title></head>'
    text = table("", "Player;Pts", "Aa;1", "Bb;0").replace("<html>", head)
    assert read(text).section.name == "Club Open"


def test_a_note_beside_the_title_of_a_round_is_no_player():
    text = "Name,Score\nAa,2\nBb,2\n\nRound 3,2\nBoard,White,Black\n1,Aa,Bb\n"
    (reading,) = read_all(text)
    assert ([*gist(reading.section)], reading.section.latest_round) == (["Aa", "Bb"], 3)


def test_a_first_reading_asks_about_a_winner_who_stopped():
    rows = ["No;Name;1;2;3", "1;Aa;2:W;0:;0:", "2;Bb;1:L;3:D;3:L", "3;Cc;0:;2:D;2:W"]
    section = read(table("", *rows)).section.changed(prizes=[{"name": "Place", "cash": [9, 5]}])
    asked = [each.players for each in prize_report(section).messages if each.code == "no_show"]
    assert [list(players) for players in asked] == [[1]]
