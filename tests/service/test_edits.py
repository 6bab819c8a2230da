import pytest

from tests.service.running import answer
from tests.service.small import Small, refusal


def test_a_section_can_be_typed_in_from_nothing(service):
    small = Small(service, rounds=1, players=[], games=[], prizes=[])
    assert small.attention() == ["no_players", "no_prizes"]
    ids = [small.do("POST", "/players", name=f"Player {n}")["id"] for n in (1, 2, 3)]
    small.do("PUT", "/prizes", prizes=[{"name": "Place", "cash": [30, 10]}])
    small.do("PUT", "/rounds/1/boards/1", white=ids[0], black=ids[1])
    assert small.get("/report")["state"] == "in_progress"
    small.do("PUT", f"/rounds/1/byes/{ids[2]}", points="½")
    assert small.get("/report")["state"] == "final_round"
    service.result(small.id, 1, 1, "0-1")
    assert small.cash() == {2: "30.00", 3: "10.00"}
    assert small.history()[3:7] == [
        "Added Player 3",
        "Set the prizes: Place",
        "Round 1: paired Player 1 v Player 2",
        "Round 1: gave Player 3 a 0.5-point bye",
    ]


def test_a_players_field_is_changed_and_cleared(small):
    small.finish()
    small.do("PATCH", "/players/1", limit="150", contact="Room 12")
    assert small.cash() == {1: "150.00", 3: "150.00", 5: "50.00"}
    assert small.history()[-1] == "Player 1: prize limit changed, contact changed"
    small.do("PATCH", "/players/1", limit=None)
    assert small.cash()[1] == "200.00"
    assert small.get()["section"]["players"][0]["contact"] == "Room 12"


@pytest.mark.parametrize(
    ("method", "path", "body", "status", "words"),
    [
        ("POST", "/players", {"id": 1, "name": "Player 7"}, 422, "Player 1 has the id 1"),
        ("POST", "/players", {"name": "Player 7", "rating": "high"}, 422, "rating: "),
        ("PATCH", "/players/1", {"id": 9}, 422, "id: is permanent"),
        ("PATCH", "/players/1", {"withdrawn_": None}, 422, "did you mean 'withdrawn'"),
        ("PATCH", "/players/9", {"rating": 1}, 404, "no player with the id 9"),
        ("DELETE", "/players/1", {}, 409, "Player 1 has a game"),
        ("PUT", "/rounds/5/boards/4", {"white": 3, "black": 3}, 422, "cannot play themselves"),
        ("PUT", "/rounds/5/boards/2", {"white": 3, "black": 5}, 422, "Player 5 is paired already"),
        ("PUT", "/rounds/6/boards/1", {"white": 1, "black": 2}, 422, "past the 5 planned"),
        ("PUT", "/rounds/5/boards/1", {"white": 2, "black": 1}, 409, "has a result"),
        ("DELETE", "/rounds/5/boards/1", {}, 409, "has a result"),
        ("PUT", "/rounds/5/byes/3", {"points": 1}, 422, "Player 3 is paired already"),
        ("PUT", "/rounds/4/byes/3", {"points": 2}, 422, "points: a bye is worth"),
        ("PATCH", "", {"rounds": 4}, 422, "past the 4 planned"),
        ("PATCH", "", {"public_view": "some"}, 422, "public_view: "),
        ("DELETE", "/rulings/0", {}, 404, "no such ruling"),
    ],
)
def test_an_impossible_edit_says_why_and_changes_nothing(small, method, path, body, status, words):
    version = small.enter(1, "1-0")
    refused = small.send(method, path, **body)
    assert refusal(refused)[0] == status
    assert words in refused.json()["detail"]
    assert small.get()["version"] == version


def test_nothing_is_clinched_while_a_round_is_being_paired_again(service):
    small = Small(service, fully_paired=True)
    small.do("DELETE", "/rounds/5/boards/2")
    assert small.get("/report")["state"] == "in_progress"
    small.do("PUT", "/rounds/5/byes/3", points=0)
    small.do("PUT", "/rounds/5/boards/7", white=4, black=3)
    boards = small.get("/boards")
    assert ([game["board"] for game in boards["boards"]], boards["byes"]) == ([1, 3, 7], [])
    assert small.get("/report")["state"] == "final_round"


def test_a_player_without_games_is_removed_with_their_byes(small):
    player = small.do("POST", "/players", name="Player 7")["id"]
    small.do("PUT", f"/rounds/5/byes/{player}", points=1)
    small.do("DELETE", f"/players/{player}")
    assert "byes" not in small.get()["section"]
    assert small.history()[-2:] == ["Round 5: removed the bye of Player 7", "Removed Player 7"]


def test_a_ruling_is_made_and_withdrawn(small):
    seen = small.finish()
    ruling = {"kind": "override_cash", "player": 5, "amount": "40", "reason": "Late entry"}
    made = small.do("POST", "/rulings", **ruling)["version"]
    assert small.cash()[5] == "40.00"
    assert small.history()[-1] == "Ruled: Player 5 has their award set to 40.00 (Late entry)"
    assert refusal(small.send("POST", "/rulings", **ruling | {"player": 9})) == (422, "invalid")
    assert refusal(small.send("DELETE", f"/rulings/0?version={seen}")) == (409, "stale")
    small.do("DELETE", f"/rulings/0?version={made}")
    assert small.cash()[5] == "50.00"


def test_the_clinch_limit_is_lifted_and_outlasts_a_new_set_up(service):
    small = Small(service, rules={"clinch_limit": 2})
    assert small.get("/report")["banner"].endswith("3 games remain; clinch detection starts at 2")
    assert "over_limit" in small.attention()
    small.do("PATCH", clinch_limit="all")
    small.do("PUT", "/prizes", prizes=[{"name": "Place", "cash": [10]}])
    assert small.get("/report")["state"] == "final_round"
    assert small.get()["section"]["rules"] == {"clinch_limit": "all"}


def test_a_removed_section_is_gone_from_its_tournament(small):
    small.do("DELETE")
    assert refusal(small.send("GET", "/report")) == (404, "not_found")
    assert answer(small.service.api.get(small.tournament_path))["sections"] == []


def test_a_rulings_bad_field_is_named_as_it_was_sent(small):
    ruling = {"kind": "assign_cash", "player": 1, "amount": "-5", "reason": "Gift"}
    assert small.send("POST", "/rulings", **ruling).json()["place"] == "amount"
    stranger = small.send("POST", "/rulings", **ruling | {"amount": "5", "player": 99})
    assert stranger.json()["detail"] == "the ruling: there is no player with the id 99"


def test_a_new_player_whose_id_is_null_gets_the_next(small):
    assert small.do("POST", "/players", id=None, name="Player 7")["id"] == 7


def test_the_history_words_settings_as_the_console_does(small):
    small.do("PATCH", auto_lock_minutes=600, public_view="nothing")
    small.do("PATCH", auto_lock_minutes=None)
    small.do("PATCH", clinch_limit="all")
    small.do("PATCH", name="Reserve", rounds=6, system="round_robin")
    assert small.history()[1:] == [
        "Let the public see nothing but the banner. "
        "Set the awards to lock 600 minutes after the last result",
        "Turned the auto-lock off",
        "Lifted the clinch limit",
        "Renamed the section Reserve. Set the number of rounds to 6. Set the system to round robin",
    ]
