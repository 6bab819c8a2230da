"""Simulated tournaments for the pages to show, set up and played through the API."""

from tests.service.running import answer

LAST_ROUND = "PARTIAL RESULTS - Final round in progress - "
AWAITING_LOCK = "PARTIAL RESULTS - All results in - awaiting the director's lock"
IN_PROGRESS = "PARTIAL RESULTS - Tournament in progress - prizes are NOT final"


def section_file(standings, boards, prizes, **fields):
    """Round 5 of 5, with `standings` as (score, rating) of Player 1, Player 2 and so on."""
    return {
        "name": "Open",
        "rounds": 5,
        "fully_paired": True,
        "players": [
            {"id": number, "name": f"Player {number}", "score": score, "rating": rating}
            for number, (score, rating) in enumerate(standings, 1)
        ],
        "games": [
            {"round": 5, "board": board, "white": white, "black": black, "result": None}
            for board, (white, black) in enumerate(boards, 1)
        ],
        "prizes": prizes,
        **fields,
    }


def three_games(**fields):
    """Player 1 has clinched 1,500. Boards 1 and 2 decide 2nd, and board 3 the class prize."""
    return {
        **section_file(
            [("4", 2200), ("2.5", 2100), ("2.5", 2000), ("2.5", 1900), ("1", 1700), ("1", 1600)],
            [(1, 2), (3, 4), (5, 6)],
            [
                {"name": "Place", "cash": ["1500", "125"]},
                {"name": "U1800", "max_rating": 1799, "cash": ["60"]},
            ],
        ),
        **fields,
    }


def barring():
    """Player 5 gets 50 after any win or draw on the one open board, and nothing after 0-0."""
    return section_file(
        [("3.5", 1700), ("3.5", 1700), ("3.5", 2000), ("3.5", 2000), ("3", 1600)],
        [(1, 2)],
        [
            {"name": "Place", "cash": ["200", "100"]},
            {"name": "U1800", "max_rating": 1799, "cash": ["50", "50"]},
        ],
    )


def many_winners(count):
    """A finished section in which `count` players share the prizes."""
    return section_file([("3", 1500)] * count, [], [{"name": "Place", "cash": ["10"] * count}])


def many_games(count, **fields):
    """Everyone starts from no points, and board 1 is Player 1 against Player 2."""
    boards = [(2 * board - 1, 2 * board) for board in range(1, count + 1)]
    prizes = [{"name": "Place", "cash": ["100"]}]
    return section_file([("0", 1500)] * 2 * count, boards, prizes) | fields


class Hall:
    """One tournament on a running server, as its director's script would drive it."""

    def __init__(self, server, name="Simulated Open"):
        self.server = server
        self.id = server.tournament(name)
        self.display = f"{server.url}/display/{self.id}"
        self.watch = f"{server.url}/watch/{self.id}"

    def send(self, method, path, **body):
        return answer(self.server.api.request(method, f"/api{path}", json=body or None))

    def add(self, file, public_view=None):
        section = self.server.section(self.id, file)
        if public_view:
            self.change(section, public_view=public_view)
        return section

    def change(self, section, **fields):
        self.send("PATCH", f"/sections/{section}", **fields)

    def announce(self, **fields):
        self.send("PATCH", f"/tournaments/{self.id}", **fields)

    def enter(self, section, board, result, round_=5):
        self.server.result(section, round_, board, result)

    def lock(self, section):
        self.send("POST", f"/sections/{section}/lock")

    def report(self, section):
        return self.server.report(section)
