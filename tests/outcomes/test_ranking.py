"""The tiebreaks as arrays, and their bounds, against the ordinary standings."""

import random
from itertools import product

import numpy as np
import pytest

from clinch import Budget
from clinch.awards import Awarder
from clinch.outcomes.budget import Meter
from clinch.outcomes.grid import ranking
from clinch.outcomes.grid.cells import Grid
from clinch.outcomes.position import Position
from clinch.outcomes.trophies.extremes import Extremes
from clinch.section import Result
from clinch.trophies.tiebreaks import METHODS
from tests.outcomes.last_rounds import random_last_round, with_rules


def check_order(section):
    awarder, results, meter = Awarder(section), list(Result), Meter(Budget(seconds=60))
    position = Position(awarder, results)
    players = list(awarder.players)
    keys = ranking.Ranking(Grid(position, position.all_games, meter)).keys(players)
    keys = {
        p: np.broadcast_to(key, [len(results)] * len(position.games)) for p, key in keys.items()
    }
    extremes = Extremes(position, None, players, meter)
    for cell in product(range(len(results)), repeat=len(position.games)):
        order = awarder.award([results[index] for index in cell]).standings.best_first(players)
        assert sorted(players, key=lambda player: -keys[player][cell]) == order
        seats = [extremes.seat_of[player] for player in order]
        cells = [(cell[table] if table < len(cell) else 0, side, table) for side, table in seats]
        best_possible = np.minimum.accumulate([extremes.best[each] for each in cells])
        assert (best_possible >= [extremes.worst[each] for each in cells]).all()


@pytest.mark.parametrize("name", METHODS)
def test_each_tiebreak_orders_players_as_the_standings_do(name):
    for seed in range(8):
        rng = random.Random(f"{name} {seed}")
        others = rng.sample(sorted(METHODS), seed % 3)
        section = random_last_round(rng.random(), most_open=2)
        check_order(with_rules(section, tiebreaks=[name, *others][:: rng.choice([1, -1])]))


def test_keys_that_would_overflow_are_renumbered(monkeypatch):
    monkeypatch.setattr(ranking, "_LARGEST_KEY", 100)
    for seed in range(4):
        check_order(with_rules(random_last_round(seed, most_open=2), tiebreaks=list(METHODS)))
