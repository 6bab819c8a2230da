"""Simulated Swiss sections: players, prizes, and every round played out in advance."""

import random
from collections import Counter
from typing import Any

from clinch import Result, Section
from clinch.tournament import Contest

ROUNDS = 5

# Each section's name, size, range of ratings and prizes.
_SECTIONS: list[tuple[str, int, tuple[int, int], list[dict[str, Any]]]] = [
    (
        "Open",
        32,
        (1750, 2450),
        [
            {"name": "Place", "cash": [600, 350, 200, 100], "trophies": ["Champion's cup"]},
            {"name": "U2200", "max_rating": 2199, "cash": [150, 75]},
            {"name": "U2000", "max_rating": 1999, "cash": [120, 60]},
        ],
    ),
    (
        "Under 1800",
        28,
        (1200, 1799),
        [
            {"name": "Place", "cash": [300, 150, 80]},
            {"name": "U1600", "max_rating": 1599, "cash": [100, 50]},
            {"name": "U1400", "max_rating": 1399, "cash": [80]},
        ],
    ),
    (
        "Juniors",
        24,
        (500, 1300),
        [
            {"name": "Place", "cash": [100, 50], "trophies": ["Gold", "Silver", "Bronze"]},
            {"name": "U800", "max_rating": 799, "trophies": ["U800 medal"]},
        ],
    ),
    ("Scholastic", 30, (300, 1200), [{"name": "Place", "trophies": ["1st", "2nd", "3rd"]}]),
]
_SCHOOLS = [f"Simulated School {letter}" for letter in "ABCDEF"]

CONTEST = Contest.parse(
    {
        "name": "Scholastic teams",
        "by": "school",
        "sections": ["Scholastic"],
        "best": 4,
        "least": 2,
        "cash": [100, 50],
        "trophies": ["Gold team cup", "Silver team cup", "Bronze team cup"],
    }
)


def simulated_sections(rng: random.Random) -> list[Section]:
    """Finished sections, with no two players of the same name."""
    sections, first = [], 1
    for name, size, span, prizes in _SECTIONS:
        ratings = dict(enumerate(sorted(rng.sample(range(*span), size), reverse=True), first))
        players = [{"id": n, "name": f"Player {n}", "rating": ratings[n]} for n in ratings]
        for player in players if name in (CONTEST.sections or ()) else ():
            player["teams"] = {"school": rng.choice(_SCHOOLS)}
        file = {"name": name, "rounds": ROUNDS, "players": players, "prizes": prizes}
        sections.append(Section.parse({**file, "games": _games(rng, ratings)}))
        first += size
    return sections


def _games(rng: random.Random, ratings: dict[int, int]) -> list[dict[str, Any]]:
    games: list[dict[str, Any]] = []
    scores: Counter[int] = Counter()
    met: set[frozenset[int]] = set()
    for round_ in range(1, ROUNDS + 1):
        waiting = sorted(ratings, key=lambda player: (-scores[player], rng.random()))
        for board in range(1, len(ratings) // 2 + 1):
            white = waiting.pop(0)
            black = next((p for p in waiting if frozenset((white, p)) not in met), waiting[0])
            waiting.remove(black)
            met.add(frozenset((white, black)))
            result = _played(rng, ratings[white] - ratings[black])
            scores.update(dict(zip((white, black), result.halves, strict=True)))
            seat = {"round": round_, "board": board, "white": white, "black": black}
            games.append({**seat, "result": result})
    return games


def _played(rng: random.Random, advantage: int) -> Result:
    if rng.random() < 0.2:
        return Result.DRAW
    expected = 1 / (1 + 10 ** (-advantage / 400))
    return Result.WHITE_WINS if rng.random() < expected else Result.BLACK_WINS
