"""FIDE's tiebreaks, against its own checker and its worked exercise."""

from fractions import Fraction

import pytest

from clinch import InputError, prize_report
from clinch.section import Rules
from clinch_service.formats import read_files
from tests.rules.fide_checker import compare, our_values
from tests.rules.sections import codes, game, lines, place, player, report, section, trophies

CUP = place(trophies=["Cup"])


@pytest.mark.parametrize(
    "name", ["exercise-swiss.2024", "exercise-swiss.2026", *(f"T000{n}.2026" for n in range(6))]
)
def test_the_saved_values(shared, name):
    event, edition = name.split(".")
    (reading,) = read_files([(event, (shared / f"cases/fide/{event}.trf").read_bytes())])
    header, *rows = map(str.split, (shared / f"cases/fide/{name}.tsv").read_text().splitlines())
    ours = our_values(reading.section.changed(rules={"fide_edition": edition}), header[3:])
    assert ours == {int(row[0]): [int(row[1]), *map(Fraction, row[3:])] for row in rows}


def test_fides_checker_agrees():
    assert all(map(compare, range(12)))


def test_codes_as_people_write_them():
    typed = ["bh-c1", "BH / M2", "ks/l-1", "GE", "aro/c1/u1400", "official", "solkoff"]
    assert Rules.parse({"tiebreaks": typed}).tiebreaks == (
        *("BH/C1", "BH/M2", "KS/L-1", "REP", "ARO/C1/U1400", "official", "solkoff"),
    )


@pytest.mark.parametrize("code", ["BH/C", "WIN/C1", "SB/M1", "BH/C1/M1", "BH/C1/C2", "EDE", 3, []])
def test_other_codes_are_refused(code):
    with pytest.raises(InputError, match=r"tiebreaks\[0\]"):
        Rules.parse({"tiebreaks": [code]})


def test_only_a_bye_that_was_asked_for_must_be_cut():
    def cut(**bye):
        games = [game(1, 1, 2, "1-0"), game(2, 2, 3, "0-1")]
        byes = [{"round": 2, "player": 1, "points": 0.5, **bye}]
        return our_values(section([player(0)] * 3, [], games=games, byes=byes), ["BH/C1"])[1][1]

    # The opponent has 0, and the dummy 1.
    assert (cut(), cut(requested=True), cut(requested=False)) == (0, 0, 1)


def test_direct_encounter_counts_a_level_player_who_wins_nothing():
    games = [game(1, 2, 1, "1-0"), game(1, 3, 4, "1-0"), game(2, 1, 5, "1-0")]
    games += [game(2, 2, 6, "0-0")]

    def winner(third):
        players = [player(0), player(0), third, *[player(0)] * 3]
        return trophies(report(players, [CUP], games=games, tiebreaks=["DE"]))

    assert winner(player(0, ineligible=True)) == {1: "Cup"}
    assert winner(player(0, ineligible=True, adjustment=-1)) == {2: "Cup"}


def test_an_unrated_player_puts_rating_tiebreaks_out_of_use():
    players = [player(0), player(0), player(0, None), player(0, 2000)]
    games = [game(1, 1, 3, "1-0"), game(1, 2, 4, "1-0")]
    dropped = report(players, [CUP], games=games, tiebreaks=["ARO"])
    assert trophies(dropped) == {1: "Cup"}
    assert "tiebreaks_dropped" in codes(dropped)
    assert trophies(report(players, [CUP], games=games, tiebreaks=["ARO/U1400"])) == {2: "Cup"}


def test_each_game_of_a_double_round_is_a_round():
    games = [game(1, 1, 2, "1-0"), game(1, 2, 1, "1/2-1/2", game=2)]
    byes = [{"round": 1, "player": 3, "points": 2}]
    event = section([player(0)] * 3, [], games=games, byes=byes, games_per_round=2)
    found = our_values(event, ["BH", "WIN", "PS"])
    assert (found[1][1:], found[3][1:]) == ([1, 1, 2.5], [2, 2, 3])


def test_cash_that_incomplete_tiebreaks_decide_is_not_safe():
    players = [player(3), player(3), player(0), player(0), player(0), player(0)]
    games = [game(5, 1, 3, "1-0"), game(5, 2, 4, "1-0"), game(5, 5, 6)]
    first = lines(prize_report(section(players, [place(100, 40)], games=games, ties="rank")))[1]
    assert (first.min_cash, first.safe_cash) == (100, 40)
