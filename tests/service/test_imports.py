import json

import pytest

from tests.service.running import answer
from tests.service.small import Small, eventually, refusal, section_file


def saved(*results, **changes):
    """The small section as a pairing program would save it: these results, and no prizes."""
    file = section_file(prizes=[], **changes)
    for game, result in zip(file["games"], results, strict=False):
        game["result"] = result
    return json.dumps(file).encode()


def send(small, data, plan=None, path="imports", **more):
    return small.service.api.post(
        f"{small.tournament_path}/{path}",
        files={"files": ("open.json", data)},
        data={"plan": json.dumps(plan)} if plan else None,
        **more,
    )


def imported(*arguments, **more):
    (section,) = answer(send(*arguments, **more))["sections"]
    return section


def results(small):
    return [game["result"] for game in small.get("/boards")["boards"]]


def test_a_newer_file_is_previewed_then_applied_once_as_ordinary_events(small):
    small.do("PATCH", "/players/1", limit="150", tags=["club"])
    before = small.get()
    preview = imported(small, saved("1-0"), path="imports/preview")
    assert preview["into"] == small.id
    assert preview["changes"] == ["Round 5, board 1: Player 1 v Player 2, 1-0"]
    assert small.get() == before

    done = imported(small, saved("1-0"))
    assert small.history()[-1:] == done["changes"] == preview["changes"]
    again = imported(small, saved("1-0"))
    assert (again["changes"], again["version"]) == ([], done["version"])
    for kept in ("players", "prizes"):
        assert small.get()["section"][kept] == before["section"][kept]


def test_a_file_overrules_a_result_entered_here_only_on_the_directors_word(small):
    small.enter(1, "1-0")
    small.enter(2, "1-0")
    (question,) = imported(small, saved("0-1", None, "0-1"))["questions"]
    assert results(small) == ["1-0", "1-0", "0-1"]
    plan = [{"index": 0, "into": small.id, "accept": [question["key"]]}]
    imported(small, saved("0-1", None, "1-0"), plan)
    assert results(small) == ["0-1", "1-0", "1-0"]


def test_a_correction_is_told_even_where_the_file_also_moves_the_game(small):
    imported(small, saved("1-0", "1-0"))
    file = json.loads(saved("0-1", "1-0"))
    file["games"][0]["board"] = 7
    file["games"][1] |= {"white": 4, "black": 3, "result": "0-1"}
    assert imported(small, json.dumps(file).encode())["changes"] == [
        "Round 5: changed the board or colours of Player 1 v Player 2, Player 4 v Player 3",
        "Round 5, board 7: Player 1 v Player 2, 1-0 corrected to 0-1",
    ]
    assert results(small) == ["0-1", None, "0-1"]


def test_a_file_undoes_no_pairing_that_was_made_here(small):
    small.do("DELETE", "/rounds/5/boards/3")
    small.do("PUT", "/rounds/5/boards/2", white=3, black=5)
    small.do("PUT", "/rounds/5/boards/3", white=4, black=6)
    done = imported(small, saved())
    assert ([each["kind"] for each in done["questions"]], done["changes"]) == (["pairing"], [])
    plan = [{"index": 0, "into": small.id, "accept": [done["questions"][0]["key"]]}]
    imported(small, saved(), plan)
    assert [game["black"]["id"] for game in small.get("/boards")["boards"]] == [2, 4, 6]


@pytest.mark.parametrize("seat", ["boards/3", "byes/7"])
def test_a_file_puts_back_no_game_or_bye_that_was_removed_here(service, seat):
    late = {
        "players": [*section_file()["players"], {"id": 7, "name": "Player 7"}],
        "byes": [{"round": 5, "player": 7, "points": "1"}],
    }
    small = Small(service, **late)
    small.do("DELETE", f"/rounds/5/{seat}")
    done = imported(small, saved(**late))
    (question,) = done["questions"]
    assert ("That was removed here" in question["text"], done["changes"]) == (True, [])


