"""PGN as its standard allows, and players who meet twice."""

import json

import pytest

from clinch import InputError
from tests.formats.simulated import read


def game(white, black, result, round_="?", moves="1. e4"):
    tags = {"Event": "E", "Round": round_, "White": white, "Black": black, "Result": result}
    return "".join(f'[{tag} "{value}"]\n' for tag, value in tags.items()) + f"\n{moves} {result}\n"


def met_twice(colours=True):
    games = [
        {"round": 1, "white": 1, "black": 2, "result": "1-0", "colours": colours},
        {"round": 2, "white": 2, "black": 1, "colours": colours},
    ]
    return json.dumps({"players": [{"id": 1, "name": "A"}, {"id": 2, "name": "B"}], "games": games})


def results(*files, update=False):
    return [each.result for each in read(*files, update=update).section.games]


FIRST, SECOND = game("A", "B", "*", 1), game("C", "D", "0-1", 1)


@pytest.mark.parametrize(
    "text",
    [
        game("A", "B", "*", 1, '{ as in\n[White "A"]\n[Black "B"]\n[Result "1-0"] }') + SECOND,
        FIRST.strip() + SECOND,
        FIRST + SECOND.replace('[Result "0-1"]', '[ Result\n"0-1" ]'),
        FIRST + '%[Result "1-0"]\n; [Result "1-0"]\n' + SECOND,
        game("A", "B", "*", 1, "{ cut off") + SECOND + "{ the end }",
    ],
    ids=["tags in a comment", "joined files", "spaces", "escapes", "an open comment"],
)
def test_only_the_tags_count(text):
    assert results(text, update=True) == [None, "0-1"]


def test_a_tag_belongs_to_the_game_whose_moves_follow_it():
    players = read(FIRST + '[WhiteFideId "123456"]\n' + SECOND, update=True).section.players
    assert [player.name for player in players if player.member_id] == ["C"]


@pytest.mark.parametrize(
    ("second", "result"), [("", None), (game("B", "A", "*"), None), (game("B", "A", "1-0"), "1-0")]
)
def test_with_no_rounds_the_colours_tell_two_meetings_apart(second, result):
    assert results(met_twice(), game("A", "B", "1-0") + second) == ["1-0", result]


def test_two_meetings_that_cannot_be_told_apart_are_refused():
    with pytest.raises(InputError, match="meet more than once"):
        read(met_twice(colours=False), game("A", "B", "1-0"))
    with pytest.raises(InputError, match="double rounds"):
        read(met_twice(), game("B", "A", "1-0", "2.1") + game("A", "B", "1-0", "2.2"))


def test_a_result_that_a_broadcast_takes_back_is_not_final():
    reading = read(game("A", "B", "1-0", 1) + FIRST, update=True)
    assert reading.section.games[0].result is None
    assert "A v B was 1-0, and is then given again with no result" in reading.warnings[0]
