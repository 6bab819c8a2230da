"""Finding a player among many whose names hold the same letters. The names are made up."""

import pytest

from tests.service.running import answer

CROWD = [f"Player {n} Bolimayu" for n in range(40)]
NAMED = ["Limo Yuma", "Yuma Li", "Li Yu Ma", "YU, LI", "Li Li"]


@pytest.fixture(scope="module")
def find(service):
    tournament = service.tournament()
    for section, names in {"Open": CROWD, "Reserve": NAMED}.items():
        players = [{"id": n, "name": name} for n, name in enumerate(names)]
        service.section(tournament, {"name": section, "players": players})

    def names_found(typed):
        path = f"/api/tournaments/{tournament}/players"
        found = answer(service.public.get(path, params={"q": typed}))["players"]
        return [player["name"] for player in found]

    return names_found


def test_whole_names_come_first_then_whole_words_then_their_starts(find):
    assert find("li yu") == ["YU, LI", "Li Yu Ma", "Yuma Li", "Limo Yuma", *CROWD[:26]]


def test_a_word_that_is_typed_twice_is_looked_for_twice(find):
    assert find("Li Li")[0] == "Li Li"


def test_any_part_of_a_word_is_still_found(find):
    assert (find("olima"), find("olimp"), find(" ")) == (CROWD[:30], [], [])
