import json

import pytest

from clinch import InputError, prize_report
from clinch.report import Exactness, locked, setbacks, setup_warnings, view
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
    section,
    under,
)

# Player 1 is clear first whatever happens; 2 and 3 play for second, and 4 and 5 for nothing.
LAST_ROUND = section(
    [player(4), player(2.5), player(2.5), player(0), player(0)],
    [place(200, 100), under(1000, 30)],
    games=[game(5, 2, 3, board=1), game(5, 4, 5, board=2)],
    byes=[{"round": 5, "player": 1, "points": 0}],
).changed(fully_paired=False)
IN_PROGRESS = "PARTIAL RESULTS - Tournament in progress - prizes are NOT final"


def test_the_final_round():
    result = prize_report(LAST_ROUND)
    assert result.banner == "PARTIAL RESULTS - Final round in progress - 1 clinched, 1 pending"
    assert [line.status for line in result.players] == [
        "clinched",
        "pending",
        "pending",
        "out",
        "out",
    ]
    assert [prize.status for prize in result.prizes] == ["clinched", "pending", "unawarded"]
    assert (result.total_cash, result.unawarded_cash, result.remaining_games) == (200, 30, 2)
    assert (lines(result)[1].summary, result.prizes[1].contenders) == ("1st", (2, 3))


def test_over_the_limit_nothing_is_promised():
    result = prize_report(LAST_ROUND.changed(rules={"clinch_limit": 1}))
    assert result.banner == (
        "PARTIAL RESULTS - Final round in progress - 2 games remain; clinch detection starts at 1"
    )
    data = result.to_json()
    assert {line["status"] for line in data["players"] + data["prizes"]} == {"pending"}
    assert {p[key] for p in data["players"] for key in ("min_cash", "max_cash", "safe_cash")} == {
        None
    }
    assert (data["state"], data["total_cash"], data["unawarded_cash"]) == ("over_limit", None, None)


@pytest.mark.parametrize(
    "change",
    [
        {"rounds": 6},
        {"rounds": 6, "fully_paired": True},
        {"system": "team"},
        {"system": "ladder"},
        {"byes": []},
        {"games": [*LAST_ROUND.games, game(4, 1, 2)]},
        {"rounds": None, "byes": [*LAST_ROUND.byes, {"round": 6, "player": 1, "points": 0}]},
    ],
)
def test_anything_else_unfinished_is_in_progress(change):
    result = prize_report(LAST_ROUND.changed(**change))
    assert (result.state, result.banner, cash(result)) == ("in_progress", IN_PROGRESS, {})


def test_whoever_is_not_paired_is_named_unless_withdrawn():
    assert "Player 1" in message(prize_report(LAST_ROUND.changed(byes=[])), "not_paired").text
    players = [p.changed(withdrawn=p.id == 1) for p in LAST_ROUND.players]
    assert prize_report(LAST_ROUND.changed(byes=[], players=players)).state == "final_round"


def test_a_live_section_gets_no_benefit_of_the_doubt():
    unstated = LAST_ROUND.changed(rounds=None)
    for live, state in ((False, "final_round"), (True, "in_progress")):
        result = prize_report(unstated, live=live)
        assert (result.state, codes(result)[0]) == (state, "rounds_assumed")
    bare = LAST_ROUND.changed(games=[], byes=[])
    assert (prize_report(bare).state, prize_report(bare).banner) == ("complete", None)
    assert prize_report(bare, live=True).state == "in_progress"
    assert prize_report(bare.changed(fully_paired=True), live=True).state == "awaiting_lock"


def test_a_list_of_entries_is_not_a_finished_section():
    entries = section([player(0)] * 2, [place(100)]).changed(fully_paired=False)
    assert prize_report(entries).state == "in_progress"


def test_the_banner_stays_until_the_lock():
    done = prize_report(LAST_ROUND.with_results({(5, 1): "1-0", (5, 2): "0-1"}), live=True)
    assert done.banner == "PARTIAL RESULTS - All results in - awaiting the director's lock"
    assert (locked(done).state, locked(done).banner) == ("locked", "FINAL AWARDS")
    with pytest.raises(InputError, match="cannot be locked"):
        locked(prize_report(LAST_ROUND))


def test_what_if_says_that_it_is_supposed():
    result = prize_report(LAST_ROUND, what_if={1: "½-½"})
    assert cash(result) == {1: "200", 2: "50", 3: "50"}
    assert "Player 2 1/2-1/2 Player 3" in message(view(result, "clinched"), "what_if").text
    finished = prize_report(LAST_ROUND, live=True, what_if={1: "1-0", 2: "1-0"})
    assert result.banner == finished.banner
    assert result.banner.startswith("WHAT IF")
    with pytest.raises(InputError, match="cannot be locked"):
        locked(finished)
    with pytest.raises(InputError, match="round 5, board 7: there is no open game"):
        prize_report(LAST_ROUND, what_if={7: "1-0"})


