"""A tie rule for each list, and the least share. With no tiebreaks, the higher rating is ahead."""

import pytest

from clinch import InputError
from tests.rules.sections import cash, lines, place, player, report, section, under


def paid(ratings, prizes, **rules):
    return report([player(4, rating) for rating in ratings], prizes, tiebreaks=[], **rules)


@pytest.mark.parametrize(
    ("rule", "won"),
    [
        (None, {1: "40", 2: "40", 3: "40", 4: "40"}),
        ("rank", {1: "33.34", 2: "60", 3: "33.34", 4: "33.34"}),
        ("lowest_rated", {1: "33.34", 2: "33.34", 3: "60", 4: "33.34"}),
    ],
)
def test_a_whole_prize_goes_to_the_first_who_gains_by_it(rule, won):
    prizes = [place(100), under(1800, 60) | {"ties": rule, "unrated": "also"}]
    assert cash(paid([2000, 1700, 1500, None], prizes)) == won


def test_a_whole_prize_that_nobody_gains_by_passes_to_a_lower_score():
    players = [player(4, 2000), player(4, 1700), player(3, 1600), player(3, 1500)]
    result = report(players, [place(200), under(1800, 60) | {"ties": "lowest_rated"}], tiebreaks=[])
    assert cash(result) == {1: "100", 2: "100", 4: "60"}
    why = "U1800 1st is not shared: it goes to the lowest rated of those who gain by it."
    assert why in lines(result)[3].explanation


def test_places_may_go_by_rank_while_a_class_is_shared():
    prizes = [place(100), under(1800, 60) | {"ties": "pool"}]
    assert cash(paid([1790, 1700, 1600], prizes, ties="rank")) == {1: "100", 2: "30", 3: "30"}


def test_a_prize_is_not_split_below_the_least_share():
    result = paid([2000, 1900, 1800, 1700, 1600], [place(50)], least_share=20)
    assert cash(result) == {1: "25", 2: "25"}
    assert (
        "No share may be under 20, so 1st goes to the best 2 on tiebreak."
        in lines(result)[3].explanation
    )


def test_prizes_that_are_small_themselves_are_still_all_given():
    assert cash(paid([2000, 1900, 1800], [place(10, 10)], least_share=20)) == {1: "10", 2: "10"}


def test_whoever_drops_out_may_take_a_small_whole_prize():
    prizes = [place(60), under(1800, 15) | {"ties": "rank"}]
    assert cash(paid([2000, 1900, 1700], prizes, least_share=25)) == {1: "30", 2: "30", 3: "15"}


@pytest.mark.parametrize(
    ("rule", "rules", "cause"),
    [
        ("hort", {}, "not open to all"),
        ("pool", {"ties": "hort"}, "every other prize goes whole"),
        ("lowest_rated", {"ties": "hort"}, "every other prize goes whole"),
        ("rank", {"ties": "hort", "least_share": 10}, "has its own shares"),
    ],
)
def test_rules_that_cannot_meet_are_refused(rule, rules, cause):
    with pytest.raises(InputError, match=cause):
        section([], [place(100), under(1800, 60) | {"ties": rule}]).changed(rules=rules)
