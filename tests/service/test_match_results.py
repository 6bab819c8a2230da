"""Results, pairings and byes where a round has two games."""

import pytest

from tests.service.double import blitz
from tests.service.running import answer
from tests.service.small import Small, refusal

DRAW = "1/2-1/2"


class Blitz(Small):
    def put(self, result, board=1, **more):
        return self.send("PUT", f"/rounds/2/boards/{board}/result", result=result, **more)

    def held(self, board=1):
        return [each["result"] for each in self.get("/boards")["boards"] if each["board"] == board]


@pytest.fixture
def double(service):
    return Blitz(service, **blitz())


@pytest.mark.parametrize(
    ("first", "score", "held"),
    [
        (None, "2-0", ["1-0", "0-1"]),
        (None, "½ - 1½", ["0-1", DRAW]),
        (None, "1:1", [DRAW, DRAW]),
        (None, "0F-2F", ["0F-1F", "1F-0F"]),
        (DRAW, "1.5-0.5", [DRAW, "0-1"]),
        ("0-1", "1-1", ["0-1", "0-1"]),
    ],
)
def test_a_match_score_fills_the_open_games_once(double, first, score, held):
    answer(double.put(first))
    version = answer(double.put(score))
    assert double.held() == held
    assert answer(double.put(score)) == version


def test_a_repeated_result_never_lands_on_the_second_game(double):
    assert answer(double.put("1-0")) == answer(double.put("1-0"))
    assert refusal(double.put("0-1")) == (409, "result_conflict")
    assert refusal(double.put("0-1", game=2, white=1)) == (409, "stale")
    assert double.held() == ["1-0", None]
    answer(double.put("0-1", game=2, white=2))
    assert double.held() == ["1-0", "0-1"]


def test_a_score_changes_a_result_only_as_a_correction(double):
    answer(double.put("0-1"))
    refused = double.put("2-0")
    assert (refusal(refused)[1], refused.json()["stored"]) == ("result_conflict", ["0-1", None])
    assert refusal(double.put("2-0", replaces=["0-1", None]))[1] == "reason_needed"
    assert double.held() == ["0-1", None]
    answer(double.put("2-0", replaces="0-1", reason="Misread"))
    assert refusal(double.put("1-1", replaces="0-2", reason="Misread"))[1] == "result_conflict"
    answer(double.put(None, replaces="2-0", reason="Wrong board"))
    assert double.held() == [None, None]


def test_undoing_a_score_leaves_what_someone_else_has_entered(double, service):
    body = {"name": "Clerk", "role": "clerk"}
    link = answer(service.api.post(f"{double.tournament_path}/invitations", json=body))["link"]
    clerk = {"Authorization": f"Bearer {link.partition('key=')[2]}"}
    path = f"{double.path}/rounds/2/boards/1/result"
    answer(service.public.put(path, json={"result": "1-0"}, headers=clerk))
    answer(double.put("2-0", version=0))
    undone = double.put([None, None], replaces=["1-0", "0-1"], reason="Undone", version=0)
    assert refusal(undone)[1] == "result_conflict"
    assert double.held() == ["1-0", "0-1"]


def test_what_needs_two_games_is_refused_in_a_single_round(small):
    path = "/rounds/5/boards/1/result"
    refused = small.send("PUT", path, result="2-0")
    assert (refused.status_code, refused.json()["place"]) == (422, "result")
    assert "one game a round" in refused.json()["detail"]
    assert refusal(small.send("PUT", path, result="1-0", game=2))[0] == 404
    assert refusal(small.send("PUT", "/rounds/4/byes/1", points="2"))[0] == 422


def test_a_board_is_paired_and_unpaired_whole(double):
    double.do("PUT", "/rounds/2/boards/3", white=6, black=5)
    seats = [(each["game"], each["white"]["id"]) for each in double.get("/boards")["boards"][4:]]
    assert seats == [(1, 6), (2, 5)]
    answer(double.put("1-0", board=2, game=2))
    assert refusal(double.send("DELETE", "/rounds/2/boards/2")) == (409, "in_use")
    double.do("DELETE", "/rounds/2/boards/3")
    double.do("PUT", "/rounds/2/byes/5", points="2")
    assert double.held(3) == []
    assert double.history()[-1] == "Round 2: gave Player 5 a 2-point bye"


def test_what_if_takes_a_score_or_any_one_open_game(service):
    double = Blitz(service, **blitz(earlier=("1-0", None)))
    double.do("PUT", "/rounds/1/boards/2/postponed", postponed=True)
    late = {"round": 1, "board": 2, "game": 2, "result": DRAW}
    report = double.do("POST", "/what-if", results={"1": "½-1½", "2": "0-2"}, games=[late])
    assert report["remaining_games"] == 2
    assert {each["id"]: each["score"] for each in report["players"]}[2] == "3"
    assert double.do("POST", "/what-if", games=[late])["remaining_games"] == 6
    assert refusal(double.send("PUT", "/rounds/1/boards/1/postponed", postponed=True))[0] == 409
