"""Rulings that have lapsed, and what the director is asked about a winner."""

import pytest

from tests.rules.sections import (
    cash,
    codes,
    game,
    message,
    place,
    player,
    report,
    ruling,
    trophies,
    under,
)

CUPS = [place(trophies=["Gold", "Silver"])]
PLAYOFF = ruling("playoff", players=[2, 1])


def announced(result):
    return [each.text for each in result.messages if each.code == "ruling"]


@pytest.mark.parametrize("kind", ["playoff", "coin_toss"])
@pytest.mark.parametrize("second", [player(3), player(4, withdrawn=True)])
def test_a_ruling_on_a_tie_that_has_ended_is_not_announced(kind, second):
    result = report([player(4), second], CUPS, rulings=[ruling(kind, players=[2, 1])])
    assert (announced(result), trophies(result)[1]) == ([], "Gold")
    note = message(result, "ruling_lapsed")
    assert (note.audience, note.place) == ("director", "rulings[0]")


def test_a_playoff_is_announced_for_those_who_are_still_tied():
    rulings = [ruling("playoff", players=[3, 2, 1])]
    assert announced(report([player(4), player(4), player(3)], CUPS, rulings=rulings)) == [
        "RULING - on equal scores, a playoff puts Player 2 ahead of Player 1. Reason: As announced"
    ]


@pytest.mark.parametrize(("behind", "applies"), [(3, True), (2.5, False)])
def test_with_games_open_a_playoff_stands_while_its_tie_can_come_about(behind, applies):
    players = [player(4), player(behind), player(0)]
    result = report(players, CUPS, games=[game(5, 2, 3)], rulings=[PLAYOFF])
    assert bool(announced(result)) == applies


def test_a_coin_toss_lapses_once_the_tiebreaks_part_its_players():
    games = [game(1, 1, 3, "1-0"), game(1, 2, 4, "1-0")]
    toss = {"rulings": [ruling("coin_toss", players=[2, 1])], "tiebreaks": ["opposition_rating"]}
    level = [player(0), player(0), player(0), player(0)]
    assert announced(report(level, CUPS, games=games, **toss))
    assert not announced(report([*level[:3], player(0, 1400)], CUPS, games=games, **toss))


def test_a_ruling_that_a_later_one_replaced_is_not_announced():
    given = ruling("give_prize", list="Place", rank=2, player=3)
    rulings = [given, given | {"player": None}, PLAYOFF | {"players": [1, 2]}, PLAYOFF]
    result = report([player(4), player(4), player(1)], CUPS, rulings=rulings)
    assert [each.place for each in result.messages if each.code == "ruling_lapsed"] == [
        "rulings[0]",
        "rulings[2]",
    ]
    assert (len(announced(result)), trophies(result)) == (2, {2: "Gold"})


@pytest.mark.parametrize("games", [[], [game(5, 3, 4)]])
def test_the_director_is_told_when_a_ruling_leaves_a_player_with_two_trophies(games):
    given = ruling("give_prize", list="Place", rank=1, player=2)
    players = [player(4), player(3), player(0), player(0)]
    result = report(players, CUPS, games=games, rulings=[given])
    assert trophies(result) == {2: "Gold, Silver"}
    assert message(result, "trophy_doubled").text.startswith(
        "A ruling leaves Player 2 with more than one trophy: Gold (1st) and Silver (2nd)."
    )


def test_a_trophy_that_stacks_is_no_second_trophy():
    result = report([player(4)], [*CUPS, under(1600, trophies=["Medal"], stacks=True)])
    assert trophies(result) == {1: "Gold, Medal"}
    assert "trophy_doubled" not in codes(result)


@pytest.mark.parametrize(
    ("result", "other", "asked"),
    [
        ("0F-1F", "1-0", [1]),
        ("0F-1F", None, [1]),
        ("0F-0F", "1-0", [1, 2]),
        ("1F-0F", "1-0", [2]),
        ("0-1", "1-0", []),
        ("1-0", "0F-0F", []),
    ],
)
def test_a_no_show_among_the_winners_is_asked_about(result, other, asked):
    players = [player(4), player(3), player(0), player(0)]
    games = [game(5, 1, 2, result), game(5, 3, 4, other)]
    made = report(players, [place(200, 100)], games=games)
    assert [each.players[0] for each in made.messages if each.code == "no_show"] == asked
    assert cash(made).keys() == {1, 2}


def test_a_no_show_is_not_asked_about_where_the_answer_is_known_or_changes_nothing():
    games, prizes = [game(5, 1, 2, "0F-1F")], [place(200, 100)]
    left = report([player(4, withdrawn=True), player(1)], prizes, games=games)
    counted = report([player(4), player(1)], prizes, games=games, include_withdrawn=True)
    assert "no_show" not in codes(left) + codes(counted)
