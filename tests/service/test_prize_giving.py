"""The running order, its steps, and winners who are kept from the public until they are called."""

import json
from concurrent.futures import ThreadPoolExecutor

import pytest

from clinch_service.exports import FORMATS
from tests.service.access.test_every_route import text_of
from tests.service.running import answer
from tests.service.scholastic import Scholastic

TROPHIES = [{"name": "Place", "cash": ["200"], "trophies": ["Gold", "Silver"]}]


class Ceremony(Scholastic):
    """Once finished, Upper has 5, 3, 3 and 2 points, and Lower 4, 3, 2 and 0."""

    def __init__(self, service):
        super().__init__(service)
        self.giving = f"{self.path}/prize-giving"
        self.do("PUT", f"{self.lower}/prizes", prizes=TROPHIES)

    def calls(self):
        order = self.get(self.giving)["sections"]
        return [{**call, "section": part["id"]} for part in order for call in part["calls"]]

    def read_out(self, **flags):
        calls = (x for x in self.calls() if flags.items() <= x.items())
        return [(x["title"], *(each["name"] for each in x["winners"])) for x in calls]

    def step(self, call, action="call", **more):
        named = {"section": call["section"], "key": call["key"], "action": action}
        return self.send("POST", f"{self.giving}/steps", **named, **more)

    def on_display(self):
        calling = answer(self.service.public.get(self.path)).get("calling")
        return calling and [each["name"] for each in calling["award"]["winners"]]

    def handed(self, section):
        players = self.get(f"{section}/payouts")["players"]
        return [each["name"] for x in players for each in x["trophies"] if each["handover"]]

    def all_that_is_public(self):
        get, sources = self.service.public.get, (self.upper, self.lower, self.contest)
        read = [get(f"{each}/report") for each in sources]
        read += [get(f"{self.path}/{end}") for end in ("live", "contests")]
        read += [get(f"{self.path}/players", params={"q": q}) for q in ("player", "a", "n")]
        kinds = [("prizes", "text"), ("pending", "json"), *(("standings", x) for x in FORMATS)]
        read += [get(f"{self.path}/export", params={"kind": k, "format": f}) for k, f in kinds]
        assert all(each.is_success for each in read)
        heard = []
        for path, count in ((self.path, 4), *((each, 1) for each in sources)):
            with self.service.socket(f"{path}/live") as socket:
                heard += [socket.next() for _ in range(count)]
        return [*map(text_of, read), json.dumps(heard)]

    def public_names(self):
        players = (f"{section} Player {n}" for section in ("Upper", "Lower") for n in range(1, 5))
        read = "".join(self.all_that_is_public())
        return {name for name in (*players, "Lincoln", "Adams", "Grant") if name in read}


@pytest.fixture
def event(service):
    made = Ceremony(service)
    made.finish()
    return made


def test_the_order_is_by_section_and_last_place_first(event):
    assert event.read_out() == [
        ("Cash for 1st", "Upper Player 1"),
        ("2nd", "Lower Player 2"),
        ("1st", "Lower Player 1"),
        ("Cash for 2nd", "Adams"),
        ("1st", "Lincoln"),
    ]
    (team,) = event.calls()[-1]["winners"]
    assert (team["members"], team["cash"]) == (["Upper Player 1", "Lower Player 1"], "100.00")
    event.do("PATCH", event.giving, order=[event.ids[1]])
    assert [x["name"] for x in event.get(event.giving)["sections"]] == ["Lower", "Upper", "Schools"]
    assert event.send("PATCH", event.giving, order=["other"]).status_code == 422


def test_players_who_share_cash_are_called_before_the_one_who_has_the_trophy(service):
    event = Ceremony(service)
    prizes = [{"name": "Place", "cash": ["200", "100"], "trophies": ["Gold"]}]
    event.do("PUT", f"{event.lower}/prizes", prizes=prizes)
    event.enter(event.lower, 1, "1/2-1/2")
    event.enter(event.lower, 2, "1-0")
    assert "coin toss" in event.get(event.giving)["sections"][1]["waiting"]
    event.do("POST", f"{event.lower}/rulings", kind="coin_toss", players=[2, 1], reason="Tossed")
    assert [
        (x["trophy"], x["winners"][0]["id"], x["winners"][0]["cash"]) for x in event.calls()
    ] == [
        (None, 1, "150.00"),
        ("Gold", 2, "150.00"),
    ]


def test_a_section_is_called_as_soon_as_it_is_certain_and_never_before(service):
    event = Ceremony(service)
    assert event.calls() == []
    event.enter(event.upper, 1, "1-0")
    (call,) = (each for each in event.calls() if each["section"] == event.ids[0])
    assert event.get(f"{event.upper}/report")["remaining_games"] == 1
    (team,) = event.calls()[-1]["winners"]
    assert (team["name"], team["score"], team["members"]) == ("Lincoln", None, [])
    event.enter(event.upper, 1, None, replaces="1-0")
    assert event.step(call).json()["code"] == "unfinished"
    event.enter(event.upper, 1, "0-1")
    assert event.step(call).json()["code"] == "awards_changed"
    assert event.on_display() is None


