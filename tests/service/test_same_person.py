"""One person under two names: the question that a file raises, and merging two rows."""

import pytest

from tests.service.club import GAMES, PLAYERS, Club, byes, club_file
from tests.service.small import refusal

FULL = {"id": 7, "name": "Latecomer, Seventh", "rating": 1250}
FILE = club_file(players=[*PLAYERS, FULL], byes=byes(7, "0.5", "0.5", "1"))


@pytest.mark.parametrize(
    ("name", "rating"),
    [("Sev Latecomer", 1200), ("S. Latecomer", None), ("Sevvy", 900), ("Sevnth Latcommer", 1520)],
)
def test_a_player_typed_another_way_is_asked_about_and_not_doubled(service, name, rating):
    club = Club(service)
    club.do("POST", "/players", name=name, rating=rating, score="1", limit="40")
    waiting = club.upload(FILE)
    (question,) = waiting["questions"]
    assert question["text"].endswith("Is this the same person?")
    assert (waiting["players"], waiting["changes"]) == (7, [])

    assert club.answer(FILE, accept=[question])["questions"] == [{**question, "accepted": True}]
    assert club.get()["section"]["players"][6:] == [{**FULL, "limit": "40"}]
    assert club.scores()[FULL["name"]] == 2
    again = club.upload(FILE)
    assert (again["questions"], again["changes"]) == ([], [])


def test_a_name_and_a_rating_that_the_file_corrects_together(service):
    club = Club(service)
    file = club_file(players=[*PLAYERS[:5], {"id": 6, "name": "Newname", "rating": 1111}])
    asked = club.upload(file)
    assert (len(asked["questions"]), asked["changes"]) == (1, [])
    club.answer(file, accept=asked["questions"])
    assert club.get()["section"]["players"] == file["players"]


def test_a_stranger_is_added_unasked(service):
    club = Club(service)
    club.do("POST", "/players", name="Another Guest", rating=900)
    done = club.upload(FILE)
    assert (done["players"], done["questions"][0]["kind"]) == (8, "withdrawal")


@pytest.fixture
def doubled(service):
    """The typed row, 7, has a game, a ruling and a payment. The file's row, 8, has two byes."""
    club = Club(service, players=[*PLAYERS, {"id": 0, "name": "Player 0"}], byes=byes(0, "0", "0"))
    club.do("POST", "/players", name="Sev Latecomer", score="1", limit="40", tags=["junior"])
    club.do("PUT", "/rounds/3/boards/4", white=7, black=0)
    club.enter(4, "1-0")
    club.do("POST", "/rulings", kind="playoff", players=[7, 2], reason="Blitz")
    club.do("POST", "/rulings", kind="coin_toss", players=[3, 4], reason="Heads")
    club.do("POST", "/payments", player=7, amount="10", cheque="12", reason="Leaving early")
    club.do("POST", "/players", **{**FULL, "id": 8})
    for round_ in (1, 2):
        club.do("PUT", f"/rounds/{round_}/byes/8", points="0.5")
    club.do("PUT", "/rounds/3/byes/8", points="0")
    return club


@pytest.mark.parametrize(("gone", "kept"), [(7, 8), (8, 7)])
def test_merging_two_rows_loses_no_game_ruling_or_payment(doubled, gone, kept):
    done = doubled.do("POST", f"/players/{gone}/merge", into=kept)
    assert done["warnings"][0].startswith("Points so far are now 0")
    assert len(done["warnings"]) == (2 if kept == 7 else 1)
    section = doubled.get()["section"]
    (row,) = section["players"][7:]
    assert (row["id"], row["rating"], row["limit"], row["tags"]) == (kept, 1250, "40", ["junior"])
    assert doubled.scores()[row["name"]] == 2
    assert [each["players"] for each in section["rulings"]] == [[kept, 2], [3, 4]]
    board = doubled.get("/boards")["boards"][3]
    assert (board["white"]["id"], board["result"]) == (kept, "1-0")
    assert board["entered_by"]
    sheet = doubled.get("/payouts")
    (paid,) = (each for each in sheet["players"] if each["payments"])
    assert (paid["id"], paid["payments"][0]["cheque"], sheet["totals"]["paid"]) == (
        kept,
        "12",
        "10.00",
    )
    assert any(text.startswith("Removed") for text in doubled.history())


def test_two_who_cannot_be_one_are_not_merged(service):
    club = Club(service, games=GAMES[:3])
    version = club.get()["version"]
    refused = club.send("POST", "/players/1/merge", into=2)
    assert refusal(refused) == (409, "in_use")
    assert "both have a game in round 1" in refused.json()["detail"]
    assert refusal(club.send("POST", "/players/1/merge", into=1)) == (422, "invalid")
    assert refusal(club.send("POST", "/players/1/merge", into=99)) == (404, "not_found")
    assert club.get()["version"] == version


def test_a_no_adds_the_newcomer(service):
    club = Club(service)
    club.do("POST", "/players", name="Eighth Latecomer")
    assert club.answer(FILE, decline=club.upload(FILE)["questions"])["players"] == 8
