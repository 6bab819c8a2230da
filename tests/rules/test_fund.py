from decimal import Decimal

import pytest

from clinch import InputError, split_fund
from clinch.report import amounts
from tests.rules.sections import cash, place, player, report, section, under

LISTS = [place(400, 200), under(1800, 100)]


@pytest.mark.parametrize(
    ("based_on", "places", "under_1800"),
    [
        ({"percent": 30}, [120, 60], [30]),
        ({"percent": 60, "guaranteed_places": 1}, [400, 120], [60]),
        ({"percent": 60, "class_only": True}, [400, 200], [60]),
        ({"goal": 60, "entries": 36}, [240, 120], [60]),
        ({"goal": 10, "entries": "7.5"}, [300, 150], [75]),
        ({"goal": 60, "entries": 90}, [400, 200], [100]),
        ({"goal": 60, "entries": 6}, [200, 100], [50]),
        ({"goal": 60, "entries": 6, "event_fund": 500}, [40, 20], [10]),
        ({"goal": "1,000", "entries": 600}, [240, 120], [60]),
        ({"goal": 60, "entries": 6, "guaranteed_percent": 60}, [240, 120], [60]),
        ({"goal": 60, "entries": 45, "guaranteed_percent": 60}, [300, 150], [75]),
        ({"goal": 60, "entries": 6, "guaranteed_percent": 25}, [200, 100], [50]),
        ({"goal": 5}, [240, 120], [60]),
    ],
)
def test_based_on(based_on, places, under_1800):
    players = [player(3), player(2), player(1, withdrawn=True), player(0, ineligible=True)]
    assert amounts(section(players, LISTS, based_on=based_on)) == {
        "Place": places,
        "U1800": under_1800,
    }


def test_a_scaled_fund_is_rounded_once_at_the_end():
    result = report([player(4)] * 2, [place(100, 100)], based_on={"goal": 3, "entries": 1})
    assert (cash(result), result.fund_cash) == ({1: "33.34", 2: "33.34"}, Decimal("66.67"))


def test_the_bonus_is_for_a_clear_winner_among_those_who_may_win():
    tied = report([player(5), player(5)], [place(100, 50)], clear_winner_bonus=20)
    assert (cash(tied), tied.fund_cash, tied.messages) == ({1: "75", 2: "75"}, 150, ())
    house = [player(5), player(5, ineligible=True), player(4)]
    assert cash(report(house, [place(100, 50)], clear_winner_bonus=20)) == {1: "120", 3: "50"}
    ranked = report([player(5), player(5)], [place(100, 50)], clear_winner_bonus=20, ties="rank")
    assert cash(ranked) == {1: "100", 2: "50"}


@pytest.mark.parametrize(
    ("fund", "shares", "split"),
    [
        ("2500", "50/30/20", [1250, 750, 500]),
        ("777", "50/30/20", [389, 233, 155]),
        ("1000", "50/30/17", [516, 309, 175]),
        ("2000", "50/20/15/10/5", [1000, 400, 300, 200, 100]),
        ("700", "1/1", [350, 350]),
        ("$1,000", "1/1/1", [334, 333, 333]),
        ("777", "0/50/50", [0, 389, 388]),
        ("100.01", "50/50", ["50.01", "50.00"]),
        ("100", "50%, 30%, 20%", [50, 30, 20]),
        ("100", "50,30,20", [50, 30, 20]),
        ("100", "50-30-20", [50, 30, 20]),
        ("100", "62,5 / 37,5", [63, 37]),
        (100, [60, "40"], [60, 40]),
    ],
)
def test_the_splitter(fund, shares, split):
    assert split_fund(fund, shares) == list(map(Decimal, split))


@pytest.mark.parametrize(
    ("fund", "shares", "refusal"),
    [
        ("-5", "50/50", "fund: -5 is negative"),
        ("10.005", "50/50", "fund: "),
        ("100", "0/0", "shares: the percentages are all zero"),
        ("100", "50/-30", "share 2: -30 is negative"),
        ("100", "50//50", "share 2: "),
        ("100", "", "share 1: "),
    ],
)
def test_the_splitter_refuses(fund, shares, refusal):
    with pytest.raises(InputError, match=refusal):
        split_fund(fund, shares)


def test_a_scaled_award_gives_the_turnout_and_the_floor():
    result = report([player(5)], LISTS, based_on={"goal": 60, "entries": 6}, clear_winner_bonus=50)
    assert result.players[0].explanation[::2] == (
        "50% of the advertised amount is paid for 1st: 6 entries of the 60 that the prizes are "
        "based on, and a fund over 500 pays at least half (rule 32C4).",
        "Nobody ties for first, which adds 25 (the bonus of 50, scaled like 1st).",
    )


@pytest.mark.parametrize(("rounding", "cents"), [("up_cent", "733.34"), ("down_cent", "733.33")])
def test_a_scaled_prize_is_listed_at_what_its_sole_winner_is_paid(rounding, cents):
    rules = {"based_on": {"goal": 30, "entries": 22}, "rounding": rounding}
    finished = report([player(3), player(2)], [place(1000)], **rules)
    assert finished.prizes[0].amount == finished.players[0].min_cash == Decimal(cents)
    assert amounts(section([player(3)], [place(1000)], **rules)) == {"Place": [Decimal(cents)]}


@pytest.mark.parametrize(
    ("guaranteed", "why"), [("60%", "that much was guaranteed"), (25, "pays at least half")]
)
def test_the_working_says_which_floor_applied(guaranteed, why):
    based_on = {"goal": 60, "guaranteed_percent": guaranteed}
    assert why in report([player(3)], LISTS, based_on=based_on).players[0].explanation[0]


@pytest.mark.parametrize("based_on", [{"goal": 60}, {"percent": 60}])
def test_a_guarantee_that_cannot_apply_is_refused(based_on):
    guaranteed = 101 if "goal" in based_on else 50
    with pytest.raises(InputError, match=r"rules\.based_on\.guaranteed_percent"):
        section([], LISTS, based_on=based_on | {"guaranteed_percent": guaranteed})
