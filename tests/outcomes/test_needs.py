"""Worked positions, and the words that go with them."""

from clinch import Budget, Section, prize_report
from tests.outcomes.oracle import forecast_of


def section_of(scores, games, prizes, ratings=None, boards=True):
    """Players 1, 2, ... on these scores, with these pairs still playing."""
    players = [
        {"id": n, "name": f"Player {n}", "score": score, "rating": (ratings or {}).get(n, 2000)}
        for n, score in enumerate(scores, 1)
    ]
    pairs = [
        {"round": 5, "board": board if boards else None, "white": white, "black": black}
        for board, (white, black) in enumerate(games, 3)
    ]
    data = {"players": players, "games": pairs, "prizes": prizes, "fully_paired": True}
    return Section.parse(data).with_boards()


def ahead(*position, **more):
    return forecast_of(section_of(*position, **more))


def needs(*position, **more):
    report = prize_report(section_of(*position, **more), budget=Budget(seconds=60))
    return {line.id: line.needs for line in report.players}


def places(*cash, **more):
    return {"name": "Place", "cash": cash, **more}


def test_cash_does_not_rise_steadily_with_the_rivals_scores():
    under = {"name": "U1800", "max_rating": 1799, "cash": [60, 40]}
    ratings = {1: 1700, 2: 1700, 5: 1700}
    position = [3.5, 3.5, 3.5, 3.5, 3], [(1, 2)], [places(200, 100), under], ratings
    waiting = ahead(*position).players[5]
    assert (waiting.least, waiting.most, waiting.safe) == (4000, 6000, 0)
    assert needs(*position)[5] == "40, unless board 3 is drawn: then 60."


def test_a_player_at_the_board_is_told_what_each_result_brings():
    told = needs([4, 4, 4, 3.5], [(1, 2), (3, 4)], [places(500, 200)])
    assert told[1] == "Win: 350 to 500. Draw: 100 to 233.34. Loss: nothing."
    assert told[4] == "Win: 200 to 233.34. Draw or loss: nothing."


def test_a_trophy_is_promised_only_where_it_is_sure():
    told = needs([4, 4, 4, 3.5], [(1, 2), (3, 4)], [places(trophies=["Cup", "Mug"])])
    assert told[3] == "Win: a trophy. Draw: perhaps a trophy. Loss: nothing."


def test_a_game_is_named_by_its_players_where_the_board_number_is_ours():
    scores, games, prizes = [4, 3, 3.5], [(2, 3)], [places(100)]
    numbered, named = (needs(scores, games, prizes, boards=x)[1] for x in (True, False))
    assert numbered == "50, unless Player 3 wins on board 3: then nothing."
    assert named == "50, unless Player 3 wins: then nothing."
    drawn = needs([4, 3.5, 3.5], games, prizes, boards=False)[1]
    assert drawn == "Nothing, unless Player 2 v. Player 3 is drawn: then 33.34."


def test_nothing_is_needed_once_all_is_settled():
    position = [5, 3, 3], [(2, 3)], [places(100, 50, trophies=["Cup"])]
    result = ahead(*position)
    assert needs(*position)[1] is None
    assert result.players[1].safe_trophies == {("Place", 1, "trophy")}
    second = result.prizes["Place", 2, "cash"]
    assert (second.status, second.contenders, second.games) == ("pending", {2, 3}, 0b1)


def test_boards_that_cannot_reach_a_prize_are_not_named():
    position = [4, 3, 3, 3, 3, 1, 1], [(2, 3), (4, 5), (6, 7)], [places(90)]
    result = ahead(*position)
    assert result.prizes["Place", 1, "cash"].games == 0b011
    assert needs(*position)[1] == "30 to 45, unless board 3 is drawn: then 45 to 90."


def test_classes_with_nobody_in_common_clinch_apart():
    classes = [
        {"name": "A", "min_rating": 1800, "max_rating": 1999, "cash": [50]},
        {"name": "B", "min_rating": 1600, "max_rating": 1799, "cash": [50]},
    ]
    result = ahead([4, 3, 3], [(2, 3)], classes, {1: 1900, 2: 1700, 3: 1700})
    assert [prize.status for prize in result.prizes.values()] == ["clinched", "pending"]


def test_no_cash_is_not_called_nothing_where_a_trophy_is_left():
    prizes = [places(100, trophies=["Cup", "Mug", "Medal"])]
    assert needs([4, 3, 3.5], [(2, 3)], prizes)[1] == (
        "50, unless Player 3 wins on board 3: then no cash. A trophy is certain."
    )


def test_where_no_one_board_tells_the_range_and_the_boards_are_given():
    games = [(2, 3), (4, 5), (6, 7)]
    waiting = needs([4, *[3.5, 3] * 3], games, [places(90, 60)])[1]
    assert waiting == "Up to 37.50; boards 3, 4 and 5 will decide."


def test_a_player_who_is_sure_of_some_trophy_waits_only_to_learn_which():
    told = needs([4, 2, 3.5], [(2, 3)], [places(trophies=["Cup", "Mug", "Medal"])])
    assert told[1] == "A trophy; board 3 will decide which."


def test_large_amounts_have_thousands_separators():
    told = needs([4, 4], [(1, 2)], [places(20_000, 2_001)])
    assert told[1] == "Win: 20,000. Draw: 11,000.50. Loss: 2,001."
