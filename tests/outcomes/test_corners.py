"""Positions that random set-ups seldom make, each aimed at one of the engine's shortcuts."""

import random
from types import SimpleNamespace

import pytest

from clinch import Budget, Section, prize_report
from clinch.outcomes import budget
from clinch.outcomes.budget import OverBudget, Spending
from clinch.outcomes.grid import grid
from clinch.report.needs import Needs
from tests.outcomes.last_rounds import random_last_round
from tests.outcomes.oracle import AMPLE, check_exact, check_sound, forecast_of


def test_a_list_that_has_run_out_does_not_decide_whose_limit_binds():
    above = [("b", None), ("a", None), ("a", None), ("b", 25), ("b", 25), ("", 15)]
    tied = [("", 15), ("", 25), ("a", 25), ("bc", 15), ("abc", 25)]
    scores = [9, 8, 7, 6, 5, 4, *[3] * len(tied), 0, 0]
    entries = zip(scores, [*above, *tied, ("", None), ("", None)], strict=True)
    players = [
        {"id": n, "name": f"Player {n}", "score": score, "tags": list(tags), "limit": limit}
        for n, (score, (tags, limit)) in enumerate(entries, 1)
    ]
    lists = {"a": [60, 40], "b": [200, 100, 100], "c": [30]}
    prizes = [{"name": tag, "tag": tag, "cash": cash} for tag, cash in lists.items()]
    section = Section.parse(
        {
            "players": players,
            "games": [{"round": 10, "board": 1, "white": 12, "black": 13}],
            "fully_paired": True,
            "prizes": [{"name": "Place", "cash": [30, 10]}, *prizes],
        }
    )
    for what_if in (None, {1: "1-0"}):
        report = prize_report(section, budget=AMPLE, what_if=what_if)
        paid = [str(line.min_cash) for line in report.players if line.score == 3]
        assert paid == ["13.34", "13.34", "13.34", "15.00", "25.00"]


def test_the_forecast_is_exact_where_most_players_have_limits():
    for seed in range(600, 630):
        rng, section = random.Random(seed), random_last_round(seed, most_open=3)
        players = [each.changed(limit=rng.choice([None, 15, 25])) for each in section.players]
        section = section.changed(players=players, rulings=[])
        check_exact(forecast_of(section), section)


def test_a_board_that_moves_only_the_odd_unit_of_a_plus_score_prize_is_named(monkeypatch):
    monkeypatch.setattr(grid, "MOST_OUTCOMES", 0)
    pairs = [(1, 1, 3, "1-0"), (1, 2, 4, "1-0"), (2, 1, 2, "1/2-1/2"), (2, 3, 4, None)]
    section = Section.parse(
        {
            "players": [{"id": n, "name": f"Player {n}"} for n in (1, 2, 3, 4)],
            "games": [
                dict(zip(("round", "white", "black", "result"), x, strict=True)) for x in pairs
            ],
            "prizes": [{"name": "Plus", "on_scores": [1.5], "cash": ["12.50"]}],
            "rules": {"rounding": "down_whole", "odd_units": "tiebreak"},
        }
    ).with_boards()
    ahead = forecast_of(section)
    check_sound(ahead, section)
    assert (
        Needs(section).sentence(ahead.players[1]) == "12 to 13; Player 3 v. Player 4 will decide."
    )


def test_a_part_of_the_budget_never_outlasts_the_whole_on_a_busy_machine(monkeypatch):
    clock = SimpleNamespace(thread_time=lambda: 0, monotonic=lambda: 0)
    monkeypatch.setattr(budget, "time", clock)
    whole = Spending(Budget(seconds=2))
    clock.monotonic = lambda: 6
    part = whole.part(0.9)
    clock.monotonic = lambda: 7.5
    part.spend(10_000)
    clock.monotonic = lambda: 8
    with pytest.raises(OverBudget):
        part.spend(10_000)
