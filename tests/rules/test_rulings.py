import pytest

from clinch import InputError
from tests.rules.sections import (
    cash,
    codes,
    lines,
    message,
    place,
    player,
    report,
    ruling,
    trophies,
    under,
)

PLAYERS = [player(5, 2000), player(4, 1900, limit=70), player(3, 1900, ineligible=True)]
LISTS = [place(100, 50, trophies=["Cup"]), under(1200, 30, trophies=["Medal"])]


def test_assigned_money_comes_out_of_what_is_unawarded():
    result = report(PLAYERS, LISTS, rulings=[ruling("assign_cash", player=3, amount=30)])
    assert cash(result) == {1: "100", 2: "50", 3: "30"}
    assert (result.unawarded_cash, result.added_cash) == (0, 0)
    assert message(result, "unawarded").prizes == (("U1200", 1, "trophy"),)
    assert message(result, "ruling").text == (
        "RULING - 30 is assigned to Player 3. Reason: As announced"
    )
    assert "As announced" in lines(result)[3].explanation[0]


def test_an_override_returns_money_or_goes_beyond_the_fund():
    lower = report(PLAYERS, LISTS, rulings=[ruling("override_cash", player=1, amount=0)])
    assert (cash(lower), lower.unawarded_cash) == ({2: "50"}, 130)
    higher = report(PLAYERS, LISTS, rulings=[ruling("override_cash", player=1, amount=150)])
    assert (higher.unawarded_cash, higher.added_cash) == (0, 20)
    assert "over_fund" in codes(higher)


def test_a_ruling_never_passes_a_limit():
    assert (
        cash(report(PLAYERS, LISTS, rulings=[ruling("assign_cash", player=2, amount=30)]))[2]
        == "70"
    )
    with pytest.raises(InputError, match="more than their prize limit"):
        report(PLAYERS, LISTS, rulings=[ruling("override_cash", player=2, amount=71)])


def test_a_trophy_can_be_given_moved_or_withheld():
    given = ruling("give_prize", list="U1200", rank=1, player=1)
    assert trophies(report(PLAYERS, LISTS, rulings=[given])) == {1: "Cup, Medal"}
    moved = ruling("give_prize", list="Place", rank=1, player=2)
    assert trophies(report(PLAYERS, LISTS, rulings=[moved])) == {2: "Cup"}
    assert trophies(report(PLAYERS, LISTS, rulings=[moved | {"player": None}])) == {}


def test_a_special_award_waits_for_the_director():
    lists = [place(100), {"name": "Best game", "special": True, "cash": [25], "trophies": ["Book"]}]
    assert [each.text for each in report(PLAYERS, lists).messages] == [
        "UNAWARDED - Best game (25): the director has named no winner.",
        "UNAWARDED - Book (Best game): the director has named no winner.",
    ]
    result = report(
        PLAYERS, lists, rulings=[ruling("give_prize", list="Best game", rank=1, player=1)]
    )
    assert (cash(result), trophies(result)) == ({1: "125"}, {1: "Book"})
    assert lines(result)[1].summary == "1st + Best game"


@pytest.mark.parametrize(
    ("bad", "refusal"),
    [
        (ruling("assign_cash", player=9, amount=1), "no player with the id 9"),
        (
            ruling("assign_cash", player=1, amount=1) | {"reason": " "},
            "reason: should not be blank",
        ),
        (ruling("playoff", players=[1, 1]), "named twice"),
        (ruling("give_prize", list="Best", rank=1, player=1), "needs a prize list named Best"),
        (ruling("give_prize", list="Place", rank=2, player=1), "no trophy or special award"),
    ],
)
def test_a_ruling_that_cannot_apply_is_refused(bad, refusal):
    with pytest.raises(InputError, match=rf"rulings\[0\].*{refusal}"):
        report(PLAYERS, LISTS, rulings=[bad])


def test_unawarded_messages_follow_the_rulings():
    def told(*rulings):
        result = report(PLAYERS, [place(100, 50, 40)], rulings=rulings)
        return [(m.amount, m.text) for m in result.messages if m.code == "unawarded"]

    assert told(ruling("assign_cash", player=3, amount=30)) == [
        (
            10,
            "UNAWARDED - 3rd (40): no eligible player is left. "
            "Rulings have since assigned 30 of it.",
        )
    ]
    assert [amount for amount, _ in told(ruling("override_cash", player=1, amount=0))] == [100, 40]


def test_the_director_is_told_whom_a_ruling_leaves_with_no_trophy():
    result = report(PLAYERS, LISTS, rulings=[ruling("give_prize", list="Place", rank=1, player=2)])
    assert message(result, "trophy_displaced").players == (1,)
