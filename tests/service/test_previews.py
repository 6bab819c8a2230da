"""What happens between a preview and its import."""

from concurrent.futures import ThreadPoolExecutor

from tests.service.club import GAMES, Club, club_file

RESERVE = club_file(name="Reserve", players=[{"id": n, "name": f"Guest {n}"} for n in range(1, 7)])


def names(club):
    return [section["name"] for section in club.overview()["sections"]]


def test_a_result_entered_meanwhile_against_the_file_is_told(service):
    club = Club(service)
    file = club_file(games=[{**game, "result": game["result"] or "1-0"} for game in GAMES])
    club.enter(3, "0-1")
    seen = club.upload(file, path="imports/preview")
    club.enter(1, "0-1")
    club.enter(2, "1-0")
    done = club.upload(file, [{"index": 0, "into": club.id, "version": seen["version"]}])
    (warning,) = done["warnings"]
    assert "since the preview" in warning
    assert "Player 1 v Player 6: the file has 1-0, but 0-1 was entered here" in warning


def test_imports_of_one_new_file_at_once_make_one_section(service):
    for plan in (None, [{"index": 0, "into": None}]):
        club = Club(service)
        with ThreadPoolExecutor() as pool:
            done = list(pool.map(club.upload, [RESERVE] * 4, [plan] * 4))
        assert names(club) == ["Open", "Reserve"]
        assert len({each["into"] for each in done}) == 1


def test_two_previews_of_one_new_file_make_one_section(service):
    club = Club(service)
    previews = [club.upload(RESERVE, path="imports/preview") for _ in range(2)]
    plans = [
        [{key: each[key] for key in ("index", "into", "name", "version")}] for each in previews
    ]
    first = club.upload(RESERVE, plans[0])
    service.result(first["into"], 3, 1, "1-0")
    assert club.upload(RESERVE, plans[1])["into"] == first["into"]
    club.upload(RESERVE, [{"index": 0, "into": None, "name": "Copy"}])
    assert names(club) == ["Open", "Reserve", "Copy"]


def test_a_second_section_of_one_name_is_pointed_out(service):
    club = Club(service)
    for path in ("imports/preview", "imports"):
        (warning,) = club.upload({**RESERVE, "name": "OPEN"}, path=path)["warnings"]
        assert "another section is named OPEN" in warning
