import json
import pickle
import random
from dataclasses import replace

import pytest

from clinch import InputError, Result
from clinch.section import Player
from clinch_service.formats import Merge, choose_reading, merge
from tests.formats import programs
from tests.formats.containers import delimited
from tests.formats.programs import trf
from tests.formats.simulated import WRITERS, before_last_round, gist, history, read, read_all, swiss

RUNNING, FINISHED = swiss(), swiss(open_games=0)
BEFORE = before_last_round(RUNNING)
TOP = RUNNING.open_games[0]
OTHER_RESULT = next(r for r in (Result.DRAW, Result.WHITE_WINS) if r != FINISHED.games[8].result)


def merged(live, file, **given):
    return merge(live, read(file, update=True), **given)


def agreed(live, file, **given):
    keys = [question.key for question in merged(live, file, **given).questions]
    result = merged(live, file, **given, accepted=keys)
    assert keys
    assert all(question.accepted for question in result.questions)
    return result.section


def with_player(section, player_id, **fields):
    players = [p.changed(**fields) if p.id == player_id else p for p in section.players]
    return section.changed(players=players)


def re_paired(section):
    """The top two boards of the last round swap their Black players."""
    *early, one, two, three, four = section.games
    swapped = [one.changed(black=two.black, result=None), two.changed(black=one.black, result=None)]
    return section.changed(games=[*early, *swapped, three, four])


@pytest.mark.parametrize("written", WRITERS)
def test_a_day_of_saves_in_any_format(written):
    """Rows move between saves, and formats may change; ids stay, and the last file is matched."""
    rng, final = random.Random(written), swiss(players=21, rounds=4, open_games=0)
    live, ids = None, None
    for round_ in range(1, 5):
        for running in (10, 4, 0):
            games = [g for g in final.games if g.round <= round_]
            now = final.changed(games=games, byes=final.byes[:round_])
            now = now.with_results({(round_, board + 1): None for board in range(running)})
            file = WRITERS[rng.choice([written, written, *WRITERS])](now)
            # A rating report is written for a finished event, so its rounds are not a plan.
            reading = read(file)
            reading = replace(reading, section=reading.section.changed(rounds=None))
            result = merge(live or reading.section.with_boards(), reading)
            live = result.section
            ids = ids or {player.name: player.id for player in live.players}
            assert (result.questions, history(live)) == ((), history(now))
            assert {player.name: player.id for player in live.players} == ids
            assert merge(live, reading).section == live


def test_a_merge_travels_as_json_and_between_processes():
    result = merged(
        RUNNING.with_results({(3, 1): OTHER_RESULT}), trf(FINISHED), entered_results=[(3, 1)]
    )
    assert Merge.parse(json.loads(json.dumps(result.to_json()))) == result
    assert pickle.loads(pickle.dumps(result)) == result


def test_a_correction_in_the_file_is_taken_and_pointed_out():
    result = merged(FINISHED.with_results({(3, 1): OTHER_RESULT}), trf(FINISHED))
    assert (result.section.games, result.questions) == (FINISHED.games, ())
    (warning,) = result.warnings
    assert f"({OTHER_RESULT}) in round 3 to {FINISHED.games[8].result}" in warning
    assert "if this is an older file" in warning


@pytest.mark.parametrize("typed", [OTHER_RESULT, None])
def test_a_result_entered_or_cleared_here_is_overruled_only_on_the_directors_word(typed):
    live, given = RUNNING.with_results({(3, 1): typed}), {"entered_results": [(3, 1)]}
    result = merged(live, trf(FINISHED), **given)
    assert result.section.games == FINISHED.with_results({(3, 1): typed}).games
    assert [question.kind for question in result.questions] == ["result"]
    assert agreed(live, trf(FINISHED), **given).games == FINISHED.games


def test_a_yes_to_one_result_is_no_yes_to_another():
    live, given = RUNNING.with_results({(3, 1): "0F-0F"}), {"entered_results": [(3, 1)]}
    (question,) = merged(live, trf(FINISHED), **given).questions
    changed = trf(FINISHED.with_results({(3, 1): OTHER_RESULT}))
    assert merged(live, changed, **given, accepted=[question.key]).section.games[8] == live.games[8]


def test_a_file_that_has_yet_to_catch_up_erases_nothing():
    result = merged(FINISHED, trf(RUNNING), entered_results=[(3, 1), (3, 2)])
    assert (result.section, result.questions, result.warnings) == (FINISHED, (), ())


@pytest.mark.parametrize("older", [RUNNING, BEFORE], ids=["same round", "earlier round"])
def test_an_older_file_undoes_nothing(older):
    live = with_player(FINISHED.with_results({(1, 1): "0-1"}), 1, rating=1111)
    result = merged(live, trf(older))
    assert result.section == live
    assert {question.kind for question in result.questions} == {"result", "player"}
    assert "may be an older one" in result.warnings[0]


def test_results_can_be_cleared_by_a_file():
    assert agreed(FINISHED, trf(RUNNING)).games == RUNNING.games


