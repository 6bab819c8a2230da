"""The races for some trophies, read off the awards of every outcome."""

from collections.abc import Collection

import numpy as np

from clinch.arrays import PerOutcome
from clinch.outcomes.grid.grid import Grid
from clinch.outcomes.ranges import TrophyRace, TrophyRaces
from clinch.section import Prize
from clinch.standings.order import NOBODY, Figures, Standings
from clinch.trophies.assignment import assign


def enter_races(grid: Grid, prizes: Collection[Prize], found: TrophyRaces) -> None:
    awarder = grid.position.awarder
    groups = [g for g in awarder.trophy_groups if any(x.prize in prizes for x in g.places)]
    groups = [group.deciding(prizes) for group in groups]
    # Those within reach of a place are seldom more than this.
    players = min(len(awarder.players), sum(3 * len(group.places) + 20 for group in groups))

    def work_out(standings: Standings) -> dict[Prize, PerOutcome]:
        holders = (each for group in groups for each in assign(group, standings).items())
        return {prize: holder for prize, holder in holders if prize in prizes}

    any_trophy: Figures = {}
    for prize, holder in grid.figures(work_out, players).items():
        contenders = {}
        for player in set(np.unique(holder).tolist()) - {NOBODY}:
            holds = holder == player
            spans = grid.by_points(holds, player)
            contenders[player] = sum(span.most << points for points, span in spans.items())
            any_trophy[player] = any_trophy.get(player, False) | holds
        games = grid.games_changing(holder)
        found.races[prize] = TrophyRace(contenders, bool(contenders) and not games, games, True)
    for player, holds in any_trophy.items():
        spans = grid.by_points(holds, player)
        found.sure[player] |= sum(span.least << points for points, span in spans.items())
