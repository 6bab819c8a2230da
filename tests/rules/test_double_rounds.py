"""Two games a round, postponed games, and scores that the rounds cannot give."""

import pytest

from clinch import Budget, InputError, Result, prize_report
from clinch.report import locked, view
from clinch.section.results import match_score
from clinch.standings.crosstable import Crosstable
from clinch.standings.tiebreaks import METHODS
from tests.outcomes.oracle import check_exact, check_sound, forecast_of
from tests.rules.sections import cash, codes, game, lines, message, place, player, section


def match(round_, white, black, first=None, second=None):
    return [game(round_, white, black, first), game(round_, black, white, second) | {"game": 2}]


def blitz(scores, games, **more):
    players = [player(score) for score in scores]
    return section(players, [place(200, 120)], games=games, games_per_round=2, **more)


LAST = blitz([7, 5.5, 7.5], match(5, 1, 2), rounds=5)


def test_ranges_and_needs_are_in_match_points():
    result = prize_report(LAST)
    assert (result.state, result.remaining_games) == ("final_round", 2)
    assert [(x.board, x.game) for x in result.open_games] == [(1, 1), (1, 2)]
    assert lines(result)[1].needs == "1 to 2 of 2: 200. ½ of 2: 160. 0 of 2: nothing."
    assert [(str(x.points), x.result) for x in lines(result)[1].scenarios][:3] == [
        ("2", "win"),
        ("1.5", "win"),
        ("1", "draw"),
    ]


def test_a_score_that_the_rounds_cannot_give_stops_every_clinch():
    single = LAST.changed(games_per_round=1, games=LAST.games[:1])
    result = prize_report(single)
    assert (result.state, {line.status for line in result.players}) == ("in_progress", {"pending"})
    assert message(result, "scores_impossible").audience == "everyone"
    almost = [
        each.changed(score=score) for each, score in zip(single.players, (4.5, 1, 1), strict=True)
    ]
    assert message(prize_report(single.changed(players=almost)), "scores_impossible").players == (
        1,
    )


@pytest.mark.parametrize("audience", ["clinched", "everything"])
def test_the_last_result_shows_the_public_no_winner_until_such_a_score_is_put_right(audience):
    single = LAST.changed(games_per_round=1, games=LAST.games[:1]).with_boards()
    result = prize_report(single.with_results({(5, 1): "1-0"}), live=True)
    assert (result.state, cash(result)) == ("awaiting_lock", {1: "200", 3: "120"})
    public = view(result, audience)
    assert (public.state, cash(public)) == ("in_progress", {})
    assert {line.status for line in (*public.players, *public.prizes)} == {"pending"}
    assert not any(line.winners for line in public.prizes)
    assert codes(public) == ["scores_impossible"]
    assert cash(view(locked(result), audience)) == cash(result)


def test_the_director_is_told_where_the_games_behind_a_match_score_count():
    level = blitz([0, 0], match(1, 1, 2, "1/2-1/2", "1/2-1/2"))
    cups = level.changed(prizes=[place(trophies=["Cup"])])
    kashdan = {"tiebreaks": ["kashdan"]}
    assert "match_scores" in codes(prize_report(cups.changed(rules=kashdan)))
    assert "match_scores" in codes(prize_report(level.changed(prizes=[place(9, upset="best")])))
    assert "match_scores" not in codes(prize_report(cups))
    assert "match_scores" not in codes(prize_report(level.changed(rules=kashdan)))


@pytest.mark.parametrize(
    ("typed", "first", "second"),
    [
        ("2-0", "1-0", "0-1"),
        ("1½-½", "1-0", "1/2-1/2"),
        ("0.5 - 1.5", "0-1", "1/2-1/2"),
        ("1:1", "1/2-1/2", "1/2-1/2"),
        ("0F-2F", "0F-1F", "1F-0F"),
        ("0-1", "0-1", None),
    ],
)
def test_a_match_score_is_from_the_side_of_the_first_games_white(typed, first, second):
    assert [each.result for each in LAST.with_boards().with_results({(5, 1): typed}).games] == [
        first,
        second,
    ]
    assert (match_score(typed) is None) == (second is None)


def test_what_if_takes_a_match_score_or_the_next_game_but_changes_no_result():
    assert cash(prize_report(LAST, what_if={1: "½-1½"})) == {1: "160", 3: "160"}
    half = LAST.with_boards().with_results({(5, 1, 1): Result.BLACK_WINS})
    assert cash(prize_report(half, what_if={1: "0-1"})) == {1: "200", 3: "120"}
    with pytest.raises(InputError, match="game 1 has ended 0-1"):
        prize_report(half, what_if={1: "2-0"})


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"games": LAST.games[:1]}, "needs both"),
        ({"games_per_round": 1}, "needs two games a round"),
        ({"byes": [{"round": 5, "player": 3, "points": 2.5}]}, "at most 2"),
    ],
)
def test_half_a_match_is_refused(change, cause):
    with pytest.raises(InputError, match=cause):
        LAST.changed(**change)


def test_tiebreaks_count_each_opponent_once_and_each_game_for_its_points():
    games = [*match(1, 1, 2, "1-0", "1/2-1/2"), *match(2, 3, 1, "1-0", "0-1")]
    byes = [{"round": 1, "player": 3, "points": 2}, {"round": 2, "player": 2, "points": 1}]
    table = Crosstable(blitz([0, 0, 0], games, byes=byes))
    values = {name: x.value(table, 1, bool) / x.per_point for name, x in METHODS.items()}
    # The opponents' adjusted scores are 1½ and 3. Player 1 has 1½ of 4, a minus score.
    assert (values["solkoff"], values["modified_median"], values["cumulative"]) == (4.5, 1.5, 3)
    assert (values["sonneborn_berger"], values["kashdan"], values["most_blacks"]) == (2.25, 8, 2)


def quad(*results):
    pairs = [(1, 1, 4), (1, 2, 3), (2, 3, 1), (2, 4, 2), (3, 1, 2), (3, 3, 4)]
    games = [game(*pair, result) for pair, result in zip(pairs, results, strict=True)]
    prizes = [place(100) | {"trophies": ["Cup"]}]
    return section([player(0)] * 4, prizes, games=games).changed(system="round_robin")


def postponed(event):
    return event.changed(games=[each.changed(postponed=True) for each in event.games])


def test_a_postponed_game_is_one_more_open_game_and_an_unmarked_one_holds_things_up():
    event = quad("1-0", None, "0-1", "1-0", "1-0", None)
    held = prize_report(event)
    assert held.state == "in_progress"
    assert message(held, "earlier_game_open").audience == "everyone"
    result = prize_report(postponed(event))
    assert (result.state, result.remaining_games, lines(result)[1].status) == (
        "final_round",
        2,
        "clinched",
    )
    assert "earlier_game_open" not in codes(result)


def test_games_too_linked_to_list_are_exact_on_a_grid_and_sound_with_no_time():
    pairs = [(1, 1, 2), (1, 3, 4), (2, 2, 3), (2, 4, 5), (3, 1, 5), (3, 2, 4), (4, 1, 3)]
    prizes = [place(100, 40) | {"trophies": ["Cup"], "everyone": "Medal", "min_score": 2}]
    event = section([player(1.5), *[player(0)] * 4], prizes, games=[game(*x, None) for x in pairs])
    check_exact(forecast_of(event, task="recall"), event)
    check_sound(forecast_of(event, Budget(seconds=0)), event)
