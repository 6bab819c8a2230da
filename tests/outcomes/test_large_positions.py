"""Positions too large to enumerate in a test: known answers, and random completions."""

import json
import random
from collections import Counter
from decimal import Decimal
from itertools import count

import pytest

from clinch import Budget, prize_report
from clinch.awards import Awarder, awards_of
from clinch.outcomes.budget import Spending
from clinch.outcomes.position import Position
from clinch.outcomes.search.cash import SearchedCash
from clinch.section.results import FORFEITS, ODD_RESULTS, ORDINARY_RESULTS
from tests.outcomes.enumeration import remembering
from tests.outcomes.events import scholastic, simulated, tangled
from tests.outcomes.last_rounds import shared_position, with_games_left, with_rules, with_trophies
from tests.outcomes.oracle import AMPLE, check_outcome, forecast_of
from tests.outcomes.witnesses import answers

TEN_GAMES = ["club-10", "weekend-10", "big-open-10", "one-big-section-10"]
WHOLE_ROUNDS = {
    "weekend-all": 2000,
    "big-open-all": 1000,
    "one-big-section-all": 300,
    "festival-all": 100,
}
"""Each with the number of completions to try."""


def cut_short(looks):
    """A budget that runs out at the same point on every machine."""
    asked = count()
    return Budget(seconds=120, superseded=lambda: next(asked) >= looks)


def check_completions(forecasts, section, completions):
    """Each completion has its own odds, so that some have many draws and some many upsets."""
    rng, awarder = random.Random(1), remembering(section)
    for number in range(completions):
        results = ORDINARY_RESULTS + {0: ODD_RESULTS, 1: FORFEITS}.get(number % 10, ())
        odds = [rng.random() ** 2 for _ in results]
        outcome = rng.choices(results, odds, k=len(awarder.open_games))
        awards = awards_of(awarder, outcome)
        for ahead in forecasts:
            check_outcome(ahead, awarder, (*outcome, ()), awards)


@pytest.mark.parametrize("name", [*TEN_GAMES, "club-all", "big-under-all"])
def test_known_answers(shared, name):
    expected = json.loads((shared / "positions" / f"{name}.expected.json").read_text())
    ahead = forecast_of(shared_position(shared, name), AMPLE)
    figures = 3 if name in TEN_GAMES else 2
    found = {
        str(p): [x.least, x.most, x.safe][:figures] for p, x in ahead.players.items() if x.most
    }
    assert found == {p: [Decimal(x) * 100 for x in xs] for p, xs in expected["players"].items()}
    assert ahead.exact
    statuses = Counter(prize.status for prize in ahead.prizes.values())
    for status in {"clinched", "pending"} & expected.keys():
        assert statuses[status] == expected[status]


@pytest.mark.parametrize(("name", "completions"), WHOLE_ROUNDS.items())
def test_a_whole_round_is_exact_and_sound_when_cut_short(shared, name, completions):
    section = shared_position(shared, name)
    exact, cautious = forecast_of(section, AMPLE), forecast_of(section, cut_short(3))
    assert (exact.exact, cautious.exact) == (True, False)
    for player, truth in exact.players.items():
        bound = cautious.players[player]
        assert bound.least <= truth.least <= truth.most <= bound.most
    check_completions([exact, cautious], section, completions)


@pytest.mark.parametrize(
    "rules",
    [
        {},
        {"ties": "rank"},
        {"ties": "hort"},
        {"rounding": "down_whole", "odd_units": "tiebreak", "clear_winner_bonus": 50},
    ],
    ids=["pool", "rank", "hort", "odd units"],
)
def test_trophies_and_tie_policies_are_exact_at_ten_games_and_sound_beyond(rules):
    for name in ("weekend-10", "weekend-20"):
        section = with_rules(with_trophies(simulated(name, 1)), **rules)
        ahead = forecast_of(section, AMPLE if name == "weekend-10" else cut_short(200))
        assert ahead.exact or name != "weekend-10"
        check_completions([ahead], section, 150)


@pytest.mark.parametrize("shape", ["club", "weekend", "big-open"])
def test_overlapping_lists_and_a_limit_are_exact_at_ten_games(shared, shape):
    section = with_trophies(shared_position(shared, f"tangled-{shape}-10"))
    ahead = forecast_of(section, task="first_look")
    assert ahead.exact
    check_completions([ahead], section, 100)
    # The search is the other way to the same ranges.
    searched = SearchedCash(Position(Awarder(section), ORDINARY_RESULTS), Spending(AMPLE)).ranges()
    assert searched.exact
    assert {p: x.span for p, x in searched.players.items() if x.span.most} == {
        p: (x.least, x.most) for p, x in ahead.players.items() if x.most
    }


def test_exact_does_not_wait_for_safe_cash_and_finished_players_come_first():
    section = tangled("club", 1)
    first = forecast_of(section, task="first_look")
    assert (first.exact, first.safe_exact) == (True, False)
    section = tangled("weekend", 3)
    playing = {player for game in section.open_games for player in (game.white, game.black)}
    desk = forecast_of(section, task="safe_for_finished")
    finished = [each for player, each in desk.players.items() if player not in playing]
    assert any(each.safe for each in finished)
    assert all(each.safe_exact or not each.least for each in finished)


def test_a_whole_round_of_trophies_tells_who_is_out_and_who_is_sure():
    section = with_games_left(scholastic(1), 60, random.Random(1))
    counted = Counter(answers(section, forecast_of(section)).values())
    assert counted["sure"] >= 5
    assert counted["out"] >= 215
    assert counted["unknown"] <= 20


def test_overlapping_lists_and_a_limit_are_sound_when_cut_short():
    section = tangled("club", 2)
    check_completions([forecast_of(section, cut_short(looks)) for looks in (5, 200)], section, 300)


@pytest.mark.parametrize(
    "budget", [Budget(seconds=0), Budget(megabytes=0), Budget(superseded=lambda: True)]
)
def test_a_runaway_leader_is_clinched_even_with_no_budget(budget):
    section = with_trophies(simulated("weekend-all", 1))
    leader = section.open_games[0].white
    players = [each.changed(score=3) if each.id == leader else each for each in section.players]
    ahead = forecast_of(section.changed(players=players), budget)
    assert not ahead.exact
    said = ahead.players[leader]
    assert (said.least, said.most, said.safe) == (50_000, 50_000, 50_000)
    assert said.certain_trophies == said.safe_trophies == {("Place", 1, "trophy")}
    assert ahead.prizes["Place", 1, "cash"].status == "clinched"


def test_the_order_of_the_file_changes_nothing():
    section = with_trophies(simulated("club-10", 2))
    backwards = section.changed(players=section.players[::-1], games=section.games[::-1])
    assert prize_report(section, budget=AMPLE) == prize_report(backwards, budget=AMPLE)
