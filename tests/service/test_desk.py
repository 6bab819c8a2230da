"""The payout desk after a correction: trophies that change hands, overpayments and refunds."""

import pytest

from tests.service.running import answer
from tests.service.small import Small, refusal
from tests.service.test_payouts import sheet


@pytest.fixture
def cup_moved(small):
    """Player 1 has been handed the cup, and Player 3 has since won it."""
    small.finish()
    small.handed = small.do("POST", "/handovers", player=1, trophy="Cup")
    small.do("PATCH", "/players/1", ineligible=True)
    return small


def test_a_trophy_that_another_player_still_has_is_handed_over_with_a_warning(cup_moved):
    assert "warnings" not in cup_moved.handed
    again = {"json": {"player": 3, "trophy": "Cup"}, "headers": {"Idempotency-Key": cup_moved.id}}
    post = cup_moved.service.api.post
    first, retried = (answer(post(f"{cup_moved.path}/handovers", **again)) for _ in range(2))
    assert first == retried
    assert first["warnings"][0].startswith("Cup was handed to Player 1 before")
    rows, _ = sheet(cup_moved)
    assert [rows[player]["trophies"][0]["to_return"] for player in (1, 3)] == [True, False]


def test_a_trophy_is_taken_back_and_handed_on_in_one_step(cup_moved):
    (astray,) = cup_moved.get("/payouts")["misplaced_trophies"]
    assert (astray["name"], astray["handover"]) == ("Player 1", cup_moved.handed["id"])
    assert [each["id"] for each in cup_moved.get("/review")["overpaid"]] == [1]
    wrong = cup_moved.send("POST", "/handovers", player=3, trophy="Cup", takes_back=1)
    assert refusal(wrong) == (409, "stale")
    done = cup_moved.do("POST", "/handovers", player=3, trophy="Cup", takes_back=astray["handover"])
    rows, _ = sheet(cup_moved)
    assert (rows[1]["trophies"], rows[3]["trophies"][0]["handover"]["id"]) == ([], done["id"])
    assert "warnings" not in done
    assert "overpaid" not in cup_moved.attention()


@pytest.mark.parametrize(("medals", "warned"), [(1, True), (2, False)])
def test_a_trophy_handed_over_early_is_in_the_way_once_none_is_left(service, medals, warned):
    prizes = [{"name": "U1500", "max_rating": 1499, "trophies": ["Medal"] * medals}]
    small = Small(service, prizes=prizes)
    small.do("POST", "/handovers", player=5, trophy="Medal", reason="Leaving")
    second = small.do("POST", "/handovers", player=6, trophy="Medal", reason="Leaving")
    assert ("warnings" in second) == warned


def test_with_games_open_an_overpayment_is_a_range_and_its_payments_are_marked(small):
    small.finish()
    for amount in ("150", "50"):
        small.do("POST", "/payments", player=1, amount=amount)
    small.correct(2, "1-0", None)
    small.correct(1, "1-0", "0-1")
    row = sheet(small)[0][1]
    assert (row["min_cash"], row["max_cash"]) == ("150.00", "200.00")
    assert (row["overpaid"], row["max_overpaid"], row["at_risk"]) == ("0.00", "50.00", "50.00")
    assert [payment["unsafe"] for payment in row["payments"]] == [False, True]
    assert "at_risk" in small.attention()

    small.do("PUT", "/prizes", prizes=[{"name": "Place", "cash": ["180", "100"]}])
    (listed,) = small.get("/review")["overpaid"]
    assert (listed["overpaid"], listed["max_overpaid"]) == ("20.00", "60.00")
    assert [payment["unsafe"] for payment in sheet(small)[0][1]["payments"]] == [True, True]
    small.enter(2, "1-0")
    assert sheet(small)[0][1]["overpaid"] == "60.00"


def test_a_refund_is_recorded_as_such_and_can_be_voided(small):
    small.finish()
    paid = small.do("POST", "/payments", player=3, amount="100", method="cheque", cheque="7")
    small.correct(2, "1-0", "1/2-1/2")
    seen = small.do("POST", "/lock")["version"]
    assert sheet(small)[0][3]["overpaid"] == "50.00"

    for amount in ("0", "100.01"):
        assert small.send("POST", "/refunds", player=3, amount=amount).json()["place"] == "amount"
    refund = small.do("POST", "/refunds", player=3, amount="50", version=seen)
    other_desk = small.send("POST", "/refunds", player=3, amount="50", version=seen)
    assert refusal(other_desk) == (409, "stale")
    rows, totals = sheet(small)
    assert [rows[3][key] for key in ("paid", "refunded", "overpaid")] == ["50.00", "50.00", "0.00"]
    assert (rows[3]["payments"][0]["unsafe"], rows[3]["refunds"][0]["id"]) == (False, refund["id"])
    assert (totals["by_method"], totals["net"]) == ({"cheque": "100.00", "cash": "-50.00"}, "50.00")
    assert small.history()[-1] == "Refund of 50.00 from Player 3 (cash)"
    assert "overpaid" not in small.attention()

    void = f"/payments/{paid['id']}/void"
    assert refusal(small.send("POST", void, reason="Torn up")) == (409, "in_use")
    small.do("POST", f"/refunds/{refund['id']}/void", reason="Wrong player")
    assert sheet(small)[0][3]["overpaid"] == "50.00"
    small.do("POST", void, reason="Torn up")


def test_the_history_has_a_payment_s_cheque_and_deduction(small):
    small.finish()
    details = {"method": "cheque", "cheque": "0042", "deduction": "20", "deduction_for": "entry"}
    small.do("POST", "/payments", player=1, amount="200", **details)
    assert small.history()[-1] == (
        "Paid 200.00 to Player 1 (cheque 0042; 20.00 deducted for entry, 180.00 handed over)"
    )


def test_the_history_keeps_what_changed_between_each_two_locks(small):
    small.finish()
    small.do("POST", "/lock")
    for old, new in (("1-0", "1/2-1/2"), ("1/2-1/2", "1/2-1/2")):
        small.do("POST", "/unlock", reason="An appeal")
        small.correct(3, old, new)
        small.do("POST", "/lock")
    assert [text for text in small.history() if text.startswith("Locked")] == [
        "Locked the awards",
        "Locked the awards. Changed since the last lock: "
        "Player 5 was 50, now 25; Player 6 was nothing, now 25",
        "Locked the awards. Changed since the last lock: nothing",
    ]


def test_a_setback_says_where_its_player_stands_now(small):
    def told():
        return [each["text"] for each in small.get("/review")["setbacks"]]

    small.enter(1, "1-0")
    assert told() == []
    small.correct(1, "1-0", "0-1")
    assert told()[0].startswith("Player 1 had clinched 200 and Cup; now 150 to 200")
    small.enter(2, "1-0")
    assert told()[0].startswith("Player 1 had clinched 200 and Cup; now 150 and ")
