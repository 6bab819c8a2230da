"""Contests against plain enumeration of their rules, read word for word."""

import random

import pytest

from clinch import Budget, Section
from clinch.outcomes import budget
from clinch.outcomes.grid import grid
from clinch.section.results import ORDINARY_RESULTS
from clinch.tournament import Contest, contest_report, forecast, places
from tests.outcomes.contests import (
    check_contest,
    check_safe,
    every_outcome,
    literal_awards,
    random_contest,
    schools,
)
from tests.outcomes.last_rounds import ending, with_games_left
from tests.outcomes.oracle import AMPLE


def compare(seed, monkeypatch, most_open=4):
    """As a few games are taken, as many are, and with no time."""
    contest, sections = random_contest(seed, most_open)
    report = contest_report(contest, sections, budget=AMPLE).report
    if report.state != "final_round":
        return None
    every = every_outcome(contest, sections)
    assert report.exact
    check_contest(report, every, exact=True)
    if report.remaining_games <= 2:
        check_safe(report, contest, sections)
    with monkeypatch.context() as patched:
        patched.setattr(forecast, "FEW_GAMES", 0)
        patched.setattr(grid, "MOST_OUTCOMES", 0)
        as_many = contest_report(contest, sections, budget=AMPLE)
        assert as_many.exactness.cash
        check_contest(as_many.report, every, exact=as_many.report.exact)
        patched.setattr(budget, "_STEPS_BETWEEN_LOOKS", 0)
        patched.setattr(places, "MOST_GAMES_WITHIN_A_TEAM", seed % 2)
        hurried = contest_report(contest, sections, budget=Budget(seconds=0)).report
        check_contest(hurried, every, exact=hurried.exact)
    return as_many.report.exact


@pytest.mark.parametrize(("first", "count", "most_open"), [(0, 50, 4), (100, 5, 6)])
def test_a_contest_is_what_enumeration_finds(first, count, most_open, monkeypatch):
    exact = [compare(seed, monkeypatch, most_open) for seed in range(first, first + count)]
    assert exact.count(True) > count * 0.8


def test_a_finished_contest_is_awarded_as_its_rules_say():
    for seed in range(200, 230):
        contest, sections = random_contest(seed)
        sections = [ending(x, x.open_games, ["1-0"] * len(x.open_games)) for x in sections]
        report = contest_report(contest, sections).report
        assert report.state == "complete"
        check_contest(report, [literal_awards(contest, sections)], exact=True)


@pytest.mark.parametrize("sections", [1, 3])
def test_a_whole_round_has_exact_scores_places_and_cash_and_sound_trophies(sections):
    trophies = [f"Cup {n}" for n in range(1, 9)]
    contest, made = schools(1, sections, 300 // sections, cash=[500, 300, 100], trophies=trophies)
    report, exactness, *_ = contest_report(contest, made, budget=AMPLE)
    assert (report.state, exactness.cash) == ("final_round", True)
    assert any(line.status == "out" for line in report.players)
    rng = random.Random(1)
    ended = (
        [ending(x, x.open_games, rng.choices(ORDINARY_RESULTS, k=len(x.open_games))) for x in made]
        for _ in range(15)
    )
    check_contest(report, [literal_awards(contest, each) for each in ended], exact=False)


@pytest.mark.parametrize(("left", "rules"), [(30, {}), (150, {"tiebreaks": []})])
def test_trophies_past_the_grid_are_exact_once_every_possibility_is_witnessed(left, rules):
    contest, (section,) = schools(1, trophies=[f"Cup {n}" for n in range(1, 11)], **rules)
    made = [with_games_left(section, left, random.Random(1))]
    first = contest_report(contest, made, budget=AMPLE, task="first_look").report
    later = contest_report(contest, made, budget=AMPLE).report
    assert (first.exact, later.exact, later.players) == (False, True, first.players)


def two_clubs(name, games, **fields):
    players = [{"id": n, "name": f"{name} {n}", "teams": {"club": f"Club {n}"}} for n in (1, 2)]
    return Section.parse({"name": name, "players": players, "games": games, **fields})


CLUBS = Contest.parse({"name": "Clubs", "by": "club", "best": 2, "cash": [90]})


def test_a_contest_repeats_that_a_section_may_lack_results():
    late = two_clubs("Open", [{"round": 2, "white": 1, "black": 2, "result": "1-0"}], rounds=2)
    said = {each.code: each.text for each in contest_report(CLUBS, [late]).report.messages}
    assert said["rounds_missing"].startswith(
        "CHECK SCORES - in Open, there are no games for round 1"
    )


def test_only_the_games_of_double_rounds_are_numbered_in_a_contest():
    game = {"round": 1, "white": 1, "black": 2}
    drawn = [game | {"result": "1/2-1/2"}, {"round": 1, "game": 2, "white": 2, "black": 1}]
    over = [drawn[0], drawn[1] | {"result": "1/2-1/2"}]

    def needs(slow, blitz):
        sections = [
            two_clubs("Slow", slow, rounds=1),
            two_clubs("Blitz", blitz, rounds=1, games_per_round=2),
        ]
        return " ".join(x.needs for x in contest_report(CLUBS, sections).report.players)

    assert "game 1" not in needs([game], over)
    assert "Slow 1 v. Slow 2" in needs([game], over)
    assert "game 2 of Blitz 2 v. Blitz 1" in needs(drawn[:1], drawn)
