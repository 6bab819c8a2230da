"""One person with two rows, and what else a director types that no file knows of."""

import json

import pytest

from clinch import Section
from clinch_service.formats import merge
from tests.formats import programs
from tests.formats.containers import delimited
from tests.formats.simulated import read

NAMES = ["Aa Aa", "Bb Bb", "Cc Cc", "Dd Dd", "Ee Ee", "Bb Bb"]
GAMES = [(1, 1, 2, "1-0"), (1, 3, 4, "1-0"), (2, 6, 5, "1-0"), (2, 1, 3, "1-0")]
GAMES += [(3, 1, 6, "0-1"), (3, 4, 5, "1-0")]
BYES = [(1, 5, 1), (1, 6, 0.5), (2, 2, 0), (2, 4, 1), (3, 2, 0), (3, 3, 1)]


def event(rounds=3, *, running=False, rows=6):
    """Row 2 loses in round 1, and enters again as row 6."""
    ids = [10_000_100 + NAMES.index(name) for name in NAMES]
    players = [
        {"id": n, "name": name, "rating": 1000 + ids[n - 1] % 100, "member_id": str(ids[n - 1])}
        for n, name in enumerate(NAMES[:rows], 1)
    ]
    games = [
        {"round": n, "white": w, "black": b, "result": None if running and n == rounds else result}
        for n, w, b, result in GAMES
        if n <= rounds
    ]
    byes = [{"round": n, "player": p, "points": x} for n, p, x in BYES if n <= rounds and p <= rows]
    return Section.parse({"players": players, "games": games, "byes": byes}).with_boards()


def ranked(section):
    ids = {player.name: player.member_id for player in section.players}
    header, *rows = programs.swisssys_rows(section)
    return delimited([[*header, "ID"], *([*row, ids[row[1]]] for row in rows)])


def with_player(section, player_id, **fields):
    players = [p.changed(**fields) if p.id == player_id else p for p in section.players]
    return section.changed(players=players)


def merged(live, file, **given):
    return merge(live, read(file, update=True), declined=(), **given)


def gist(section):
    games = {(g.round, g.white, g.black, g.result) for g in section.games}
    return games, section.scores(), [player.name for player in section.players]


WRITERS = {"trf": programs.trf, "table": ranked, "json": lambda s: json.dumps(s.to_json())}


@pytest.mark.parametrize("written", WRITERS)
def test_two_rows_stay_two_and_the_director_is_told(written):
    reading = read(WRITERS[written](event()))
    assert len(reading.section.players) == 6
    assert len(reading.section.reentries()) == 1
    assert "Bb Bb has two rows with one member id" in reading.warnings[0]


def test_two_rows_with_no_id_are_pointed_out():
    reading = read(delimited(programs.swisssys_rows(event())))
    assert "Bb Bb has 2 rows that look like the same player" in reading.warnings[0]


@pytest.mark.parametrize("written", WRITERS)
def test_later_files_find_each_row(written):
    live, told = event(1, running=True, rows=5), []
    for now in (event(n, running=running) for n in (1, 2, 3) for running in (True, False)):
        result = merged(live, WRITERS[written](now))
        live, told = result.section, [*told, *result.warnings]
        assert (result.questions, gist(live)) == ((), gist(now))
    assert len(told) == 1


@pytest.mark.parametrize("round_", [2, 3])
@pytest.mark.parametrize("given_up", ["listed", "left out"])
def test_a_pairing_sheet_pairs_the_new_row(round_, given_up):
    rows = programs.pairing_rows(event(round_))
    rows = [row for row in rows if given_up == "listed" or row[1:3] != ["Bb Bb", 0]]
    result = merged(event(round_ - 1), delimited(rows))
    assert (result.questions, result.warnings, result.unsure) == ((), (), ())
    assert gist(result.section) == gist(event(round_))


def test_pgn_gives_each_game_to_its_row():
    games = programs.pgn(event(1)) + programs.pgn(event(3))
    live = event().with_results({(1, 1): None, (3, 1): None})
    assert merged(live, games).section == event()


def test_rows_that_were_linked_by_hand_need_no_id():
    live = event(2).changed(players=[p.changed(member_id=None) for p in event().players])
    sheet = delimited(programs.pairing_rows(event())[:-2])
    after = merged(with_player(live, 2, replaced_by=6), sheet).section
    assert [(g.white, g.black) for g in after.games if g.round == 3] == [(1, 6), (4, 5)]


@pytest.mark.parametrize("stand_in", ["99999999", "12345678", "30000001"])
def test_new_members_who_share_an_id_are_not_one_person(stand_in):
    def standings(*names):
        rows = [f"{name},{stand_in},0\n" for name in names]
        return "Name,ID,Score\nAa Aa,10000001,0\nBb Bb,10000002,0\nCc Cc,10000003,0\n" + "".join(
            rows
        )

    live = read(standings("Dd Dd", "Ee Ee"), update=True).section
    assert live.reentries() == {}
    names = [p.name for p in merged(live, standings("Ee Ee", "Ff Ff")).section.players]
    assert names[3:] == ["Dd Dd", "Ee Ee", "Ff Ff"]


def test_a_real_id_takes_the_place_of_a_stand_in():
    live = with_player(event(), 1, member_id="99999999")
    assert merged(live, programs.trf(event())).section.players[0].member_id == "10000100"


@pytest.mark.parametrize("written", WRITERS)
def test_what_was_typed_survives(written):
    live = with_player(event(2), 2, replaced_by=6, entry_weight="0.5", adjustment="-1")
    live = with_player(live, 6, separate=True).with_results({(2, 1): None})
    live = live.changed(games=[g.changed(postponed=g.result is None) for g in live.games])
    typed = [(2, "replaced_by"), (2, "entry_weight"), (2, "adjustment")]
    for result in (None, "1/2-1/2"):
        file = WRITERS[written](event().with_results({(2, 1): result}))
        after = merged(live, file, entered_fields=typed)
        assert [p.changed(pairing_number=None) for p in after.section.players] == [*live.players]
        assert [(g.round, g.postponed) for g in after.section.open_games] == [(2, True)]
        assert ["postponed here" in q.text for q in after.questions] == [True] * bool(result)


def test_standings_that_count_a_typed_penalty_do_not_count_it_twice():
    live = with_player(read("Name,Score\nAa,3\nBb,1\n").section, 1, adjustment="-1")
    assert merged(live, "Name,Score\nAa,2\nBb,1\n").section == live


def test_a_section_files_links_follow_its_rows():
    file = with_player(event(1), 2, replaced_by=6)
    live = event(1, rows=5).changed(players=[*event().players[:5], {"id": 6, "name": "Zz"}])
    players = merged(live, json.dumps(file.to_json())).section.players
    assert (players[1].replaced_by, players[6].name) == (7, "Bb Bb")
