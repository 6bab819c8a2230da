"""Each tiebreak on arrays, its bounds and what it declares, against one outcome at a time."""

import random
from itertools import pairwise, product

import numpy as np
import pytest

from clinch import arrays
from clinch.awards import Awarder
from clinch.outcomes.budget import Spending
from clinch.outcomes.grid.grid import Grid
from clinch.outcomes.position import Position
from clinch.outcomes.trophies.finish_bounds import FinishBounds
from clinch.section import Result
from clinch.standings.final import FinalStandings
from clinch.standings.tiebreaks import METHODS
from clinch.standings.us_chess import US_CHESS
from tests.outcomes.last_rounds import any_last_round, random_last_round, under_fide, with_rules
from tests.outcomes.oracle import AMPLE, check_safe, check_sound, forecast_of
from tests.rules import sections
from tests.rules.random_sections import FIDE_CODES


def check_order(section):
    awarder, results, spending = Awarder(section), list(Result), Spending(AMPLE)
    position = Position(awarder, results)
    players, grid = list(awarder.players), Grid(position, position.all_games, spending)
    keys = grid.figures(lambda standings: standings.keys(players), 1)
    shape = [len(results)] * len(position.games)
    keys = {player: np.broadcast_to(key, shape) for player, key in keys.items()}
    for pair in pairwise(players):
        ahead = keys[pair[0]] > keys[pair[1]]
        assert not grid.games_changing(ahead) & ~position.games_ranking(pair)
    bounds = FinishBounds(position, None, players, spending)
    for cell in product(range(len(results)), repeat=len(position.games)):
        standings = awarder.standings([results[index] for index in cell])
        order = FinalStandings(section, standings).best_first(players)
        assert sorted(players, key=lambda player: -keys[player][cell]) == order
        seats = [bounds.seat_of[player] for player in order]
        cells = [(cell[table] if table < len(cell) else 0, seat, table) for seat, table in seats]
        best_possible = np.minimum.accumulate([bounds.best[each] for each in cells])
        assert (best_possible >= [bounds.worst[each] for each in cells]).all()


@pytest.mark.parametrize("name", US_CHESS)
def test_each_tiebreak_orders_players_as_the_standings_do(name):
    for seed in range(6):
        rng = random.Random(f"{name} {seed}")
        others = rng.sample(sorted(US_CHESS), seed % 3)
        section = random_last_round(rng.random(), most_open=2)
        check_order(with_rules(section, tiebreaks=[name, *others][:: rng.choice([1, -1])]))


@pytest.mark.parametrize("code", FIDE_CODES)
def test_so_does_each_of_fides(code):
    for seed in range(2):
        section = under_fide(random_last_round(f"{code} {seed}", most_open=2), seed)
        check_order(with_rules(section, tiebreaks=[code, *section.tiebreaks[:seed]]))


def test_the_bounds_allow_for_a_forfeit_that_turns_byes_into_draws():
    # Player 3 is worth 1½ to player 1 after a forfeit loss, and only 1 after a win.
    game, player = sections.game, sections.player
    games = [game(1, 1, 3, "1-0"), game(1, 2, 4, "1-0"), game(5, 3, 5), game(2, 4, 6, "1-0")]
    games += [game(n, 5, 6, "1-0") for n in (3, 4)] + [game(5, 4, 6, "0-1")]
    check_order(
        sections.section([player(0)] * 6, [], games=games, tiebreaks=["BH", "TPN/R"]).with_boards()
    )


def test_what_is_clinched_before_an_official_ranking_holds_in_any_order():
    for seed in range(12):
        section = any_last_round(seed, most_open=2)
        ahead = forecast_of(with_rules(section, tiebreaks=["official"]))
        for order in ("TPN", "TPN/R"):
            check_sound(ahead, with_rules(section, tiebreaks=[order]))
        check_safe(ahead, with_rules(section, tiebreaks=["TPN/R"]), exact=False)


def test_keys_that_would_overflow_are_renumbered(monkeypatch):
    monkeypatch.setattr(arrays, "LARGEST", 100)
    for seed in range(4):
        check_order(with_rules(random_last_round(seed, most_open=2), tiebreaks=list(US_CHESS)))


def test_a_new_tiebreak_that_can_fall_needs_only_its_entry(monkeypatch):
    solkoff = METHODS["solkoff"]
    falling = solkoff._replace(value=lambda *asked: -solkoff.value(*asked), only_rises=False)
    monkeypatch.setitem(METHODS, "solkoff", falling)
    for seed in range(6):
        check_order(with_rules(random_last_round(seed, 2), tiebreaks=["cumulative", "solkoff"]))