def test_re_pairing_games_that_have_no_result():
    result = merged(RUNNING, trf(re_paired(RUNNING)))
    assert (gist(result.section), result.questions) == (gist(re_paired(RUNNING)), ())
    assert set(RUNNING.games) - set(RUNNING.open_games) <= set(result.section.games)


def test_re_pairing_a_game_that_has_a_result_is_asked():
    live, file = RUNNING.with_results({(3, 1): "1-0"}), trf(re_paired(RUNNING))
    result = merged(live, file, entered_results=[(3, 1)])
    assert (result.section, [each.kind for each in result.questions]) == (live, ["pairing"])
    assert gist(agreed(live, file, entered_results=[(3, 1)])) == gist(re_paired(RUNNING))


def test_assigned_boards_stay_until_a_file_gives_real_ones():
    live = read(programs.wintd(RUNNING)).section.with_boards()
    later = merged(live, programs.wintd(FINISHED)).section
    assert [g.changed(result=None) for g in later.games] == [
        g.changed(result=None) for g in live.games
    ]
    assert all(game.board_assigned and not game.colours for game in later.games)

    placed = merged(later, delimited(programs.pairing_rows(FINISHED))).section
    names = {player.id: player.name for player in placed.players}
    last = [game for game in placed.games if game.round == 3]
    assert {(g.board, names[g.white], g.result) for g in last} == {
        (g.board, f"Player {g.white}", g.result) for g in FINISHED.games if g.round == 3
    }
    assert all(game.colours and not game.board_assigned for game in last)


def test_a_forfeit_with_no_opponent_named_stays_a_game():
    byes = [
        {"round": 3, "player": TOP.white, "points": 0},
        {"round": 3, "player": TOP.black, "points": 1},
    ]
    file = RUNNING.changed(
        games=[g for g in RUNNING.games if g != TOP], byes=[*RUNNING.byes, *byes]
    )
    assert merged(RUNNING, trf(file)).section == RUNNING.with_results({(3, 1): "0F-1F"})


@pytest.mark.parametrize(
    ("points", "entered", "asked"), [(1, False, False), (1, True, True), (0, False, True)]
)
def test_byes(points, entered, asked):
    bye = RUNNING.byes[-1]
    file = RUNNING.changed(byes=[*RUNNING.byes[:-1], bye.changed(points=points)])
    result = merged(RUNNING, trf(file), entered_seats=[(3, bye.player)] * entered)
    assert result.section.byes == (RUNNING if asked else file).byes
    assert [question.kind for question in result.questions] == ["bye"] * asked


def test_what_the_director_set_is_never_touched():
    live = with_player(RUNNING, 1, limit="50", tags=["senior"], ineligible=True, contact="desk")
    live = live.changed(
        name="Mine", prizes=[{"name": "Place", "cash": [9]}], rules={"ties": "rank"}
    )
    file = with_player(FINISHED, 1, limit="1", tags=["x"]).changed(prizes=[{"name": "Other"}])
    assert merged(live, json.dumps(file.to_json())).section == live.changed(games=FINISHED.games)


def test_one_rating_is_a_correction_unless_it_was_typed_here():
    file = trf(with_player(RUNNING, 1, rating=1111))
    assert merged(RUNNING, file).section.players[0].rating == 1111
    assert merged(RUNNING, file, entered_fields=[(1, "rating")]).section == RUNNING


def test_many_other_ratings_are_one_question():
    file = trf(RUNNING.changed(players=[p.changed(rating=1000 + p.id) for p in RUNNING.players]))
    result = merged(RUNNING, file)
    assert (result.section, len(result.questions)) == (RUNNING, 1)
    assert agreed(RUNNING, file).players[0].rating == 1001


def test_a_late_entry_gets_a_new_id_though_the_file_renumbers():
    live = read("No,Name,Rating,Score\n1,Aa,900,0\n2,Bb,800,0\n3,Cc,700,0\n").section
    later = merged(live, "No,Name,Rating,Score\n1,Zz,999,0\n2,Aa,900,0\n3,Bb,800,0\n4,Cc,700,0\n")
    assert [(p.id, p.name) for p in later.section.players] == [
        (1, "Aa"),
        (2, "Bb"),
        (3, "Cc"),
        (4, "Zz"),
    ]


@pytest.mark.parametrize(
    ("here", "there", "same"),
    [
        ({"name": "Jouéur, Premier"}, {"name": "PREMIER JOUEUR"}, True),
        ({"name": "Player, Premier J"}, {"name": "Player, Premier"}, True),
        ({"name": "Player, Premier"}, {"name": "Player, Premi"}, True),
        (
            {"name": "Player, Premeir", "rating": 900},
            {"name": "Player, Premier", "rating": 900},
            True,
        ),
        ({"name": "Old", "member_id": "55555"}, {"name": "New", "member_id": "55555"}, True),
        ({"name": "Player number 1"}, {"name": "Player number 12"}, False),
        ({"name": "Player, Al"}, {"name": "Player, Alma"}, False),
        (
            {"name": "Player, Premier", "rating": 900},
            {"name": "Player, Premiera", "rating": 1500},
            False,
        ),
    ],
)
def test_finding_a_player(here, there, same):
    others = swiss(name="Other {}").players
    live, file = (
        RUNNING.changed(games=(), byes=(), players=[*others, Player.parse({"id": n, **fields})])
        for n, fields in ((20, here), (30, there))
    )
    assert len(merged(live, json.dumps(file.to_json())).section.players) == 11 - same


