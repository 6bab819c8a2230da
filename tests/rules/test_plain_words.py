import pickle
from typing import get_args

import pytest
from pydantic_core import ErrorType

from clinch import InputError, Section
from clinch.section.plain_words import cause_in, in_words

PLAYERS = [{"id": n, "name": f"Player {n}"} for n in (1, 2, 3)]
GAME = {"round": 4, "white": 1, "black": 2}


def refusal(make, *arguments, **fields):
    with pytest.raises(InputError) as raised:
        make(*arguments, **fields)
    return pickle.loads(pickle.dumps(raised.value))


@pytest.mark.parametrize(
    ("file", "words"),
    [
        (
            {"players": [PLAYERS[0] | {"rating": "unr"}]},
            "player 1, rating: should be a whole number, or blank for an unrated player, not 'unr'",
        ),
        ({"players": [{"id": 1, "name": None}]}, "player 1, name: should not be blank"),
        ({"rounds": "fünf"}, "rounds: should be a whole number, not 'fünf'"),
        ({"rounds": 4.5}, "rounds: should be a whole number, not 4.5"),
        ({"rules": {"mark_skipped": 2}}, "rules, mark skipped: should be true or false, not 2"),
        ({"name": "x" * 201}, "name: is longer than the limit of 200 characters"),
        (
            {"prizes": [{"name": "A", "cash": [1, -5]}]},
            "prize list 1, cash prize 2: -5 is negative",
        ),
        ({"rules": {"unrated_limit": []}}, "rules, unrated limit: should be a number"),
    ],
)
def test_a_fault_is_told_without_a_programmers_words(file, words):
    assert in_words(refusal(Section.parse, file).within("rules.json")) == f"rules.json: {words}"


def test_a_second_place_in_the_cause_is_put_in_words_too():
    file = {"players": PLAYERS, "games": [GAME, GAME | {"black": 3}]}
    assert "[" not in in_words(refusal(Section.parse, file))


def test_a_change_that_clashes_gives_its_position_to_programs_alone():
    section = Section.parse({"players": PLAYERS, "games": [GAME]})
    error = refusal(section.changed, rounds=3).within("Open")
    assert str(error) == "Open: round 4 is past the 3 planned rounds"
    assert error.place == "Open: games[0].white"
    assert str(refusal(section.changed, games=[{}])) == "games[0].round: is missing"


def test_none_of_pydantics_own_messages_is_passed_on():
    limits = ["expected", "expected_tags", "max_length", "min_length", "gt", "ge", "lt", "le"]
    for kind in get_args(ErrorType):
        detail = {"type": kind, "loc": (), "input": "x", "msg": "Unable to parse"}
        assert "parse" not in cause_in(detail | {"ctx": dict.fromkeys(limits, 1)})
