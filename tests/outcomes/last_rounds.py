"""Simulated sections in their last round."""

import json
import random

from clinch import Section
from clinch.awards import Awarder
from clinch.outcomes.position import Position
from clinch.section.results import ORDINARY_RESULTS
from tests.rules.random_sections import (
    FIDE_CODES,
    all_sorts_of_lists,
    plain_lists,
    random_cash,
    random_player,
    random_rounds,
    random_rules,
    random_rulings,
)


def shared_position(shared, name):
    return Section.parse(json.loads((shared / "positions" / f"{name}.json").read_text()))


def with_trophies(section):
    """A trophy for every cash prize."""
    return section.changed(
        prizes=[
            each.changed(trophies=[f"{each.name} trophy {n + 1}" for n in range(len(each.cash))])
            for each in section.prizes
        ]
    )


def with_rules(section, **rules):
    return section.changed(rules=section.rules.changed(**rules))


def ending(section, games, results):
    ended = zip(games, results, strict=True)
    return section.with_results(
        {(game.round, game.board, game.game): result for game, result in ended}
    )


def with_games_left(section, count, rng):
    games = rng.sample(section.open_games, max(len(section.open_games) - count, 0))
    return ending(section, games, rng.choices(ORDINARY_RESULTS, k=len(games)))


def random_last_round(seed, most_open=4):
    """A small section under a random set-up, with up to so many games still open."""
    rng = random.Random(seed)
    every_option = rng.random() < 0.8
    count = rng.randint(4, 2 * most_open + 7)
    players = [random_player(rng, number, every_option) for number in range(1, count + 1)]
    ids = [player["id"] for player in players]
    rounds = rng.choice([1, 2, 2, 3, 3, 4, 9])
    games, byes = [], []
    while not any(game["round"] == rounds for game in games):
        games, byes = random_rounds(rng, ids, rounds)
    last = [game for game in games if game["round"] == rounds]
    for game in rng.sample(last, min(len(last), rng.randint(1, most_open))):
        game |= {"result": None, "colours": rng.random() < 0.9}
    if rng.random() < 0.2:
        for player in players:
            player["score"] = rng.choice([0, 0.5, 1])
    data = {"rounds": rounds, "players": players, "games": games, "byes": byes}
    if not every_option:
        return Section.parse(data | {"prizes": plain_lists(rng)}).with_boards()

    if rng.random() < 0.15:
        rng.choice(players)["prize_score"] = rng.choice([1, 1.5, 2])
    lists = all_sorts_of_lists(rng)
    system = rng.choice(["swiss", "swiss", "round_robin"])
    section = Section.parse(data | {"prizes": lists, "rules": random_rules(rng), "system": system})
    ids = [player.id for player in section.players if section.limit_of(player) != 0]
    rulings = random_rulings(rng, ids, lists) if len(ids) > 2 else []
    return section.changed(rulings=rulings).with_boards()


def classes_with_limits(seed):
    """Rating bands with nobody in common and a limit or two, which random set-ups seldom are."""
    rng = random.Random(seed)
    section = random_last_round(seed)
    bands = [
        {
            "name": f"From {low}",
            "min_rating": low,
            "max_rating": low + 299,
            "cash": random_cash(rng, 3),
        }
        for low in (1300, 1600, 1900)
    ]
    limited = rng.sample([player.id for player in section.players], rng.randint(1, 2))
    players = [
        each.changed(limit=rng.choice([5, 30]) if each.id in limited else None)
        for each in section.players
    ]
    rules = {
        "ties": rng.choice(["pool", "pool", "rank", "hort"]),
        "excess": rng.choice(["float_down", "float_down", "tie_only"]),
    }
    prizes = [{"name": "Place", "cash": random_cash(rng, 2)}, *bands]
    return section.changed(players=players, prizes=prizes, rules=rules, rulings=[])


def overlapping_with_limits(seed, most_open=4):
    """Lists that cut across each other, limits that bind, and most players near the top."""
    rng = random.Random(seed)
    section = random_last_round(seed, most_open)
    tags = ["senior", "junior", "women"]
    players = [
        each.changed(
            tags=[tag for tag in tags if rng.random() < 0.35],
            limit=rng.choice([None] * 5 + [20, 35]),
        )
        for each in section.players
    ]
    prizes = [
        {"name": "Place", "cash": random_cash(rng, 3)},
        {"name": "U1800", "max_rating": 1799, "cash": random_cash(rng, 2)},
        {"name": "Unrated", "unrated": "only", "cash": random_cash(rng, 1)},
        *({"name": tag, "tag": tag, "cash": random_cash(rng, 2)} for tag in tags),
    ]
    prizes[-1]["stacks"] = rng.random() < 0.3
    rules = {"unrated_limit": 45, "ties": rng.choice(["pool"] * 4 + ["rank", "hort"])}
    return section.changed(players=players, prizes=prizes, rules=rules, rulings=[])


