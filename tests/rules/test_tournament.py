"""One prize fund and contests between teams, worked by hand."""

import pytest

from clinch import InputError, Tournament, tournament_report
from tests.rules.sections import game, place, player, section


def event(sections, contests=(), **more):
    named = [each.changed(name=f"Section {n}").to_json() for n, each in enumerate(sections, 1)]
    return tournament_report(Tournament.parse({"sections": named, "contests": contests, **more}))


def of(players, first=3000):
    return section([player(5), *[player(0)] * (players - 1)], [place(first)])


def firsts(report):
    return [each.players[0].min_cash for each in report.sections]


def teams(report):
    return {team["name"]: team for team in report.to_json()[-1]["teams"]}


def pupil(score, school, rating=1500, **more):
    return player(score, rating, teams={"school": school}, **more)


def test_based_on_counts_the_entries_of_the_whole_event():
    assert firsts(event([of(50)] * 7, based_on={"goal": 350})) == [3000] * 7


@pytest.mark.parametrize(
    ("terms", "currency", "first"),
    [
        ({"goal": 50}, None, 2400),
        ({"goal": 200}, None, 1500),
        ({"goal": 200}, "USD", 1500),
        ({"goal": 200}, "EUR", 600),
        ({"goal": 200, "guaranteed_percent": 30}, "EUR", 900),
        ({"goal": 20}, None, 3000),
        ({"goal": 20, "raised": True}, None, 6000),
    ],
)
def test_forty_entries_scale_every_section_alike(terms, currency, first):
    assert firsts(event([of(30), of(10)], based_on=terms, currency=currency)) == [first] * 2


def test_the_floor_of_half_looks_at_the_fund_of_the_event():
    assert firsts(event([of(5, 300)], based_on={"goal": 100})) == [15]
    assert firsts(event([of(5, 300)] * 2, based_on={"goal": 100})) == [150, 150]


def test_a_section_with_its_own_terms_keeps_them():
    own = of(10).changed(rules={"based_on": {"percent": 100}})
    assert firsts(event([of(30), own], based_on={"goal": 50})) == [2400, 3000]


SCHOOLS = {"name": "Schools", "by": "school", "best": 2, "least": 2, "tiebreaks": []}


def test_a_team_is_its_best_players_from_every_section():
    one = [pupil(4, "Lincoln"), pupil(1, "Lincoln"), pupil(5, "Oak", ineligible=True)]
    two = [pupil(3, "LINCOLN", withdrawn=True), pupil(3, "Oak"), pupil(2, "Oak"), pupil(5, "Elm")]
    contest = {**SCHOOLS, "cash": [100, 50], "trophies": ["Cup"]}
    report = event([section(one, []), section(two, [])], [contest])
    assert {
        name: (x["score"], x["min_cash"], x["trophies"]) for name, x in teams(report).items()
    } == {
        "Lincoln": ("7", "100.00", ["Cup"]),
        "Oak": ("5", "50.00", []),
    }
    (left_out,) = report.contests[0].contest.not_competing
    assert (left_out.name, left_out.why) == ("Elm", "A team needs 2 players, and this has 1.")


def test_level_teams_pool_their_cash_and_a_coin_toss_parts_them():
    players = [pupil(3, school) for school in "AABBCC"]
    contest = {**SCHOOLS, "cash": [100], "trophies": ["Cup"], "coin_toss": ["C", "A"]}
    found = teams(event([section(players, [])], [contest]))
    assert {name: (x["min_cash"], x["trophies"]) for name, x in found.items()} == {
        "A": ("33.34", []),
        "B": ("33.34", []),
        "C": ("33.34", ["Cup"]),
    }


def test_a_coin_toss_stands_while_a_game_is_open_again():
    live = section([pupil(3, school) for school in "AABBCC"], [], games=[game(5, 1, 3)])
    report = event([live], [{**SCHOOLS, "trophies": ["Cup"], "coin_toss": ["C", "A"]}])
    assert [x["possible_trophies"] for x in map(teams(report).get, "ABC")] == [["Cup"], ["Cup"], []]
    assert "ruling" in [each["code"] for each in report.to_json()[-1]["messages"]]


def needs_of_a_finished_team(games, **more):
    """Oak, on 3, is caught or passed according to the one open game."""
    players = [pupil(3, "Oak"), pupil(1.5, "Lincoln"), player(0)]
    live = section(players, [], games=games, rounds=5, **more).changed(fully_paired=True)
    oak = teams(event([live], [{**SCHOOLS, "best": 1, "least": 1, "cash": [100]}]))["Oak"]
    return oak["needs"], oak["waits_for"]


