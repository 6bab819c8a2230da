"""A simulated tournament with all that stands above a section, and what the service says of it."""

import json

from tests.service.running import answer
from tests.service.small import section_file

SCHOOLS = {
    "name": "Schools",
    "by": "school",
    "best": 2,
    "least": 2,
    "cash": ["90"],
    "trophies": ["Shield"],
    "tiebreaks": ["solkoff"],
    "coin_toss": ["School 1", "School 0"],
}
PAIRS = {"name": "Pairs", "by": "doubles", "best": 2, "mixed": True, "max_average_rating": 2199}


def _with_teams(name):
    file = section_file(name=name)
    for player in file["players"]:
        player["name"] = f"{name} {player['name']}"
        player["teams"] = {"school": f"School {player['id'] % 2}"}
    return file


def play_whole_event(service):
    """Gives its id."""
    tournament = service.tournament("Simulated Scholastic")
    path = f"/api/tournaments/{tournament}"

    def do(method, below="", **body):
        return answer(service.api.request(method, path + below, json=body or None))

    first, second, mistake = (service.section(tournament, _with_teams(x)) for x in "ABC")
    do("PATCH", currency="EUR", based_on={"goal": 15}, clinch_limit="all", display_text="Simulated")
    do("PUT", "/contests", contests=[SCHOOLS, {**PAIRS, "sections": ["A"]}])
    do("PUT", "/headings", headings={"Oyuncu": "name"})
    answer(service.api.patch(f"/api/sections/{mistake}", json={"currency": "GBP"}))
    answer(service.api.delete(f"/api/sections/{mistake}"))
    newer = _with_teams("B") | {"file_order": {"tiebreaks": ["BH/C1"]}}
    answer(service.api.post(f"{path}/imports", files={"files": ("b.json", json.dumps(newer))}))
    for section in (first, second):
        for board in (1, 2, 3):
            service.result(section, 5, board, "1-0")
    schools = do("GET")["contests"][0]["id"]
    for each in (first, schools):
        answer(service.api.post(f"/api/sections/{each}/lock"))
    winner = max(service.report(schools)["players"], key=lambda team: float(team["min_cash"]))
    payment = {"player": winner["id"], "amount": "90"}
    answer(service.api.post(f"/api/sections/{schools}/payments", json=payment))

    do("PATCH", "/prize-giving", order=[schools, first], hold_back=True)
    call = do("GET", "/prize-giving")["sections"][0]["calls"][0]["key"]
    for action in ("call", "back", "call"):
        do("POST", "/prize-giving/steps", action=action, section=schools, key=call)
    do("PATCH", "/prize-giving", on_display=None)
    do("PATCH", display_sections=[first])
    return tournament


def told_of_the_whole(service, tournament):
    def get(path):
        return answer(service.api.get(f"/api/{path}"))

    def history(path):
        return [[x["kind"], x["who"], x["at"], x["data"]] for x in get(f"{path}/events")["events"]]

    def contest(path):
        accounts = get(f"{path}/payouts")["players"]
        return [history(path), [[x["name"], x["paid"], x["owed"]] for x in accounts]]

    path = f"tournaments/{tournament}"
    giving = get(f"{path}/prize-giving")
    return {
        "history": history(path),
        "contests": [contest(f"sections/{each['id']}") for each in get(path)["contests"]],
        "teams": [
            [[x["name"], x["score"], x["min_cash"], x["trophies"]] for x in each["teams"]]
            for each in get(f"{path}/contests")["contests"]
        ],
        "called": [[x["called"] for x in each["calls"]] for each in giving["sections"]],
        "hold_back": giving["hold_back"],
    }
