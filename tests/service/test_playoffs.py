"""Players 1 and 3 finish level on 4 points. Player 1 has the better tiebreak."""

import pytest

from tests.service.small import Small, refusal, section_file

BANNER = "PARTIAL RESULTS - Playoff for first place to come"
ANNOUNCED = {"playoff": {}, "clear_winner_bonus": "40", "bonus_on_tie": True}


def tied(service, rules):
    small = Small(service, rules={**rules, "tiebreaks": []})
    for board, result in enumerate(("0-1", "1-0", "1-0"), 1):
        small.enter(board, result)
    # With no tiebreaks the rating decides, which is a note of its own.
    for note in small.get("/review")["notes"]:
        small.do("POST", f"/notes/{note['key']}/dismiss")
    return small


def play_off(small):
    small.do("POST", "/rulings", kind="playoff", players=[3, 1], reason="Blitz")


def trophies(report):
    return {p["id"]: p["trophies"] for p in report["players"] if p["trophies"]}


def export(small, kind):
    return small.service.public.get(f"{small.path}/export?kind={kind}&format=text").text


def pushed(small):
    with small.service.socket(f"{small.path}/live") as listener:
        return listener.until(type="section")


@pytest.fixture
def waiting(service):
    return tied(service, ANNOUNCED)


def test_everyone_is_told_who_plays_off(waiting):
    message = pushed(waiting)
    assert (message["state"], message["banner"]) == ("playoff", BANNER)
    assert [each["name"] for each in message["playoff"]] == ["Player 1", "Player 3"]
    assert not any(award.get("trophies") for award in message["awards"])
    assert "playoff" in waiting.attention()
    assert "awaiting_lock" not in waiting.attention()
    text = export(waiting, "prizes")
    assert BANNER in text
    assert "Player 1 and Player 3 play off" in text
    assert "Only clinched prizes are shown" in text
    assert "Cup" not in text
    assert "Cup" in export(waiting, "pending")


def test_the_desk_pays_the_shared_cash_and_holds_back_what_is_at_stake(waiting):
    for player in (1, 3):
        waiting.do("POST", "/payments", player=player, amount="150")
        assert refusal(waiting.send("POST", "/payments", player=player, amount="40"))[1] == "unsafe"
        assert (
            refusal(waiting.send("POST", "/handovers", player=player, trophy="Cup"))[1] == "unsafe"
        )
    play_off(waiting)
    waiting.do("POST", "/payments", player=3, amount="40")
    waiting.do("POST", "/handovers", player=3, trophy="Cup")
    review = waiting.get("/review")
    assert (review["overpaid"], review["setbacks"], review["obstacle"]) == ([], [], None)


def test_the_auto_lock_waits_for_the_result(waiting):
    waiting.do("PATCH", auto_lock_minutes=30)
    review = waiting.get("/review")
    assert (review["lock_at"], review["auto_lock_waits"]) == (None, True)
    assert all(note["dismissed"] for note in review["notes"])
    play_off(waiting)
    assert waiting.get("/review")["lock_at"]


def test_a_lock_before_the_playoff_needs_a_reason_and_goes_by_tiebreak(waiting):
    assert refusal(waiting.send("POST", "/lock")) == (409, "playoff")
    shown = waiting.get("/by-tiebreak")
    waiting.do("POST", "/lock", reason="Both went home", version=shown["version"])
    report = waiting.get("/report")
    assert (report["state"], report["players"]) == ("locked", shown["players"])
    assert trophies(report) == {1: ["Cup"]}
    assert waiting.cash() == {1: "190.00", 3: "150.00", 5: "50.00"}
    text = export(waiting, "prizes")
    assert "playoff for first place was not played" in text
    assert "Cup (on tiebreak)" in text
    assert "Both went home" in waiting.history()[-1]

    waiting.do("POST", "/unlock", reason="They came back")
    assert waiting.get("/report")["state"] == "playoff"


def test_a_lock_on_tiebreak_is_refused_once_the_tiebreak_has_turned(waiting):
    seen = waiting.get("/by-tiebreak")["version"]
    waiting.do("PATCH", "/players/3", rating=2300)
    response = waiting.send("POST", "/lock", reason="Both went home", version=seen)
    assert refusal(response) == (409, "awards_changed")


def test_with_no_playoff_announced_the_trophy_is_said_to_go_on_tiebreak(service):
    small = tied(service, {})
    assert pushed(small)["awards"][0]["on_tiebreak"] == ["Cup"]
    assert small.get("/payouts")["players"][0]["trophies"][0]["on_tiebreak"]
    assert "Cup (on tiebreak)" in export(small, "standings")
    play_off(small)
    assert trophies(small.get("/report")) == {3: ["Cup"]}
    assert "on tiebreak" not in export(small, "standings")


def test_what_a_replaced_row_was_paid_counts_against_the_person(service):
    players = section_file()["players"]
    small = Small(service, players=[*players, {"id": 7, "name": "Player 7"}], fully_paired=True)
    small.finish()
    small.do("POST", "/payments", player=7, amount="120", reason="An advance")
    small.do("PATCH", "/players/7", replaced_by=1)
    sheet = small.get("/payouts")
    first, *others = sheet["players"]
    assert (first["paid"], first["payable"], len(first["payments"])) == ("120.00", "80.00", 1)
    assert [each["id"] for each in others] == [3, 5]
    assert (sheet["totals"]["paid"], sheet["totals"]["overpaid"]) == ("120.00", "0.00")
    assert refusal(small.send("POST", "/payments", player=1, amount="200"))[1] == "unsafe"
    small.do("POST", "/refunds", player=1, amount="120")
    assert small.get("/payouts")["players"][0]["payable"] == "200.00"
