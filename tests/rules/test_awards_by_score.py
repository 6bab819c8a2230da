"""Trophies to the top and to all tied with the last, medals from a score, ribbons for the rest."""

import pytest

from clinch import InputError, prize_report
from tests.outcomes.events import scholastic
from tests.outcomes.oracle import forecast_of
from tests.outcomes.test_large_positions import check_completions
from tests.rules.sections import codes, game, lines, player, report, section

TOP = {"name": "Place", "trophies": ["1st", "2nd"], "ties_too": "Plaque"}
MEDALS = {"name": "Medals", "everyone": "Medal", "min_score": 3}
RIBBONS = {"name": "Ribbons", "everyone": "Ribbon"}


def awards(scores, *prizes):
    result = report([player(score) for score in scores], prizes)
    assert "unawarded" not in codes(result)
    return ["+".join(line.trophies) for line in result.players]


def test_each_player_takes_the_first_tier_that_fits():
    found = awards([5, 4, 4, 3.5, 3, 2.5], TOP, MEDALS, RIBBONS)
    assert found == ["1st", "2nd", "Plaque", "Medal", "Medal", "Ribbon"]


def test_a_tie_with_the_last_trophy_comes_first_whatever_the_order_of_the_lists():
    assert awards([5, 4, 4], MEDALS, TOP) == ["1st", "2nd", "Plaque"]


def test_an_award_that_stacks_goes_to_trophy_winners_too():
    found = awards([5, 2, 1], TOP, MEDALS | {"stacks": True}, RIBBONS | {"max_score": 0.5})
    assert found == ["Medal+1st", "2nd", ""]


def test_a_second_list_that_is_open_to_all_goes_on_where_the_first_ends():
    first, second = (
        {"name": "Place", "trophies": ["1st", "2nd", "3rd"]},
        {"name": "M", "trophies": ["Medal"] * 3},
    )
    assert awards([5, 4.5, 4, 3.5, 3, 2.5], first, second) == ["1st", "2nd", "3rd", *["Medal"] * 3]


def test_the_director_sees_how_many_may_be_needed():
    players = [player(score) for score in (5, 4, 2.5, 2.5, 3.5)]
    prizes = [TOP, MEDALS, RIBBONS]
    result = prize_report(section(players, prizes, games=[game(5, 3, 4, None)]))
    counted = [
        (x.label, x.status, x.least_needed, x.most_needed) for x in result.prizes if x.by_score
    ]
    assert counted == [
        ("Tied with 2nd", "unawarded", 0, 0),
        ("3 points or more", "pending", 2, 3),
        ("Everyone else", "pending", 0, 1),
    ]
    assert (lines(result)[5].status, lines(result)[5].safe_trophies) == ("clinched", ("Medal",))
    assert (lines(result)[3].sure_of_a_trophy, lines(result)[3].possible_trophies) == (
        True,
        ("Medal", "Ribbon"),
    )


def test_a_whole_round_is_sound_and_most_medals_are_sure():
    event = scholastic(2, 120)
    top, *grades = event.prizes
    event = event.changed(prizes=[top.changed(ties_too="Plaque"), *grades, MEDALS, RIBBONS])
    ahead = forecast_of(event)
    assert all(each.sure_of_a_trophy for each in ahead.players.values())
    assert any(each.safe_trophies for each in ahead.players.values())
    check_completions([ahead], event, 40)


@pytest.mark.parametrize(
    ("prize_list", "cause"),
    [
        ({"ties_too": "Plaque"}, "needs a trophy"),
        ({"min_score": 3}, "goes with an award for everyone"),
        ({"everyone": "Medal", "min_score": 3, "max_score": 2}, "below the lowest score"),
        ({"everyone": "Medal", "upset": "best"}, "goes down the standings"),
    ],
)
def test_what_has_no_meaning_is_refused(prize_list, cause):
    with pytest.raises(InputError, match=cause):
        section([], [{"name": "List", **prize_list}])
