"""The rounds in which a player has no game or bye, which their carried points stand for."""

from clinch.section.section import Section
from clinch.section.values import to_halves


def unlisted_rounds(section: Section) -> dict[int, set[int]]:
    """For each player, up to the latest round."""
    paired = range(1, section.latest_round + 1)
    rounds = {player.id: set(paired) for player in section.players}
    for game in section.games:
        rounds[game.white].discard(game.round)
        rounds[game.black].discard(game.round)
    for bye in section.byes:
        rounds[bye.player].discard(bye.round)
    return rounds


def overcounted(section: Section) -> dict[int, int]:
    """By player, the carried half points that their unlisted rounds cannot have given.

    Where most players have such points, the rounds are only numbered from a later start.
    """
    if not section.games:
        return {}
    rounds = unlisted_rounds(section)
    most = 2 * section.games_per_round
    excess = {p.id: to_halves(p.score) - most * len(rounds[p.id]) for p in section.players}
    found = {player: halves for player, halves in excess.items() if halves > 0}
    return found if 2 * len(found) <= len(section.players) else {}
