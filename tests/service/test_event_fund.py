import pytest

from tests.service.scholastic import Scholastic, section_file


@pytest.fixture
def event(service):
    """Eight of the ten entries that its prizes are based on."""
    event = Scholastic(service)
    event.do("PATCH", event.path, based_on={"goal": 10}, currency="EUR")
    return event


def first_prize(event, section):
    return event.get(f"{section}/report")["prizes"][0]["amount"]


def test_a_late_entry_in_one_section_raises_the_prizes_of_all(event, service):
    assert first_prize(event, event.upper) == "160.00"
    written = event.do("POST", f"{event.lower}/players", name="Late")
    assert written["version"] == event.get(event.lower)["version"]
    assert [first_prize(event, each) for each in (event.upper, event.lower)] == ["180.00"] * 2
    assert "rules" not in event.get(event.upper)["section"]
    preview = event.do(
        "POST", f"{event.upper}/prizes/preview", prizes=[{"name": "A", "cash": [10]}]
    )
    assert preview["amounts"] == {"A": ["9.00"]}
    added = service.section(event.tournament, section_file("Lower"))
    assert first_prize(event, f"/api/sections/{added}") == "200.00"
    assert event.get(f"{event.path}/setup")["terms"]["entries"] == "13"


def test_an_entry_lost_elsewhere_is_a_setback_that_names_its_section(event):
    event.finish()
    assert event.get(f"{event.upper}/report")["players"][0]["safe_cash"] == "160.00"
    event.do("PATCH", f"{event.lower}/players/4", ineligible=True)
    setback = event.get(f"{event.upper}/review")["setbacks"][-1]
    assert setback["text"] == "Upper Player 1 had won 160\xa0€; now 140\xa0€."
    assert "with 7 entered, after a change in Lower" in setback["why"]


def test_a_locked_section_keeps_its_awards_and_the_director_is_told(event):
    event.finish()
    event.do("POST", f"{event.upper}/lock")
    event.do("PUT", f"{event.lower}/prizes", prizes=[{"name": "Place", "cash": ["250"]}])
    assert "changed_since_lock" not in event.attention("sections")
    event.do("POST", f"{event.lower}/players", name="Late")
    assert first_prize(event, event.upper) == "160.00"
    assert "changed_since_lock" in event.attention("sections")
    event.do("POST", f"{event.upper}/unlock", reason="A late entry")
    assert first_prize(event, event.upper) == "180.00"


def test_a_sections_own_terms_win(event):
    event.do("PATCH", event.lower, currency="gbp")
    own = {"prizes": section_file("Lower")["prizes"], "rules": {"based_on": {"percent": 50}}}
    event.do("PUT", f"{event.lower}/prizes", **own)
    reports = [event.get(f"{each}/report") for each in (event.upper, event.lower, event.contest)]
    assert [(each["currency"], each["prizes"][0]["amount"]) for each in reports] == [
        ("EUR", "160.00"),
        ("GBP", "100.00"),
        ("EUR", "100.00"),
    ]
    event.do("PATCH", event.path, based_on=None, currency=None)
    assert first_prize(event, event.upper) == "200.00"
    assert event.get(event.upper)["inherited"] == {}


def test_the_tournaments_history_has_each_change_once_with_who_and_when(event):
    shown = [event.ids[1], event.get(event.contest)["id"]]
    for _ in range(2):
        event.do(
            "PATCH", event.path, name="Simulated Finals", display_sections=shown, currency="EUR"
        )
    assert event.history(event.path) == [
        "Added Schools",
        "Set the currency to EUR",
        "Set the event's prizes to be based on 10 entries",
        "Renamed the tournament Simulated Finals",
        "Set the display to show Lower and Schools",
    ]
    (last,) = event.get(f"{event.path}/events?after=4")["events"]
    assert last["who"] == event.get(f"{event.upper}/events")["events"][0]["who"]
    message = event.get(event.path)
    assert (message["display_sections"], message["display_contests"]) == (shown[:1], shown[1:])


def test_a_prize_that_late_entries_raise_is_no_setback_but_one_that_a_correction_raises_is(service):
    event = Scholastic(service, ())
    event.do("PATCH", event.path, based_on={"goal": 20})
    paired = section_file("Lower") | {"name": "Reserve", "fully_paired": True}
    reserve = f"/api/sections/{service.section(event.tournament, paired)}"
    event.enter(reserve, 1, "1/2-1/2")
    event.enter(reserve, 2, "1-0")
    for entered_in, half in ((None, "60.00"), (event.lower, "65.00"), (reserve, "70.00")):
        if entered_in:
            event.do("POST", f"{entered_in}/players", name="Late")
        assert event.get(f"{reserve}/report")["players"][0]["safe_cash"] == half
    assert event.get(f"{reserve}/review")["setbacks"] == []
    event.enter(reserve, 1, "1-0", replaces="1/2-1/2")
    texts = [each["text"] for each in event.get(f"{reserve}/review")["setbacks"]]
    assert "Lower Player 1 had won 70; now 140." in texts


def test_the_set_up_sheet_has_the_events_fund_and_its_contests(event):
    text = event.send("GET", f"{event.path}/export?kind=setup").text
    for words in ("Based on 10 entries, with 8 counted", "160,00", "Cup", "the best 2"):
        assert words in text
    assert "based_on" not in event.send("GET", f"{event.upper}/export?kind=setup&format=json").text
