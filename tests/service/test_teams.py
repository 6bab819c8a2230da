import pytest

from clinch_service.team_names import similar_names
from tests.service.running import answer
from tests.service.scholastic import Scholastic


@pytest.fixture
def event(service):
    return Scholastic(service)


def seats(event, *players):
    return [{"section": event.ids[section], "id": id_} for section, id_ in players]


@pytest.mark.parametrize(
    ("one", "other", "offered"),
    [
        ("Lincoln Elem", "Lincoln Elementary", True),
        ("Lincoln", "Lincoln Elementary School", True),
        ("Lincoln H.S.", "Lincoln High School", True),
        ("St. Mary's", "Saint Marys", True),
        ("Lincon Elementary", "Lincoln Elementary", True),
        ("Oakwood", "Oak Wood", True),
        ("P.S. 11", "PS 11", True),
        ("The Knights Chess Club", "Knights", True),
        ("Lincoln Middle", "Lincoln High", False),
        ("Lincoln ES", "Lincoln MS", False),
        ("Lincoln", "Lincoln Park", False),
        ("PS 11", "PS 111", False),
        ("Knights A", "Knights B", False),
        ("Madison", "Monroe", False),
        ("???", "School", False),
    ],
)
def test_names_that_may_be_one_teams(one, other, offered):
    assert bool(list(similar_names([one, other]))) == offered
    assert bool(list(similar_names([other, one]))) == offered


def test_a_near_duplicate_is_offered_and_merged_only_when_asked(event):
    teams = f"{event.path}/teams"
    players = seats(event, (0, 3), (1, 1))
    assert event.do("POST", teams, by="School", name="Lincon", players=players)["changed"] == 2
    (offer,) = event.get(f"{teams}/similar")["similar"]
    assert offer["teams"] == [{"name": "Lincon", "players": 2}, {"name": "Lincoln", "players": 1}]
    assert event.scores() == {"Adams": 6, "Lincon": 5, "Lincoln": 4, "Grant": 1}
    event.do("POST", f"{teams}/rename", by="school", names=["LINCON"], name="Lincoln")
    assert event.scores() == {"Lincoln": 7, "Adams": 6, "Grant": 1}
    assert event.get(f"{teams}/similar") == {"similar": []}


def test_a_change_that_one_section_refuses_is_made_in_none(event):
    event.finish()
    event.do("POST", f"{event.lower}/lock")
    rename = {"by": "school", "names": ["Adams"], "name": "Grant"}
    refused = event.send("POST", f"{event.path}/teams/rename", **rename).json()
    assert (refused["code"], refused["detail"][:15]) == ("locked", "Lower is locked")
    unknown = event.send("POST", f"{event.path}/teams", by="x", players=seats(event, (0, 9)))
    assert unknown.json()["place"] == "players[0]"
    assert event.scores() == {"Lincoln": 9, "Adams": 6, "Grant": 2}


def test_pairs_whose_names_have_the_same_words_stay_apart(event):
    def enter(*players):
        return event.send(
            "POST", f"{event.path}/pairs", by="doubles", players=seats(event, *players)
        )

    assert answer(enter((0, 1), (1, 2)))["name"] == "Upper Player 1 & Lower Player 2"
    assert answer(enter((0, 2), (1, 1)))["name"] == "Upper Player 2 & Lower Player 1 (2)"
    assert enter((0, 1), (0, 3)).json()["code"] == "in_use"
    assert enter((0, 3), (0, 3)).json()["place"] == "players"
    first = event.get(f"{event.path}/teams")["players"][0]
    assert set(first["teams"]) == {"school", "doubles"}


def test_a_players_teams_are_public_only_while_the_contest_is(event):
    path = f"{event.path}/teams/of/{event.ids[0]}/2?view=public"
    assert [team["name"] for team in event.get(path)["teams"]] == ["Adams"]
    event.do("PATCH", event.contest, public_view="nothing")
    assert event.get(path) == {"teams": []}
