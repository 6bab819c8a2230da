"""A simulated three-round club event with every game listed, and its files."""

import json

from tests.service.running import answer
from tests.service.small import Small

ROUNDS = [
    [(1, 4, "1-0"), (2, 5, "1-0"), (3, 6, "1/2-1/2")],
    [(1, 3, "1-0"), (2, 6, "0-1"), (4, 5, "1-0")],
    [(1, 6, None), (2, 4, None), (3, 5, None)],
]
PLAYERS = [{"id": n, "name": f"Player {n}", "rating": 2000 - 100 * n} for n in range(1, 7)]
GAMES = [
    {"round": round_, "board": board, "white": white, "black": black, "result": result}
    for round_, games in enumerate(ROUNDS, 1)
    for board, (white, black, result) in enumerate(games, 1)
]


def club_file(**changes):
    return {"name": "Open", "rounds": 3, "players": PLAYERS, "games": GAMES, **changes}


def byes(player, *points):
    return [{"round": n, "player": player, "points": each} for n, each in enumerate(points, 1)]


class Club(Small):
    def __init__(self, service, **changes):
        super().__init__(service, **club_file(**changes))

    def enter(self, board, result, round_=3, **more):
        return self.service.result(self.id, round_, board, result, **more)

    def upload(self, file, plan=None, path="imports"):
        sent = self.service.api.post(
            f"{self.tournament_path}/{path}",
            files={"files": ("file", file if isinstance(file, str) else json.dumps(file))},
            data={"plan": json.dumps(plan)} if plan else None,
        )
        return answer(sent)["sections"][0]

    def answer(self, file, **answers):
        """Imports the file again, with the questions in `accept` or `decline`."""
        keys = {name: [each["key"] for each in given] for name, given in answers.items()}
        return self.upload(file, [{"index": 0, "into": self.id, **keys}])

    def scores(self):
        return {each["name"]: float(each["score"]) for each in self.get("/report")["players"]}

    def notes(self):
        return {each["code"]: each["text"] for each in self.get("/report")["messages"]}
