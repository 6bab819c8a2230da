"""What is proved stays proved, and nothing is carried over a change that could undo it."""

import random
from functools import lru_cache

import pytest

from clinch import Budget, Result
from clinch.awards import Awarder
from clinch.outcomes import Proof
from clinch.section.results import ORDINARY_RESULTS
from tests.outcomes.events import scholastic, simulated, tangled
from tests.outcomes.last_rounds import any_last_round, ending, with_rules, with_trophies
from tests.outcomes.long_run import carry_over
from tests.outcomes.oracle import check_exact, check_no_wider, check_sound, forecast_of
from tests.outcomes.test_large_positions import check_completions

NO_TIME = Budget(seconds=0)
CLUB = with_trophies(simulated("club-10", 1))


@lru_cache(maxsize=1)
def proved(section, task="first_look"):
    found = forecast_of(section, task=task)
    return found, Proof.of(Awarder(section), found)


def with_player(section, index, **fields):
    players = list(section.players)
    players[index] = players[index].changed(**fields)
    return section.changed(players=players)


def with_list(section, **fields):
    return section.changed(prizes=[section.prizes[0].changed(**fields), *section.prizes[1:]])


def test_a_proof_holds_after_a_result():
    for seed in range(700, 740):
        carry_over(any_last_round(seed), seed // 8)


@pytest.mark.parametrize("section", [tangled("club", 2), scholastic(1, 80)], ids=["cash", "cups"])
def test_a_whole_round_with_no_time_takes_nothing_back(section):
    rng = random.Random(1)
    before, proof = proved(section)
    while len(section.open_games) > 4:
        games = rng.sample(section.open_games, len(section.open_games) // 5)
        section = ending(section, games, rng.choices(ORDINARY_RESULTS, k=len(games)))
        check_no_wider(before, before := forecast_of(section, NO_TIME, proof))
        proof = Proof.of(Awarder(section), before)
        check_completions([before], section, 10)
    assert not before.exact


HARMLESS = {
    "nothing": lambda s: s,
    "a name": lambda s: with_player(s, 0, name="Player One", contact="Desk", member_id="7"),
    "a rating within its class": lambda s: with_player(s, 0, rating=s.players[0].rating + 1),
    "an age that no list asks": lambda s: with_player(s, 0, age=40, tags=["club"]),
    "the section's name": lambda s: s.changed(name="Renamed"),
    "the limit": lambda s: with_rules(s, clinch_limit="all"),
    "a list's names": lambda s: with_list(s, name="Overall", trophies=["Gold", "Silver", "Tin"]),
    "the order of the file": lambda s: s.changed(players=s.players[::-1], games=s.games[::-1]),
    "the boards": lambda s: s.changed(games=[g.changed(board=g.board + 100) for g in s.games]),
}


@pytest.mark.parametrize("change", HARMLESS.values(), ids=HARMLESS)
def test_a_change_that_cannot_affect_prizes_needs_no_work(change):
    _, proof = proved(CLUB)
    assert forecast_of(change(CLUB), NO_TIME, proof) == forecast_of(change(CLUB), task="first_look")


FIRST, OPEN = CLUB.games[0], CLUB.open_games[0]
TELLING = {
    "a withdrawal": lambda s: with_player(s, 0, withdrawn=True),
    "another class": lambda s: with_player(s, 0, rating=1000),
    "a limit": lambda s: with_player(s, 0, limit=10),
    "a pairing number": lambda s: with_player(s, 0, pairing_number=99),
    "carried points": lambda s: with_player(s, 0, score=1),
    "an amount": lambda s: with_list(s, cash=[200, 100, 51]),
    "a trophy less": lambda s: with_list(s, trophies=["Gold", None, "Tin"]),
    "a rule": lambda s: with_rules(s, ties="hort"),
    "a correction": lambda s: ending(s, [FIRST], [Result.BOTH_LOSE]),
    "a game opened again": lambda s: ending(s, [FIRST], [None]),
    "an odd result": lambda s: ending(s, [OPEN], [Result.WHITE_HALF]),
    "a forfeit, for tiebreaks": lambda s: ending(s, [OPEN], [Result.WHITE_BY_FORFEIT]),
    "a ruling": lambda s: s.changed(
        rulings=[{"kind": "playoff", "players": [1, 2], "reason": "x"}]
    ),
}


@pytest.mark.parametrize("change", TELLING.values(), ids=TELLING)
def test_any_other_change_voids_the_proof(change):
    assert proved(CLUB)[1].carried_to(Awarder(change(CLUB))) is None


def test_whatever_change_a_proof_survives_it_is_true_after():
    carried = 0
    for seed in range(800, 880):
        rng, section = random.Random(seed), any_last_round(seed, most_open=3)
        _, proof = proved(section, "everything")
        field = rng.choice(["rating", "rating", "age", "grade", "pairing_number", None])
        if field:
            value = rng.choice([1300, 1760, 1990] if field == "rating" else [2, 5, 12])
            changed = with_player(section, rng.randrange(len(section.players)), **{field: value})
        else:
            changed = ending(
                section,
                section.open_games[1:2],
                [Result.BLACK_BY_FORFEIT][: len(section.open_games) - 1],
            )
        if found := proof.carried_to(Awarder(changed)):
            (check_exact if found.exact else check_sound)(found, changed)
            carried += 1
    assert 20 < carried < 70
