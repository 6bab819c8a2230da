import pytest

from tests.rules.sections import (
    cash,
    codes,
    game,
    lines,
    message,
    place,
    player,
    report,
    ruling,
    trophies,
    under,
)

# Players 2 and 3 end on one point; 3 lost to the winner, and so has the better Solkoff.
GAMES = [game(1, 1, 3, "1-0"), game(1, 2, 4, "1-0"), game(2, 1, 5, "1-0"), game(2, 3, 4, "1-0")]
BYES = [{"round": 1, "player": 5, "points": 0}, {"round": 2, "player": 2, "points": 0}]


def played(prizes, **more):
    return report([player(0)] * 5, prizes, games=GAMES, byes=BYES, **more)


def test_a_tiebreak_decides_a_trophy_while_the_cash_is_shared():
    result = played([place(90, 60, 30, trophies=["Gold", "Silver"])])
    assert (trophies(result), cash(result)) == (
        {1: "Gold", 3: "Silver"},
        {1: "90", 2: "45", 3: "45"},
    )
    assert lines(result)[3].explanation[-1] == "Ahead of Player 2 on Solkoff, 2 to 0."
    assert [line.id for line in result.players][:3] == [1, 3, 2]
    assert result.messages == ()


def test_tiebreak_columns_appear_only_where_they_decide():
    assert played([place(90, 60, 30)]).tiebreaks == ()
    assert played([place(trophies=["Gold"])]).tiebreaks == ()
    result = played([place(trophies=["Gold", "Silver"])])
    assert result.tiebreaks == ("Modified Median", "Solkoff")
    assert [lines(result)[n].tiebreaks for n in (1, 2, 3)] == [(), (0, 0), (0, 2)]


def test_the_order_of_the_tiebreaks_counts():
    assert 2 in trophies(played([place(trophies=["Gold", "Silver"])], tiebreaks=["cumulative"]))


def test_a_playoff_outranks_the_tiebreaks_and_a_coin_toss_does_not():
    prizes = [place(trophies=["Gold", "Silver"])]
    result = played(prizes, rulings=[ruling("playoff", players=[2, 3])])
    assert (trophies(result), codes(result)) == ({1: "Gold", 2: "Silver"}, ["ruling"])
    assert 3 in trophies(played(prizes, rulings=[ruling("coin_toss", players=[2, 3])]))


@pytest.mark.parametrize(
    ("tiebreaks", "ratings", "winner", "by"),
    [
        (None, (1500, 1900), 1, "by pairing number, as the tiebreaks are equal"),
        ([], (1500, 1900), 2, "by rating, as no tiebreaks are set"),
        ([], (1500, 1500), 1, "by pairing number, as no tiebreaks are set"),
    ],
)
def test_a_level_tie_is_noted_until_a_coin_toss_settles_it(tiebreaks, ratings, winner, by):
    event = [player(0, rating) for rating in ratings], [place(trophies=["Plaque"])]
    more = {"games": [game(1, 1, 2, "=")], "tiebreaks": tiebreaks}
    result = report(*event, **more)
    note = message(result, "trophy_tie")
    assert trophies(result) == {winner: "Plaque"}
    assert (by in note.text, note.audience, set(note.players)) == (True, "director", {1, 2})

    tossed = report(*event, rulings=[ruling("coin_toss", players=[3 - winner, winner])], **more)
    assert (trophies(tossed), codes(tossed)) == ({3 - winner: "Plaque"}, ["ruling"])


def test_tiebreaks_without_the_earlier_rounds_are_flagged_only_where_they_matter():
    assert codes(report([player(4), player(3)], [place(trophies=["Cup"])])) == []
    result = report([player(4), player(4)], [place(trophies=["Cup"])])
    assert message(result, "tiebreaks_incomplete").audience == "everyone"


def classes(first=(), second=()):
    return [
        under(1600, trophies=["U1600 1st", "U1600 2nd"], priorities=second),
        under(1800, trophies=["U1800 1st", "U1800 2nd"], priorities=first),
    ]


FOUR = [player(score) for score in (5, 4, 3, 2)]


