import random

from clinch import prize_report
from tests.outcomes.events import simulated
from tests.outcomes.last_rounds import with_games_left, with_rules
from tests.service.running import answer
from tests.service.small import Small, eventually


def test_chances_are_turned_on_beside_the_section_and_outlast_new_prizes(service):
    small = Small(service)
    assert {line["chance"] for line in small.get("/report")["players"]} == {None}
    small.do("PATCH", chances="even")
    assert small.history()[-1] == "Set chances to even"
    small.do("PUT", "/prizes", prizes=[{"name": "Place", "cash": [90]}])
    assert sum(float(x["expected_cash"]) for x in small.get("/report")["players"]) > 89.9


def test_the_estimates_of_a_large_section_follow_its_clinches(service):
    made = with_games_left(simulated("big-open-all", 1), 10, random.Random(1))
    made = with_rules(made, chances="rating").with_boards()
    path = f"/api/sections/{service.section(service.tournament(), made.to_json())}/report"
    expected = [line.chance for line in prize_report(made).players]
    assert any(0 < each < 1 for each in expected)
    eventually(lambda: [x["chance"] for x in answer(service.api.get(path))["players"]] == expected)
