"""A simulated blitz section with two games a round, small enough to work out by hand."""


def match(round_, board, white, black, *results):
    seats = [(white, black), (black, white)]
    return [
        {"round": round_, "board": board, "game": number, "white": w, "black": b, "result": result}
        for number, (w, b), result in zip((1, 2), seats, results or (None, None), strict=True)
    ]


def blitz(earlier=("1-0", "0-1"), **changes):
    """Round 2 of 2. Players 1 and 2 have 2 points each, and meet on board 1."""
    return {
        "name": "Blitz",
        "rounds": 2,
        "games_per_round": 2,
        "players": [
            {"id": n, "name": f"Player {n}", "rating": 2100 - 100 * n} for n in range(1, 7)
        ],
        "games": [
            *match(1, 1, 1, 4, "1-0", "0-1"),
            *match(1, 2, 2, 5, *earlier),
            *match(1, 3, 3, 6, "1-0", "1-0"),
            *match(2, 1, 1, 2),
            *match(2, 2, 3, 4),
            *match(2, 3, 5, 6),
        ],
        "prizes": [{"name": "Place", "cash": ["200", "40"]}],
        **changes,
    }
