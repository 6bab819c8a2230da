"""The trophy races: bounds for all of them, then every outcome for those with few enough games."""

import math
from collections.abc import Collection, Sequence
from contextlib import suppress

from clinch.masks import union
from clinch.outcomes.budget import OverBudget, Spending
from clinch.outcomes.grid.grid import Grid, fits
from clinch.outcomes.grid.trophies import enter_awards_by_score, enter_races
from clinch.outcomes.position import Position
from clinch.outcomes.ranges import TrophyRace, TrophyRaces
from clinch.outcomes.trophies import by_score
from clinch.outcomes.trophies.finish_bounds import FinishBounds
from clinch.outcomes.trophies.trophy_bounds import PlaceBounds, TrophyBounds
from clinch.section import Prize
from clinch.standings.upsets import UpsetMethod
from clinch.trophies.groups import TrophyGroup


def trophy_races(
    position: Position,
    spending: Spending,
    wanted: Collection[Prize] | None = None,
    most_outcomes: float = math.inf,
) -> TrophyRaces:
    """Works hard only on the `wanted` trophies, if they are named. With none wanted, any of the
    players on a score may come first."""
    return _Races(position, spending, wanted, most_outcomes).found


class _Races:
    def __init__(
        self, position: Position, spending: Spending, wanted: Collection[Prize] | None, most: float
    ) -> None:
        self._position, self._spending, self._wanted, self._most = position, spending, wanted, most
        self.found = TrophyRaces()
        self._finishes: dict[UpsetMethod | None, FinishBounds] = {}
        bounds = {group: self._bounded(group) for group in position.awarder.trophy_groups}
        with suppress(OverBudget):
            for games, prizes in self._grids(bounds):
                enter_races(Grid(position, games, spending), prizes, self.found)
        unruled = dict(self.found.races)
        for prize, player in position.awarder.given.items():
            if prize.kind == "trophy":
                holders = {} if player is None else {player: position.any_points(player)}
                self.found.races[prize] = TrophyRace.of_one(holders, True, 0)
        for player in (player for race in self.found.races.values() for player in race.sure):
            self.found.sure[player] = position.any_points(player)
        if position.awarder.score_awards:
            self._by_score_too(unruled)

    def _by_score_too(self, unruled: dict[Prize, TrophyRace]) -> None:
        position = self._position
        self.found.sure_unstacked.update(self.found.sure)
        by_score.enter_bounds(position, self.found, unruled)
        prizes = position.awarder.score_awards
        in_doubt = any(self._is_wanted(x) and not self.found.races[x].exact for x in prizes)
        if in_doubt and fits(position, position.all_games, self._most):
            with suppress(OverBudget):
                enter_awards_by_score(
                    Grid(position, position.all_games, self._spending), self.found
                )

    def _is_wanted(self, prize: Prize) -> bool:
        return self._wanted is None or prize in self._wanted

    def _bounded(self, group: TrophyGroup) -> list[PlaceBounds]:
        """Enters bounds for a group. Returns its places, as far as there was time for them."""
        position, spending = self._position, self._spending
        if position.too_linked or not position.awarder.players:
            self._enter_bounds(group, [])
            return []
        if group.upset not in self._finishes:
            self._finishes[group.upset] = FinishBounds(position, group.upset, (), spending)
        bounds = TrophyBounds(group, self._finishes[group.upset])
        with suppress(OverBudget):
            # A part of its own, whose first steps are free even when the budget is gone.
            bounds.work_out(spending.part(1))
            if not fits(position, position.all_games, self._most):
                places = bounds.places
                needed = {n for doubt in self._in_doubt(places) for n in _deciding(places, doubt)}
                if closely := {player for n in needed for player in places[n].contenders}:
                    finishes = FinishBounds(position, group.upset, closely, spending)
                    closer = TrophyBounds(group, finishes)
                    closer.work_out(spending)
                    bounds = closer
        self._enter_bounds(group, bounds.places)
        if not any(place.prize in position.awarder.given for place in group.places):
            for player, points in bounds.finishes.sure_for(bounds.served).items():
                self.found.sure[player] |= points
        return bounds.places

    def _enter_bounds(self, group: TrophyGroup, places: Sequence[PlaceBounds]) -> None:
        position, bounded = self._position, {each.place.prize: each for each in places}
        for tier in group.tiers:
            for each in tier.lists:
                anyone = {p: position.any_points(p) for p in sorted(group.eligible[each.name])}
                # These may move up to a later trophy of the list, from a place that it skips.
                waiting: dict[int, int] = {}
                for prize, trophy in tier.places_of(each.name):
                    place = bounded.get(prize)
                    contenders = place.contenders if place else anyone
                    if place and contenders and waiting:
                        contenders = {p: anyone[p] for p in (*waiting, *contenders)}
                    if tier.moves_up and (waiting or trophy is None):
                        waiting = waiting | contenders
                    if trophy is not None:
                        filled = place is not None and place.filled
                        race = TrophyRace.of_one(contenders, filled, position.all_games)
                        self.found.races[prize] = race

    def _in_doubt(self, places: Sequence[PlaceBounds]) -> list[int]:
        return [
            index
            for index, each in enumerate(places)
            if each.place.trophy is not None
            and each.place.prize not in self._position.awarder.given
            and self._is_wanted(each.place.prize)
            and (each.tier.moves_up or len(each.contenders) > each.filled)
        ]

    def _grids(self, bounds: dict[TrophyGroup, list[PlaceBounds]]) -> list[tuple[int, set[Prize]]]:
        """As few grids as hold the trophies in doubt: the games of each, and its trophies."""
        position, races = self._position, self.found.races
        grids: list[tuple[int, set[Prize]]] = []
        if position.too_linked and fits(position, position.all_games, self._most):
            return [(position.all_games, set(filter(self._is_wanted, races)))]
        for group, places in bounds.items():
            if len(places) < len(group.places):
                continue
            games_of: dict[int, int] = {}
            for doubt in self._in_doubt(places):
                prize, needed = places[doubt].place.prize, _deciding(places, doubt)
                self._spending.spend(sum(len(each.contenders) for each in places) // 10)
                for index in needed - games_of.keys():
                    self._spending.spend(20 * len(places[index].contenders))
                    games_of[index] = position.games_ranking(places[index].contenders)
                games = union(games_of[index] for index in needed)
                if not fits(position, games, self._most):
                    races[prize] = races[prize]._replace(games=games)
                elif grids and fits(position, grids[-1][0] | games, self._most):
                    grids[-1] = (grids[-1][0] | games, grids[-1][1] | {prize})
                else:
                    grids.append((games, {prize}))
        return grids


def _deciding(places: Sequence[PlaceBounds], last: int) -> set[int]:
    """A place, with those that can decide it by taking one of its contenders."""
    tier = places[last].tier
    if tier.moves_up:
        last = max(index for index, each in enumerate(places) if each.tier is tier)
    needed = {last}
    players = set(places[last].contenders)
    for index in reversed(range(last)):
        each = places[index]
        if each.tier.moves_up or not players.isdisjoint(each.contenders):
            needed.add(index)
            players.update(each.contenders)
    return needed