def test_namesakes_are_told_apart_by_their_games():
    twins = [
        with_player(with_player(s, 1, name="Twin", rating=900), 2, name="Twin", rating=900)
        for s in (BEFORE, FINISHED)
    ]
    result = merged(twins[0], delimited(programs.swisssys_rows(twins[1])))
    assert (result.section.scores(), result.questions) == (FINISHED.scores(), ())


def test_a_player_who_is_gone_from_the_file_is_asked_about():
    live = RUNNING.changed(players=[*RUNNING.players, {"id": 10, "name": "No-show"}])
    result = merged(live, trf(RUNNING))
    assert [each.text for each in result.questions] == [
        "No-show is not in the file. Have they withdrawn?"
    ]
    assert not result.section.players[-1].withdrawn
    assert agreed(live, trf(RUNNING)).players[-1].withdrawn


@pytest.mark.parametrize(("places", "asked"), [(9, True), (0, False)])
def test_an_absence_is_asked_about_only_where_it_could_change_a_prize(places, asked):
    absent = RUNNING.byes[-1].player
    file = trf(RUNNING.changed(byes=[*RUNNING.byes[:-1], RUNNING.byes[-1].changed(points=0)]))
    live = BEFORE.changed(prizes=[{"name": "Place", "cash": [10] * places}])
    result = merged(live, file)
    assert not any(player.withdrawn for player in result.section.players)
    assert [each.kind for each in result.questions] == ["withdrawal"] * asked
    if asked:
        assert [p.id for p in agreed(live, file).players if p.withdrawn] == [absent]


def test_a_round_past_the_plan_is_asked():
    live = BEFORE.changed(rounds=2)
    assert merged(live, trf(RUNNING)).section == live
    section = agreed(live, trf(RUNNING))
    assert (section.rounds, gist(section)) == (3, gist(RUNNING))


def test_a_crosstable_after_plain_standings_counts_no_point_twice():
    standings = delimited(programs.plain_rows(BEFORE))
    for files in ([standings], [standings, delimited(programs.pairing_rows(RUNNING))]):
        result = merged(read(*files).section.with_boards(), trf(FINISHED))
        assert (history(result.section), result.questions) == (history(FINISHED), ())
        assert gist(result.section) == gist(FINISHED)


def test_standings_and_pairings_after_a_crosstable_count_no_point_twice():
    files = delimited(programs.plain_rows(BEFORE)), delimited(programs.pairing_rows(FINISHED))
    result = merge(RUNNING, read(*files))
    assert (result.section, result.questions) == (FINISHED, ())


def test_plain_standings_do_not_settle_open_games():
    result = merged(RUNNING, delimited(programs.plain_rows(FINISHED)))
    assert result.section == RUNNING
    assert "check the results of" in result.warnings[0]


def test_pgn_neither_overrules_a_result_nor_undoes_a_forfeit():
    live = FINISHED.with_results({(3, 1): OTHER_RESULT, (3, 2): "1F-0F"})
    result = merged(live, programs.pgn(FINISHED.with_results({(3, 2): "1-0"})))
    assert (result.section, len(result.questions)) == (live, 1)


@pytest.mark.parametrize(
    ("other", "message"),
    [
        (swiss(name="Other {}"), "only 0 of the file's 9 players"),
        (swiss(seed=2), "paired differently"),
    ],
)
def test_another_event_is_refused(other, message):
    with pytest.raises(InputError, match=message):
        merged(RUNNING, trf(other))


def test_choosing_among_a_files_sections():
    readings = read_all(trf(swiss(name="Other {}", seed=3)), trf(FINISHED))
    assert choose_reading(RUNNING, readings) is readings[1]
    with pytest.raises(InputError, match="none of the file's sections"):
        choose_reading(swiss(name="Third {}", seed=4), readings)


@pytest.mark.parametrize(
    "file",
    [
        "No,Name,Score\n1,Aa,3\n2,Bb,\n3,Cc,2\n4,Dd,1\n",
        "Round 4\nBoard,White,Pts,Result,Pts,Black\n1,Aa,3,,,Bb\n2,Cc,2,,1,Dd\n",
    ],
    ids=["standings", "pairing sheet"],
)
def test_a_blank_score_takes_no_points_away(file):
    result = merged(read("Name,Score\nAa,2\nBb,2\nCc,1\nDd,0\n").section, file)
    assert [player.score for player in result.section.players] == [3, 2, 2, 1]
    assert any("Bb" in each and "the score is blank" in each for each in result.warnings)
