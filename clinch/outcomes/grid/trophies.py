"""The races for some trophies, read off the awards of every outcome."""

from collections.abc import Collection, Iterable

from clinch.arrays import PerOutcome, highest, lowest, total
from clinch.awards import Awarder
from clinch.masks import union
from clinch.outcomes.grid.grid import Grid
from clinch.outcomes.prospects import Span
from clinch.outcomes.ranges import TrophyRace, TrophyRaces
from clinch.section import Prize
from clinch.standings.order import NOBODY, Standings
from clinch.trophies.assignment import assign, holding
from clinch.trophies.groups import TrophyGroup


def enter_races(grid: Grid, prizes: Collection[Prize], found: TrophyRaces) -> None:
    awarder = grid.position.awarder
    groups = [g for g in awarder.trophy_groups if any(x.prize in prizes for x in g.places)]
    groups = [group.deciding(prizes) for group in groups]

    def work_out(standings: Standings) -> dict[Prize, PerOutcome]:
        holders = (each for group in groups for each in assign(group, standings).items())
        return {prize: holder for prize, holder in holders if prize in prizes}

    holders = grid.figures(work_out, _near_a_trophy(awarder, groups))
    for prize, holder in holders.items():
        contenders = {p: _points(grid, p, holds).most for p, holds in holding([holder]).items()}
        race = TrophyRace.of_one(contenders, lowest(holder) != NOBODY, grid.games_changing(holder))
        found.races[prize] = race._replace(exact=True)
    for player, holds in holding(holders.values()).items():
        found.sure[player] |= _points(grid, player, holds).least


def enter_awards_by_score(grid: Grid, found: TrophyRaces) -> None:
    """They turn on every trophy and every score, so the grid must have all the games."""
    awarder = grid.position.awarder

    def work_out(standings: Standings) -> dict[tuple[Prize | None, int | None], PerOutcome]:
        holders = awarder.trophies(standings)
        has_any = holding(awarder.ruled_trophies(holders).values())
        figures: dict[tuple[Prize | None, int | None], PerOutcome] = {}
        for prize, winners in awarder.by_score(standings, holders).items():
            figures[prize, None] = total(winners.values())
            for player, wins in winners.items():
                figures[prize, player] = wins
                if prize not in awarder.stacking_awards:
                    has_any[player] = has_any.get(player, False) | wins
        return figures | {(None, player): has for player, has in has_any.items()}

    figures = grid.figures(work_out, _near_a_trophy(awarder, awarder.trophy_groups))
    races = {}
    for prize in awarder.score_awards:
        winners = {p: wins for (of, p), wins in figures.items() if of == prize and p is not None}
        contenders = {player: _points(grid, player, wins).most for player, wins in winners.items()}
        sure = frozenset(player for player, wins in winners.items() if lowest(wins))
        games_of = {player: grid.games_changing(wins) for player, wins in winners.items()}
        needed = Span(lowest(figures[prize, None]), highest(figures[prize, None]))
        races[prize] = TrophyRace(
            contenders, sure, union(games_of.values()), True, False, games_of, needed
        )
    found.races |= races
    for (of, player), has in figures.items():
        # Whoever's score earns an award that stacks is known to be sure already, from the bounds.
        if of is None and player is not None:
            found.sure_unstacked[player] |= _points(grid, player, has).least
            found.sure[player] |= found.sure_unstacked[player]


def _near_a_trophy(awarder: Awarder, groups: Iterable[TrophyGroup]) -> int:
    """Those within reach of a place are seldom more than this."""
    return min(len(awarder.players), sum(3 * len(group.places) + 20 for group in groups))


def _points(grid: Grid, player: int, holds: PerOutcome) -> Span:
    """The half points with which a condition must hold, and with which it may, as masks."""
    spans = grid.by_points(holds, player).items()
    return Span(*(sum(span[end] << points for points, span in spans) for end in (0, 1)))
