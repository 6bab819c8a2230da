from decimal import Decimal

import pytest

from tests.service.running import answer
from tests.service.small import Small, refusal


def sheet(small):
    """The players' rows and the totals, which must account for the whole fund at every moment."""
    found = small.get("/payouts")
    total = {key: Decimal(text) for key, text in found["totals"].items() if key != "by_method"}
    placed = total["paid"] + total["owed"] - total["overpaid"] + total["unawarded"]
    assert total["fund"] + total["rounding"] + total["added"] == placed + total["undecided"]
    return {row["id"]: row for row in found["players"]}, found["totals"]


def test_safe_cash_is_payable_only_once_the_players_own_game_is_over(small):
    small.enter(2, "1/2-1/2")
    rows, _ = sheet(small)
    assert (rows[1]["safe_cash"], rows[1]["payable"]) == ("200.00", "0.00")
    refused = small.send("POST", "/payments", player=1, amount="200")
    assert refusal(refused) == (409, "unsafe")
    assert "still playing" in refused.json()["detail"]
    assert refusal(small.send("POST", "/handovers", player=1, trophy="Cup")) == (409, "unsafe")
    small.enter(1, "1-0")
    assert sheet(small)[0][1]["payable"] == "200.00"


def test_part_payments_and_deductions_add_up(small):
    small.finish()
    small.do("POST", "/payments", player=1, amount="50", deduction="20", deduction_for="Entry fee")
    small.do("POST", "/lock")
    small.do("POST", "/payments", player=1, amount="100", method="cheque", cheque="0042")
    rows, totals = sheet(small)
    assert (rows[1]["paid"], rows[1]["owed"], rows[1]["payable"]) == ("150.00", "50.00", "50.00")
    assert [(p["net"], p["cheque"]) for p in rows[1]["payments"]] == [
        ("30.00", None),
        ("100.00", "0042"),
    ]
    assert totals["by_method"] == {"cash": "30.00", "cheque": "100.00"}
    assert (totals["deductions"], totals["owed"], totals["undecided"]) == (
        "20.00",
        "200.00",
        "0.00",
    )

    refused = small.send("POST", "/payments", player=1, amount="50.01")
    assert (*refusal(refused), refused.json()["payable"]) == (409, "unsafe", "50.00")
    small.do("POST", "/payments", player=1, amount="60", reason="No change in the box")
    assert sheet(small)[0][1]["overpaid"] == "10.00"


def test_a_correction_shows_who_is_owed_and_who_was_overpaid(small):
    seen = small.finish()
    paid = small.do("POST", "/payments", player=3, amount="100", version=seen)
    small.correct(2, "1-0", "0-1")
    rows, totals = sheet(small)
    assert (rows[3]["overpaid"], rows[4]["owed"], totals["overpaid"]) == ("100.00",) * 3
    assert "overpaid" in small.attention()

    late = small.send("POST", "/payments", player=4, amount="100", version=seen)
    assert refusal(late) == (409, "awards_changed")
    small.do("POST", "/payments", player=1, amount="200", version=seen)

    void = f"/payments/{paid['id']}/void"
    assert small.do("POST", void, reason="Returned") == small.do("POST", void, reason="Returned")
    rows, totals = sheet(small)
    assert (rows[3]["payments"][0]["voided"], totals["overpaid"]) == ("Returned", "0.00")
    assert small.history()[-1] == "Voided: Paid 100.00 to Player 3 (cash) (Returned)"
    assert refusal(small.send("POST", "/payments/1/void", reason="No")) == (404, "not_found")


def test_a_trophy_is_handed_over_once_and_tracked_after_a_correction(small):
    small.finish()
    assert refusal(small.send("POST", "/handovers", player=3, trophy="Cup")) == (409, "unsafe")
    assert refusal(small.send("POST", "/handovers", player=1, trophy="Mug")) == (422, "invalid")
    handed = small.do("POST", "/handovers", player=1, trophy="Cup")
    assert refusal(small.send("POST", "/handovers", player=1, trophy="Cup")) == (409, "unsafe")
    small.do("PATCH", "/players/1", ineligible=True)
    (cup,) = sheet(small)[0][1]["trophies"]
    assert (cup["won"], cup["handover"]["id"]) == (False, handed["id"])
    assert "overpaid" in small.attention()
    small.do("POST", f"/handovers/{handed['id']}/void", reason="Given back")
    assert sheet(small)[0][1]["trophies"] == []
    assert "overpaid" not in small.attention()


@pytest.mark.parametrize(
    ("path", "what"), [("/payments", {"amount": "200"}), ("/handovers", {"trophy": "Cup"})]
)
def test_two_desks_with_a_reason_cannot_both_give_out_one_prize_unawares(small, path, what):
    early = {"player": 1, "reason": "Has a train to catch", **what}
    first = small.do("POST", path, version=1, **early)
    assert refusal(small.send("POST", path, version=1, **early)) == (409, "stale")
    small.do("POST", path, version=first["version"], **early)


def test_a_retried_payment_is_made_once(small):
    small.finish()
    payment = {"json": {"player": 1, "amount": "50"}, "headers": {"Idempotency-Key": small.id}}
    first, second = (small.service.api.post(f"{small.path}/payments", **payment) for _ in range(2))
    assert answer(first) == answer(second)
    assert sheet(small)[0][1]["paid"] == "50.00"
    assert refusal(small.send("DELETE")) == (409, "in_use")


def test_winners_at_or_above_the_tax_threshold_are_flagged(small):
    small.finish()
    answer(small.service.api.patch(small.tournament_path, json={"tax_threshold": "100"}))
    flags = {player: row["tax_report"] for player, row in sheet(small)[0].items()}
    assert flags == {1: True, 3: True, 5: False}


@pytest.mark.parametrize(
    ("entry", "elsewhere"),
    [
        ({"name": "5, PLAYER"}, "70.00"),
        ({"name": "P. 5", "member_id": "55"}, "70.00"),
        ({"name": "Player 5", "member_id": "99"}, "0.00"),
    ],
)
def test_the_tax_flag_adds_up_one_persons_winnings_across_sections(small, entry, elsewhere):
    small.do("PATCH", "/players/5", member_id="55")
    small.finish()
    blitz = {"name": "Blitz", "fully_paired": True, "players": [{"id": 1, "score": 5, **entry}]}
    small.service.section(small.tournament, {**blitz, "prizes": [{"name": "Place", "cash": [70]}]})
    answer(small.service.api.patch(small.tournament_path, json={"tax_threshold": "120"}))
    row = sheet(small)[0][5]
    assert (row["won_elsewhere"], row["tax_report"]) == (elsewhere, elsewhere != "0.00")


@pytest.mark.parametrize(
    ("body", "place"),
    [
        ({"amount": "0"}, "amount"),
        ({"amount": "-5"}, "amount"),
        ({"amount": "5", "deduction": "6"}, "deduction"),
        ({"amount": "5", "method": "barter"}, "method"),
    ],
)
def test_an_impossible_payment_names_its_field(small, body, place):
    small.finish()
    assert small.send("POST", "/payments", player=1, **body).json()["place"] == place


def test_the_desk_is_told_of_doubts_and_the_lock_answers_the_directors_own(service):
    prizes = [{"name": "Place", "cash": ["200"]}, {"name": "Senior", "min_age": 50, "cash": ["50"]}]
    small = Small(service, prizes=prizes)
    small.finish()

    def doubts():
        return {each["code"] for each in small.get("/payouts")["doubts"]}

    assert doubts() == {"check_class_setup", "missing_age"}
    small.do("POST", "/lock")
    assert doubts() == {"check_class_setup"}
