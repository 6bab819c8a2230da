"""Simulated section files that between them use every field."""

from tests.service.small import section_file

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
                "reentry_weight": "0.5",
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
            "chances": "rating",
            "outside_fund": True,
        },
    }
