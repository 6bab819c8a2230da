"""Which gaps in the earlier rounds get a note: a lost game does, a late entry does not."""

import pytest

from clinch import Section, prize_report


def noted(rounds, **details):
    """Each round is its games, such as "12 34", and `p5` holds details of Player 5."""
    games = [
        {"round": round_, "white": int(white), "black": int(black), "result": "1-0"}
        for round_, boards in enumerate(rounds, 1)
        for white, black in boards.split()
    ]
    ids = sorted({game[side] for game in games for side in ("white", "black")})
    players = [{"id": n, "name": f"Player {n}", **details.pop(f"p{n}", {})} for n in ids]
    file = {"players": players, "games": games, "fully_paired": True, **details}
    messages = prize_report(Section.parse(file)).messages
    return [each.players for each in messages if each.code == "game_missing"]


GONE, CARRIES = {"withdrawn": True}, {"score": "0.5"}


@pytest.mark.parametrize(
    ("rounds", "details", "players"),
    [
        (["12", "13 24", "14 23"], {}, [(3, 4)]),
        (["12 34", "13", "14 23"], {}, [(2, 4)]),
        (["12 34", "13", "12"], {"p4": GONE}, [(2,)]),
        (["", "12", "13 24"], {f"p{n}": CARRIES for n in range(1, 5)}, [(3, 4)]),
        (["12 34", "13", "13"], {"p2": GONE, "p4": GONE}, []),
        (["12 34", "13 25", "15 23"], {"p4": GONE}, []),
        (["12", "13 24", "14 23"], {"p3": CARRIES, "p4": CARRIES}, []),
        (["12", "13", "23"], {"system": "round_robin"}, []),
    ],
    ids=[
        "first round",
        "second round",
        "against one who left",
        "after unlisted rounds",
        "withdrawals",
        "late entry",
        "late entries with points",
        "odd round robin",
    ],
)
def test_who_lacks_a_game(rounds, details, players):
    assert noted(rounds, **details) == players