def test_a_file_asks_before_it_changes_a_player_who_was_added_here(small):
    small.do("POST", "/players", name="Player 7", rating=1450)
    players = [*section_file()["players"], {"id": 7, "name": "Player 7", "rating": 1550}]
    (question,) = imported(small, saved(players=players))["questions"]
    assert "1450 was entered here" in question["text"]
    assert small.get()["section"]["players"][-1]["rating"] == 1450


def test_a_file_asks_before_it_brings_back_a_player_who_was_removed_here(service):
    players = [*section_file()["players"], {"id": 7, "name": "Player 7", "score": "4"}]
    small = Small(service, players=players)
    small.do("DELETE", "/players/7")
    done = imported(small, saved("1-0", players=players))
    assert (done["players"], results(small)[0]) == (6, "1-0")
    plan = [{"index": 0, "into": small.id, "accept": [done["questions"][0]["key"]]}]
    assert imported(small, saved("1-0", players=players), plan)["changes"] == ["Added Player 7"]


def test_a_file_does_not_restore_a_result_that_was_cleared_here(small):
    imported(small, saved("1-0"))
    small.correct(1, "1-0", None)
    assert len(imported(small, saved("1-0"))["questions"]) == 1
    assert results(small)[0] is None


def test_a_preview_goes_stale_with_a_correction_but_not_with_a_result(small):
    plan = [{"index": 0, "into": small.id, "version": small.enter(1, "1-0")}]
    small.enter(2, "1-0")
    imported(small, saved(None, None, "1-0"), plan)
    small.correct(1, "1-0", "0-1")
    assert refusal(send(small, saved(), plan)) == (409, "stale")


def test_a_locked_section_takes_no_file(small):
    imported(small, saved("1-0", "1-0", "1-0"))
    small.do("POST", "/lock")
    assert refusal(send(small, saved("1-0", "1-0", "0-1"))) == (409, "locked")


def test_an_exported_section_imports_again_whole_and_a_retry_adds_no_second(small):
    small.do("PATCH", "/players/1", limit="150", contact="Room 12", age=40)
    small.do("POST", "/rulings", kind="playoff", players=[3, 4], reason="Blitz")
    small.enter(1, "1-0")
    file, plan = small.send("GET", "/file").content, [{"index": 0, "into": None}]
    copy, retry = (imported(small, file, plan, headers={"Idempotency-Key": small.id}) for _ in "12")
    assert copy == retry
    assert len(small.overview()["sections"]) == 2
    held = answer(small.service.api.get(f"/api/sections/{copy['into']}"))["section"]
    assert held == small.get()["section"]


def test_a_side_event_with_a_few_of_the_same_players_is_a_new_section(small):
    names = ["Player 1", "Player 2", "Guest A", "Guest B", "Guest C"]
    players = [{"id": n, "name": name} for n, name in enumerate(names)]
    file = json.dumps({"name": "Blitz", "players": players}).encode()
    assert imported(small, file, path="imports/preview")["into"] is None


@pytest.mark.parametrize(
    ("data", "plan", "words"),
    [
        (saved("1-0")[:-40], None, "open.json: line 1"),
        (b"", None, "open.json: is empty"),
        (saved(), [{"index": 1}], "plan[0].index"),
        (saved(), [{"index": 0, "into": "other"}], "plan[0].into"),
        (saved(), {"index": 0}, "plan: should be a list"),
    ],
    ids=["cut", "empty", "index", "into", "plan"],
)
def test_a_broken_upload_says_why_and_changes_nothing(small, data, plan, words):
    refused = send(small, data, plan)
    assert refusal(refused) == (422, "invalid")
    assert words in refused.json()["detail"]
    assert [section["version"] for section in small.overview()["sections"]] == [1]


def watch(small, path, **more):
    return small.service.api.post(f"{small.tournament_path}/watches", json={"path": path, **more})


