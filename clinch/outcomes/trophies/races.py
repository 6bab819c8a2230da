"""The trophy races: bounds for all of them, then every outcome for those with few enough games."""

import math
from collections.abc import Collection, Sequence
from contextlib import suppress

from clinch.masks import union
from clinch.outcomes.budget import Meter, Spent
from clinch.outcomes.grid.cells import Cells, Grid, fits
from clinch.outcomes.grid.ranking import Ranking, games_ranking
from clinch.outcomes.outlook import Race, TrophyOutlook
from clinch.outcomes.position import Position
from clinch.outcomes.trophies.dealer import Dealer
from clinch.outcomes.trophies.extremes import Extremes
from clinch.outcomes.trophies.ladder import Ladder, Rung, line_of, moves_up
from clinch.section import Prize
from clinch.trophies.shelf import Shelf

_Job = dict[int, set[int]]
"""What one grid has to deal: for each run of shelves, some of its rungs."""


class Races:
    def __init__(
        self,
        position: Position,
        meter: Meter,
        wanted: Collection[Prize] | None = None,
        most_cells: float = math.inf,
        by_tiebreak: bool = True,
    ) -> None:
        """Works hard only on the `wanted` trophies, if they are named.

        Unless `by_tiebreak`, any of the players on a score may come first.
        """
        self._position = position
        self._meter = meter
        self._wanted = wanted if by_tiebreak else ()
        self._most_cells = most_cells
        self._runs = position.awarder.shelves
        self.outlook = TrophyOutlook()
        self._by_score: dict[str | None, Extremes] = {}
        self._rungs = [self._bounded(run) for run in self._runs]
        with suppress(Spent):
            for games, job in self._jobs():
                self._deal(Grid(position, games, meter), job)
        for prize, player in position.awarder.given.items():
            if prize.kind == "trophy":
                holders = {} if player is None else {player: self._any_result(player)}
                self.outlook.races[prize] = Race(holders, bool(holders), 0, exact=True)
        for race in self.outlook.races.values():
            for player in race.contenders if race.certain else ():
                self.outlook.served[player] = self._any_result(player)

    def _any_result(self, player: int) -> int:
        return (1 << len(self._position.results)) - 1 if player in self._position.seats else 1

    def _bounded(self, run: Sequence[Shelf]) -> list[Rung]:
        """Enter bounds for a run. Returns its rungs, as far as there was time for them."""
        position = self._position
        line = run[0].lists[0].upset
        if line not in self._by_score:
            self._by_score[line] = Extremes(position, line_of(position, run), (), self._meter)
        ladder = Ladder(run, self._by_score[line])
        with suppress(Spent):
            # A meter of its own, whose first steps are free even when the budget is gone.
            ladder.climb(self._meter.part(1))
            if not fits(position, self._position.all_games, self._most_cells):
                rungs = ladder.rungs
                needed = {n for doubt in self._in_doubt(rungs) for n in _behind(rungs, doubt)}
                if closely := {player for n in needed for player in rungs[n].contenders}:
                    extremes = Extremes(position, line_of(position, run), closely, self._meter)
                    closer = Ladder(run, extremes)
                    closer.climb(self._meter)
                    ladder = closer
        self._enter_bounds(run, ladder)
        return ladder.rungs

    def _enter_bounds(self, run: Sequence[Shelf], ladder: Ladder) -> None:
        bounded = {rung.slot.prize: rung for rung in ladder.rungs}
        for shelf in run:
            for each in shelf.lists:
                eligible = (p for p, lists in shelf.open_to.items() if each.name in lists)
                anyone = {player: self._any_result(player) for player in eligible}
                slots = (slot for slot in shelf.slots if slot.prize.list == each.name)
                # These may move up to a later trophy of the list, from a place that it skips.
                waiting: dict[int, int] = {}
                for slot in sorted(slots, key=lambda slot: slot.prize.rank):
                    rung = bounded.get(slot.prize)
                    contenders = rung.contenders if rung else anyone
                    if rung and contenders and waiting:
                        contenders = {p: anyone[p] for p in (*waiting, *contenders)}
                    if shelf.moves_up and (waiting or slot.trophy is None):
                        waiting = waiting | contenders
                    if slot.trophy is not None:
                        certain = rung is not None and rung.filled and len(contenders) == 1
                        self._enter(slot.prize, contenders, certain)
        given = self._position.awarder.given
        if not any(slot.prize in given for shelf in run for slot in shelf.slots):
            for player, results in ladder.extremes.players_in(ladder.served).items():
                self.outlook.served[player] |= results

    def _enter(self, prize: Prize, contenders: dict[int, int], certain: bool) -> None:
        settled = certain or not contenders
        self.outlook.races[prize] = Race(
            contenders, certain, 0 if settled else self._position.all_games, exact=settled
        )

    def _in_doubt(self, rungs: Sequence[Rung]) -> list[int]:
        return [
            index
            for index, rung in enumerate(rungs)
            if rung.slot.trophy is not None
            and rung.slot.prize not in self._position.awarder.given
            and (self._wanted is None or rung.slot.prize in self._wanted)
            and (moves_up(rung.shelf) or len(rung.contenders) > rung.filled)
        ]

    def _jobs(self) -> list[tuple[int, _Job]]:
        """As few grids as hold the trophies in doubt, each with its games."""
        position = self._position
        jobs: list[tuple[int, _Job]] = []
        for run, rungs in enumerate(self._rungs):
            if len(rungs) < sum(len(shelf.slots) for shelf in self._runs[run]):
                continue
            games_of: dict[int, int] = {}
            for doubt in self._in_doubt(rungs):
                needed = _behind(rungs, doubt)
                self._meter.spend(sum(len(rung.contenders) for rung in rungs) // 10)
                for index in needed - games_of.keys():
                    self._meter.spend(20 * len(rungs[index].contenders))
                    games_of[index] = games_ranking(position, rungs[index].contenders)
                games = union(games_of[index] for index in needed)
                if not fits(position, games, self._most_cells):
                    race = self.outlook.races[rungs[doubt].slot.prize]
                    self.outlook.races[rungs[doubt].slot.prize] = race._replace(games=games)
                    continue
                if not jobs or not fits(position, jobs[-1][0] | games, self._most_cells):
                    jobs.append((0, {}))
                jobs[-1][1].setdefault(run, set()).update(needed)
                jobs[-1] = (jobs[-1][0] | games, jobs[-1][1])
        return jobs

    def _deal(self, grid: Grid, job: _Job) -> None:
        ranking = Ranking(grid)
        served: dict[int, Cells] = {}
        for run, needed in job.items():
            rungs = [self._rungs[run][index] for index in sorted(needed)]
            dealer = Dealer(grid, ranking, rungs, line_of(self._position, self._runs[run]))
            for rung in rungs:
                prize = rung.slot.prize
                if rung.slot.trophy is None or prize in self._position.awarder.given:
                    continue
                holder = dealer.holders[prize]
                holdings = dealer.holdings(holder)
                contenders = {p: grid.own_results(p, holds) for p, holds in holdings.items()}
                games = grid.games_changing(holder)
                certain = bool(holdings) and not games
                self.outlook.races[prize] = Race(contenders, certain, games, exact=True)
                for player, holds in holdings.items():
                    served[player] = served[player] | holds if player in served else holds
        for player, holds in served.items():
            without = grid.own_results(player, ~holds)
            self.outlook.served[player] |= self._any_result(player) & ~without


def _behind(rungs: Sequence[Rung], last: int) -> set[int]:
    """A rung, with those that can decide it by taking one of its contenders."""
    shelf = rungs[last].shelf
    if moves_up(shelf):
        last = max(index for index, rung in enumerate(rungs) if rung.shelf is shelf)
    needed = {last}
    players = set(rungs[last].contenders)
    for index in reversed(range(last)):
        rung = rungs[index]
        if moves_up(rung.shelf) or not players.isdisjoint(rung.contenders):
            needed.add(index)
            players.update(rung.contenders)
    return needed