def with_linked_games(seed, most_open=4):
    """An earlier game is open too, so that some players have two."""
    section = random_last_round(seed, most_open - 1)
    playing = {player for game in section.open_games for player in (game.white, game.black)}
    earlier = [g for g in section.games if g.result and playing & {g.white, g.black}]
    return ending(section, [random.Random(seed).choice(earlier)], [None]) if earlier else section


def as_really_run(section, seed, most_open=4):
    """With some of a playoff, a re-entry, double rounds, awards by score and mixed tie rules."""
    rng = random.Random(f"{seed} as run")
    rules, lists = section.rules.to_json(), [each.to_json() for each in section.prizes]
    players = [each.to_json() for each in section.players]
    if rng.random() < 0.5:
        few = len(Position(Awarder(section), ORDINARY_RESULTS).leaders) <= 5 and rng.random() < 0.7
        rules["playoff"] = {"players": "all" if few else 2, "perfect_only": rng.random() < 0.2}
        lists.append({"name": "Title", "trophies": ["Title", "Plate"][: rng.randint(1, 2)]})
    if rng.random() < 0.3:
        rules |= {"clear_winner_bonus": 35, "bonus_on_tie": True}
    if rng.random() < 0.5:
        for each in (
            each for each in lists if any(each.get("trophies", ())) and _by_standing(each)
        ):
            each["ties_too"] = rng.choice([None, f"{each['name']} tied"])
        medals = {"name": "Medals", "everyone": "Medal", "min_score": rng.choice([1, 1.5, 2])}
        ribbons = {"name": "Ribbons", "everyone": "Ribbon", "max_score": rng.choice([None, 1])}
        lists += [
            medals | {"stacks": rng.random() < 0.3},
            ribbons | rng.choice([{}, {"tag": "women"}]),
        ]
    if rng.random() < 0.5 and rules.get("ties") != "hort":
        rules["least_share"] = rng.choice([None, 20, 50])
        for each in filter(_by_standing, lists):
            each["ties"] = rng.choice([None, None, "pool", "rank", "lowest_rated"])
    if rng.random() < 0.3:
        old, new = rng.sample(players, 2)
        same = {"name": new["name"], "member_id": "30000001"}
        old |= rng.choice([same, {"replaced_by": new["id"]}]) | {"entry_weight": "0.5"}
        new |= same
    if rng.random() < 0.2:
        rng.choice(players)["adjustment"] = rng.choice(["-1", "-0.5", "0.5"])
    section = section.changed(players=players, prizes=lists, rules=rules)
    return _doubled(section, rng, most_open) if rng.random() < 0.3 else section


def _by_standing(prize_list):
    return not prize_list.keys() & {"upset", "on_scores", "special"}


def _doubled(section, rng, most_open):
    """Each pairing plays a return game. Some of those are open too."""
    room = most_open - len(section.open_games)
    games = list(section.games)
    for game in section.games:
        is_open = game.result is None and (room := room - 1) >= 0
        result = None if is_open else rng.choice([*ORDINARY_RESULTS, game.result or "0-1"])
        games.append(game.changed(game=2, white=game.black, black=game.white, result=result))
    byes = [bye.changed(points=2 * bye.points) for bye in section.byes]
    return section.changed(games_per_round=2, games=games, byes=byes)


def under_fide(section, seed):
    """With FIDE's tiebreaks, and some players who have stayed away before their last game."""
    rng = random.Random(f"{seed} under FIDE")
    codes = rng.sample(["DE", "DE", "BH/C1", "SB/C1", *rng.sample(FIDE_CODES, 3)], 3)
    last, games, byes = section.latest_round, [], list(section.byes)
    away = {(n, p.id) for p in section.players for n in range(rng.randint(1, 4 * last), last)}
    missed = {(g.round, g.white) for g in section.games if (g.round, g.white) in away}
    missed -= {(g.round, p) for g in section.open_games for p in (g.white, g.black)}
    for game in section.games:
        if missed.isdisjoint([(game.round, game.white), (game.round, game.black)]):
            games.append(game)
        elif game.game == 1:
            half = {"points": 0.5, "requested": rng.choice([None, False])}
            byes.append({"round": game.round, "player": game.white, "points": 0})
            byes.append({"round": game.round, "player": game.black, **half})
    section = section.changed(games=games, byes=byes)
    return with_rules(section, tiebreaks=codes, fide_edition=rng.choice([2024, 2026]))


def any_last_round(seed, most_open=4):
    """Each sort in turn."""
    sorts = {3: overlapping_with_limits, 5: with_linked_games, 6: overlapping_with_limits}
    if seed % 8 == 7:
        section = classes_with_limits(seed)
    else:
        section = sorts.get(seed % 8, random_last_round)(seed, most_open)
    section = as_really_run(section, seed, most_open) if seed % 3 == 1 else section
    return under_fide(section, seed) if seed % 5 == 2 else section
