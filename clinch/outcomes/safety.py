"""What can be paid or handed over now: what holds even if games end in odd ways."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace

from clinch.awards import Awarder
from clinch.cash.separation import TooTangledError
from clinch.outcomes.budget import OverBudget, Spending
from clinch.outcomes.grid.cash import least_cash
from clinch.outcomes.grid.grid import Grid, fits
from clinch.outcomes.position import Position
from clinch.outcomes.prospects import Forecast
from clinch.outcomes.search.cash import SearchedCash
from clinch.outcomes.trophies.races import trophy_races
from clinch.section import Prize
from clinch.section.results import FORFEITS, ODD_RESULTS, ORDINARY_RESULTS

_OUTCOMES_FOR_TROPHIES = 9**5
_NO_SCORE = 10**6
"""Of one who is paid by a ruling alone, whatever the standings."""


def with_safe_awards(
    awarder: Awarder, found: Forecast, spending: Spending, steps: float, *, playing: bool
) -> Forecast:
    """Raises the forecast's safe amounts and trophies as far as the budget allows.

    Those who have finished come first, as they are the ones at the desk; then, if asked for, those
    who are `playing`. Each of the two gets so many `steps`.
    """
    trophies = _safe_trophies(awarder, found, spending.part(0.3))
    players = dict(found.players)
    for player, each in found.players.items():
        if safe_now := {x for x in each.certain_trophies if player in trophies.get(x, ())}:
            players[player] = replace(each, safe_trophies=each.safe_trophies | safe_now)
    position = Position(awarder, ORDINARY_RESULTS + ODD_RESULTS)
    if not awarder.open_games:
        # Only a playoff is left, and the ranges allow for every way that it can end.
        return replace(found, players={p: replace(x, safe=x.least) for p, x in players.items()})
    doubtful = {p: x.least for p, x in players.items() if x.safe < x.least and not x.safe_exact}
    scores = {player: awarder.scores.get(player, _NO_SCORE) for player in doubtful}
    for first in (scores.keys() - position.seats.keys(), scores.keys() if playing else set()):
        if waiting := first & doubtful.keys():
            # The work for one player serves all who stand above them.
            floor = min(scores[player] for player in waiting)
            asked = {p: doubtful.pop(p) for p in list(doubtful) if scores[p] >= floor}
            amounts, exact = _safe_cash(position, asked, floor, spending.part(0.9, steps))
            for player, cents in amounts.items():
                safe = min(max(players[player].safe, cents), asked[player])
                known = exact and safe == cents
                players[player] = replace(players[player], safe=safe, safe_exact=known)
    return replace(found, players=players)


def _safe_cash(
    position: Position, least: Mapping[int, int], floor: int, spending: Spending
) -> tuple[dict[int, int], bool]:
    """The safe amounts of the players whose `least` is given, and whether they are exact.

    Nothing that happens below a player's own score can change their cash, so it stops at `floor`.
    """
    awarder = position.awarder
    by_order = awarder.cash_by_tiebreak or any(each.upset for each in awarder.allocators)
    safe, players = dict.fromkeys(least, 0), set(awarder.players)
    if not position.too_linked:
        searched = SearchedCash(position, spending.part(0.5) if by_order else spending, floor)
        safe, players = {player: searched.least(player) for player in least}, searched.in_play()
        if searched.exact or all(safe[player] >= cents for player, cents in least.items()):
            return safe, searched.exact
    if awarder.cash_by_tiebreak and awarder.tiebreaks_lack:
        # Our tiebreaks may not be the true ones, so only what holds in every order is safe.
        return safe, False
    if fits(position, games := position.games_paying(players), cash=True):
        with suppress(OverBudget, TooTangledError):
            return least_cash(Grid(position, games, spending), least, floor, len(players)), True
    return safe, False


def _safe_trophies(
    awarder: Awarder, found: Forecast, spending: Spending
) -> dict[Prize, frozenset[int]]:
    """For each trophy that somebody has clinched and is not yet safe with: who is safe with it."""
    lines = found.players.values()
    doubtful = {prize for each in lines for prize in each.certain_trophies - each.safe_trophies}
    if not doubtful:
        return {}
    position = Position(awarder, ORDINARY_RESULTS + ODD_RESULTS + FORFEITS)
    # Where our tiebreaks may not be the true ones, only a clear score is safe.
    wanted = () if awarder.tiebreaks_lack else doubtful
    races = trophy_races(position, spending, wanted, _OUTCOMES_FOR_TROPHIES).races
    return {prize: races[prize].sure for prize in doubtful}
