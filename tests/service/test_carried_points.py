"""No point counts twice, and after an import each score is the file's or the director is told."""

import pytest

from tests.service.club import GAMES, PLAYERS, Club, byes, club_file

LATE = {"id": 7, "name": "Player 7", "rating": 1250}


@pytest.fixture
def club(service):
    return Club(service)


def with_late_entry(*points):
    return club_file(players=[*PLAYERS, LATE], byes=byes(7, *points))


def standings(*scores):
    return "Name,Rating,Score\n" + "".join(
        f"{each['name']},{each['rating']},{score}\n"
        for each, score in zip(PLAYERS, scores, strict=True)
    )


def test_points_so_far_give_way_to_the_byes_that_explain_them(club):
    club.do("POST", "/players", **LATE, score="1")
    for _ in range(2):
        done = club.upload(with_late_entry("0.5", "0.5", "0"))
        assert [each["text"] for each in done["questions"] if each["kind"] != "withdrawal"] == []
        assert (club.scores()["Player 7"], done["warnings"]) == (1, [])


def test_points_that_the_file_does_not_explain_are_asked_about_with_true_totals(club):
    club.do("POST", "/players", **LATE, score="1")
    file = with_late_entry("0.5", "0", "0")
    question = club.upload(file)["questions"][0]
    assert "the file has a score of 0.5 where the section has 1." in question["text"]
    assert club.scores()["Player 7"] == 1
    club.answer(file, accept=[question])
    assert club.scores()["Player 7"] == 0.5


def test_points_so_far_give_way_to_byes_that_are_typed_in(club):
    club.do("POST", "/players", **LATE, score="1")
    for round_, points in enumerate(["0.5", "0.5", "0"], 1):
        club.do("PUT", f"/rounds/{round_}/byes/7", points=points)
    assert club.scores()["Player 7"] == 1


def finish_with_a_wrong_result(club):
    for board, result in enumerate(["0-1", "1-0", "1-0"], 1):
        club.enter(board, result)


def test_standings_against_a_typed_result_ask_about_that_game(club):
    finish_with_a_wrong_result(club)
    file = standings(3, 2, 1.5, 1, 0, 1.5)
    (question,) = club.upload(file)["questions"]
    assert question["text"].startswith(
        "Round 3, Player 1 v Player 6: the file's scores mean 1-0, but 0-1 was entered here."
    )
    assert club.answer(file, accept=[question])["warnings"] == []
    club.correct(1, "0-1", "1-0")
    assert [club.scores()[f"Player {n}"] for n in range(1, 7)] == [3, 2, 1.5, 1, 0, 1.5]


@pytest.mark.parametrize("cleared_first", [False, True])
def test_a_score_that_was_taken_gives_way_to_the_corrected_result(club, cleared_first):
    finish_with_a_wrong_result(club)
    file = standings(3, 2, 1.5, 1, 0, 2.5)
    (question,) = club.upload(file)["questions"]
    assert "Player 1 v Player 6 (0-1) in round 3" in question["text"]
    club.answer(file, accept=[question])
    assert "Player 1" in club.notes()["points_counted_twice"]
    if cleared_first:
        club.correct(1, "0-1", None)
    club.correct(1, None if cleared_first else "0-1", "1-0")
    assert club.scores()["Player 1"] == 3
    assert "points_counted_twice" not in club.notes()


def test_a_score_that_stays_other_than_the_files_is_told(service):
    club = Club(service, players=[*PLAYERS, LATE], byes=byes(7, "1", "1", "1"))
    done = club.upload(club_file(players=[*PLAYERS, LATE]))
    assert done["warnings"][-1].endswith("check the results of Player 7")


def test_a_game_missing_from_an_earlier_round_is_noted(service):
    club = Club(service, games=GAMES[:4] + GAMES[5:])
    finish_with_a_wrong_result(club)
    assert "round 2 has no game or bye for Player 2 and Player 6" in club.notes()["game_missing"]
    assert "game_missing" in [each["code"] for each in club.get("/report?view=public")["messages"]]
    assert "notes" in club.attention()
    assert "game_missing" in [each["code"] for each in club.get("/payouts")["doubts"]]
    for player in (2, 6):
        club.do("PUT", f"/rounds/2/byes/{player}", points="0")
    assert "game_missing" not in club.notes()


@pytest.mark.parametrize(
    ("fields", "words"),
    [
        ({"name": "PLAYER 1"}, "Player 1 (#1) is in this section already"),
        ({"pairing_number": 3}, "Player 3 has the pairing number 3 already"),
        ({"score": "7"}, "7 so far is more than 3 rounds"),
        ({"prize_score": "7"}, "7 is more than 3 rounds"),
    ],
)
def test_a_doubtful_player_is_taken_with_a_warning(club, fields, words):
    added = club.do("POST", "/players", **{"name": "Player 7", **fields})
    assert words in added["warnings"][0]
    assert "warnings" not in club.do("PATCH", f"/players/{added['id']}", rating=1000)
    asked = club.do("POST", "/players/preview?player=2", **fields)
    assert club.get()["version"] == added["version"] + 1
    assert asked["warnings"] == club.do("PATCH", "/players/2", **fields)["warnings"] != []