def test_a_watched_file_is_followed_and_a_half_written_one_only_warns(small, watch_folder):
    def warning():
        return small.overview()["watches"][0]["warning"]

    file = watch_folder / f"{small.id}.json"
    file.write_bytes(saved("1-0"))
    assert file.name in answer(small.service.api.get("/api/watchable"))["files"]
    watched = answer(watch(small, file.name, section=small.id))
    assert (results(small), warning()) == (["1-0", None, None], None)

    file.write_bytes(saved("1-0", "0-1")[:-40])
    assert eventually(warning).startswith(f"Nothing was changed. {file.name}: line 1")
    assert results(small) == ["1-0", None, None]

    small.enter(3, "1-0")
    file.write_bytes(saved("1-0", "0-1", "0-1"))
    eventually(lambda: results(small) == ["1-0", "0-1", "1-0"])
    assert "import it by hand" in warning()
    assert small.get("/events")["events"][-1]["who"] == f"Watched file {file.name}"
    answer(small.service.api.delete(f"{small.tournament_path}/watches/{watched['id']}"))
    assert small.overview()["watches"] == []


def test_a_watched_file_stops_asking_what_the_director_has_declined(service, watch_folder):
    away = {
        "players": [*section_file()["players"], {"id": 7, "name": "Player 7", "score": "4"}],
        "byes": [{"round": 5, "player": 7, "points": "0"}],
    }
    small = Small(service, **away)
    file = watch_folder / f"{small.id}.json"
    file.write_bytes(saved(**away))
    answer(watch(small, file.name))
    assert "Have they withdrawn?" in small.overview()["watches"][0]["warning"]

    (question,) = imported(small, saved(**away))["questions"]
    plan = [{"index": 0, "into": small.id, "decline": [question["key"]]}]
    first, second = (imported(small, saved(**away), plan) for _ in "12")
    assert (first["version"], second["version"], second["questions"]) == (2, 2, [question])
    assert small.overview()["watches"][0]["warning"] is None
    file.write_bytes(saved("1-0", **away))
    eventually(lambda: results(small)[0] == "1-0")
    assert small.overview()["watches"][0]["warning"] is None


def test_one_file_of_a_rating_report_is_watched_with_the_others(small, watch_folder, shared):
    folder = watch_folder / small.id
    folder.mkdir()
    for part in (shared / "real-files/uschess-dbf/swisssys_two_player_test").iterdir():
        (folder / part.name.lower()).write_bytes(part.read_bytes())
    answer(watch(small, f"{small.id}/thexport.dbf"))
    assert [section["players"] for section in small.overview()["sections"]] == [6, 2]
    players = folder / "tdexport.dbf"
    players.write_bytes(players.read_bytes()[:-40])
    eventually(lambda: "tdexport.dbf: is truncated" in str(small.overview()["watches"]))


def test_an_archived_tournament_no_longer_follows_its_file(small, watch_folder):
    current, file = Small(small.service), watch_folder / f"{small.id}.json"
    file.write_bytes(saved())
    for each in (small, current):
        answer(watch(each, file.name))
    answer(small.service.api.patch(small.tournament_path, json={"archived": True}))
    for played in (["1-0", None, None], ["1-0", "0-1", None]):
        file.write_bytes(saved(*played))
        eventually(lambda played=played: results(current) == played)
    assert results(small) == [None] * 3


def test_a_watched_file_makes_its_sections_once(service, watch_folder):
    small = Small(service)
    small.do("DELETE")
    file = watch_folder / f"{small.id}.json"
    file.write_bytes(saved())
    answer(watch(small, file.name))
    (section,) = small.overview()["sections"]
    answer(service.api.delete(f"/api/sections/{section['id']}"))
    file.write_bytes(saved("1-0"))
    assert "fits no section" in eventually(lambda: small.overview()["watches"][0]["warning"])
    assert small.overview()["sections"] == []


def test_only_files_under_the_watch_folder_can_be_watched(small, watch_folder, tmp_path):
    outside = tmp_path / "open.json"
    outside.write_bytes(saved("1-0"))
    (watch_folder / f"{small.id}.link").symlink_to(outside)
    for path in (str(outside), f"../{tmp_path.name}/open.json", f"{small.id}.link", ".", "a\0"):
        assert refusal(watch(small, path)) == (422, "invalid")
    assert small.overview()["watches"] == []
    assert f"{small.id}.link" not in answer(small.service.api.get("/api/watchable"))["files"]


