"""A simulated section that is small enough to work out by hand, loaded into a running service.

Board 1: Player 1 (4) v Player 2 (2½).  Board 2: Player 3 (3) v Player 4 (3).
Board 3: Player 5 (1) v Player 6 (1), who alone can win the U1500 prize.
"""

import time

from tests.service.running import answer


def section_file(**changes):
    standings = [("4", 2100), ("2.5", 2000), ("3", 1900), ("3", 1800), ("1", 1400), ("1", 1300)]
    return {
        "name": "Open",
        "rounds": 5,
        "players": [
            {"id": n, "name": f"Player {n}", "rating": rating, "score": score}
            for n, (score, rating) in enumerate(standings, 1)
        ],
        "games": [{"round": 5, "board": n, "white": 2 * n - 1, "black": 2 * n} for n in (1, 2, 3)],
        "prizes": [
            {"name": "Place", "cash": ["200", "100"], "trophies": ["Cup"]},
            {"name": "U1500", "max_rating": 1499, "cash": ["50"]},
        ],
        **changes,
    }


class Small:
    def __init__(self, service, **changes):
        self.service = service
        self.tournament = service.tournament()
        self.id = service.section(self.tournament, section_file(**changes))
        self.path = f"/api/sections/{self.id}"
        self.tournament_path = f"/api/tournaments/{self.tournament}"

    def send(self, method, path="", /, **body):
        return self.service.api.request(method, self.path + path, json=body or None)

    def do(self, method, path="", /, **body):
        return answer(self.send(method, path, **body))

    def get(self, path=""):
        return self.do("GET", path)

    def enter(self, board, result, **more):
        return self.service.result(self.id, 5, board, result, **more)

    def correct(self, board, old, new):
        return self.enter(board, new, replaces=old, reason="Slip misread")

    def finish(self):
        """Players 1, 3 and 5 win their games, and so 200 and the cup, 100, and 50."""
        return [self.enter(board, "1-0") for board in (1, 2, 3)][-1]

    def cash(self):
        players = self.get("/report")["players"]
        return {p["id"]: p["min_cash"] for p in players if p["min_cash"] not in (None, "0.00")}

    def history(self):
        return [event["text"] for event in self.get("/events")["events"]]

    def overview(self):
        return answer(self.service.api.get(f"{self.tournament_path}/overview"))

    def attention(self):
        return [each["code"] for each in self.overview()["sections"][0]["attention"]]


def refusal(response):
    """The status and code of a problem."""
    assert response.headers["content-type"] == "application/problem+json", response.text
    return response.status_code, response.json()["code"]


def eventually(check):
    """The first true value of `check`, for what a sweep does in its own time."""
    for _ in range(600):
        if found := check():
            return found
        time.sleep(0.1)
    raise AssertionError("it never came true")
