"""Each player's cash, read off the awards of every outcome."""

from collections.abc import Collection

import numpy as np

from clinch.arrays import PerOutcome, lowest
from clinch.cash.allocator import CashAllocator
from clinch.outcomes.grid.grid import Grid
from clinch.outcomes.ranges import CashRange, CashRanges
from clinch.section import Prize
from clinch.standings.order import Figures, Standings

_Source = CashAllocator | Prize | None
"""Whose prizes a figure tells of; None for the cents paid."""


def cash_ranges(grid: Grid, players: int) -> CashRanges:
    """`players` is how many may be paid."""
    awarder = grid.position.awarder

    def work_out(standings: Standings) -> dict[tuple[int, _Source], PerOutcome]:
        cash = awarder.cash(standings, grid.spending.spend)
        figures: dict[tuple[int, _Source], PerOutcome] = {
            (p, None): x for p, x in cash.paid.items()
        }
        for allocator, pools in cash.pools.items():
            figures |= {(player, allocator): pool for player, pool in pools.items()}
        return figures | {(player, prize): wins * 1 for prize, player, wins in cash.fixed_sums}

    by_player: dict[int, dict[_Source, PerOutcome]] = {}
    for (player, source), figure in grid.figures(work_out, players).items():
        by_player.setdefault(player, {})[source] = figure
    ranges = CashRanges()
    for player, figures in by_player.items():
        found = ranges.players[player] = _range(grid, player, figures)
        ranges.games[found.sometimes] |= found.games
    return ranges


def least_cash(grid: Grid, wanted: Collection[int], floor: float, players: int) -> dict[int, int]:
    """Of the `wanted` players, none of whom can finish below `floor`."""

    def work_out(standings: Standings) -> Figures:
        paid = grid.position.awarder.cash(standings, grid.spending.spend, floor).paid
        return {player: paid.get(player, 0) for player in wanted}

    return {player: lowest(cents) for player, cents in grid.figures(work_out, players).items()}


def _range(grid: Grid, player: int, figures: dict[_Source, PerOutcome]) -> CashRange:
    position, cents = grid.position, figures.get(None, 0)
    spans = grid.by_result(cents) if isinstance(cents, np.ndarray) else {}
    games = sum(1 << game for game, each in spans.items() if len(set(each)) > 1)
    sometimes = always = 0
    for source, figure in figures.items():
        games = grid.games_changing(figure, games)
        if source is not None:
            some, every = (int(x.reduce(np.ravel(figure))) for x in (np.bitwise_or, np.bitwise_and))
            sometimes |= position.prize_mask(_named(source, some))
            always |= position.prize_mask(_named(source, every))
    by_game = {game: each for game, each in spans.items() if games >> game & 1}
    by_points = grid.by_points(cents, player)
    return CashRange(
        by_points, {} if player in position.seats else by_game, games, sometimes, always
    )


def _named(source: CashAllocator | Prize, mask: int) -> list[Prize]:
    if isinstance(source, Prize):
        return [source] * mask
    return [each.prize for each in source.prizes.named(mask)]
