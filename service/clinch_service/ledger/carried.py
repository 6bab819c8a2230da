"""Carried points give way to the results and byes, entered by hand, that explain them."""

from collections import Counter
from collections.abc import Mapping

from clinch.section import Game, Player, Result, Section
from clinch.section.unlisted import overcounted
from clinch.section.values import from_halves
from clinch_service.ledger import events
from clinch_service.ledger.fold import Ledger, meeting


def given_way(section: Section, gains: Mapping[int, int]) -> tuple[Player, ...]:
    """The players who have gained these half points, less any that they would now have twice."""
    excess = overcounted(section) if any(gains.values()) else {}
    return tuple(
        player.changed(score=player.score - from_halves(twice))
        for player in section.players
        if (twice := min(gains.get(player.id, 0), excess.get(player.id, 0))) > 0
    )


def after_correction(
    ledger: Ledger, results: Mapping[Game, Result | None]
) -> list[events.PlayersChanged]:
    """A score may have been put right before the result was, which must then add nothing to it."""
    gains: Counter[int] = Counter()
    for game, result in results.items():
        change = ledger.result_changes.get(meeting(game))
        last = change.event if change else None
        old = game.result or (last.replaces if isinstance(last, events.ResultEntered) else None)
        if old and result:
            gains[game.white] += result.halves[0] - old.halves[0]
            gains[game.black] += result.halves[1] - old.halves[1]
    players = given_way(ledger.section, gains)
    return [events.PlayersChanged(players=players)] if players else []
