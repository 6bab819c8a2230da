"""One choice of when clinch detection starts, for all of a tournament's sections."""

import json

from tests.service.running import answer
from tests.service.small import Small, section_file


def limit_of(service, section):
    return answer(service.api.get(f"/api/sections/{section}"))["clinch_limit"]


def test_new_sections_take_the_answer_unless_their_file_has_another(service):
    body = {"name": "Scholastic", "clinch_limit": "all"}
    tournament = answer(service.api.post("/api/tournaments", json=body))["id"]
    plain = service.section(tournament, section_file())
    own = service.section(tournament, section_file(name="Own", rules={"clinch_limit": 4}))
    assert [limit_of(service, each) for each in (plain, own)] == ["all", 4]


def test_a_file_that_fills_an_empty_section_leaves_its_limit(service):
    body = {"name": "Scholastic", "clinch_limit": "all"}
    tournament = answer(service.api.post("/api/tournaments", json=body))["id"]
    empty = service.section(tournament, {"name": "Open"})
    file = {"files": ("open.json", json.dumps(section_file()))}
    answer(service.api.post(f"/api/tournaments/{tournament}/imports", files=file))
    assert answer(service.api.get(f"/api/sections/{empty}"))["section"]["players"]
    assert limit_of(service, empty) == "all"


def test_one_change_reaches_every_section_that_is_not_locked(service):
    locked = Small(service)
    locked.do("POST", "/lock", version=locked.finish())
    assert locked.overview()["clinch_limit"] == 10
    others = [
        service.section(locked.tournament, section_file(name=name, rules={"clinch_limit": limit}))
        for name, limit in (("A", 1), ("B", 2))
    ]
    assert locked.overview()["clinch_limit"] is None
    answer(service.api.patch(locked.tournament_path, json={"clinch_limit": "all"}))
    assert [limit_of(service, each) for each in (locked.id, *others)] == [10, "all", "all"]
    assert locked.overview()["clinch_limit"] == "all"
    assert answer(service.api.get(f"/api/sections/{others[0]}/report"))["state"] == "final_round"

    answer(service.api.patch(f"/api/sections/{others[0]}", json={"clinch_limit": 1}))
    answer(service.api.patch(locked.tournament_path, json={"clinch_limit": "all"}))
    assert limit_of(service, others[0]) == "all"
    history = answer(service.api.get(f"{locked.tournament_path}/events"))["events"]
    assert [each["text"] for each in history] == ["Lifted the clinch limit in every section"]
