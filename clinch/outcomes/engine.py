"""The forecast of a last round: which method answers which question, and in what time."""

from contextlib import suppress

from clinch.awards import Awarder
from clinch.cash.separation import TooTangledError
from clinch.outcomes.budget import Budget, Meter, Spent
from clinch.outcomes.collation import Collation
from clinch.outcomes.grid.cash import GridCash
from clinch.outcomes.grid.cells import Grid, fits
from clinch.outcomes.grid.ranking import games_ranking
from clinch.outcomes.outlook import CashOutlook, TrophyOutlook
from clinch.outcomes.position import Position
from clinch.outcomes.prospects import Forecast
from clinch.outcomes.sweep.cash import SweptCash
from clinch.outcomes.trophies.races import Races
from clinch.section import Prize, Section
from clinch.section.results import FORFEITS, ODD_RESULTS, ORDINARY_RESULTS

FEW_GAMES = 10
"""Up to here, safe cash is worth the whole budget. Beyond, it gets a fixed number of steps."""

_STEPS_FOR_SAFETY = 400_000
_STEPS_BEFORE_THE_GRID = 50_000
_WRITING_OVER_READING = 5
_CELLS_FOR_SAFE_TROPHIES = 9**5


def forecast(section: Section, budget: Budget) -> Forecast:
    """What the open games can still change, for a section in its last round.

    Every board must have a number. It returns in about the time that the budget allows; if that
    is too short, the ranges are wider than need be and `exact` is false.
    """
    meter = Meter(budget)
    awarder = Awarder(section)
    position = Position(awarder, ORDINARY_RESULTS)
    # Writing out the answer cannot be cut short, and grows with the section as reading it does.
    meter.keep_back(_WRITING_OVER_READING * meter.seconds_used())
    trophies = Races(position, meter.part(0.6)).outlook
    cash = cash_outlook(position, meter.part(0.9))
    safe_trophies = _safe_trophies(awarder, trophies, meter.part(0.3))
    safe_cash, safe_is_exact = _safe_cash(awarder, cash, meter.part(0.9))
    exact = cash.exact and safe_is_exact and all(race.exact for race in trophies.races.values())
    collation = Collation(position, cash, trophies)
    return Forecast(collation.players(safe_cash, safe_trophies), collation.prizes(), exact)


def cash_outlook(position: Position, meter: Meter) -> CashOutlook:
    """The sweep, and where that leaves doubt that only tiebreaks or upsets can settle, the grid."""
    on_grid = _may_need_the_grid(position)
    if on_grid and fits(position, position.all_games):
        # The sweep is then only something to fall back on.
        for_the_sweep = meter.part(0.5, _STEPS_BEFORE_THE_GRID)
    else:
        for_the_sweep = meter.part(0.5) if position.awarder.cash_by_tiebreak else meter
    swept = SweptCash(position, for_the_sweep)
    outlook = swept.outlook()
    if on_grid and not outlook.exact:
        games = _games_of(position, swept)
        if fits(position, games):
            with suppress(Spent, TooTangledError):
                return GridCash(Grid(position, games, meter)).outlook()
    return outlook


def _may_need_the_grid(position: Position) -> bool:
    awarder = position.awarder
    return awarder.cash_by_tiebreak or any(each.upset for each in awarder.payrolls)


def _games_of(position: Position, swept: SweptCash) -> int:
    players = swept.in_play()
    if position.awarder.cash_by_tiebreak:
        return games_ranking(position, players)
    return position.games_of(players)


def _safe_cash(awarder: Awarder, cash: CashOutlook, meter: Meter) -> tuple[dict[int, int], bool]:
    """Each player's least with odd results too, and whether it is as exact as is promised."""
    least = {p: cents for p, earnings in cash.players.items() if (cents := earnings.span.least)}
    if not least:
        return {}, True
    position = Position(awarder, ORDINARY_RESULTS + ODD_RESULTS)
    # Nothing that happens below a player's own score can change their cash.
    floor = min((min(position.scores[p]) for p in least if p in position.scores), default=0)
    on_grid = _may_need_the_grid(position)
    promised = len(position.games) <= FEW_GAMES and not on_grid
    swept = SweptCash(position, meter if promised else meter.part(0.5, _STEPS_FOR_SAFETY), floor)
    safe = {player: min(swept.least(player), cents) for player, cents in least.items()}
    if on_grid and not swept.exact and safe != least:
        games = _games_of(position, swept)
        if fits(position, games):
            with suppress(Spent, TooTangledError):
                exactly = GridCash(Grid(position, games, meter), floor)
                safe = {player: exactly.least(player) for player in least}
    return safe, swept.exact or safe == least or not promised


def _safe_trophies(awarder: Awarder, trophies: TrophyOutlook, meter: Meter) -> set[Prize]:
    certain = {prize for prize, race in trophies.races.items() if race.certain}
    if not certain:
        return certain
    position = Position(awarder, ORDINARY_RESULTS + ODD_RESULTS + FORFEITS)
    # Where our tiebreaks may not be the true ones, only a clear score is safe.
    by_tiebreak = not awarder.tiebreaks_lack
    races = Races(position, meter, certain, _CELLS_FOR_SAFE_TROPHIES, by_tiebreak).outlook.races
    return {prize for prize in certain if races[prize].certain}
