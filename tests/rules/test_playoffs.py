"""Announced playoffs, and the bonus for first clear or on tiebreak."""

import pytest

from clinch import InputError, prize_report
from clinch.report import locked
from tests.rules.sections import codes, game, lines, message, player, section

CUPS = {"name": "Place", "cash": [200, 100], "trophies": ["Cup", "Plate"]}
BONUS = {"clear_winner_bonus": 50, "bonus_on_tie": True}


def event(scores, games=(), rulings=(), prizes=(CUPS,), **rules):
    """With no tiebreaks, the higher rating and so the lower number is ahead."""
    players = [player(score, 2000 - n) for n, score in enumerate(scores)]
    made = section(players, prizes, games=games, rounds=5)
    return made.changed(rules={"tiebreaks": [], **rules}, rulings=rulings)


def result_of(*order):
    return [{"kind": "playoff", "players": order, "reason": "Blitz"}]


def test_what_is_at_stake_waits_for_the_playoff_and_the_shared_cash_does_not():
    waiting = prize_report(event([4, 4, 4, 3], playoff={"players": 2}, **BONUS))
    assert (waiting.state, waiting.playoff, waiting.exact) == ("playoff", (1, 2), True)
    assert waiting.banner == "PARTIAL RESULTS - Playoff for first place to come"
    assert message(waiting, "playoff").text == (
        "Player 1 and Player 2 play off for first place. Whoever wins, each gets at least 100."
    )
    assert waiting.fund_cash == 350
    for line in (lines(waiting)[1], lines(waiting)[2]):
        assert (line.status, line.min_cash, line.max_cash, line.safe_cash) == (
            "pending",
            100,
            150,
            100,
        )
        assert (line.trophies, line.safe_trophies, line.possible_trophies) == (
            (),
            (),
            ("Cup", "Plate"),
        )
        assert line.needs == "100 to 150 and a trophy; the playoff will decide."
    assert (lines(waiting)[3].status, lines(waiting)[3].safe_cash) == ("clinched", 100)
    assert [line.id for line in waiting.players] == [1, 2, 3, 4]
    assert (lines(waiting)[3].winner_place, lines(waiting)[3].ways) == ("1T", 3)
    with pytest.raises(InputError, match="cannot be locked"):
        locked(waiting)


def test_the_director_is_told_where_no_tiebreak_chose_who_plays_off():
    level = event([4, 4, 4], playoff={"players": 2}, tiebreaks=["solkoff"])
    assert message(prize_report(level), "trophy_tie").players == (1, 2, 3)
    toss = [{"kind": "coin_toss", "players": [3, 1, 2], "reason": "Drawn"}]
    tossed = prize_report(level.changed(rulings=toss))
    assert (tossed.playoff, "trophy_tie" in codes(tossed)) == ((3, 1), False)


def test_the_ruling_records_the_result():
    done = prize_report(event([4, 4, 4], rulings=result_of(2, 1), playoff={"players": 2}, **BONUS))
    assert [(x.id, x.min_cash, x.trophies) for x in done.players] == [
        (2, 150, ("Cup",)),
        (1, 100, ("Plate",)),
        (3, 100, ()),
    ]
    assert (done.state, done.fund_cash, done.total_cash, done.tied_for_first) == (
        "complete",
        350,
        350,
        (),
    )
    assert not any(prize.on_tiebreak for prize in done.prizes)


def test_a_ruling_that_leaves_out_one_of_its_players_is_not_the_result():
    assert prize_report(
        event([4, 4, 4], rulings=result_of(2, 1), playoff={"players": "all"})
    ).playoff == (1, 2, 3)


@pytest.mark.parametrize(("score", "state"), [(5, "playoff"), (4.5, "complete")])
def test_a_playoff_may_be_for_perfect_scores_only(score, state):
    assert prize_report(event([score, score], playoff={"perfect_only": True})).state == state


def test_a_tiebreak_leader_has_not_clinched_a_cup_that_may_be_played_off():
    position = [4, 3, 0], [game(5, 2, 3, None)]
    plain, announced = (prize_report(event(*position, playoff=x)) for x in (None, {"players": 2}))
    assert lines(plain)[1].trophies == ("Cup",)
    assert [prize.trophy for prize in plain.prizes if prize.on_tiebreak] == ["Cup"]
    assert (lines(announced)[1].trophies, lines(announced)[1].min_cash) == ((), 150)
    assert lines(announced)[1].sure_of_a_trophy


def test_with_none_announced_the_report_says_that_tiebreaks_decided_first():
    done = prize_report(event([4, 4, 3], **BONUS))
    assert (done.state, done.tied_for_first, lines(done)[1].min_cash) == ("complete", (1, 2), 200)
    assert [prize.trophy for prize in done.prizes if prize.on_tiebreak] == ["Cup"]
    assert (lines(done)[1].on_tiebreak, lines(done)[2].on_tiebreak) == (("Cup",), ())
    assert "Coming first in the tie adds 50." in lines(done)[1].explanation
    assert prize_report(event([4, 3, 3])).tied_for_first == ()


def test_a_large_playoff_is_exact_for_what_is_at_stake():
    waiting = prize_report(event([4] * 12, playoff={"players": "all"}))
    assert (waiting.exact, len(waiting.playoff), "inexact" in codes(waiting)) == (True, 12, False)
    assert {line.possible_trophies for line in waiting.players} == {("Cup", "Plate")}