@pytest.mark.parametrize(
    ("lists", "rules", "order"),
    [
        (classes(), {}, ["U1800 1st", "U1800 2nd", "U1600 1st", "U1600 2nd"]),
        (
            classes(),
            {"trophy_order": "first_prizes_first"},
            ["U1800 1st", "U1600 1st", "U1800 2nd", "U1600 2nd"],
        ),
        (classes([2, 4], [1, 3]), {}, ["U1600 1st", "U1800 1st", "U1600 2nd", "U1800 2nd"]),
        (classes([1, 2], [3, None]), {}, ["U1600 2nd", "U1800 1st", "U1800 2nd", "U1600 1st"]),
    ],
    ids=["highest class first", "first prizes first", "numbered", "a blank counts as 0"],
)
def test_class_trophies_go_by_priority(lists, rules, order):
    result = report(FOUR, lists, **rules)
    assert (list(trophies(result).values()), codes(result)) == (order, [])


def test_place_trophies_go_first_whatever_the_priorities():
    lists = [
        place(trophies=["Cup"], priorities=[9]),
        under(1800, trophies=["Medal"], priorities=[1]),
    ]
    assert trophies(report(FOUR, lists)) == {1: "Cup", 2: "Medal"}


def test_the_director_is_told_when_priority_leaves_someone_with_nothing():
    lists = [under(1800, trophies=["Plaque"]), under(1600, trophies=["Book"])]
    result = report([player(5, 1500), player(4, 1700), player(3, 1500)], lists)
    assert trophies(result) == {1: "Plaque", 3: "Book"}
    note = message(result, "trophy_priority")
    assert (note.audience, note.players) == ("director", (1, 2))


@pytest.mark.parametrize(
    ("second_score", "mark", "holder", "marked"),
    [(4, False, 2, False), (5, False, 2, False), (4, True, 2, True), (5, True, 1, False)],
)
def test_a_skipped_place(second_score, mark, holder, marked):
    players = [player(5), player(second_score)]
    result = report(players, [place(100, trophies=[None, "Clock"])], mark_skipped=mark)
    assert trophies(result) == {holder: "Clock"}
    assert ("?" in lines(result)[1].marks) == marked


def test_a_player_on_a_skipped_place_may_still_take_a_class_trophy():
    lists = [place(trophies=[None, "Clock"]), under(1800, trophies=["Medal"])]
    assert trophies(report(FOUR, lists)) == {1: "Medal", 2: "Clock"}


def test_a_stacking_trophy_comes_on_top():
    lists = [place(trophies=["Cup"]), under(1800, trophies=["Medal"], stacks=True)]
    assert trophies(report(FOUR, lists)) == {1: "Cup, Medal"}


@pytest.mark.parametrize(("method", "first", "second"), [("best", 2, 3), ("sum", 3, 2)])
def test_upsets(method, first, second):
    players = [player(0, r) for r in (2000, 1700, 1600, 1800, None, 1000)]
    games = [
        game(1, 2, 1, "1-0"),
        game(1, 3, 4, "1-0"),
        game(2, 1, 3, "1/2-1/2"),
        game(2, 5, 2, "1-0"),
        game(2, 6, 4, "1F-0F"),
    ]
    upset = {"name": "Upset", "upset": method, "cash": [20], "trophies": ["One", "Two", "Three"]}
    result = report(players, [upset], games=games)
    assert (trophies(result), cash(result)) == ({first: "One", second: "Two"}, {first: "20"})
    assert "no other upset is recorded" in message(result, "unawarded").text


def test_a_tie_with_the_player_on_a_skipped_place_is_noted():
    result = report([player(0)] * 2, [place(trophies=[None, "Clock"])], games=[game(1, 1, 2, "=")])
    assert message(result, "trophy_tie").text.startswith(
        "Clock went to Player 2 rather than Player 1"
    )
    assert lines(result)[2].explanation[-1].startswith("Behind Player 1 by pairing number")


@pytest.mark.parametrize(
    "rules",
    [{"ties": "rank"}, {"ties": "hort"}, {"rounding": "down_whole", "odd_units": "tiebreak"}],
)
def test_cash_that_a_tiebreak_decides_says_so(rules):
    result = played([place(90, 60, 31)], **rules)
    assert result.tiebreaks == ("Modified Median", "Solkoff")
    assert lines(result)[3].explanation[-1] == "Ahead of Player 2 on Solkoff, 2 to 0."
