import random
from decimal import Decimal

import pytest

from clinch import InputError, prize_report
from clinch.cash import separation
from tests.rules.sections import band, cash, codes, lines, place, player, report, section, under


def test_a_pool_is_explained_in_plain_words():
    tied = [player(4, 2000), player(4, 1900), player(4, 1700)]
    line = lines(report([player(5, 2200), *tied], [place(200, 100), under(1800, 40)]))[2]
    assert line.summary == "2nd and U1800 1st, pooled and split 3 ways"
    assert line.explanation == (
        "3 players with 4 points share the best prizes that they can take at one each: "
        "2nd (100) + U1800 1st (40) = 140 (rule 32B2).",
        "140 ÷ 3 = 46.666… each.",
        "Rounded up to the cent: 46.67.",
    )
    assert (line.ways, line.credited_to, line.winner_place) == (3, "2nd and U1800 1st", "2T")


def test_pooling_moves_a_prize_to_make_room_for_another():
    result = report([player(4, 1500), player(4, 2000)], [place(100), under(1800, 60)])
    assert cash(result) == {1: "80", 2: "80"}


def test_three_tied_for_third():
    result = report([player(5), player(4), *[player(3)] * 3], [place(200, 100, 75)])
    assert cash(result) == {1: "200", 2: "100", 3: "25", 4: "25", 5: "25"}
    assert lines(result)[3].summary == "3rd, split 3 ways"


def test_a_capped_share_says_why():
    players = [player(4, 1900)] * 3 + [player(4, 1650)] * 3
    result = report(players, [place(600, 590, 580, 570, 560, 550), under(1700, 900)])
    held, other = lines(result)[1], lines(result)[4]
    assert (held.marks, other.marks) == (("unshared",), ())
    assert "holds 3 players to 600" in held.explanation[1]
    assert "2,000 ÷ 3 = 666.666…" in other.explanation[2]
    assert held.summary == "1st to 5th and U1700 1st, pooled and split 6 ways"


def test_a_separation_says_why():
    players = [player(4, 1900), player(4, 2100), player(4, 2150)]
    result = lines(report(players, [under(2200, 100, 50), under(2000, 80)]))
    assert result[1].marks == ("separated",)
    assert "would pay less: 76.666… each" in result[1].explanation[1]
    assert "Others in the tie took U2000 1st apart" in result[2].explanation[1]


@pytest.mark.parametrize(("rating", "won"), [(1799, {1: "50"}), (1800, {1: "70"}), (2000, {})])
def test_a_boundary_rating_belongs_to_the_higher_class(rating, won):
    assert cash(report([player(3, rating)], [band("A", 1800, 1999, 70), under(1800, 50)])) == won


@pytest.mark.parametrize(
    ("category", "winner"),
    [
        ({"max_rating": 1799}, 3),
        ({"max_rating": 1799, "unrated": "also"}, 2),
        ({"unrated": "only"}, 2),
        ({"min_rating": 0, "max_rating": 0}, 2),
        ({"max_age": 12}, 4),
        ({"min_age": 50}, 3),
        ({"min_grade": "K", "max_grade": 3}, 4),
        ({"tag": "Women"}, 3),
        ({"tag": "women", "max_rating": 1299}, 4),
    ],
)
def test_categories(category, winner):
    players = [
        player(5, 2000),
        player(4, None),
        player(3, 1700, age=60, tags=["women"]),
        player(2, 900, age=8, grade=2, tags=["WOMEN", "club"]),
    ]
    assert cash(report(players, [{"name": "Class", "cash": [10], **category}])) == {winner: "10"}


def test_equal_prizes_are_taken_in_the_order_of_32b4():
    everything = player(4, 1500, age=10, grade=4, tags=["women"])
    lists = [
        {"name": "Women", "tag": "women", "cash": [50]},
        {"name": "Grade", "max_grade": 5, "cash": [50]},
        {"name": "Age", "max_age": 12, "cash": [50]},
        under(1600, 50),
        band("C", 1400, 1599, 50),
        under(1800, 50),
        place(50),
    ]
    result = report([everything | {"score": 8 - n} for n in range(7)], lists)
    taken = {prize.winners[0]: prize.list for prize in result.prizes}
    assert [taken[n] for n in range(1, 8)] == [each["name"] for each in reversed(lists)]


def test_the_absent_are_passed_over():
    players = [player(5, withdrawn=True), player(4, ineligible=True), player(3, limit=0), player(2)]
    assert cash(report(players, [place(100, 50)])) == {4: "100"}
    assert cash(report(players, [place(100, 50)], include_withdrawn=True)) == {1: "100", 4: "50"}


