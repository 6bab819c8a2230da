from decimal import Decimal
from fractions import Fraction

import pytest

from clinch import prize_report
from clinch.money import in_full, money
from clinch.report.setbacks import Exactness, restated, setbacks
from clinch.section.values import read_money
from tests.rules.sections import game, place, player, section


def spaced(text):
    return " ".join(text.split())


@pytest.mark.parametrize(
    ("currency", "amount", "written", "full"),
    [
        (None, "1500", "1,500", "1,500.00"),
        ("USD", "1500.5", "$1,500.50", "$1,500.50"),
        ("EUR", "1500", "1.500 €", "1.500,00 €"),
        ("INR", "100000", "₹1,00,000", "₹1,00,000.00"),
        ("JPY", "1500.00", "¥1,500", "¥1,500"),
        ("ISK", "150000", "150.000 kr", "150.000 kr"),
        ("KWD", "33.34", "KWD 33.340", "KWD 33.340"),
        ("ZZZ", "5", "ZZZ 5", "ZZZ 5.00"),
    ],
)
def test_an_amount_is_written_as_its_users_write_it(currency, amount, written, full):
    assert spaced(money(Decimal(amount), currency)) == written
    assert spaced(in_full(Decimal(amount), currency)) == full


def test_a_step_of_working_shows_that_it_is_cut_short():
    assert spaced(money(Fraction(100, 3), "EUR")) == "33,333… €"


@pytest.mark.parametrize(
    "currency",
    ["USD", "EUR", "GBP", "CHF", "INR", "JPY", "ISK", "SEK", "PLN", "CZK", "BRL", "KWD", "HUF"],
)
def test_what_is_shown_can_be_typed_back(currency):
    for amount in map(Decimal, ("7", "1500", "33.34", "1234567.50")):
        if (currency, amount) != ("KWD", 1500):
            assert read_money(money(amount, currency)) == amount


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("1.500", "could be thousands"),
        ("TND 1,500", "thousandths"),
        ("KWD 33.345", "at most two decimals"),
        ("5k", "not a number"),
        ("5 PTS", "not a number"),
    ],
)
def test_an_amount_in_doubt_is_refused(typed, cause):
    with pytest.raises(ValueError, match=cause):
        read_money(typed)


def test_yen_are_never_paid_in_fractions():
    tied = section([player(4), player(4), player(4, limit="10.50")], [place(1001)])
    report = prize_report(tied.changed(currency="JPY", rules={"based_on": {"percent": "33.3"}}))
    assert sorted(line.min_cash for line in report.players) == [10, 162, 162]
    assert (report.prizes[0].amount, report.fund_cash) == (334, 333)
    assert report.total_cash + report.unawarded_cash == report.fund_cash + report.rounding_cash
    assert "Rounded up to a whole amount: ¥162." in report.players[0].explanation


def test_needs_and_setbacks_name_the_currency():
    players, games = [player(4), player(2.5), player(2.5)], [game(5, 2, 3, board=1)]
    before, after = (
        prize_report(section(players, [place(first, 100)], games=games).changed(currency="EUR"))
        for first in (1500, 1200)
    )
    assert spaced(before.players[1].needs) == "Win: 100 €. Draw: 50 €. Loss: nothing."
    (setback,) = setbacks(before.players, after, Exactness())
    assert spaced(setback.text) == "Player 1 had clinched 1.500 €; now 1.200 €."
    assert restated(setback.text, after.players[0], "EUR") == setback.text