def test_the_winners_only_place_skips_those_who_win_nothing():
    players = [player(5), player(4, 2000), player(4, 2000), player(3), player(3)]
    result = report(players, [place(100), under(1800, 50)])
    assert [line.place for line in result.players] == ["1", "2T", "2T", "4T", "4T"]
    assert [line.winner_place for line in result.players] == ["1st", None, None, "2T", "2T"]


def test_unawarded_prizes_are_named_once_results_are_final():
    result = report([player(5)], [place(200, 100, trophies=["Cup", "Plaque"])])
    assert [each.text for each in result.messages] == [
        "UNAWARDED - 2nd (100): no eligible player is left.",
        "UNAWARDED - Plaque (2nd): no eligible player is left.",
    ]
    assert "unawarded" not in codes(prize_report(LAST_ROUND))


@pytest.mark.parametrize(
    ("prizes", "rules", "code", "audience"),
    [
        ([under(1000, 30)], {}, "check_class_setup", "everyone"),
        ([place(60, 30)], {"advertised_fund": 100}, "fund_mismatch", "director"),
        ([place(60, 30, percent_of=500)], {}, "percent_mismatch", "director"),
        ([place(100, 60, 40, percent_of=500)], {}, "percent_mismatch", "director"),
        ([place(30, 60)], {}, "lower_place_pays_more", "director"),
        ([place(30, max_age=12)], {}, "missing_age", "director"),
        ([place(30, max_grade=5)], {}, "missing_grade", "director"),
    ],
)
def test_setup_warnings(prizes, rules, code, audience):
    players = [player(1, age=9, grade=3), *[player(0)] * 12]
    (warning,) = setup_warnings(section(players, prizes, **rules))
    assert (warning.code, warning.audience) == (code, audience)
    assert ("and 2 more" in warning.text) == code.startswith("missing")


def test_ordinary_setups_raise_no_warning():
    lists = [place(60, 20, percent_of=500), under(2000, 10, percent_of=500), under(1800, 50)]
    assert setup_warnings(section([player(1)], lists, advertised_fund=500)) == []


@pytest.mark.parametrize("audience", ["clerk", "everything", "clinched", "nothing"])
def test_only_the_director_sees_private_fields(audience):
    private = player(5, limit="61.17", age=77, grade=11, contact="555-0100")
    full = report(
        [private, player(4), player(3)],
        [place(200, 100), under(1800, 9), place(1, name="Old", min_age=70)],
    )
    assert {"limit_across_lists", "missing_age"} <= set(codes(full))
    shown = view(full, audience).to_json()
    for line in shown.get("players", []):
        assert not {"limit", "withheld", "limit_note", "age", "grade", "contact"} & set(line)
        assert "61.17" not in json.dumps([line["summary"], line["explanation"]])
    assert all(each["audience"] == "everyone" for each in shown.get("messages", []))
    assert "555-0100" not in json.dumps(shown)


def test_the_public_views():
    full = prize_report(LAST_ROUND)
    assert set(view(full, "nothing").to_json()) == {"name", "state", "banner"}
    clinched, everything = (view(full, name).to_json() for name in ("clinched", "everything"))
    assert clinched["players"][0]["min_cash"] == "200.00"
    assert not {"min_cash", "max_cash", "safe_cash", "needs", "scenarios"} & set(
        clinched["players"][1]
    )
    assert (clinched["prizes"][1]["label"], "contenders" in clinched["prizes"][1]) == ("2nd", False)
    assert everything["players"][1]["max_cash"] == "100.00"


def broken(before, after):
    return [each.text for each in setbacks(before.players, after, Exactness()) if each.broken]


def test_a_correction_that_undoes_a_clinch_is_a_setback():
    open_, won, corrected = (
        prize_report(LAST_ROUND.with_results({(5, 1): result})) for result in (None, "1-0", "0-1")
    )
    assert broken(open_, won) == []
    assert broken(won, corrected) == ["Player 2 had clinched 100; now they win nothing."]
    assert broken(won, open_) == ["Player 2 had clinched 100; now 0 to 100."]
    unsure = prize_report(LAST_ROUND.changed(rounds=6))
    assert broken(open_, unsure) == ["Player 1 had clinched 200; now nothing is certain."]


def test_rounds_that_the_awards_need_and_the_section_lacks_are_flagged():
    players, upset = [player(0), player(0, 1200)], {"name": "Upset", "upset": "best", "cash": [5]}
    games = [game(1, 1, 2, "0-1"), game(3, 1, 2, "0-1")]
    assert codes(report(players, [place(9)], games=games)) == ["rounds_missing"]
    carried = [each | {"score": 1} for each in players]
    assert codes(report(carried, [place(9)], games=games)) == []
    assert codes(report(carried, [upset], games=games)) == ["upsets_incomplete"]
    assert codes(report(players, [upset], games=games[:1])) == []