def test_forward_skip_and_back(event):
    first, silver, gold = event.calls()[:3]
    answer(event.step(first))
    answer(event.step(silver, "skip"))
    assert event.on_display() is None
    answer(event.step(gold, hand_over=True))
    assert (event.on_display(), event.handed(event.lower)) == (["Lower Player 1"], ["Gold"])
    assert event.step(first, "back").json()["code"] == "stale"
    answer(event.step(gold, "back"))
    answer(event.step(silver, "back"))
    assert (event.on_display(), event.handed(event.lower)) == (["Upper Player 1"], [])
    assert event.read_out(called=True) == [("Cash for 1st", "Upper Player 1")]
    assert event.history(event.path)[-2] == "Took back the call of Lower, 1st: Lower Player 1"
    event.do("PATCH", event.giving, on_display=None)
    assert event.on_display() is None


@pytest.mark.parametrize("service", ["sqlite", "postgresql"], indirect=True)
def test_devices_that_step_at_once_make_one_step(event):
    event.do("PATCH", event.giving, hold_back=True)
    first, silver = event.calls()[:2]
    answer(event.step(first))
    with ThreadPoolExecutor(4) as devices:
        list(devices.map(lambda _: answer(event.step(silver, hand_over=True)), range(4)))
        assert (len(event.read_out(called=True)), event.handed(event.lower)) == (2, ["Silver"])
        assert event.step(silver, "skip").json()["code"] == "stale"
        list(devices.map(lambda _: answer(event.step(silver, "back")), range(4)))
    assert event.read_out(called=True) == [("Cash for 1st", "Upper Player 1")]


def test_steps_outlast_a_kill_and_go_into_a_copy(own_service):
    event = Ceremony(own_service)
    event.finish()
    event.do("PATCH", event.giving, hold_back=True, order=event.ids[::-1])
    answer(event.step(event.calls()[0]))
    own_service.kill()
    own_service.start()
    archive = own_service.api.get(f"{event.path}/archive").content
    copy = answer(own_service.api.post("/api/archives", files={"file": archive}))["id"]
    for path in (event.path, f"/api/tournaments/{copy}"):
        event.giving = f"{path}/prize-giving"
        assert event.read_out(called=True) == [("2nd", "Lower Player 2")]
        found = answer(own_service.public.get(f"{path}/players?q=player"))["players"]
        assert [each["name"] for each in found] == ["Lower Player 2"]


def test_no_public_answer_names_a_winner_until_they_are_called(event):
    event.do("PATCH", event.upper, public_view="everything")
    event.do("POST", f"{event.lower}/lock")
    event.do("PATCH", event.giving, hold_back=True)
    assert event.public_names() == set()
    assert "No prize is awarded" not in "".join(event.all_that_is_public())
    supposed = event.service.public.post(f"{event.upper}/what-if", json={"results": {}})
    assert supposed.status_code == 403
    upper, silver, gold, adams, lincoln = event.calls()
    answer(event.step(silver))
    answer(event.step(gold, "skip"))
    assert event.public_names() == {"Lower Player 2"}
    answer(event.step(adams))
    event.do("PATCH", event.giving, on_display=None)
    assert event.public_names() == {"Lower Player 2", "Adams"}
    for call in (gold, lincoln):
        answer(event.step(call))
    event.do("PATCH", event.giving, on_display=None)
    assert event.public_names() == {"Lincoln", "Adams", *(f"Lower Player {n}" for n in range(1, 5))}
    answer(event.step(upper))
    assert not event.get(event.giving)["hold_back"]
    assert len(event.public_names()) == 11


def test_a_section_that_is_added_later_is_held_back_from_its_last_round_on(event):
    event.do("PATCH", event.giving, hold_back=True)
    file = event.get(event.upper)["section"] | {"name": "Later", "rounds": 6}
    later = f"/api/sections/{event.service.section(event.tournament, file)}"
    assert len(answer(event.service.public.get(f"{later}/report"))["players"]) == 4
    event.do("PATCH", later, rounds=5)
    assert answer(event.service.public.get(f"{later}/report"))["players"] == []


def test_the_director_is_told_of_a_correction_and_its_new_winner_is_held_back(event):
    event.do("PATCH", event.giving, hold_back=True)
    silver = event.calls()[1]
    answer(event.step(silver, hand_over=True))
    event.enter(event.lower, 1, "0-1", replaces="1-0")
    assert [x["text"] for x in event.get(event.giving)["changed"]] == ["2nd: Lower Player 2"]
    assert "call_changed" in event.attention("sections", 1)
    assert event.read_out(called=True) == []
    assert answer(event.service.public.get(f"{event.lower}/report"))["players"] == []
    answer(event.step(silver, "back"))
    assert (event.get(event.giving)["changed"], event.handed(event.lower)) == ([], ["Silver"])


def test_a_section_that_the_public_may_not_see_stays_off_the_display(event):
    event.do("PATCH", event.upper, public_view="nothing")
    answer(event.step(event.calls()[0]))
    assert event.on_display() is None


def test_an_award_that_is_corrected_leaves_the_display_at_once(event):
    answer(event.step(event.calls()[-1]))
    with event.service.socket(f"{event.path}/live") as socket:
        assert socket.next()["calling"]["award"]["winners"][0]["name"] == "Lincoln"
        event.enter(event.upper, 1, "0-1", replaces="1-0")
        event.get(f"{event.contest}/report")
        assert event.on_display() == ["Lincoln"]
        event.enter(event.lower, 1, "0-1", replaces="1-0")
        while (message := socket.next())["type"] != "tournament" or "calling" in message:
            pass
    assert event.on_display() is None
