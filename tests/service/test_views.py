"""What the public gets, by every way out: reports, sockets, what-if, search and exports."""

import pytest

from tests.service.running import answer
from tests.service.small import refusal


def everything_public(small):
    paths = [f"{small.path}/report", f"{small.tournament_path}/live"]
    paths += [f"{small.tournament_path}/players?q=player"]
    paths += [
        f"{base}/export?kind={kind}&format={format_}"
        for base in (small.path, small.tournament_path)
        for kind in ("prizes", "pending", "standings")
        for format_ in ("csv", "json")
    ]
    small.get("/report")
    answers = [small.service.public.get(path) for path in paths]
    assert {each.status_code for each in answers} == {200}
    with small.service.socket(f"{small.path}/live") as viewer:
        return "".join([*(each.text for each in answers), str(viewer.next())])


@pytest.mark.parametrize("public_view", ["clinched", "everything"])
def test_private_fields_never_reach_the_public(small, public_view):
    small.do("PATCH", public_view=public_view)
    small.do("PATCH", "/players/5", contact="Room 12", limit="7654.32")
    small.finish()
    assert "Room 12" in str(small.get("/report"))
    public = everything_public(small)
    assert "Player 5" in public
    assert "Room 12" not in public
    assert "7654" not in public.replace(",", "")
    assert refusal(small.service.public.get(f"{small.path}/export?kind=setup"))[0] == 403


def test_the_view_nothing_leaves_the_banner_alone(small):
    small.finish()
    small.do("POST", "/lock")
    small.do("PATCH", public_view="nothing")
    public = everything_public(small)
    assert "FINAL AWARDS" in public
    assert "Player " not in public


def test_a_signed_in_display_can_ask_for_the_public_view(small):
    assert "max_cash" in small.get("/report")["players"][0]
    seen = small.get("/report?view=public")
    assert seen == answer(small.service.public.get(f"{small.path}/report"))
    assert "max_cash" not in seen["players"][0]


def test_what_if_stores_nothing_and_is_public_only_with_everything(small):
    def ask(client, results):
        return client.post(f"{small.path}/what-if", json={"results": results})

    api, public = small.service.api, small.service.public
    supposed = answer(ask(api, {"1": "0-1", "2": "0-1", "3": "="}))
    cash = {player["id"]: player["min_cash"] for player in supposed["players"]}
    assert (supposed["what_if"], cash[1], cash[4], cash[6]) == (True, "150.00", "150.00", "25.00")
    assert small.get("/report")["remaining_games"] == 3
    assert "board 9" in ask(api, {"9": "1-0"}).json()["detail"]
    assert refusal(ask(public, {"1": "1-0"})) == (403, "forbidden")
    small.do("PATCH", public_view="everything")
    assert answer(ask(public, {"1": "1-0"}))["remaining_games"] == 2


def test_a_player_is_found_across_sections_whatever_the_accents_and_order(small):
    players = [{"id": 1, "name": "Simulé, Joueur 9", "score": "1.5"}]
    other = small.service.section(small.tournament, {"name": "Juniors", "players": players})

    def find(text):
        path = f"{small.tournament_path}/players"
        return answer(small.service.public.get(path, params={"q": text}))["players"]

    (found,) = find("JOUEUR simule")
    assert (found["section"], found["section_name"], found["score"]) == (other, "Juniors", "1.5")
    assert [len(find(text)) for text in ("player", " ", "nobody")] == [6, 0, 0]


def test_exports_carry_the_banner_and_a_safe_file_name(small):
    small.do("PATCH", name='Öpen "A"; x=1')
    exported = small.send("GET", "/export?format=csv&download=true")
    assert "PARTIAL RESULTS" in exported.text
    assert exported.headers["content-disposition"] == (
        "attachment; filename*=UTF-8''Simulated-Open-%C3%96pen-A-x-1-prizes.csv"
    )
    assert small.send("GET", "/export?format=pdf").json()["place"] == "format"
    assert small.send("GET", "/export?format=xlsx").content.startswith(b"PK")


def test_a_search_needs_only_the_letters_of_any_keyboard(small):
    small.do("PATCH", "/players/1", name="Spiller Ø Łß")
    for query in ("o lss spiller", "ø ŁSS"):
        found = answer(small.service.public.get(f"{small.tournament_path}/players?q={query}"))
        assert [each["id"] for each in found["players"]] == [1]
