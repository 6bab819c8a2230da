"""Stores what this release writes, for every later release to open.

Run `python -m tests.releases.make` once for a release. It fills tests/releases/X.Y/ with
simulated tournaments: the SQLite database as SQL, their archives, section files with every field,
and what the service said of them. The OpenAPI document goes to tests/releases/openapi/X.Y.json.
What a release stored here is never changed.
"""

import json
import sqlite3
import tempfile
import tomllib
from contextlib import closing
from pathlib import Path

from tests.releases.section_files import BY_PERCENT, double_round, every_field
from tests.releases.whole_event import play_whole_event, told_of_the_whole
from tests.service.running import Running, answer
from tests.service.small import Small, section_file

HERE = Path(__file__).parent
WATCHED = "reserve.json"


def play(service):
    """A tournament with every kind of event. Gives its id."""
    small = Small(service)
    prizes = section_file()["prizes"]
    small.do("PATCH", name="Championship", public_view="everything")
    small.do("PUT", "/prizes", prizes=prizes, rules={"rounding": "up_whole"})
    small.do("POST", "/players", name="Player 7", rating=1200, contact="Table 3")
    small.do("PUT", "/rounds/5/byes/7", points="0.5")
    small.do("POST", "/rulings", kind="coin_toss", players=[3, 4], reason="Too soon")
    small.do("DELETE", f"/rulings/0?version={small.get()['version']}")
    small.finish()
    small.do("POST", "/lock")
    torn = small.do("POST", "/payments", player=1, amount="200", method="cheque", cheque="101")
    small.do("POST", f"/payments/{torn['id']}/void", reason="Torn")
    small.do("POST", "/payments", player=1, amount="200", deduction="20", deduction_for="Entry fee")
    small.do("POST", "/payments", player=3, amount="100")
    small.do("POST", "/handovers", player=1, trophy="Cup")
    small.do("POST", "/unlock", reason="A slip was misread")
    small.correct(2, "1-0", "0-1")
    small.do("POST", "/refunds", player=3, amount="40", method="cheque", cheque="7", reason="Part")
    small.do("PATCH", "/players/7", rating=0)
    note = small.get("/review")["notes"][0]["key"]
    for step in ("dismiss", "restore"):
        small.do("POST", f"/notes/{note}/{step}")
    small.do("POST", "/lock")

    api, tournament = service.api, small.tournament
    answer(api.delete(f"/api/sections/{service.section(tournament, {'name': 'A mistake'})}"))
    answer(api.post(f"/api/sections/{service.section(tournament, every_field())}/lock"))
    service.section(tournament, double_round())
    blitz = service.section(tournament, section_file(name="Blitz"))
    answer(api.patch(f"/api/sections/{blitz}", json={"games_per_round": 2}))
    service.result(blitz, 5, 1, "2-0")
    unfinished = service.section(tournament, BY_PERCENT)
    service.result(unfinished, 5, 1, "1/2-1/2")
    decline_a_question(api, tournament, unfinished)
    shown = {"display_sections": [unfinished], "display_text": "Simulated", "tax_threshold": 150}
    answer(api.patch(small.tournament_path, json=shown))
    return tournament


def decline_a_question(api, tournament, section):
    games = [
        {**game, "result": "1-0" if game["board"] == 1 else None} for game in BY_PERCENT["games"]
    ]
    files = {"files": ("newer.json", json.dumps({**BY_PERCENT, "games": games}))}
    path, choice = f"/api/tournaments/{tournament}/imports", {"index": 0, "into": section}
    preview = api.post(f"{path}/preview", files=files, data={"plan": json.dumps([choice])})
    choice["decline"] = [each["key"] for each in answer(preview)["sections"][0]["questions"]]
    answer(api.post(path, files=files, data={"plan": json.dumps([choice])}))


def told(service, tournament):
    """The facts that the service gives of a tournament, without ids or wording that may improve."""

    def get(path):
        return answer(service.api.get(f"/api/{path}"))

    def only(records, *names):
        return [{name: each.get(name) for name in names} for each in records]

    def section(path):
        report, payouts = get(f"{path}/report"), get(f"{path}/payouts")
        return {
            **only([get(path)], "version", "locked", "public_view", "section")[0],
            "events": only(get(f"{path}/events")["events"], "version", "kind", "who", "at", "data"),
            "state": report["state"],
            "awards": only(report["players"], "id", "min_cash", "max_cash", "trophies"),
            "accounts": only(payouts["players"], "id", "paid", "owed", "overpaid", "tax_report"),
            "setbacks": only(get(f"{path}/review")["setbacks"], "id", "version", "at", "player"),
        }

    found = get(f"tournaments/{tournament}")
    ids = [each["id"] for each in found["sections"]]
    return {
        "name": found["name"],
        "display": [found["display_text"], [ids.index(each) for each in found["display_sections"]]],
        "sections": [section(f"sections/{each}") for each in ids],
    }


def main():
    project = tomllib.loads((HERE.parent.parent / "pyproject.toml").read_text("utf-8"))["project"]
    folder = HERE / project["version"].rpartition(".")[0]
    folder.mkdir()
    with tempfile.TemporaryDirectory() as scratch:
        database = Path(scratch, "clinchboard.db")
        Path(scratch, WATCHED).write_text(json.dumps(section_file(name="Watched")))
        with Running(database, "--watch-folder", scratch) as service:
            tournament = play(service)
            path, api = f"/api/tournaments/{tournament}", service.api
            clerk = answer(api.post(f"{path}/invitations", json={"name": "Clerk", "role": "clerk"}))
            setup = {"name": "Usual", "setup": {"prizes": section_file()["prizes"]}}
            answer(api.post("/api/setups", json=setup, headers={"Idempotency-Key": "stored"}))
            watching = f"/api/tournaments/{service.tournament('Simulated Rapid')}/watches"
            answer(api.post(watching, json={"path": WATCHED}))
            facts = told(service, tournament)
            archive = answer(api.get(f"{path}/archive"))
            whole = play_whole_event(service)
            whole_event = {
                "tournament": whole,
                "told": told(service, whole),
                "above": told_of_the_whole(service, whole),
            }
            whole_archive = answer(api.get(f"/api/tournaments/{whole}/archive"))
            openapi = answer(api.get("/openapi.json"))
        with closing(sqlite3.connect(database)) as connection:
            (folder / "database.sql").write_text("\n".join(connection.iterdump()) + "\n", "utf-8")
    clerk_key = clerk["link"].partition("key=")[2]
    for name, content in (
        ("sections.json", [every_field(), BY_PERCENT, double_round()]),
        ("tournament.clinchboard.json", archive),
        ("whole_event.clinchboard.json", whole_archive),
        ("whole_event.expected.json", whole_event),
        ("expected.json", {"tournament": tournament, "clerk_key": clerk_key, "told": facts}),
    ):
        (folder / name).write_text(json.dumps(content) + "\n")
    (HERE / "openapi" / f"{folder.name}.json").write_text(json.dumps(openapi) + "\n")


if __name__ == "__main__":
    main()
