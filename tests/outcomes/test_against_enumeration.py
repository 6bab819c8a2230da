"""Seeded property tests: the engine against plain enumeration, under every option."""

import random
from unittest.mock import patch

import pytest

from clinch import arrays
from clinch.cash import allocator, matching, separation
from clinch.outcomes.grid import grid
from clinch.section.results import ORDINARY_RESULTS
from tests.outcomes.last_rounds import (
    any_last_round,
    classes_with_limits,
    ending,
    overlapping_with_limits,
)
from tests.outcomes.long_run import as_many_games, compare, cut_short
from tests.outcomes.oracle import (
    check_exact,
    check_no_wider,
    check_safe,
    check_sound,
    enumerated,
    forecast_of,
)


@pytest.mark.parametrize("first", range(0, 120, 30))
def test_the_forecast_is_what_enumeration_finds(first):
    for seed in range(first, first + 30):
        compare(any_last_round(seed), most_for_safety=3 if seed % 30 == 0 else 2)


def test_so_it_is_with_more_games_and_players():
    for seed in range(200, 208):
        compare(any_last_round(seed, most_open=6), most_for_safety=0)


def test_so_it_is_where_separate_classes_have_limits():
    for seed in (*range(30), 189, 378):
        compare(classes_with_limits(seed), most_for_safety=0)


SAVINGS = {
    "Hall": (matching, "FEW_TIES", 0),
    "paths": (matching, "FEW_TIES", 10**9),
    "parts ruled out": (separation, "FEW_PARTS", 2),
    "ties halved": (separation, "FEW_PARTS_OF_MANY_TIES", 2),
    "few ties": (allocator, "slices", lambda width, _: arrays.slices(width, max(width / 3, 8))),
    "few outcomes": (grid, "_CELLS_AT_ONCE", 200),
    "long integers": (arrays, "LARGEST", 2**12),
}


@pytest.mark.parametrize("seed", range(300, 312))
def test_each_way_of_saving_time_or_room_gives_the_same(seed, subtests):
    section = (overlapping_with_limits if seed % 2 else any_last_round)(seed)
    enumerated(section)
    for name, setting in SAVINGS.items():
        with subtests.test(name), patch.object(*setting):
            compare(section, most_for_safety=0)


def test_a_spent_budget_gives_sound_bounds_and_says_so():
    assert (
        sum(not cut_short(any_last_round(seed), seed // 8).exact for seed in range(320, 368)) > 24
    )


def test_too_many_games_for_a_grid_give_sound_bounds(monkeypatch):
    cautious = 0
    for seed in range(400, 450):
        monkeypatch.setattr(grid, "MOST_OUTCOMES", [0, 3, 9][seed % 3])
        section = any_last_round(seed)
        with as_many_games():
            ahead = forecast_of(section)
        (check_exact if ahead.exact else check_sound)(ahead, section)
        if len(section.open_games) <= 2:
            check_safe(ahead, section, exact=False)
        cautious += not ahead.exact
    assert cautious > 12


def test_an_ordinary_result_never_widens_a_range():
    for seed in range(500, 525):
        rng, section = random.Random(seed), any_last_round(seed, most_open=7)
        before = forecast_of(section)
        while len(section.open_games) > 1:
            game = rng.choice(section.open_games)
            section = ending(section, [game], [rng.choice(ORDINARY_RESULTS)])
            assert before.exact
            check_no_wider(before, before := forecast_of(section))
