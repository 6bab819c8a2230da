from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.service.running import answer
from tests.service.small import Small, refusal, section_file

BOARD_1 = "/rounds/5/boards/1/result"


def test_the_report_covers_every_acknowledged_result(small):
    assert small.get("/report")["banner"].endswith("in progress - 1 clinched, 3 pending")
    version = small.enter(1, "1 - 0")
    report = small.get("/report")
    assert report["version"] == version == 2
    assert report["banner"].endswith("2 clinched, 2 pending")
    assert small.cash() == {1: "200.00"}


def test_repeating_the_stored_result_changes_nothing(small):
    assert small.enter(1, "½-½") == small.enter(1, "=") == small.enter(2, None) == 2


@pytest.mark.parametrize(
    ("body", "code"),
    [
        ({}, "result_conflict"),
        ({"reason": "Slip misread"}, "result_conflict"),
        ({"reason": "Slip misread", "replaces": "1/2-1/2"}, "result_conflict"),
        ({"replaces": "1-0"}, "reason_needed"),
        ({"replaces": "1-0", "reason": " "}, "reason_needed"),
    ],
)
def test_a_change_needs_the_stored_result_and_a_reason(small, body, code):
    small.enter(1, "1-0")
    refused = small.send("PUT", BOARD_1, result="0-1", **body)
    assert refusal(refused) == (409, code)
    assert (refused.json()["stored"], refused.json()["entered_by"]) == ("1-0", "Director")
    assert small.get("/boards")["boards"][0]["result"] == "1-0"


def test_the_history_tells_of_entries_and_corrections(small):
    small.enter(1, "1-0")
    small.correct(1, "1-0", "0-1")
    small.correct(1, "0-1", None)
    assert small.history() == [
        "Created Open with 6 players",
        "Round 5, board 1: Player 1 v Player 2, 1-0",
        "Round 5, board 1: Player 1 v Player 2, 1-0 corrected to 0-1 (Slip misread)",
        "Round 5, board 1: Player 1 v Player 2, 0-1 cleared (Slip misread)",
    ]
    (last,) = small.get("/events?after=3")["events"]
    assert (last["version"], last["who"], last["kind"]) == (4, "Director", "result_entered")
    assert last["at"].endswith("Z")


def test_of_racing_clerks_one_wins_and_the_rest_are_told(small):
    results = ["1-0", "0-1", "1/2-1/2", "0-0", "1F-0F", "0F-1F"]
    with ThreadPoolExecutor(len(results)) as clerks:
        answers = list(clerks.map(lambda each: small.send("PUT", BOARD_1, result=each), results))
    statuses = [each.status_code for each in answers]
    assert sorted(statuses) == [200] + [409] * 5
    assert small.get("/boards")["boards"][0]["result"] == results[statuses.index(200)]


def test_an_entry_for_other_players_than_are_on_the_board_is_stale(small):
    small.do("PUT", "/rounds/5/boards/1", white=2, black=1)
    assert refusal(small.send("PUT", BOARD_1, result="1-0", white=1, black=2)) == (409, "stale")


@pytest.mark.parametrize(
    ("path", "body", "status", "words"),
    [
        (BOARD_1, {"result": "2-0"}, 422, "result: unknown result '2-0'"),
        (BOARD_1, {"reason": "None given"}, 422, "result: is missing"),
        (BOARD_1, {"reslut": "1-0"}, 422, "did you mean 'result'"),
        ("/rounds/5/boards/9/result", {"result": "1-0"}, 404, "board 9 in round 5"),
        ("/rounds/five/boards/1/result", {"result": "1-0"}, 422, "round: "),
    ],
)
def test_bad_input_names_its_place_and_changes_nothing(small, path, body, status, words):
    refused = small.send("PUT", path, **body)
    assert refusal(refused)[0] == status
    assert words in refused.json()["detail"]
    assert small.get()["version"] == 1


def test_a_broken_section_file_is_refused_with_its_place(service):
    path = f"/api/tournaments/{service.tournament()}"
    file = section_file()
    file["games"][1]["white"] = 1
    refused = service.api.post(f"{path}/sections", json=file)
    assert refusal(refused) == (422, "invalid")
    assert refused.json()["place"] == "games[1].white"
    headers = {"Content-Type": "application/json"}
    broken = service.api.post(f"{path}/sections", content='{"name": ', headers=headers)
    assert "is not JSON" in broken.json()["detail"]
    assert answer(service.api.get(path))["sections"] == []


def test_games_without_boards_are_given_some_and_say_so(service):
    small = Small(service, games=[{"round": 5, "white": 1, "black": 2}])
    (game,) = small.get("/boards")["boards"]
    assert (game["board"], game["board_assigned"], game["white"]["name"]) == (1, True, "Player 1")


def test_a_retry_gets_the_first_answer_even_after_a_correction(small):
    def enter(result):
        key = {"Idempotency-Key": small.id}
        return small.service.api.put(small.path + BOARD_1, json={"result": result}, headers=key)

    first = answer(enter("1-0"))
    small.correct(1, "1-0", None)
    assert answer(enter("1-0")) == first
    assert small.get("/boards")["boards"][0]["result"] is None
    assert refusal(enter("0-1")) == (422, "key_reused")


def test_the_public_cannot_write(small):
    refused = small.service.public.put(small.path + BOARD_1, json={"result": "1-0"})
    assert refusal(refused) == (401, "sign_in")
