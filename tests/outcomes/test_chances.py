"""Estimates against enumeration with the same odds, and the check that they make of a forecast."""

import math
from collections import Counter
from dataclasses import replace
from itertools import product

import pytest

from clinch import Budget, prize_report
from clinch.awards import Awarder
from clinch.outcomes import chances
from clinch.outcomes.prospects import Span
from clinch.report import build, view
from clinch.section.results import ORDINARY_RESULTS
from clinch.tournament import contest_report
from tests.outcomes.contests import every_outcome, random_contest
from tests.outcomes.last_rounds import any_last_round, ending, with_rules
from tests.outcomes.oracle import AMPLE
from tests.rules.sections import codes, game, lines, place, player, section


def enumerated(made):
    """Each player's chance and mean cash, from the report on each way that it can end."""
    odds, chance, cash = Awarder(made).odds, Counter(), Counter()
    for results in product(range(3), repeat=len(odds)):
        weight = math.prod(each[result] for each, result in zip(odds, results, strict=True))
        ended = ending(made, made.open_games, [ORDINARY_RESULTS[each] for each in results])
        for line in prize_report(ended).players:
            chance[line.id] += weight * bool(line.min_cash or line.trophies)
            cash[line.id] += weight * float(line.min_cash)
    return chance, cash


@pytest.mark.parametrize("seed", range(14))
def test_estimates_are_near_enumeration_whether_weighed_or_sampled(seed, monkeypatch):
    model = ["rating", "even"][seed % 2]
    made = with_rules(any_last_round(seed, 3), chances=model, playoff=None).with_boards()
    weighed = prize_report(made, budget=AMPLE)
    if weighed.state != "final_round":
        assert {line.chance for line in weighed.players} <= {None, 0, 1}
        return
    monkeypatch.setattr(chances, "_MOST_WEIGHED", 0)
    monkeypatch.setattr(chances, "_CELLS_AT_ONCE", 4_000 * len(made.players))
    chance, cash = enumerated(made)
    for report, within in ((weighed, 0.0011), (prize_report(made, budget=AMPLE), 0.02)):
        assert "self_check_failed" not in codes(report)
        for line in report.players:
            spread = float(line.max_cash - line.min_cash)
            assert line.chance == pytest.approx(chance[line.id], abs=within)
            assert line.chance not in (0, 1) or line.chance == pytest.approx(chance[line.id])
            assert float(line.expected_cash) == pytest.approx(
                cash[line.id], abs=within * spread + 0.01
            )


@pytest.mark.parametrize("seed", range(8))
def test_a_teams_chance_of_a_trophy_is_its_share_of_the_outcomes(seed):
    contest, sections = random_contest(seed, 3)
    report = contest_report(contest, [with_rules(x, chances="even") for x in sections]).report
    assert "self_check_failed" not in codes(report)
    every = every_outcome(contest, sections)
    shares = {name: sum(bool(each[name][4]) for each in every) / len(every) for name in every[0]}
    assert {x.name: x.trophy_chance for x in report.players} == pytest.approx(shares, abs=0.0011)


def last_game(**rules):
    players = [player(4, 2400), player(4, 1400), player(1)]
    return section(players, [place(100, trophies=["Cup"])], games=[game(5, 1, 2)], **rules)


def test_they_are_off_until_wanted_and_only_the_fullest_view_has_them():
    assert {(x.chance, x.expected_cash) for x in prize_report(last_game()).players} == {
        (None, None)
    }
    report = prize_report(last_game(chances="rating"))
    assert [(x.chance, str(x.expected_cash)) for x in report.players] == [
        (0.995, "98.96"),
        (0.016, "1.04"),
        (0, "0.00"),
    ]
    assert "chance" in view(report, "everything").to_json()["players"][0]
    assert "chance" not in view(report, "clinched").to_json()["players"][0]


def test_a_playoff_is_an_even_match_and_the_same_position_gives_the_same_figures():
    made = last_game(chances="even", playoff={"players": 2})
    assert lines(prize_report(made))[2].trophy_chance == pytest.approx(0.5, abs=0.02)
    assert prize_report(made) == prize_report(made)


def test_with_no_time_for_every_sample_there_are_no_estimates():
    made = last_game(chances="even", playoff={"players": 2})
    assert {x.chance for x in prize_report(made, budget=Budget(seconds=0)).players} == {None}


@pytest.mark.parametrize(
    "claim",
    [
        {"least": 10_000, "safe": 10_000},
        {"by_points": dict.fromkeys((2, 1, 0), Span(10_000, 10_000))},
    ],
)
def test_a_claim_that_an_outcome_contradicts_is_logged_and_withheld(claim, monkeypatch, caplog):
    def faulty(*arguments, sound=build.forecast):
        found = sound(*arguments)
        wrong = replace(found.players[1], **claim)
        return replace(found, players={**found.players, 1: wrong})

    monkeypatch.setattr(build, "forecast", faulty)
    report = prize_report(last_game(chances="even"))
    assert (lines(report)[1].min_cash, lines(report)[1].safe_cash, report.exact) == (0, 0, False)
    assert not lines(report)[1].scenarios
    assert "self_check_failed" in codes(report)
    assert "at fault on player 1" in caplog.text

    made = last_game(chances="even").with_boards()
    proof = build.report_with_proof(made, False, AMPLE).proof()
    monkeypatch.setattr(chances, "_STEPS_IN_A_FIRST_LOOK", 0)
    for task in ("recall", "first_look"):
        again = build.report_with_proof(made, False, AMPLE, [proof], task)
        assert (lines(again.report)[1], again.proof()) == (lines(report)[1], proof)
