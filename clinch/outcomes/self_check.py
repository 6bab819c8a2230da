"""Holds a forecast to the outcomes that were tried for the estimates. None should contradict it."""

import logging
from collections.abc import Mapping
from dataclasses import replace

from clinch.outcomes.chances import Estimate
from clinch.outcomes.prospects import NO_PROSPECTS, Forecast, Prospects, Span

log = logging.getLogger(__name__)


def checked(found: Forecast, tried: Mapping[int, Estimate]) -> tuple[Forecast, list[int]]:
    """The forecast without what it says of those whom an outcome contradicts; and who they are."""
    doubted = {}
    for player in sorted(found.players.keys() | tried.keys()):
        said, seen = found.players.get(player, NO_PROSPECTS), tried.get(player, Estimate())
        if not _allows(said, seen):
            log.error("Clinch detection is at fault on player %s: %s, but %s", player, said, seen)
            doubted[player] = Prospects(
                least=0,
                most=max(said.most, seen.cents.most),
                possible_trophies=said.possible_trophies | seen.trophies,
                games=said.games,
            )
    if not doubted:
        return found, []
    prizes = {
        prize: replace(each, status="pending")
        if each.status == "unawarded" or not each.contenders.isdisjoint(doubted)
        else each
        for prize, each in found.prizes.items()
    }
    return Forecast({**found.players, **doubted}, prizes, False, False), list(doubted)


def _allows(said: Prospects, seen: Estimate) -> bool:
    whole = Span(said.least, said.most)
    ranges = [(whole, seen.cents), *((said.by_points.get(n, whole), x) for n, x in seen.by_points)]
    return (
        all(had.within(claimed) == had for claimed, had in ranges)
        and seen.trophies <= said.possible_trophies
        and said.certain_trophies <= seen.certain_trophies
        and said.sure_of_a_trophy <= seen.always_a_trophy
    )
