import io

import openpyxl

from tests.service.scholastic import Scholastic

SETUP = {"prizes": [{"name": "Place", "cash": ["90"]}], "rules": {"unrated_limit": "50"}}


def test_many_sections_take_their_prizes_all_or_none(service):
    event = Scholastic(service)
    pairs = {"name": "Pairs", "by": "doubles", "best": 2}
    body = {
        "sections": [{"id": each, "setup": SETUP} for each in event.ids],
        "based_on": {"goal": 10},
        "contests": [pairs],
    }
    event.finish()
    event.do("POST", f"{event.lower}/lock")
    before = event.get(event.upper), event.get(f"{event.path}/setup")
    refusal = event.send("PUT", f"{event.path}/prizes", **body).json()
    assert (refusal["code"], refusal["detail"][:6]) == ("locked", "Lower:")
    assert (event.get(event.upper), event.get(f"{event.path}/setup")) == before

    event.do("POST", f"{event.lower}/unlock", reason="New prizes")
    own = {"based_on": {"goal": 99}, "ties": "hort"}
    event.do("PUT", f"{event.upper}/prizes", prizes=[], rules=own)
    event.do("PUT", f"{event.path}/prizes", **body, keep_rules=True)
    assert event.get(event.upper)["section"]["rules"] == {"ties": "hort", "unrated_limit": "50"}
    assert event.get(f"{event.lower}/report")["prizes"][0]["amount"] == "72.00"
    setup = event.get(f"{event.path}/setup")
    assert [each["name"] for each in setup["contests"]] == ["Schools", "Pairs"]
    assert setup["percent_paid"] == "80.00"

    stranger = [{"id": Scholastic(service, ()).ids[0], "setup": SETUP}]
    assert event.send("PUT", f"{event.path}/prizes", sections=stranger).status_code == 422


def test_a_side_event_stays_outside_the_fund_whatever_prizes_it_takes(service):
    event = Scholastic(service)
    event.do("PATCH", event.path, based_on={"goal": 10})
    event.do("PATCH", event.lower, outside_fund=True)
    assert event.history(event.lower).count("Took it out of the event's fund") == 1
    event.do("PUT", f"{event.lower}/prizes", **SETUP)
    event.do("PUT", f"{event.path}/prizes", sections=[{"id": x, "setup": SETUP} for x in event.ids])

    def amounts():
        return [event.get(f"{x}/report")["prizes"][0]["amount"] for x in (event.upper, event.lower)]

    assert amounts() == ["36.00", "90.00"]
    assert event.get(f"{event.path}/setup")["outside"] == [event.lower.rpartition("/")[2]]
    event.do("PATCH", event.lower, outside_fund=False)
    assert amounts() == ["72.00", "72.00"]


def test_the_desk_and_the_exports_are_in_the_currency(service):
    event = Scholastic(service)
    event.do("PATCH", event.path, currency="JPY", tax_threshold=100)
    event.finish()

    def pay(amount):
        return event.send("POST", f"{event.upper}/payments", player=1, amount=amount)

    assert "JPY has no fractions" in pay("10.50").json()["detail"]
    assert "can safely be paid ¥200 now" in pay("¥1,000").json()["detail"]
    assert pay("¥200").is_success
    assert event.history(event.upper)[-1] == "Paid ¥200 to Upper Player 1 (cash)"
    assert not event.get(f"{event.upper}/payouts")["players"][0]["tax_report"]

    def exported(format_, path=event.upper):
        return event.send("GET", f"{path}/export?kind=prizes&format={format_}")

    for format_ in ("text", "html"):
        assert "¥200" in exported(format_).text
        assert "200.00" not in exported(format_).text
    assert "¥100" in exported("text", event.contest).text
    assert '"200.00"' in exported("csv").text
    rows = openpyxl.load_workbook(io.BytesIO(exported("xlsx").content)).active
    assert [x.number_format for row in rows for x in row if x.value == 200] == ['"¥"#,##0']
