import pytest

from tests.rules.sections import cash, codes, lines, message, place, player, report, under

FIELD = [player(5), player(4.5, None), player(4), player(3.5), player(3), player(3)]


@pytest.mark.parametrize(
    ("prizes", "limit", "paid"),
    [
        ((200, 100, 50), 60, {1: "200", 2: "60", 3: "90"}),
        ((200, 100, 50), 20, {1: "200", 2: "20", 3: "100", 4: "30"}),
        ((200, 100, 50, 25), 20, {1: "200", 2: "20", 3: "100", 4: "50", 5: "2.50", 6: "2.50"}),
    ],
)
def test_the_excess_floats_down(prizes, limit, paid):
    assert cash(report(FIELD, [place(*prizes)], unrated_limit=limit)) == paid


def test_an_award_shows_what_was_withheld_and_where_it_went():
    result = lines(report(FIELD, [place(200, 100, 50)], unrated_limit=20))
    assert (result[2].marks, result[2].withheld) == (("capped",), 80)
    assert result[2].summary == "2nd; a prize limit applied"
    assert result[2].limit_note == (
        "The limit of 20 withheld 80: 50 went to Player 3 and 30 went to Player 4."
    )
    assert result[3].marks == ("augmented",)
    assert result[3].limit_note == "50 is added from what a prize limit withheld from Player 2."
    assert result[3].explanation[1] == "Money that a prize limit withheld is added (rule 32C6)."


def test_tie_only_leaves_a_lone_winners_excess_unawarded():
    result = report(FIELD, [place(200, 100, 50)], unrated_limit=50, excess="tie_only")
    assert cash(result) == {1: "200", 2: "50", 3: "50"}
    assert result.unawarded_cash == message(result, "unawarded_limit").amount == 50
    told = message(result, "unawarded_limit")
    assert (told.players, told.limit_note) == ((2,), "Limits withheld 50 from Player 2.")
    assert "50" not in told.text
    assert "Player 2" not in told.text


def test_tie_only_keeps_within_the_others_limits_and_caps():
    players = [player(4, None), player(4, limit=160), player(4), player(3)]
    result = report(players, [place(200, 150, 100)], unrated_limit=50, excess="tie_only")
    assert cash(result) == {1: "50", 2: "160", 3: "200"}
    assert result.unawarded_cash == 40


def test_the_lower_of_two_limits_counts():
    players = [player(5, None, limit=30), player(4, None, limit=90)]
    assert cash(report(players, [place(200, 100)], unrated_limit=60)) == {1: "30", 2: "60"}


def test_a_player_lifted_past_their_own_limit_is_capped_too():
    players = [player(5, limit=10), player(4, limit=120), player(3), player(2)]
    result = report(players, [place(200, 100, 50)])
    assert cash(result) == {1: "10", 2: "120", 3: "200", 4: "20"}


def test_rounding_up_stops_at_the_limit():
    players = [player(4, limit="33.50"), player(4), player(4)]
    result = report(players, [place(100)], rounding="up_whole")
    assert cash(result) == {1: "33.50", 2: "34", 3: "34"}


def test_the_bonus_and_stacked_prizes_count_towards_a_limit():
    club = {"name": "Club", "tag": "club", "cash": [50], "stacks": True}
    winner = player(5, limit=120, tags=["club"])
    assert cash(report([winner], [place(100)], clear_winner_bonus=50)) == {1: "120"}
    result = report([winner], [place(100), club])
    assert (cash(result), result.unawarded_cash) == ({1: "120"}, 30)


def test_a_limit_does_not_scale_with_the_fund():
    result = report([player(5, limit=60)], [place(200)], based_on={"percent": 50})
    assert cash(result) == {1: "60"}


def test_the_director_is_told_only_where_a_limit_binds_across_lists():
    assert codes(report(FIELD, [place(200, 100, 50)], unrated_limit=60)) == []
    lists = [place(200, 100, 50), under(1800, 40)]
    assert codes(report(FIELD, lists, unrated_limit=100)) == []
    assert (
        message(report(FIELD, lists, unrated_limit=60), "limit_across_lists").audience == "director"
    )


def test_a_limit_passed_only_until_another_player_is_capped_does_not_bind():
    def paid(limit):
        ahead = [player(5, 2300), player(5, 1450, limit="30.50"), player(5, 1650)]
        tied = [player(3, 1550, limit="30.50"), player(3, 2100, limit=limit), player(3, 2300)]
        lists = [place(100, 60, "33.33", 25, 20), under(1600, 500)]
        return cash(report(ahead + tied, lists))

    assert paid(31) == paid(None)
    assert paid(31)[5] == "29.17"


def test_players_capped_alike_get_the_same_account():
    result = lines(report([player(5, limit=20), player(5, limit=20), player(4)], [place(80, 80)]))
    assert result[1].limit_note == result[2].limit_note
    assert "20 reached no other player and 40 went to Player 3" in result[1].limit_note
