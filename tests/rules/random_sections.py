"""Small simulated sections under random prize set-ups, for seeded property tests."""

from clinch import Section
from clinch.standings.us_chess import US_CHESS

AMOUNTS = [10, 20, 25, 40, 50, 60, 75, 100, 100, 150, 200, "33.33", 300, 500]
CATEGORIES = [
    {"max_rating": 1999},
    {"max_rating": 1799},
    {"max_rating": 1599, "unrated": "also"},
    {"max_rating": 1399},
    {"min_rating": 1800, "max_rating": 1999},
    {"min_rating": 1600, "max_rating": 1799},
    {"min_rating": 1500, "max_rating": 1899},
    {"unrated": "only"},
    {"max_age": 12},
    {"min_grade": 3, "max_grade": 8},
    {"tag": "women"},
]
FIDE_CODES = [
    *("DE", "DE/P", "WIN", "WON", "BPG", "BWG", "PS", "PS/C1", "REP", "STD", "TPN", "TPN/R"),
    *("BH", "BH/C1", "BH/C2", "BH/M1", "BH/M2", "BH/P", "BH/C1/P", "BH/R", "FB", "FB/C1"),
    *("AOB", "AOB/F", "SB", "SB/C1", "SB/C2", "SB/P", "KS", "KS/L+1", "KS/L-2", "RTNG"),
    *("ARO", "ARO/C1/U1400", "ARO/M1/U1400", "TPR/U1400", "PTP/U1400", "APRO/U1400", "APPO/U1400"),
]
RESULTS = ["1-0", "0-1", "1/2-1/2"] * 8 + ["1F-0F", "0F-1F", "0F-0F", "0-0", "1/2-0"]


def random_player(rng, number, limits):
    player = {
        "id": number,
        "name": f"Player {number}",
        "rating": rng.choice([None, 1300, 1450, 1550, 1650, 1750, 1850, 1950, 2100, 2300]),
        "age": rng.choice([None, 9, 12, 30]),
        "grade": rng.choice([None, 2, 5]),
        "tags": ["women"] * (rng.random() < 0.3),
        "withdrawn": rng.random() < 0.05,
        "ineligible": rng.random() < 0.05,
    }
    if limits and rng.random() < 0.25:
        player["limit"] = rng.choice([0, 15, 20, "30.50", 60, 100, 120])
    return player


def random_cash(rng, most):
    amounts = [rng.choice(AMOUNTS) for _ in range(rng.randint(1, most))]
    return amounts if rng.random() < 0.1 else sorted(amounts, key=float, reverse=True)


def plain_lists(rng):
    categories = rng.sample(CATEGORIES, rng.randint(0, 5))
    lists = [
        {"name": f"List {n}", "cash": random_cash(rng, 3), **c} for n, c in enumerate(categories)
    ]
    if rng.random() < 0.9:
        lists.append({"name": "Place", "cash": random_cash(rng, 5)})
    rng.shuffle(lists)
    return lists


def all_sorts_of_lists(rng):
    lists = plain_lists(rng)
    for each in lists:
        each["stacks"] = rng.random() < 0.15
        if rng.random() < 0.4:
            each["trophies"] = [
                rng.choice([f"{each['name']} cup {n}"] * 4 + [None]) for n in (1, 2, 3)
            ]
            if rng.random() < 0.4:
                each["priorities"] = [rng.choice([None, 1, 2, 3]) for _ in range(3)]
        if rng.random() < 0.1:
            each |= {"percent_of": "777", "cash": ["33.3", "20"]}
    extras = [
        {"name": "Plus", "on_scores": ["3", "2.5", "2"], "cash": ["50", "25", "12.50"]},
        {"name": "Upset", "upset": rng.choice(["best", "sum"]), "cash": ["30", "10"]},
        {"name": "Giant killer", "upset": "best", "trophies": ["Sling"]},
        {"name": "Best game", "special": True, "cash": ["25"], "trophies": ["Book"]},
    ]
    return lists + [each for each in extras if rng.random() < 0.2]


def random_rules(rng):
    choices = {
        "ties": ["pool", "pool", "rank", "hort"],
        "rounding": ["up_cent", "up_whole", "down_cent", "down_whole"],
        "odd_units": ["organiser", "tiebreak"],
        "excess": ["float_down", "tie_only"],
        "unrated_limit": [None, None, "25", "70"],
        "clear_winner_bonus": [None, None, "35"],
        "include_withdrawn": [False, True],
        "mark_skipped": [False, True],
        "trophy_order": ["highest_class_first", "first_prizes_first"],
        "tiebreaks": [None, [], rng.sample(sorted(US_CHESS), 3)],
        "based_on": [None, None, {"percent": "60"}, {"goal": 17, "guaranteed_places": 1}],
    }
    return {key: rng.choice(values) for key, values in choices.items()}


def random_rounds(rng, ids, rounds):
    games, byes = [], []
    for round_ in range(1, rounds + 1):
        waiting = rng.sample(ids, len(ids))
        while waiting:
            white = waiting.pop()
            if not waiting or rng.random() < 0.1:
                byes.append({"round": round_, "player": white, "points": rng.choice([0, 0.5, 1])})
            else:
                game = {"white": white, "black": waiting.pop(), "result": rng.choice(RESULTS)}
                games.append({"round": round_, **game})
    return games, byes


def random_rulings(rng, ids, lists):
    rulings = [
        {"kind": "assign_cash", "player": rng.choice(ids), "amount": "10"},
        {"kind": "override_cash", "player": rng.choice(ids), "amount": "15"},
        {"kind": "playoff", "players": rng.sample(ids, 2)},
        {"kind": "coin_toss", "players": rng.sample(ids, 3)},
        *(
            {"kind": "give_prize", "list": each["name"], "rank": 1, "player": rng.choice(ids)}
            for each in lists
            if each.get("trophies", [None])[0]
        ),
    ]
    return [ruling | {"reason": "As announced"} for ruling in rulings if rng.random() < 0.15]


def random_section(rng, *, every_option=True):
    """A finished section. Without `every_option` it has only pooled cash lists."""
    players = [random_player(rng, n, every_option) for n in range(1, rng.randint(5, 14))]
    rounds = rng.randint(1, 3)
    games, byes = random_rounds(rng, [player["id"] for player in players], rounds)
    data = {"rounds": rounds, "players": players, "games": games, "byes": byes}
    if not every_option:
        return Section.parse(data | {"prizes": plain_lists(rng), "fully_paired": True})
    if rng.random() < 0.1:
        rng.choice(players)["prize_score"] = "1.5"
    lists = all_sorts_of_lists(rng)
    section = Section.parse(data | {"prizes": lists, "rules": random_rules(rng)})
    ids = [player.id for player in section.players if section.limit_of(player) != 0]
    rulings = random_rulings(rng, ids, lists) if len(ids) > 2 else []
    return section.changed(rulings=rulings, fully_paired=True)
