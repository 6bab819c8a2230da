import pickle
from decimal import Decimal

import pytest

from clinch import InputError, PrizeSetup, Result, Section
from clinch.section.values import read_money, read_points
from tests.rules.sections import game, place, player, section, under

PLAYERS = [{"id": n, "name": f"Player {n}"} for n in (1, 2, 3, 4)]


@pytest.mark.parametrize(
    ("typed", "result"),
    [
        *((draw, "1/2-1/2") for draw in ("½-½", ".5-.5", "0.5 - 0.5", "0,5:0,5", "=", "1/2")),
        ("1 - 0", "1-0"),
        ("0–1", "0-1"),
        ("½-0", "1/2-0"),
        ("1f-0f", "1F-0F"),
        ("+ - -", "1F-0F"),
    ],
)
def test_typed_results(typed, result):
    assert Result.parse(typed) == result


@pytest.mark.parametrize("typed", ["2-0", "1-1", "1", "", "1/2-1", "-", "1.5-0.5"])
def test_unknown_results(typed):
    with pytest.raises(InputError, match="unknown result"):
        Result.parse(typed)


@pytest.mark.parametrize(
    "typed", ["1500.5", 1500.5, "$1,500.50", "1 500,50", "1.500,50 €", "1500,5", " 1500.50 "]
)
def test_typed_money(typed):
    assert read_money(typed) == Decimal("1500.50")


@pytest.mark.parametrize(
    "typed", ["1.500", "0.001", "NaN", "1e3", "1,2,3", "50%", True, None, 1e12]
)
def test_doubtful_money_is_refused(typed):
    with pytest.raises(ValueError, match=r"number|cent|limit"):
        read_money(typed)


@pytest.mark.parametrize("typed", ["3.5", 3.5, "3,5", "3½", "3 ½", "3 1/2", "3.50"])
def test_typed_points(typed):
    assert str(read_points(typed)) == "3.5"


@pytest.mark.parametrize(
    ("fields", "refusal"),
    [
        ({"games": [game(1, 1, 2, "2-0")]}, "games[0].result: unknown result '2-0'"),
        (
            {"games": [game(1, 1, 2), game(1, 3, 1)]},
            "games[1].black: Player 1 (id 1) is paired twice in round 1",
        ),
        (
            {"games": [game(1, 1, 2)], "byes": [{"round": 1, "player": 2, "points": 1}]},
            "byes[0].player: Player 2 (id 2) is paired twice",
        ),
        ({"games": [game(1, 1, 9)]}, "games[0].black: there is no player with the id 9"),
        (
            {"games": [game(1, 1, 2, board=1), game(1, 3, 4, board=1)]},
            "games[1].board: round 1 has two games on board 1",
        ),
        ({"rounds": 3, "games": [game(4, 1, 2)]}, "games[0].white: round 4 is past the 3 planned"),
        ({"rounds": 51}, "rounds: should be less than or equal to 50"),
        ({"byes": [{"round": 1, "player": 1, "points": 2}]}, "byes[0].points: a bye is worth"),
        ({"players": PLAYERS * 2}, "players[4].id: two players have the id 1"),
        ({"players": [{"id": 1}]}, "players[0].name: is missing"),
        ({"players": [PLAYERS[0] | {"score": "2.25"}]}, "players[0].score: 2.25 is not in whole"),
        ({"players": PLAYERS * 1251}, "players: has more than the limit of 5,000"),
        ({"prizes": [place("-5")]}, "prizes[0].cash[0]: -5 is negative"),
        ({"prizes": [place(0, 0, percent_of=100)]}, "prizes[0].cash: the percentages are all zero"),
        ({"prizes": [place(1), place(2)]}, "prizes[1].name: two lists are named Place"),
        ({"prizes": [under(1600, min_rating=1800)]}, "prizes[0].max_rating: CHECK CLASS SETUP"),
        ({"prizes": [place(min_age=12, max_age=8)]}, "prizes[0].max_age: CHECK CLASS SETUP"),
        ({"prizes": [place(trophies=["Cup"], priorities=[1, 2])]}, "prizes[0].priorities: needs"),
        ({"prizes": [place(max_ratng=1)]}, "prizes[0].max_ratng: unknown key; did you mean 'max_r"),
        (
            {"prizes": [under(n, 1) for n in range(1000, 1033)]},
            "prizes: 33 cash lists are too tang",
        ),
        ({"rules": {"tiebreaks": ["solkof"]}}, "rules.tiebreaks[0]: should be"),
        ({"rules": {"based_on": {"goal": 0}}}, "rules.based_on.goal: should be more than 0"),
        ({"rules": {"based_on": {}}}, "rules.based_on: needs either percent or goal"),
        ({"rules": {"clinch_limit": -1}}, "rules.clinch_limit: should be a number of games"),
    ],
)
def test_a_refusal_names_the_place_and_the_cause(fields, refusal):
    with pytest.raises(InputError) as raised:
        Section.parse({"players": PLAYERS} | fields)
    assert str(raised.value).startswith(refusal)
    assert str(pickle.loads(pickle.dumps(raised.value))) == str(raised.value)


def test_control_characters_never_reach_a_name():
    (named,) = section([player(0, name=" Ren\u0065\u0301\x1b[2J\nX\x00")], []).players
    assert named.name == "René [2J X"


def test_missing_boards_are_assigned_around_the_known_ones():
    seated = section(
        [player(0)] * 4, [], games=[game(1, 1, 2), game(1, 3, 4, board=1)]
    ).with_boards()
    assert [(g.board, g.board_assigned) for g in seated.games] == [(2, True), (1, False)]
    assert seated.with_results({(1, 2): Result.DRAW}).scores() == {1: 1, 2: 1, 3: 0, 4: 0}
    with pytest.raises(InputError, match="round 1, board 3: there is no such game"):
        seated.with_results({(1, 3): Result.DRAW})


def test_clearing_a_setup_keeps_its_classes_and_rules():
    setup = section([], [under(1800, 60, trophies=["Cup"], priorities=[1])], ties="hort").setup
    assert setup.cleared() == PrizeSetup.parse({"prizes": [under(1800)], "rules": {"ties": "hort"}})


def test_null_or_a_blank_leaves_an_optional_field_at_its_default():
    blanks = {"tags": None, "score": None, "withdrawn": None, "contact": "", "rating": ""}
    sparse = {"players": [PLAYERS[0] | blanks], "games": None, "rules": {"ties": None}}
    assert Section.parse(sparse) == Section.parse({"players": PLAYERS[:1]})
