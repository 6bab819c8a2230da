"""Seeded property tests: the fast engine against plain enumeration, under every option."""

import random

import pytest

from clinch import Budget
from clinch.outcomes import forecast
from clinch.outcomes.grid import cells
from clinch.section.results import ORDINARY_RESULTS
from tests.outcomes.last_rounds import classes_with_limits, ending, random_last_round
from tests.outcomes.long_run import compare, compare_cut_short
from tests.outcomes.oracle import NOTHING, check_exact, check_safe, check_sound


@pytest.mark.parametrize("first", range(0, 160, 40))
def test_the_forecast_is_what_enumeration_finds(first):
    for seed in range(first, first + 40):
        compare(seed, most_for_safety=3 if seed % 10 == 0 else 2)


def test_so_it_is_with_more_games_and_players():
    for seed in range(200, 208):
        compare(seed, most_open=6, most_for_safety=0)


def test_so_it_is_where_separate_classes_have_limits():
    for seed in (*range(50), 189, 378):
        section = classes_with_limits(seed)
        check_exact(forecast(section, Budget(seconds=60)), section)


def test_a_spent_budget_gives_sound_bounds_and_says_so():
    assert sum(not compare_cut_short(seed) for seed in range(300, 360)) > 30


def test_too_many_games_for_a_grid_give_sound_bounds(monkeypatch):
    cautious = 0
    for seed in range(400, 450):
        monkeypatch.setattr(cells, "MOST_CELLS", [0, 3, 9][seed % 3])
        section = random_last_round(seed)
        ahead = forecast(section, Budget(seconds=60))
        check_sound(ahead, section)
        if len(section.open_games) <= 2:
            check_safe(ahead, section, exact=False)
        cautious += not ahead.exact
    assert cautious > 12


def test_an_ordinary_result_never_widens_a_range():
    for seed in range(500, 525):
        rng, section = random.Random(seed), random_last_round(seed, most_open=7)
        before = forecast(section, Budget(seconds=60))
        while len(section.open_games) > 1:
            game = rng.choice(section.open_games)
            section = ending(section, [game], [rng.choice(ORDINARY_RESULTS)])
            after = forecast(section, Budget(seconds=60))
            assert before.exact
            for player in before.players.keys() | after.players.keys():
                was, now = (each.players.get(player, NOTHING) for each in (before, after))
                assert was.least <= now.least <= now.most <= was.most
                assert was.safe <= now.safe
                assert was.certain_trophies <= now.certain_trophies
                assert was.possible_trophies >= now.possible_trophies
            for prize, was in before.prizes.items():
                assert was.status == "pending" or was == after.prizes[prize]
            before = after