def test_a_place_that_pays_nothing_brings_nobody_into_a_pool():
    result = report([player(4, 2000), player(4, 1500)], [place(0), under(1800, 60)])
    assert cash(result) == {2: "60"}


def test_a_prize_score_stands_in_for_the_game_score():
    result = report([player(5, prize_score="4"), player(4.5), player(4)], [place(100, 60, 20)])
    assert cash(result) == {1: "40", 2: "100", 3: "40"}
    assert (lines(result)[1].score, lines(result)[1].prize_score) == (5, 4)


@pytest.mark.parametrize(
    ("rules", "paid", "rounding"),
    [
        ({}, ["333.34"] * 3, "0.02"),
        ({"rounding": "up_whole"}, ["334"] * 3, "2"),
        ({"rounding": "down_cent"}, ["333.33"] * 3, "-0.01"),
        ({"rounding": "down_whole"}, ["333"] * 3, "-1"),
        ({"rounding": "down_whole", "odd_units": "tiebreak"}, ["334", "333", "333"], "0"),
    ],
)
def test_roundings(rules, paid, rounding):
    result = report([player(4)] * 3, [place(500, 300, 200)], **rules)
    assert list(cash(result).values()) == paid
    assert (result.rounding_cash, result.unawarded_cash) == (Decimal(rounding), 0)


@pytest.mark.parametrize(
    ("ties", "second", "third"), [("pool", "350", "350"), ("rank", "400", "300")]
)
def test_two_tied_for_second_under_each_policy(ties, second, third):
    players = [player(5), player(4), player(4), player(3), player(2)]
    result = report(players, [place(50, 20, 15, 10, 5, percent_of=2000)], ties=ties)
    assert cash(result) == {1: "1000", 2: second, 3: third, 4: "200", 5: "100"}


def test_hort():
    result = report([player(7)] * 4, [place(10000, 8000, 6000, 4000)], ties="hort")
    assert cash(result) == {1: "8500", 2: "7500", 3: "6500", 4: "5500"}
    assert "8,000 ÷ 2 + 14,000 ÷ 4 = 7,500" in lines(result)[2].explanation[1]


def test_hort_does_not_share_a_restricted_prize():
    players = [player(4, 2000), player(4, 1500), player(4, 1500), player(3, 1500)]
    result = report(players, [place(100, 40), under(1800, 60, 10)], ties="hort")
    assert cash(result) == {1: "85", 2: "60", 3: "55", 4: "10"}


def test_a_stacking_list_is_paid_on_top():
    women = {"name": "Women", "tag": "women", "cash": [30], "stacks": True}
    result = report([player(5, tags=["women"]), player(4, tags=["women"])], [place(100), women])
    assert cash(result) == {1: "130"}
    assert lines(result)[1].summary == "1st + Women 1st"


def test_plus_score_prizes_pay_everyone_on_the_score():
    plus = {"name": "Plus score", "on_scores": [4, 3.5, 3], "cash": [100, 50, 25]}
    result = report([player(4), player(3), player(3), player(2)], [plus])
    assert cash(result) == {1: "100", 2: "25", 3: "25"}
    assert (result.fund_cash, result.unawarded_cash, codes(result)) == (150, 0, [])


def tangled():
    rng = random.Random(1)
    tags = [f"Tag {n}" for n in range(8)]
    players = [player(4, tags=rng.sample(tags, 1 + n % 2)) for n in range(30)]
    return section(players, [{"name": tag, "tag": tag, "cash": [90, 70]} for tag in tags])


def test_a_tie_past_the_limit_is_refused_and_never_guessed(monkeypatch):
    assert prize_report(tangled()).state == "complete"
    monkeypatch.setattr(separation, "FEW_PARTS", 1)
    monkeypatch.setattr(separation, "MOST_PARTS", 3)
    with pytest.raises(InputError, match="overlap too much"):
        prize_report(tangled())
    live = prize_report(tangled(), live=True)
    assert (live.state, codes(live)) == ("in_progress", ["too_tangled"])


def test_an_odd_unit_is_found_among_equal_shares_whatever_is_paid_on_top():
    women = {"name": "Women", "tag": "women", "cash": [20], "stacks": True}
    players = [player(4), player(4), player(4, tags=["women"])]
    result = report(players, [place(100), women], rounding="down_whole", odd_units="tiebreak")
    assert cash(result) == {1: "34", 2: "33", 3: "53"}