def test_a_watched_file_that_becomes_a_link_out_is_not_followed(small, watch_folder, tmp_path):
    file, outside = watch_folder / f"{small.id}.json", tmp_path / "open.json"
    file.write_bytes(saved())
    outside.write_bytes(saved("1-0"))
    answer(watch(small, file.name))
    file.unlink()
    file.symlink_to(outside)
    assert "not a file in the" in eventually(lambda: small.overview()["watches"][0]["warning"])
    assert results(small) == [None] * 3


def test_an_entry_list_makes_a_section(small):
    entries = b"Name,Rating\nGuest A,1500\nGuest B,1400\n"
    made = imported(small, entries)
    assert (made["into"] != small.id, made["players"], made["round"]) == (True, 2, 0)


def test_a_section_that_is_only_a_name_takes_a_file_whole(small):
    small.do("POST", "/rulings", kind="playoff", players=[3, 4], reason="Blitz")
    empty = small.service.section(small.tournament, {"name": "Reserve"})
    imported(small, small.send("GET", "/file").content, [{"index": 0, "into": empty}])
    held = answer(small.service.api.get(f"/api/sections/{empty}"))["section"]
    assert held == {**small.get()["section"], "name": "Reserve"}


def test_a_watched_file_waits_for_an_unlock_and_another_save(small, watch_folder):
    file = watch_folder / f"{small.id}.json"
    file.write_bytes(saved("1-0", "1-0", "1-0"))
    answer(watch(small, file.name))
    small.do("POST", "/lock")
    file.write_bytes(saved("1-0", "1-0", "0-1"))
    assert "is locked" in eventually(lambda: small.overview()["watches"][0]["warning"])
    small.do("POST", "/unlock", reason="Board 3 was misreported")
    file.write_bytes(saved("1-0", "1-0", "0-1"))
    eventually(lambda: results(small)[2] == "0-1")
    assert small.overview()["watches"][0]["warning"].startswith("the file changes Player 5 v")


def test_a_side_event_with_the_same_players_is_offered_as_a_new_section(small):
    boards = [(1, 3), (2, 5), (4, 6)]
    games = [{"round": 5, "white": w, "black": b, "result": "1-0"} for w, b in boards]
    imported(small, saved("1-0", "1-0", "1-0"))
    blitz = saved(name="Blitz", games=games)
    offer = imported(small, blitz, path="imports/preview")
    assert offer["into"] is None
    assert "looks like another event" in offer["warnings"][0]
    assert send(small, blitz).status_code == 422
    assert imported(small, blitz, [{"index": 0, "into": None}])["into"] != small.id


def test_which_column_is_which_is_remembered(small):
    text = b"Vuoden cup\nPelaaja;Vahvuus;Pisteet;Seura\nAa Aa;1500;2,5;X\nBb Bb;1400;1;Y\n"
    assert "has no table of players" in send(small, text).json()["detail"]
    columns = answer(send(small, text, path="imports/columns"))["columns"]
    assert columns[2] == {
        **{"heading": "Pisteet", "kind": "other", "recognised": False},
        "examples": ["2,5", "1"],
    }
    kinds = {"Pelaaja": "name", "VAHVUUS": "rating", "Pisteet": "total"}
    answer(small.service.api.put(f"{small.tournament_path}/headings", json={"headings": kinds}))

    later = Small(small.service)
    made = imported(later, text)["into"]
    first = answer(later.service.api.get(f"/api/sections/{made}"))["section"]["players"][0]
    assert (first["name"], first["rating"], first["score"]) == ("Aa Aa", 1500, "2.5")
    columns = answer(send(later, text, path="imports/columns"))["columns"]
    assert [each["kind"] for each in columns] == ["name", "rating", "total", "other"]
