"""Stores what this release writes, for every later release to open.

Run `python -m tests.releases.make` once for a release. It fills tests/releases/X.Y/ with a
simulated tournament: the SQLite database as SQL, its archive, a section file that uses every field,
and what the service said of them. The OpenAPI document goes to tests/releases/openapi/X.Y.json.
What a release stored here is never changed.
"""

import json
import sqlite3
import tempfile
from contextlib import closing
from importlib.metadata import version
from pathlib import Path

from tests.service.running import Running, answer
from tests.service.small import Small, section_file

HERE = Path(__file__).parent
WATCHED = "reserve.json"
# The one field that cannot stand beside the others.
BY_PERCENT = section_file(name="By percent", rules={"based_on": {"percent": "50"}})


def every_field():
    players = [
        {"id": n, "name": f"Player {n}", "rating": 2200 - 150 * n, "age": 8 + 7 * n, "grade": n}
        for n in range(1, 10)
    ]
    players[0] |= {"pairing_number": 11, "member_id": "S0000001", "contact": "Table 1"}
    players[1] |= {"name": "Plåyer 2", "score": "0.5", "tags": ["Club"], "limit": "90"}
    players[2] |= {"prize_score": "1.5"}
    players[6] |= {"rating": None}
    players[7] |= {"ineligible": True}
    players[8] |= {"withdrawn": True}
    rounds = [
        [(1, 5, "1-0"), (6, 2, "0-1"), (3, 7, "1/2-1/2"), (8, 4, "0-1")],
        [(4, 1, "1/2-1/2"), (2, 3, "1/2-1/2"), (7, 6, "0-1"), (5, 8, "1-0")],
    ]
    games = [
        {"round": round_, "board": board, "white": white, "black": black, "result": result}
        for round_, paired in enumerate(rounds, 1)
        for board, (white, black, result) in enumerate(paired, 1)
    ]
    games[0] |= {"colours": False, "board_assigned": True}
    return {
        "name": "Every field",
        "rounds": 2,
        "fully_paired": True,
        "system": "round_robin",
        "players": players,
        "games": games,
        "byes": [{"round": 1, "player": 9, "points": "0.5"}],
        "prizes": [
            {"name": "Place", "cash": [300, 200], "trophies": ["Cup"], "priorities": [1]},
            {
                "name": "Class",
                "min_rating": 1200,
                "max_rating": 1599,
                "cash": [80],
                "unrated": "also",
            },
            {"name": "Seniors", "min_age": 40, "max_age": 99, "cash": [60, 40], "percent_of": 50},
            {"name": "Grades", "min_grade": 3, "max_grade": 6, "trophies": ["Medal"]},
            {"name": "Club", "tag": "Club", "cash": [20], "stacks": True},
            {"name": "Plus", "on_scores": ["1.5"], "cash": [10]},
            {"name": "Upset", "upset": "best", "cash": [15]},
            {"name": "Best game", "special": True, "cash": [25]},
        ],
        "rules": {
            "ties": "hort",
            "rounding": "down_whole",
            "odd_units": "tiebreak",
            "excess": "tie_only",
            "unrated_limit": 30,
            "clear_winner_bonus": 10,
            "include_withdrawn": True,
            "based_on": {
                "goal": 10,
                "entries": 9,
                "guaranteed_percent": 50,
                "guaranteed_places": 1,
                "class_only": True,
                "raised": True,
                "event_fund": 2000,
            },
            "advertised_fund": 700,
            "tiebreaks": ["solkoff", "cumulative"],
            "trophy_order": "first_prizes_first",
            "mark_skipped": True,
            "clinch_limit": "all",
        },
        "rulings": [
            {"kind": "give_prize", "list": "Best game", "rank": 1, "player": 5, "reason": "Judged"},
            {"kind": "playoff", "players": [4, 1], "reason": "Blitz"},
            {"kind": "coin_toss", "players": [6, 5], "reason": "Heads"},
            {"kind": "assign_cash", "player": 6, "amount": 5, "reason": "Left over"},
            {"kind": "override_cash", "player": 7, "amount": 12, "reason": "Appeal"},
        ],
    }


def double_round():
    """The fields that `every_field` has no room for."""
    players = [{"id": n, "name": f"Player {n}", "rating": 2000 - 100 * n} for n in range(1, 6)]
    players[0] |= {"born": "2014-03-09", "adjustment": "-0.5", "separate": True}
    players[1] |= {"teams": {"school": "School 1"}, "official": {"rank": 2, "results": "00000000"}}
    players[4] |= {"replaced_by": 4, "entry_weight": "0.5"}
    rounds = [[(1, 2), (3, 5)], [(1, 3), (2, 4)]]
    games = [
        {
            "round": round_,
            "board": board,
            "game": game,
            "white": pair[game - 1],
            "black": pair[2 - game],
        }
        | ({"postponed": True} if (round_, board, game) == (1, 1, 2) else {"result": "1-0"})
        for round_, paired in enumerate(rounds, 1)
        for board, pair in enumerate(paired, 1)
        for game in (1, 2)
    ]
    medals = {"everyone": "Medal", "min_score": 1, "max_score": 3}
    return {
        "name": "Double round",
        "rounds": 2,
        "games_per_round": 2,
        "currency": "EUR",
        "file_order": {"tiebreaks": ["BH/C1", "DE"], "proposed": ["SB"], "fide_edition": 2024},
        "players": players,
        "games": games,
        "byes": [{"round": 1, "player": 4, "points": 1, "requested": False}],
        "prizes": [
            {"name": "Place", "cash": [100], "trophies": ["Cup"], "ties_too": "Plaque", **medals},
            {"name": "U1800", "max_rating": 1799, "cash": [30], "ties": "lowest_rated"},
        ],
        "rules": {
            "playoff": {"players": "all", "perfect_only": True},
            "clear_winner_bonus": 10,
            "bonus_on_tie": True,
            "least_share": 20,
            "age_on": "2026-01-01",
            "fide_edition": 2024,
        },
    }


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
    folder = HERE / ".".join(version("clinchboard").split(".")[:2])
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
            openapi = answer(api.get("/openapi.json"))
        with closing(sqlite3.connect(database)) as connection:
            (folder / "database.sql").write_text("\n".join(connection.iterdump()) + "\n", "utf-8")
    clerk_key = clerk["link"].partition("key=")[2]
    for name, content in (
        ("sections.json", [every_field(), BY_PERCENT]),
        ("tournament.clinchboard.json", archive),
        ("expected.json", {"tournament": tournament, "clerk_key": clerk_key, "told": facts}),
    ):
        (folder / name).write_text(json.dumps(content) + "\n")
    (HERE / "openapi" / f"{folder.name}.json").write_text(json.dumps(openapi) + "\n")


if __name__ == "__main__":
    main()
