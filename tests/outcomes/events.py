"""Simulated Swiss events, from a club night to a festival, paired up to their last round."""

import random
from typing import NamedTuple

from clinch import Result, Section
from tests.outcomes.last_rounds import ending


class Event(NamedTuple):
    players: int
    rounds: int
    ratings: tuple[int, int]
    places: list[int]
    classes: list[tuple[int | None, int, list[int]]]
    """The lowest rating, the highest, and the cash."""


EVENTS = {
    "club": Event(30, 4, (900, 2200), [200, 100, 50], [(None, 1799, [60]), (None, 1499, [45])]),
    "weekend": Event(
        80,
        5,
        (900, 2400),
        [500, 300, 200],
        [
            (None, 1999, [160, 80]),
            (None, 1799, [150, 75]),
            (None, 1599, [120]),
            (None, 1399, [100]),
        ],
    ),
    "big-under": Event(
        250, 9, (1700, 1999), [10000, 5000, 2500, 1300, 900, 700, 600, 500, 400, 400], []
    ),
    "big-open": Event(
        220,
        9,
        (2000, 2700),
        [20000, 10000, 5000, 2500, 1300, 1000, 800, 700, 600, 500],
        [(2300, 2449, [4800, 2400, 1500]), (None, 2299, [4600, 2300, 1400])],
    ),
    "one-big-section": Event(
        400,
        9,
        (800, 2650),
        [8000, 4000, 2000, 1500, 1000, 800, 600, 500],
        [(low, low + 199, [2500, 1200, 800, 500]) for low in range(2200, 1000, -200)],
    ),
    "festival": Event(
        1200,
        9,
        (1400, 2700),
        [20000, 15000, 10000, 5000, 3000, 2000, 1500, 1000, 750, 500, *[250] * 10],
        [(None, 2199, [600, 400, 200]), (None, 1899, [550, 350, 150])],
    ),
}


def simulated(name, seed):
    """An event by a name such as "club-all", or "club-10" for one with ten games left."""
    shape, _, left = name.rpartition("-")
    rng = random.Random(seed)
    section = whole_round(EVENTS[shape], rng)
    if left == "all":
        return section
    # The top boards, where the money is, are the likeliest to be still running.
    games = sorted(section.open_games, key=lambda game: game.board * rng.random())[int(left) :]
    ratings = {player.id: player.rating for player in section.players}
    return ending(section, games, [played(ratings[g.white], ratings[g.black], rng) for g in games])


def tangled(shape, seed):
    """The top ten boards open, with lists that cut across the classes, and an unrated limit."""
    rng = random.Random(seed)
    section = whole_round(EVENTS[shape], rng)
    ratings = {player.id: player.rating for player in section.players}
    games = section.open_games[10:]
    section = ending(
        section, games, [played(ratings[g.white], ratings[g.black], rng) for g in games]
    )
    players = [
        player.changed(
            rating=None if rng.random() < 0.12 else player.rating,
            age=rng.randint(8, 75),
            tags=["women"] * (rng.random() < 0.15),
        )
        for player in section.players
    ]
    prizes = [
        *section.prizes,
        {"name": "Senior", "min_age": 55, "cash": [100, 50]},
        {"name": "Junior", "max_age": 17, "cash": [100, 50]},
        {"name": "Women", "tag": "women", "cash": [100, 50], "stacks": seed % 2 == 0},
        {"name": "Unrated", "unrated": "only", "cash": [50]},
    ]
    return section.changed(players=players, prizes=prizes, rules={"unrated_limit": 45})


def scholastic(seed, players=300):
    """A whole last round, for 20 place trophies and three in each of six grades."""
    rng = random.Random(seed)
    section = whole_round(Event(players, 7, (100, 1700), [], []), rng)
    grades = [
        {
            "name": f"Grade {n}",
            "min_grade": n,
            "max_grade": n,
            "trophies": [f"Grade {n} cup {rank}" for rank in (1, 2, 3)],
        }
        for n in range(6)
    ]
    return section.changed(
        players=[player.changed(grade=rng.randrange(6)) for player in section.players],
        prizes=[{"name": "Place", "trophies": [f"Cup {n}" for n in range(1, 21)]}, *grades],
        rules={"clinch_limit": "all"},
    )


def whole_round(event, rng):
    drawn = sorted((rng.randint(*event.ratings) for _ in range(event.players)), reverse=True)
    ratings = dict(enumerate(drawn, 1))
    scores, met, games = dict.fromkeys(ratings, 0), set(), []
    for round_ in range(1, event.rounds + 1):
        for board, pair in enumerate(pairings(scores, met), 1):
            white, black = rng.sample(pair, 2)
            met.add(frozenset(pair))
            result = played(ratings[white], ratings[black], rng) if round_ < event.rounds else None
            games.append(
                {"round": round_, "board": board, "white": white, "black": black, "result": result}
            )
            for player, halves in zip(
                (white, black), result.halves if result else (0, 0), strict=True
            ):
                scores[player] += halves
    prizes = [{"name": "Place", "cash": event.places}] + [
        {"name": f"{low or 0}-{high}", "min_rating": low, "max_rating": high, "cash": cash}
        for low, high, cash in event.classes
    ]
    players = [{"id": n, "name": f"Player {n}", "rating": rating} for n, rating in ratings.items()]
    return Section.parse(
        {"rounds": event.rounds, "players": players, "games": games, "prizes": prizes}
    )


def pairings(scores, met):
    """The top half of each score group against the bottom half, avoiding a second meeting."""
    waiting = sorted(scores, key=lambda player: -scores[player])
    while waiting:
        size = sum(scores[player] == scores[waiting[0]] for player in waiting)
        group = waiting[: size + size % 2]
        waiting = waiting[len(group) :]
        bottom = group[len(group) // 2 :]
        for player in group[: len(group) // 2]:
            opponent = next((x for x in bottom if frozenset((player, x)) not in met), bottom[0])
            bottom.remove(opponent)
            yield player, opponent


def played(white, black, rng):
    if rng.random() < 0.2:
        return Result.DRAW
    expected = 1 / (1 + 10 ** ((black - white) / 400))
    return Result.WHITE_WINS if rng.random() < expected else Result.BLACK_WINS
