"""What the sockets, and polling in their place, tell the screens."""

import json

import pytest
from websockets.exceptions import ConnectionClosed

from tests.service.running import answer
from tests.service.small import Small, refusal, section_file


def test_a_section_socket_sends_one_message_for_each_change(small):
    with small.service.socket(f"{small.path}/live") as viewer:
        first = viewer.next()
        assert (first["version"], first["epoch"]) == (1, small.get("/report")["epoch"])
        assert first["games"][0] == {"board": 1, "white": "Player 1", "black": "Player 2"}
        small.enter(1, "1-0")
        second = viewer.next()
        small.enter(1, "1-0")
        small.do("POST", "/payments", player=1, amount="200")
        third = viewer.next()
    assert [(a["name"], a["cash"], a["trophies"]) for a in second["awards"]] == [
        ("Player 1", "200.00", ["Cup"])
    ]
    assert [prize["label"] for prize in second["pending"]] == ["2nd", "U1500 1st"]
    assert second["open_boards"] == [2, 3]
    assert (third["version"], third["awards"]) == (3, second["awards"])


def test_pending_prizes_come_place_by_place(service):
    small = Small(service, rounds=6)
    with service.socket(f"{small.path}/live") as viewer:
        pending = viewer.next()["pending"]
    worth = [each.get("amount") or each["trophy"] for each in pending]
    assert worth == ["200.00", "Cup", "100.00", "50.00"]


def test_a_tournament_socket_follows_its_sections_and_the_display_settings(small):
    service = small.service
    with service.socket(f"{small.tournament_path}/live") as display:
        assert display.next()["sections"] == [{"id": small.id, "name": "Open"}]
        assert display.next()["id"] == small.id
        other = service.section(small.tournament, section_file(name="Reserve"))
        assert len(display.until(type="tournament")["sections"]) == 2
        version = service.result(other, 5, 1, "1-0")
        assert display.until(id=other, version=version)["name"] == "Reserve"
        settings = {"display_sections": [other], "display_text": "Prizes at <b>six</b>"}
        answer(service.api.patch(small.tournament_path, json=settings))
        assert display.until(type="tournament").items() >= settings.items()
    assert "written" not in {message["type"] for message in display.heard}
    stranger = service.api.patch(small.tournament_path, json={"display_sections": ["other"]})
    assert refusal(stranger) == (422, "invalid")


def test_staff_hear_of_a_write_before_its_report(small):
    with small.service.socket(f"{small.tournament_path}/live", small.service.token) as console:
        console.until(type="section")
        version = small.enter(1, "1-0")
        assert [console.until(version=version)["type"] for _ in range(2)] == ["written", "section"]


def test_polling_gets_the_same_messages_and_304_until_they_change(small):
    path, public = f"{small.tournament_path}/live", small.service.public
    polled = public.get(path)
    with small.service.socket(path) as display:
        assert polled.json()["messages"] == [display.next(), display.until(type="section")]
        unchanged = {"If-None-Match": polled.headers["etag"]}
        assert public.get(path, headers=unchanged).status_code == 304
        display.until(version=small.enter(1, "1-0"), type="section")
    assert public.get(path, headers=unchanged).status_code == 200


@pytest.mark.parametrize("kind", ["sections", "tournaments"])
def test_an_unknown_id_closes_the_socket_with_4404(service, kind):
    with service.socket(f"/api/{kind}/unknown/live") as viewer:
        with pytest.raises(ConnectionClosed) as closed:
            viewer.next()
        assert closed.value.rcvd.code == 4404


def test_a_big_opens_message_holds_its_winners_and_not_its_players(service, shared):
    file = json.loads((shared / "positions/big-open-10.json").read_text())
    section = service.section(service.tournament(), file)
    for game in service.report(section)["open_games"]:
        service.result(section, game["round"], game["board"], "1/2-1/2")
    with service.socket(f"/api/sections/{section}/live") as viewer:
        message = viewer.until(state="awaiting_lock")
    assert len(json.dumps(message, separators=(",", ":"))) < 4096


def test_the_pages_and_the_qr_code(small):
    public = small.service.public
    for page in (f"/display/{small.tournament}", f"/watch/{small.tournament}", "/director"):
        served = public.get(page)
        assert (served.status_code, served.headers["content-type"][:9]) == (200, "text/html")
        assert "default-src 'self'" in served.headers["content-security-policy"]
    assert public.get("/watch/unknown").status_code == 404
    assert public.get("/").headers["location"] == f"/watch/{small.tournament}"
    assert small.service.api.get("/").headers["location"] == "/director"
    assert "<svg" in public.get(f"{small.tournament_path}/qr.svg").text
    answer(small.service.api.patch(small.tournament_path, json={"archived": True}))
    assert small.tournament not in public.get("/api/tournaments").text
    assert small.tournament in small.service.api.get("/api/tournaments").text
