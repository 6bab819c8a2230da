from tests.service.running import answer
from tests.service.small import refusal

PLACE = {"name": "Place", "cash": ["60", "40"], "percent_of": "1000"}


def test_a_preview_gives_amounts_and_warnings_and_stores_nothing(small):
    lists = [PLACE, {"name": "U1000", "max_rating": 999, "cash": ["50"]}]
    preview = small.do("POST", "/prizes/preview", prizes=lists, rules={"based_on": {"percent": 50}})
    assert preview["amounts"] == {"Place": ["300.00", "200.00"], "U1000": ["25.00"]}
    assert (preview["total"], preview["eligible"]) == ("525.00", {"Place": 6, "U1000": 0})
    warnings = [(warning["code"], warning["place"]) for warning in preview["warnings"]]
    assert warnings == [("check_class_setup", "prizes[1]")]
    assert preview["cleared"]["prizes"][1] == {"name": "U1000", "max_rating": 999}
    assert small.get()["version"] == 1


def test_a_previews_total_has_the_bonus_as_scaled(small):
    rules = {"clear_winner_bonus": 50, "based_on": {"percent": 50}}
    preview = small.do("POST", "/prizes/preview", prizes=[PLACE], rules=rules)
    assert (preview["bonus"], preview["total"]) == ("25.00", "525.00")


def test_a_preview_numbers_the_trophies_in_either_order(small):
    lists = [
        {"name": "U1400", "max_rating": 1399, "trophies": ["A", "B"], "priorities": [1, 2]},
        {"name": "U1800", "max_rating": 1799, "trophies": ["C", "D"]},
        {"name": "Place", "trophies": [None, "E"]},
    ]
    for order, higher, lower in (
        ("highest_class_first", [2, 3], [4, 5]),
        ("first_prizes_first", [2, 4], [3, 5]),
    ):
        preview = small.do("POST", "/prizes/preview", prizes=lists, rules={"trophy_order": order})
        assert preview["priorities"] == {"Place": [None, 1], "U1800": higher, "U1400": lower}


def test_a_set_up_that_cannot_work_names_its_field(small):
    upside_down = {"name": "B", "min_rating": 1799, "max_rating": 1600}
    refused = small.send("PUT", "/prizes", prizes=[PLACE, upside_down])
    assert (*refusal(refused), refused.json()["place"]) == (422, "invalid", "prizes[1].max_rating")


def test_two_directors_cannot_overwrite_each_others_prizes_unawares(small):
    small.enter(1, "1-0")
    small.do("PATCH", clinch_limit=20)
    small.do("PUT", "/prizes", prizes=[PLACE], version=1)
    assert refusal(small.send("PUT", "/prizes", prizes=[], version=1)) == (409, "stale")
    assert small.cash() == {1: "600.00"}


def test_a_saved_set_up_replaces_its_namesake_and_loads_elsewhere(small):
    api = small.service.api

    def saved():
        return [
            each for each in answer(api.get("/api/setups"))["setups"] if each["name"] == small.id
        ]

    for setup in ({}, {"prizes": [PLACE]}):
        answer(api.post("/api/setups", json={"name": small.id, "setup": setup}))
    (kept,) = saved()
    small.do("PUT", "/prizes", **kept["setup"])
    assert small.get()["section"]["prizes"] == [PLACE]
    answer(api.delete(f"/api/setups/{kept['id']}"))
    assert saved() == []


def test_the_fund_splitter(service):
    split = service.api.post("/api/split", json={"fund": 1000, "shares": "50/30/17"})
    assert answer(split) == {
        "amounts": ["516.00", "309.00", "175.00"],
        "percents": ["51.55", "30.93", "17.53"],
        "total": "1000.00",
    }
    zeros = service.api.post("/api/split", json={"fund": 1000, "shares": "0/0"})
    assert zeros.json()["place"] == "shares"


def test_an_announcement_is_read_into_a_set_up_that_can_be_set(small):
    text = "$300-150, U1500 $75. Free parking"
    read = answer(small.service.api.post("/api/announcement", json={"text": text}))
    assert float(read["total"]) == 525
    assert "parking" in " ".join(read["unplaced"])
    small.do("PUT", "/prizes", **read["setup"])
    small.finish()
    assert small.cash() == {1: "300.00", 3: "150.00", 5: "75.00"}
