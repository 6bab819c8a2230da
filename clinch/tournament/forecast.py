"""What the open games can still change in a contest."""

from collections.abc import Collection, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from clinch.cash.amounts import Amounts
from clinch.masks import union
from clinch.outcomes.budget import Budget, OverBudget, Spending
from clinch.outcomes.collation import collated
from clinch.outcomes.engine import FEW_GAMES, Task
from clinch.outcomes.grid.cash import cash_ranges
from clinch.outcomes.grid.grid import Grid, fits
from clinch.outcomes.grid.trophies import enter_races
from clinch.outcomes.position import Position
from clinch.outcomes.prospects import Forecast, Span
from clinch.outcomes.ranges import CashRange, CashRanges, TrophyRace, TrophyRaces
from clinch.section.results import ORDINARY_RESULTS
from clinch.tournament.awarder import TeamAwarder
from clinch.tournament.entrants import Entrants
from clinch.tournament.places import Extreme, Finish, TeamPlaces
from clinch.tournament.witnesses import not_witnessed


class TeamRange(NamedTuple):
    score: Span
    """In half points."""
    place: Span
    """On score: if every tie goes the team's way, and if none does."""
    games: set[int]
    """Those that can change its score."""


class ContestForecast(NamedTuple):
    forecast: Forecast
    teams: Mapping[int, TeamRange]
    cautious: Collection[int]
    """The teams that may be listed for a trophy that they cannot get, or be sure of one unsaid."""


def contest_forecast(awarder: TeamAwarder, budget: Budget, task: Task) -> ContestForecast:
    """It is exact for a few games, and otherwise says whether it is."""
    return _Forecasting(awarder, Spending(budget)).found(task)


def _both_ends(places: TeamPlaces, team: int, spending: Spending) -> tuple[Extreme, Extreme]:
    return places.extreme(team, True, spending, "above"), places.extreme(
        team, False, spending, "not_below"
    )


def _places(best: Extreme, worst: Extreme) -> Span:
    return Span(
        min(x.above for x in best.finishes) + 1, max(x.not_below for x in worst.finishes) + 1
    )