def test_a_tie_is_listed_in_the_order_of_its_clinched_trophies():
    players = [player(4, 1500), player(4, 1900), player(0), player(0)]
    lists = [place(trophies=["Gold", "Silver"])]
    result = report(players, lists, games=[game(5, 3, 4)], tiebreaks=[])
    assert [line.trophies for line in result.players[:2]] == [("Gold",), ("Silver",)]


def test_a_report_that_is_too_cautious_to_repeat_a_promise_does_not_break_it():
    open_, won, lost = (
        prize_report(LAST_ROUND.with_results({(5, 1): result})) for result in (None, "1-0", "0-1")
    )
    cautious = Exactness(cash=False, trophies=False, safe_cash=False)
    assert [(x.promised.id, x.broken) for x in setbacks(won.players, open_, cautious)] == [
        (2, False)
    ]
    assert [(x.promised.id, x.broken) for x in setbacks(won.players, lost, cautious)] == [(2, True)]


def test_renaming_a_trophy_is_no_setback_but_taking_it_away_is():
    def report_with(*trophies):
        return prize_report(LAST_ROUND.changed(prizes=[{"name": "Place", "trophies": trophies}]))

    assert broken(report_with("Cup"), report_with("Shield")) == []
    assert broken(report_with("Cup"), report_with("Shield", "Cup")) == [
        "Player 1 had clinched Cup; now Shield."
    ]
    assert broken(report_with("Cup"), report_with(None, "Shield")) == [
        "Player 1 had clinched Cup; now they win nothing."
    ]


def test_certain_cash_is_explained_to_the_public_while_a_trophy_is_pending():
    players = [player(4.5, 1500), player(3.5, 2000), player(3.5, 2000)]
    prizes = [place(trophies=["Cup"]), under(1800, 60)]
    shown = view(report(players, prizes, games=[game(5, 2, 3)]), "clinched")
    waiting = lines(shown)[1]
    assert (waiting.status, waiting.min_cash, waiting.summary) == ("pending", 60, "U1800 1st")
    assert waiting.explanation[1:] == (
        "With 4½ points, the best prize still open is U1800 1st (60).",
    )


def test_a_plus_score_prize_is_named_once_the_player_has_finished_on_it():
    prizes = [{"name": "Plus", "on_scores": [4], "cash": [40]}]
    ahead = report([player(4), player(3.5), player(1)], prizes, games=[game(5, 2, 3)])
    assert (ahead.prizes[0].status, lines(ahead)[1].summary) == ("pending", "Plus for 4")


def test_a_places_cash_and_trophy_stand_together():
    result = report([player(3), player(2)], [place(90, 60, trophies=["Cup"]), under(1800, 30)])
    assert [(prize.label, prize.kind) for prize in result.prizes] == [
        ("1st", "cash"),
        ("1st", "trophy"),
        ("2nd", "cash"),
        ("U1800 1st", "cash"),
    ]


def test_a_class_prizes_own_players_lead_its_contenders():
    players = [player(3, 2000), player(3, 1500), player(3, 1500), player(3, 2000)]
    games = [game(5, 1, 2), game(5, 3, 4)]
    result = report(players, [place(200), under(1800, 30)], games=games)
    assert result.prizes[1].contenders == (2, 3, 1, 4)
    assert [prize.outside_class for prize in result.prizes] == [(), (1, 4)]


def test_those_who_win_nothing_despite_their_score_are_told_why():
    players = [player(4, ineligible=True), player(4, withdrawn=True), player(3), player(3)]
    playoff = ruling("playoff", players=[4, 3], reason="Blitz")
    result = view(report(players, [place(trophies=["Cup"])], rulings=[playoff]), "clinched")
    assert {p: line.explanation for p, line in lines(result).items() if line.status == "out"} == {
        1: ("This player is not eligible for prizes.",),
        2: ("A player who withdraws wins no prize in this section.",),
        3: ("Behind Player 4 by a playoff (Blitz).",),
    }


def test_losing_a_sure_amount_or_a_sure_trophy_is_a_setback():
    def after(lists, rival):
        players = [player(4), player(4), player(3.5 if rival else 2), player(0)]
        return report(players, lists, games=[game(5, 1, 2), game(5, 3, 4, "1-0")])

    trophies = [place(trophies=["Gold", "Silver"])]
    assert broken(after(trophies, False), after(trophies, True)) == [
        f"Player {n} was sure of a trophy; now no certain trophy." for n in (1, 2)
    ]
    medalled = [*trophies, {"name": "Medals", "everyone": "Medal", "stacks": True}]
    assert broken(after(medalled, False), after(medalled, True)) == [
        f"Player {n} was sure of a trophy; now Medal." for n in (1, 2)
    ]
    cash = after([place(200, 100)], False)
    unsafe = [x.model_copy(update={"safe_cash": 0}) for x in cash.players]
    lower = setbacks(unsafe, after([place(200, 100)], True), Exactness())
    assert lower[0].text.startswith("Player 1 was sure of at least 100; now 0 to 200")
