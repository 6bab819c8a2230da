"""The log of a section with two games a round."""

import random
from datetime import UTC, datetime

import pytest

from clinch import Section
from clinch_service.ledger import edits
from clinch_service.ledger.commands import ChangeSettings
from clinch_service.ledger.difference import difference
from clinch_service.ledger.events import decode, encode
from clinch_service.ledger.fold import Ledger, fold
from clinch_service.ledger.history import narrate
from clinch_service.refusals import Refusal
from tests.service.small import section_file
from tests.service.test_difference import in_any_order


def stored(ledger, events):
    """The ledger after these events have been through storage, and their sentences."""
    read = [decode(each.kind, each.schema_version, encode(each)) for each in events]
    entries = ledger.next_entries(read, "Director", datetime.now(UTC))
    return fold(ledger, entries), [text for _, text in narrate(ledger, entries)]


def random_rounds(rng):
    number, games = rng.choice([1, 2, 2]), []
    for round_ in (1, 2):
        seats = rng.sample(range(1, 5), 4)
        for board, pair in enumerate([seats[:2], seats[2:]], 1):
            for game in range(1, number + 1):
                white, black = rng.sample(pair, 2)
                games.append(
                    {"round": round_, "board": board, "game": game, "white": white, "black": black}
                    | {"result": rng.choice([None, "1-0", "0-1"]), "postponed": rng.random() < 0.3}
                )
    rng.shuffle(games)
    players = [{"id": n, "name": f"Player {n}"} for n in range(1, 5)]
    return Section.parse({"games_per_round": number, "players": players, "games": games})


def test_the_difference_turns_any_rounds_into_any_others():
    rng = random.Random(1)
    for _ in range(200):
        old, new = random_rounds(rng), random_rounds(rng)
        ledger, told = stored(Ledger("s", "t", section=old), difference(old, new))
        assert in_any_order(ledger.section) == in_any_order(new)
        assert difference(ledger.section, new) == []
        assert all(text.strip()[-1] != ":" for text in told)


def small():
    return Ledger("s", "t", section=Section.parse(section_file()).with_results({(5, 1): "1-0"}))


def test_single_rounds_are_still_stored_as_the_first_release_stored_them():
    old = small().section
    events = difference(old, old.with_results({(5, 2): "0-1"}).changed(name="Main"))
    assert [each.schema_version for each in events] == [1, 1]


def test_a_second_game_is_added_open_and_goes_again_only_while_it_is():
    single = small()
    double, told = stored(single, ChangeSettings(games_per_round=2).decide(single))
    assert told == ["Set 2 games a round", "Round 5: paired 3 games"]
    assert [(g.white, g.result) for g in double.games(5, 1)] == [(1, "1-0"), (2, None)]
    assert not double.entered_seats

    back = ChangeSettings(games_per_round=1)
    assert stored(double, back.decide(double))[0].section == single.section
    played = double.section.with_results({(5, 1, 2): "0-1"})
    double, told = stored(double, difference(double.section, played))
    assert told == ["Round 5, board 1, game 2: Player 2 v Player 1, 0-1"]
    with pytest.raises(Refusal, match="second game of round 5, board 1 has a result"):
        back.decide(double)


def test_postponing_marks_the_open_game_and_claims_no_seat():
    double, _ = stored(small(), ChangeSettings(games_per_round=2).decide(small()))
    after, told = stored(double, edits.Postpone().decide(double, 5, 1))
    assert told == ["Round 5: postponed Player 2 v Player 1 (game 2)"]
    assert [(g.result, g.postponed) for g in after.games(5, 1)] == [("1-0", False), (None, True)]
    assert not after.entered_seats
