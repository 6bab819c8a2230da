import re
from fractions import Fraction

import pytest

from clinch.standings.crosstable import Crosstable
from clinch.standings.tiebreaks import METHODS
from clinch_service.formats import read_files
from tests.rules.sections import game, player, section

# Player 1: a win, a draw with Black, a forfeit win. Player 5 has a bye, then a half-point bye.
EVENT = section(
    [player(0, 2000), player(0, 1800), player(0, 1600), player(0, None), player(0, 1400)],
    [],
    games=[
        game(1, 1, 2, "1-0"),
        game(1, 3, 4, "1-0"),
        game(2, 3, 1, "1/2-1/2"),
        game(2, 4, 2, "0-1"),
        game(3, 1, 4, "1F-0F"),
        game(3, 5, 3, "0-1"),
    ],
    byes=[{"round": 1, "player": 5, "points": 1}, {"round": 2, "player": 5, "points": 0.5}],
)


def value(event, name, of, tied=()):
    method = METHODS[name]
    return Fraction(method.value(Crosstable(event), of, tied.__contains__), method.per_point)


@pytest.mark.parametrize(
    ("name", "first", "third"),
    [
        # Adjusted scores: 2, 1.5, 2.5, 0.5 and 1.
        ("solkoff", 4, 3.5),
        ("modified_median", 4, 3),
        ("median", 1.5, 1),
        ("cumulative", 4, 5),
        ("opposition_cumulative", 7, 6.5),
        ("sonneborn_berger", 2.25, 2.75),
        ("kashdan", 6, 10),
        ("most_blacks", 1, 1),
        ("opposition_rating", 1700, 1700),
    ],
)
def test_each_tiebreak(name, first, third):
    assert (value(EVENT, name, 1), value(EVENT, name, 3)) == (first, third)


def test_head_to_head_counts_only_played_games_among_the_tied():
    assert [value(EVENT, "head_to_head", n, {1, 2, 4}) for n in (1, 2, 4)] == [1, 0, -1]


def test_modified_median_drops_by_the_players_own_score():
    assert value(EVENT, "modified_median", 2) == 0.5
    assert value(EVENT, "modified_median", 5) == 0


def test_nine_rounds_drop_two_from_each_end():
    # Opponent n loses to player 1 and to player n + 9 or beats them; the other rounds count half.
    games = [game(n, 1, n + 1, "1-0") for n in range(1, 10)]
    games += [game(n % 9 + 1, n + 1, n + 10, "1-0" if n > 3 else "0-1") for n in range(1, 10)]
    event = section([player(0)] * 19, [], games=games)
    assert value(event, "solkoff", 1) == 3 * 3.5 + 6 * 4.5
    assert value(event, "modified_median", 1) == 3.5 + 6 * 4.5
    assert value(event, "median", 1) == 3.5 + 4 * 4.5


def test_a_round_robin_starts_with_sonneborn_berger():
    assert EVENT.tiebreaks[0] == "modified_median"
    assert EVENT.changed(system="round_robin").tiebreaks[0] == "sonneborn_berger"


def test_the_sixty_values_that_a_real_crosstable_prints(shared):
    path = shared / "real-files/wintd/club_30p_with_tiebreaks.txt"
    (reading,) = read_files([(path.name, path.read_bytes())])
    printed = re.findall(r"(Player, \w\w) (?:\d+ )?[\d.]+ ([\d.]+) ([\d.]+) ", path.read_text())
    ids = {each.name: each.id for each in reading.section.players}
    assert len(printed) == 30
    for name, median, solkoff in printed:
        assert value(reading.section, "modified_median", ids[name]) == Fraction(median), name
        assert value(reading.section, "solkoff", ids[name]) == Fraction(solkoff), name
