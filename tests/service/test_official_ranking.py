"""A file's order and ranking in a live section."""

from tests.formats.test_rankings import CROSSTABLE
from tests.service.running import answer
from tests.service.test_imports import imported

RUNNING = CROSSTABLE.replace("3w1;2.5", "3w;1.5").replace("1b0;1;4", "1b;1;4")
RUNNING = (
    RUNNING.replace("1.5;1;4", "1.5;3;4")
    .replace(";2;2;2.5", ";2;1;2.5")
    .replace(";2;3;2", ";2;2;2")
)


def test_it_comes_with_the_last_file_and_outlasts_a_change_of_prizes(small):
    service = small.service
    section = imported(small, RUNNING.encode(), [{"index": 0, "into": None, "rounds": 3}])["into"]
    prizes = [{"name": "Place", "trophies": ["First", "Second"]}]
    answer(service.api.put(f"/api/sections/{section}/prizes", json={"prizes": prizes}))
    assert "ranking_to_come" in [each["code"] for each in service.report(section)["messages"]]

    plan = [{"index": 0, "into": section}]
    assert imported(small, CROSSTABLE.encode(), plan)["changes"]
    assert imported(small, CROSSTABLE.encode(), plan)["changes"] == []
    report = service.report(section)
    assert [each["winners"] for each in report["prizes"]] == [[1], [2]]
    assert report["tiebreaks"] == ["Official ranking"]
    choices = answer(service.api.get(f"/api/sections/{section}/tiebreaks"))
    assert (choices["file"], choices["proposed"]) == (["official"], ["SB"])
