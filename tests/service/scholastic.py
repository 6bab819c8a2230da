"""Two simulated sections whose schools are few enough to work out by hand.

Upper, board 1: Player 1 (Lincoln, 4) v 2 (Adams, 3).  Board 2: 3 (Lincoln, 2) v 4 (Adams, 2).
Lower, board 1: Player 1 (Lincoln, 3) v 2 (Adams, 3).  Board 2: 3 (Grant, 1) v 4 (Grant, 0).
On the best two, Lincoln has 7, Adams 6 and Grant 1.
"""

from tests.service.running import answer

SCHOOLS = {"name": "Schools", "by": "school", "best": 2, "cash": ["100", "40"], "trophies": ["Cup"]}
_PLAYERS = {
    "Upper": [("Lincoln", "4"), ("Adams", "3"), ("Lincoln", "2"), ("Adams", "2")],
    "Lower": [("Lincoln", "3"), ("Adams", "3"), ("Grant", "1"), ("Grant", "0")],
}


def section_file(name):
    return {
        "name": name,
        "rounds": 5,
        "players": [
            {"id": n, "name": f"{name} Player {n}", "score": score, "teams": {"school": school}}
            for n, (school, score) in enumerate(_PLAYERS[name], 1)
        ],
        "games": [{"round": 5, "board": n, "white": 2 * n - 1, "black": 2 * n} for n in (1, 2)],
        "prizes": [{"name": "Place", "cash": ["200"]}],
    }


def tournament_file(**changes):
    sections = list(map(section_file, _PLAYERS))
    return {"name": "Simulated Scholastic", "sections": sections, "contests": [SCHOOLS], **changes}


class Scholastic:
    """`upper`, `lower`, `contest` and `path`, the tournament's, are the starts of addresses."""

    def __init__(self, service, contests=(SCHOOLS,)):
        self.service = service
        self.tournament = service.tournament("Simulated Scholastic")
        self.path = f"/api/tournaments/{self.tournament}"
        self.ids = [service.section(self.tournament, section_file(name)) for name in _PLAYERS]
        self.upper, self.lower = (f"/api/sections/{each}" for each in self.ids)
        if contests:
            self.contest = f"/api/sections/{self.set_contests(*contests)[0]['id']}"

    def send(self, method, path, /, **body):
        return self.service.api.request(method, path, json=body or None)

    def do(self, method, path, /, **body):
        return answer(self.send(method, path, **body))

    def get(self, path):
        return self.do("GET", path)

    def set_contests(self, *contests):
        return self.do("PUT", f"{self.path}/contests", contests=contests)["contests"]

    def enter(self, section, board, result, replaces=None):
        more = {"replaces": replaces, "reason": "Slip misread"} if replaces else {}
        return self.do("PUT", f"{section}/rounds/5/boards/{board}/result", result=result, **more)

    def finish(self):
        """White wins every game. Lincoln has 9 and the cup, Adams 6 and Grant 2."""
        for section in (self.upper, self.lower):
            for board in (1, 2):
                self.enter(section, board, "1-0")

    def teams(self):
        return {x["name"]: x for x in self.get(f"{self.path}/contests")["contests"][0]["teams"]}

    def scores(self):
        return {name: float(team["score"]) for name, team in self.teams().items()}

    def pay(self, team, amount, **more):
        return self.send(
            "POST",
            f"{self.contest}/payments",
            player=self.teams()[team]["id"],
            amount=amount,
            **more,
        )

    def history(self, path):
        return [event["text"] for event in self.get(f"{path}/events")["events"]]

    def attention(self, key="contests", index=0):
        return [x["code"] for x in self.get(f"{self.path}/overview")[key][index]["attention"]]
