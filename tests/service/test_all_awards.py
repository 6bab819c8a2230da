"""A tournament's awards together: their totals, their export, and locking all that is finished."""

import pytest

from clinch_service.exports import FORMATS
from tests.service.access.test_every_route import text_of
from tests.service.running import answer
from tests.service.scholastic import SCHOOLS, Scholastic

PAIRS = {"name": "Pairs", "by": "doubles", "best": 2, "least": 2, "mixed": True, "cash": ["75"]}


def shown(event):
    return {each["id"]: each["version"] for each in event.get(f"{event.path}/awards")["sections"]}


def lock(event, versions):
    done = event.do("POST", f"{event.path}/lock", versions=versions)
    return [x["name"] for x in done["locked"]], {x["name"]: x["code"] for x in done["left"]}


def test_one_persons_cash_is_added_up_but_not_two_currencies(service):
    event = Scholastic(service, [SCHOOLS, PAIRS])
    event.do("PATCH", event.path, currency="USD")
    event.do("PATCH", f"{event.upper}/players/1", teams={"school": "Lincoln", "doubles": "Pair"})
    event.do("PATCH", f"{event.lower}/players/2", teams={"doubles": "Pair"}, tags=["women"])
    event.finish()
    players = [{"id": n, "name": "Upper Player 1", "score": "1"} for n in (1, 2)]
    players[1]["separate"] = True
    blitz = {"fully_paired": True, "players": players, "prizes": [{"name": "Place", "cash": [20]}]}
    service.section(event.tournament, {"name": "Blitz", **blitz})
    service.section(event.tournament, {"name": "Abroad", **blitz, "currency": "EUR"})
    event.set_contests(*({**each, "sections": event.ids} for each in (SCHOOLS, PAIRS)))
    answer(event.pay("Lincoln", "30"))

    awards = event.get(f"{event.path}/awards")
    assert awards["totals"] == [
        {"currency": "USD", "fund": "635.00", "awarded": "635.00", "paid": "30.00"},
        {"currency": "EUR", "fund": "20.00", "awarded": "20.00", "paid": "0.00"},
    ]
    assert [(x["name"], *(cash["amount"] for cash in x["cash"])) for x in awards["people"]] == [
        ("Upper Player 1", "247.50", "10.00"),
        ("Lower Player 1", "200.00"),
        ("Lower Player 2", "37.50"),
        ("Upper Player 1", "10.00", "10.00"),
    ]
    for each in FORMATS:
        text = text_of(service.api.get(f"{event.path}/awards/export?format={each}"))
        assert all(part in text for part in ("247.5", "Lincoln", "PARTIAL RESULTS")), each
    assert service.api.get(f"{event.path}/awards/export?format=pdf").status_code == 422


def test_the_trophy_order_has_a_least_and_a_most_until_play_is_over(service):
    event = Scholastic(service)
    prizes = [{"name": "Place", "trophies": ["Cup"], "everyone": "Medal", "min_score": "3"}]
    event.do("PUT", f"{event.upper}/prizes", prizes=prizes)

    def order():
        listed = event.get(f"{event.path}/awards")["trophies"]
        return {each["name"]: (each["least"], each["most"]) for each in listed}

    before = order()
    event.finish()
    assert order() == {"Cup": (2, 2), "Medal": (2, 2)}
    assert all(least <= 2 <= most and least < most for least, most in before.values())
    assert "Upper, Schools" in service.api.get(f"{event.path}/awards/export?kind=trophies").text


@pytest.mark.parametrize("service", ["sqlite", "postgresql"], indirect=True)
def test_only_what_is_finished_and_is_as_it_was_shown_is_locked(service):
    event = Scholastic(service)
    assert lock(event, shown(event)) == (
        [],
        dict.fromkeys(("Upper", "Lower", "Schools"), "unfinished"),
    )
    event.finish()
    assert set(lock(event, {})[1].values()) == {"awards_changed"}
    seen = shown(event)
    event.enter(event.lower, 1, "0-1", replaces="1-0")
    assert lock(event, seen) == (["Upper", "Schools"], {"Lower": "awards_changed"})
    assert lock(event, shown(event)) == (["Lower"], {})
    assert {x["state"] for x in event.get(f"{event.path}/awards")["sections"]} == {"locked"}
    assert event.send("POST", f"{event.path}/lock", versions={"other": 1}).status_code == 422
