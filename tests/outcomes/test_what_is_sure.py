"""What a report tells a player who is still waiting, or who lost a tie."""

import re

import pytest

from clinch import prize_report
from clinch.report import view
from clinch_service.reporting.brief import brief
from tests.outcomes.last_rounds import any_last_round
from tests.outcomes.oracle import AMPLE, enumerated
from tests.rules.sections import game, lines, place, player, report, ruling, under

TROPHIES = ["Gold", "Silver", "Bronze", "Plate"]
REASON = re.compile(
    r"Cannot end below (−?)(\d*)(½?) points?"
    r"(?:, and (?:no|at most (\d+)) rivals?(?: in (.+))? can (score more|match that))?\."
)


def test_every_reason_holds_in_every_outcome():
    counted = 0
    for seed in range(16):
        event = any_last_round(seed, most_open=3)
        _, every = enumerated(event)
        for line in prize_report(event, budget=AMPLE).players:
            sure = line.status == "pending" and bool(line.sure_cash or line.sure_of_a_trophy)
            assert sure == bool(line.sure_reason)
            if not sure or "ruling" in line.sure_reason:
                continue
            minus, whole, half, ahead, name, verb = REASON.fullmatch(line.sure_reason).groups()
            lists = [each for each in event.prizes if each.name == name]
            rivals = [p for p in event.players if all(each.admits(p) for each in lists)]
            for scores in (awards.standings.scores for awards in every.values()):
                assert scores[line.id] >= (2 * int(whole or 0) + bool(half)) * (-1 if minus else 1)
                if verb:
                    counted += 1
                    mark = scores[line.id] + (verb == "score more")
                    passing = [
                        p for p in rivals if p.id != line.id and scores.get(p.id, -99) >= mark
                    ]
                    assert len(passing) <= int(ahead or 0)
    assert counted > 30


def test_the_default_view_says_what_is_sure_and_no_range():
    players = [player(4), player(3.5), player(3.5), player(3), player(1), player(1)]
    games = [game(5, 1, 4, board=1), game(5, 2, 3, board=2), game(5, 5, 6, board=3)]
    shown = view(
        report(players, [place(300, 200, 100, trophies=TROPHIES)], games=games), "clinched"
    )
    leader = shown.to_json()["players"][0]
    assert not {"min_cash", "max_cash", "possible_trophies", "needs"} & set(leader)
    told = {
        "sure_cash": "150.00",
        "sure_of": "a trophy, 1st or 2nd",
        "sure_reason": "Cannot end below 4 points, and at most 1 rival can score more.",
    }
    assert {key: leader[key] for key in told} == told
    assert leader["waits_for"] == "boards 1 and 2"
    message = brief(shown)
    assert (message["awards"], [each["id"] for each in message["sure"]]) == ([], [1, 2, 3, 4])
    assert {key: str(message["sure"][0][key]) for key in told} == told
    assert "sure" not in brief(view(shown, "nothing"))


def test_a_minimum_that_a_double_forfeit_would_lower_says_so():
    players = [
        player(3.5, 1700),
        player(3.5, 1700),
        player(3.5, 2000),
        player(3.5, 2000),
        player(3),
    ]
    found = report(players, [place(200, 100), under(1800, 60, 40)], games=[game(5, 1, 2)])
    last = brief(view(found, "clinched"))["sure"][-1]
    assert (last["id"], last["sure_cash"], last["barring"]) == (5, 40, True)


def test_one_who_may_get_only_a_medal_is_not_told_of_a_sure_trophy():
    prizes = [place(trophies=["Cup"], everyone="Medal")]
    found = report([player(3), player(3)], prizes, games=[game(5, 1, 2)])
    assert lines(found)[1].sure_of == "Medal or a trophy, 1st"


def test_a_medal_for_all_does_not_hide_a_sure_trophy():
    medals = {"name": "Medals", "everyone": "Medal", "stacks": True}
    players = [player(3), player(3), player(0)]
    found = lines(report(players, [place(trophies=TROPHIES[:2]), medals], games=[game(5, 1, 2)]))
    assert (found[1].trophies, found[1].sure_of) == (("Medal",), "a trophy, 1st or 2nd")
    assert (found[3].trophies, found[3].sure_of) == (("Medal",), None)


def test_in_a_whole_round_the_leader_is_told_of_a_trophy_and_the_others_of_the_least_first():
    prizes = [
        place(trophies=TROPHIES[:3], ties_too="Trophy"),
        {"name": "Medals", "everyone": "Medal", "min_score": 3},
        {"name": "Ribbons", "everyone": "Ribbon"},
    ]
    players = [player(score) for score in [4, 1, 3.5, 3.5, *[3] * 6, *[2.5] * 4, *[1] * 26]]
    games = [game(5, n, n + 1) for n in range(1, 40, 2)]
    found = lines(report(players, prizes, games=games, clinch_limit="all"))
    assert found[1].sure_of == "a trophy, 1st to 3rd, or tied with 3rd"
    assert found[11].sure_of.startswith("Ribbon, Medal or a trophy, ")
    assert found[11].sure_reason == "Cannot end below 2½ points."


@pytest.mark.parametrize(
    ("prizes", "rules", "missed"),
    [
        ([place(trophies=TROPHIES[:2])], {}, "Silver (2nd) goes to Player 2"),
        ([place(90, 60)], {"ties": "rank"}, "The cash goes to Player 2"),
    ],
)
def test_everyone_who_misses_on_tiebreak_is_told_to_whom_and_by_what(prizes, rules, missed):
    players = [*(player(4, 2000 - n) for n in range(5)), player(3)]
    found = lines(view(report(players, prizes, tiebreaks=[], **rules), "clinched"))
    why = "by rating, as no tiebreaks are set."
    for loser in (3, 4, 5):
        assert found[loser].missed == (f"{missed} {why}",)
        assert f"Behind Player 2 {why}" in found[loser].explanation
    assert (found[1].missed, len(found[2].missed), found[6].missed) == ((), 1, ())


def test_so_is_one_who_is_out_while_games_are_running():
    players = [player(4, 1900), player(4, 1800), player(0), player(0)]
    found = report(players, [place(trophies=["Cup"])], games=[game(5, 3, 4)], tiebreaks=[])
    assert lines(found)[2].missed == (
        "If the open games are drawn: Cup (1st) goes to Player 1 by rating, "
        "as no tiebreaks are set.",
    )


def test_but_nobody_is_named_as_the_winner_of_a_trophy_that_is_pending():
    players = [player(4, 1900), player(4, 1800), player(3.5, 1700), player(0)]
    found = report(players, [place(trophies=["Cup"])], games=[game(5, 3, 4)], tiebreaks=[])
    assert (lines(found)[2].status, *lines(found)[2].missed) == (
        "out",
        "If the open games are drawn, they tie for a trophy and miss it on tiebreak.",
    )


def test_a_minimum_that_comes_from_a_ruling_is_not_put_down_to_the_score():
    given = ruling("assign_cash", player=1, amount=5)
    found = report([player(3), player(3)], [place(90)], games=[game(5, 1, 2)], rulings=[given])
    assert lines(found)[1].sure_reason == "A ruling by the director counts towards it."