class _Forecasting:
    def __init__(self, awarder: TeamAwarder, spending: Spending) -> None:
        self._awarder, self._spending = awarder, spending
        self._position = Position(awarder, ORDINARY_RESULTS)
        self._entrants = Entrants(awarder)
        self._on_score = on_score = TeamPlaces(self._entrants.by_score(), awarder.contest.best)
        part = spending.part(0.5)
        leaders_first = sorted(awarder.teams, key=on_score.loosely.__getitem__, reverse=True)
        self._extremes = {team: _both_ends(on_score, team, part) for team in leaders_first}
        self._ranges = {
            team: TeamRange(
                Span(worst.total, best.total), _places(best, worst), on_score.games_of(team)
            )
            for team, (best, worst) in self._extremes.items()
        }
        self._places: dict[int, Span] = {}
        """After tiebreaks, of the teams within reach of a trophy."""
        self._closer: dict[int, tuple[Extreme, Extreme]] = {}

    def found(self, task: Task) -> ContestForecast:
        cash, races = self._cash(), self._trophies()
        forecast = collated(self._position, cash, races)
        exact = all(each.exact for both in self._extremes.values() for each in both)
        players = dict(forecast.players)
        for team, each in forecast.players.items():
            safe, known = 0, True
            if each.least:
                worst = self._on_score.extreme(team, False, self._spending, "both", odd=True)
                safe, known = min(each.least, *self._cents(worst.finishes)), worst.exact
            trophies = each.certain_trophies if self._clear_on_score(team) else frozenset()
            players[team] = replace(each, safe=safe, safe_exact=known, safe_trophies=trophies)
        cautious = {x for race in races.races.values() if not race.exact for x in race.contenders}
        # This changes no team's line, so no screen waits for it.
        if cautious and task != "first_look":
            ends = {x: self._extremes[x] for x in self._places} | self._closer
            cautious = not_witnessed(
                self._awarder, self._entrants, self._places, ends, self._spending.part(0.7)
            )
        exact &= forecast.exact_cash
        forecast = replace(forecast, players=players, exact_cash=exact, exact_trophies=not cautious)
        return ContestForecast(forecast, self._ranges, cautious)

    def _clear_on_score(self, team: int) -> bool:
        """Whether no result at all can bring another team level, for forfeits to decide."""
        return self._within_reach(team) == [team]

    def _within_reach(self, team: int) -> list[int]:
        low, high = self._on_score.loosely[team]
        return [other for other, (x, y) in self._on_score.loosely.items() if x <= high and low <= y]

    def _cents(self, finishes: Sequence[Finish]) -> list[int]:
        """What a team is paid with so many above it and level with it."""
        allocator = self._awarder.allocators[0]
        left = [allocator.prizes.all >> above << above for above, _ in finishes]
        remaining = allocator.remaining([(each, each, 0, 1, 0) for each in left])
        counts = np.array([[not_below - above + 1 for above, not_below in finishes]])
        ties = allocator.counted([next(iter(allocator.kinds.values()))], counts)
        paid = allocator.pay(remaining, ties, counts[0] > 1, lambda _: None).amounts
        cents: list[int] = self._awarder.rounding.cents(0, Amounts(*(x[0] for x in paid))).tolist()
        return cents

    def _cash(self) -> CashRanges:
        position, prizes = self._position, self._awarder.allocators[0].prizes
        if prizes.in_order and len(position.games) <= FEW_GAMES:
            with suppress(OverBudget):
                grid = Grid(position, position.all_games, self._spending.part(0.5))
                return cash_ranges(grid, min(len(self._ranges), 3 * len(prizes.in_order)))

        def places(first: int, last: int) -> int:
            return position.prize_mask(each.prize for each in prizes.in_order[first : last + 1])

        found = CashRanges()
        spending = self._spending.part(0.5)
        for team, each in self._ranges.items():
            if not (sometimes := places(each.place.least - 1, each.place.most - 1)):
                continue
            # A share never rises with more teams above, or with more above and level together.
            best = self._on_score.extreme(team, True, spending, "both")
            worst = self._on_score.extreme(team, False, spending, "above")
            if max(worst.finishes).above < len(prizes.in_order):
                worst = self._on_score.extreme(team, False, spending, "both")
            span = Span(min(self._cents(worst.finishes)), max(self._cents(best.finishes)))
            always = places(max(worst.finishes).above, min(x.not_below for x in best.finishes))
            games = union(1 << g for x in self._within_reach(team) for g in self._ranges[x].games)
            found.players[team] = CashRange({0: span}, {}, games, sometimes, always)
            found.games[sometimes] |= games
            found.exact &= best.exact and worst.exact
        return found

    def _trophies(self) -> TrophyRaces:
        awarder, position, found = self._awarder, self._position, TrophyRaces()
        prizes = [prize for prize in awarder.prizes if prize.kind == "trophy"]
        near = [team for team, each in self._ranges.items() if each.place.least <= len(prizes)]
        games = self._entrants.games_ranking(near)
        self._places = places = {team: self._ranges[team].place for team in near}
        on_a_grid = fits(position, games)
        if not on_a_grid:
            with suppress(OverBudget):
                entrants = self._entrants.with_tiebreaks(near, self._spending)
                if_level = () if awarder.section.rulings else list(awarder.teams)
                closer = TeamPlaces(entrants, awarder.contest.best, if_level)
                for team in near:
                    self._closer[team] = ends = _both_ends(closer, team, self._spending)
                    places[team] = _places(*ends).within(places[team])
        for place, prize in enumerate(prizes, 1):
            contenders = {team: 1 for team, (x, y) in places.items() if x <= place <= y}
            found.races[prize] = TrophyRace.of_one(contenders, place <= len(awarder.teams), games)
        for team, (_, worst) in places.items():
            found.sure[team] = worst <= len(prizes)
        if on_a_grid and not all(race.exact for race in found.races.values()):
            with suppress(OverBudget):
                enter_races(Grid(position, games, self._spending), prizes, found)
        for team in (team for race in found.races.values() for team in race.sure):
            found.sure[team] = 1
        return found