def test_a_team_is_not_sent_to_the_old_board_of_a_postponed_game():
    games = [game(4, 2, 3, board=1, postponed=True), game(5, 2, 3, "1-0", board=1)]
    needs, waits_for = needs_of_a_finished_team(games)
    assert "If Player 2 v. Player 3 is drawn: 50." in needs
    assert waits_for == "Player 2 v. Player 3"


def test_a_team_is_told_which_game_of_a_double_round_is_meant():
    games = [game(5, 2, 3, "1-0", board=1), game(5, 3, 2, board=1, game=2)]
    needs, _ = needs_of_a_finished_team(games, games_per_round=2)
    assert "If game 2 on board 1 is drawn: 50." in needs


def test_team_mates_who_meet_bring_their_team_exactly_one_point():
    players = [pupil(3, "Lincoln"), pupil(3, "Lincoln"), pupil(3, "Oak"), pupil(2.5, "Oak")]
    live = section(
        [*players, player(0), player(0)], [], games=[game(5, 1, 2), game(5, 3, 5), game(5, 4, 6)]
    )
    found = teams(event([live], [{**SCHOOLS, "cash": [100], "trophies": ["Cup", "Plate"]}]))
    keys = "min_score", "max_score", "best_place", "worst_place", "status", "sure_of_a_trophy"
    assert [found["Lincoln"][key] for key in keys] == ["7", "7", 1, 2, "pending", True]
    assert [found["Oak"][key] for key in keys] == ["5.5", "7.5", 1, 2, "pending", True]


def test_a_mixed_pair_splits_its_prize_and_the_others_are_told_why():
    def one(score, pair, rating, *tags):
        return player(score, rating, teams={"doubles": pair}, tags=tags)

    men = [one(5, "A", 2300), one(5, "B", 2300), one(5, "C", 2000), one(5, "D", 2000)]
    rest = [one(1, "A", 2098, "women"), one(5, "B", 2099, "women"), one(5, "C", 2000)]
    doubles = {"name": "Doubles", "by": "doubles", "best": 2, "least": 2, "mixed": True}
    doubles |= {"max_average_rating": 2199, "cash": ["100.01"]}
    report = event([section(men, [place(10)]), section(rest, [])], [doubles])
    assert [member["share"] for member in teams(report)["A"]["members"]] == ["50.01", "50.00"]
    assert {x.name: x.why for x in report.contests[0].contest.not_competing} == {
        "B": "The mean rating may be at most 2199, and this is 2199.5.",
        "C": "A mixed team has one player tagged women, and this has none.",
        "D": "A mixed team has two players, and this has 1.",
    }


def test_nothing_clinches_until_every_section_is_in_its_last_round():
    done = section([pupil(5, "Lincoln"), pupil(5, "Lincoln")], [])
    early = section([pupil(0, "Oak"), pupil(0, "Oak")], [], games=[game(1, 1, 2)], rounds=5)
    contest = {**SCHOOLS, "trophies": ["Cup"]}
    assert event([done, early], [contest]).contests[0].state == "in_progress"
    alone = event([done, early], [{**contest, "sections": ["Section 1"]}])
    assert teams(alone)["Lincoln"]["trophies"] == ["Cup"]


def test_a_contest_names_a_section_that_is_not_there():
    with pytest.raises(InputError, match=r"contests\[0\].sections: no section is named K-5"):
        event([of(2)], [{**SCHOOLS, "sections": ["K-5"]}])


def test_a_contest_over_the_limit_counts_the_games_of_all_its_sections():
    def playing(games):
        boards = [game(5, 2 * n + 1, 2 * n + 2) for n in range(games)]
        return section([pupil(1, "Oak")] * 2 * games, [], games=boards, clinch_limit=1)

    def told(*games):
        schools = {"name": "Schools", "by": "school", "best": 2}
        (report,) = event(map(playing, games), [schools]).contests
        return report.banner.rpartition(" - ")[2], report.messages[0].text

    assert told(2, 1, 3) == (
        "6 games remain; clinch detection starts at 1 in each section",
        "Clinch detection has yet to start in Section 1 (2 games left) and "
        "Section 3 (3 games left).",
    )
    assert told(1, 2)[0] == "3 games remain; clinch detection starts at 1 in Section 2"
