"""Awards by score. Player 1 (5) has the cup, and Players 2 to 31 (3) a medal each.

Players 32 and 33 (2 each) are playing: a win brings a medal, and anything else a ribbon.
"""

import pytest

from tests.service.small import Small, refusal

PRIZES = [
    {"name": "Place", "trophies": ["Cup"]},
    {"name": "Medals", "everyone": "Medal", "min_score": 3},
    {"name": "Ribbons", "everyone": "Ribbon"},
]


@pytest.fixture
def medals(service):
    scores = enumerate([5, *[3] * 30, 2, 2], 1)
    return Small(
        service,
        players=[{"id": n, "name": f"Player {n}", "score": score} for n, score in scores],
        games=[{"round": 5, "board": 1, "white": 32, "black": 33}],
        fully_paired=True,
        prizes=PRIZES,
    )


def counts(small):
    keys = ("least_needed", "most_needed", "handed_over", "due")
    return {x["name"]: [x[key] for key in keys] for x in small.get("/payouts")["by_score"]}


def test_the_pushed_message_counts_many_holders_and_names_few(medals):
    medals.enter(1, "1/2-1/2")
    with medals.service.socket(f"{medals.path}/live") as listener:
        message = listener.until(type="section", state="awaiting_lock")
    assert [award["id"] for award in message["awards"]] == [1, 32, 33]
    assert message["by_score"] == [{"trophy": "Medal", "holders": 30}]


def test_many_are_handed_over_at_once_but_only_those_that_the_director_saw(medals):
    assert counts(medals) == {"Medal": [30, 31, 0, 30], "Ribbon": [1, 2, 0, 0]}
    assert "warnings" not in medals.do("POST", "/handovers", player=2, trophy="Medal")
    seen = medals.get("/payouts")["version"]
    medals.enter(1, "1-0")
    medals.do("POST", "/handovers/all", trophy="Medal", version=seen)
    assert counts(medals) == {"Medal": [31, 31, 30, 1], "Ribbon": [1, 1, 0, 1]}
    assert refusal(medals.send("POST", "/handovers", player=2, trophy="Medal"))[1] == "unsafe"
    assert refusal(medals.send("POST", "/handovers/all", trophy="Cup"))[0] == 422


def test_a_medal_in_the_wrong_hands_is_in_nobody_elses_way(medals):
    medals.do("POST", "/handovers", player=33, trophy="Medal", reason="Leaving early")
    medals.enter(1, "1-0")
    assert medals.get("/payouts")["misplaced_trophies"] == []
    assert "warnings" not in medals.do("POST", "/handovers", player=32, trophy="Medal")
    assert [each["id"] for each in medals.get("/review")["overpaid"]] == [33]


def test_the_exports_say_who_gets_them_and_how_many_to_have_ready(medals):
    def text(kind):
        response = medals.service.api.get(f"{medals.path}/export?kind={kind}&format=csv")
        return response.text.replace('"', "")

    assert "Medal,Medals,30,31" in text("prizes")
    assert text("prizes").count(",Medal") >= 30
    assert "Medals,everyone,all on 3 points or above with no trophy,Medal" in text("setup")
