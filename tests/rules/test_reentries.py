"""One person with two rows; and what a player's row says beside their games."""

import pytest

from clinch import InputError, prize_report
from tests.rules.sections import (
    cash,
    codes,
    game,
    lines,
    message,
    place,
    player,
    ruling,
    section,
    under,
)

GAMES = [game(1, 1, 3, "1-0"), game(1, 2, 4, "1-0"), game(2, 2, 3, "1-0")]
SAME = {"name": "Player 1", "member_id": "30000001"}


def event(first, second, **more):
    players = [player(0, 1700) | first, player(0, 1700) | second, player(0, 2000), player(0, 2000)]
    prizes = [place(100), under(1800, 40)]
    return section(players, prizes, games=GAMES, **more)


def test_one_name_and_id_is_one_person_whose_latest_row_wins_under_their_lowest_limit():
    result = prize_report(event(SAME | {"limit": 60}, SAME | {"name": "1, PLAYER"}))
    assert cash(result) == {2: "60", 3: "20", 4: "20"}
    assert message(result, "reentry").players == (1, 2)
    assert lines(result)[1].explanation == (
        "This player entered again, and only their later entry can win a prize.",
    )


def test_a_link_needs_no_id_and_no_note():
    result = prize_report(event({"replaced_by": 2}, {}))
    assert (cash(result), "reentry" in codes(result)) == ({2: "100"}, False)


@pytest.mark.parametrize("member_id", ["NEW", "00000000", "99999999", "n/a", "TBD1"])
def test_a_stand_in_id_makes_no_re_entry(member_id):
    same = SAME | {"member_id": member_id}
    assert cash(prize_report(event(same, same))) == {1: "40", 2: "100"}


def test_an_id_that_only_looks_made_up_is_a_real_one():
    same = SAME | {"member_id": "12345678"}
    assert cash(prize_report(event(same, same))) == {2: "100"}


def test_a_row_with_no_games_holds_nothing_up_once_its_person_is_paired():
    players = [player(1) | SAME, player(4) | SAME, player(1), player(1), player(1)]
    last = section(players, [place(100)], games=[game(5, 2, 3), game(5, 4, 5)])
    assert cash(prize_report(last.changed(fully_paired=False))) == {2: "100"}
    # Here it may be the new entry, which has yet to be paired.
    earlier = last.changed(fully_paired=False, games=[game(4, 2, 3, "0-1"), game(5, 4, 5)])
    assert 1 in message(prize_report(earlier), "not_paired").players


@pytest.mark.parametrize("kind", ["assign_cash", "override_cash"])
def test_what_a_ruling_gives_an_abandoned_row_is_the_persons_within_their_limit(kind):
    given = [ruling(kind, player=1, amount=30)]
    assert cash(prize_report(event({"replaced_by": 2}, {}, rulings=given))) == {2: "130"}
    limited = event({"replaced_by": 2, "limit": 110}, {}, rulings=given)
    assert cash(prize_report(limited)) == {2: "110"}


def test_a_ruling_that_took_an_abandoned_rows_cash_leaves_the_live_row_its_own():
    taken = [ruling("override_cash", player=1, amount=0)]
    assert cash(prize_report(event(SAME, SAME, rulings=taken))) == {2: "100"}


def test_the_director_can_part_two_rows():
    assert cash(prize_report(event(SAME | {"separate": True}, SAME))) == {1: "40", 2: "100"}


@pytest.mark.parametrize(
    ("links", "cause"),
    [((9, None), "no player with the id 9"), ((2, 1), "lead back"), ((1, None), "lead back")],
)
def test_a_link_must_lead_to_a_live_row(links, cause):
    with pytest.raises(InputError, match=cause):
        event(*({"replaced_by": each} for each in links))


def test_part_of_an_entry_counts_for_based_on():
    half = event({"replaced_by": 2, "entry_weight": "0.5"}, {})
    assert cash(prize_report(half.changed(rules={"based_on": {"goal": 7}}))) == {2: "50"}


def test_a_winner_who_stopped_playing_rounds_ago_is_asked_about():
    later = [*GAMES, game(3, 2, 4, "1-0")]
    stopped = event({}, {}).changed(games=later, rounds=3)
    assert "Player 1 has not played since round 1" in message(prize_report(stopped), "no_show").text
    bye = [{"round": 3, "player": 1, "points": 0.5}]
    assert "no_show" not in codes(prize_report(stopped.changed(byes=bye)))


def test_a_penalty_lowers_the_score_and_may_take_it_below_nothing():
    result = prize_report(event({}, {"adjustment": "-2.5"}))
    assert (cash(result), str(lines(result)[2].score)) == ({1: "100", 2: "40"}, "-0.5")


@pytest.mark.parametrize(
    ("born", "day", "age"),
    [
        ("2014-03-09", "2026-03-08", 11),
        ("2014-03-09", "2026-03-09", 12),
        ("2014", "2026-01-01", 11),
        ("2014", None, None),
    ],
)
def test_a_date_of_birth_gives_the_age_on_the_day_that_is_set(born, day, age):
    assert (
        lines(prize_report(event({"born": born}, {}).changed(rules={"age_on": day})))[1].age == age
    )
