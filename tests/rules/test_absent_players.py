"""Those whom the prizes treat as absent are never shown as waiting for one."""

import pytest

from clinch.report import view
from tests.rules.sections import game, lines, place, player, report, ruling

PLAYERS = [
    *(player(3), player(3), player(2), player(2, ineligible=True)),
    *(player(4, withdrawn=True), player(4, limit=0)),
]
EARLY = {"in_progress": {"rounds": 6}, "over_limit": {"clinch_limit": 1}}


def early(state, **more):
    games = [game(5, 1, 2), game(5, 3, 4)]
    made = report(PLAYERS, [place(100, trophies=["Cup"])], games=games, **EARLY[state], **more)
    assert made.state == state
    return made


def out(report):
    return {line.id for line in report.players if line.status == "out"}


@pytest.mark.parametrize("state", EARLY)
def test_they_are_out_before_anything_is_worked_out(state):
    public = view(early(state), "clinched")
    assert out(public) == {4, 5, 6}
    assert lines(public)[4].explanation == ("This player is not eligible for prizes.",)
    assert "withdraws" in lines(public)[5].explanation[0]
    assert out(early(state, include_withdrawn=True)) == {4, 6}


@pytest.mark.parametrize("state", EARLY)
def test_a_ruling_can_still_give_them_something(state):
    rulings = [
        ruling("assign_cash", player=4, amount=10),
        ruling("give_prize", player=5, list="Place", rank=1),
    ]
    assert out(early(state, rulings=rulings)) == {6}
