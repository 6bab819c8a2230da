"""The pairing program's final ranking, which holds only for the results that it was made from."""

import zlib
from collections import defaultdict
from collections.abc import Mapping

from clinch.section.players import OfficialRank
from clinch.section.section import Section
from clinch.section.values import to_halves


def with_official_ranks(section: Section, ranks: Mapping[int, int]) -> Section:
    """With these ranks, by player id, as the ranking of the results that it has now."""
    digests = _digests(section, ranks)
    official = {p: OfficialRank(rank=rank, results=digests[p]) for p, rank in ranks.items()}
    players = (p.model_copy(update={"official": official.get(p.id)}) for p in section.players)
    return section.model_copy(update={"players": tuple(players)})


def official_ranks(section: Section) -> dict[int, int]:
    """By player id. Empty while a game is open, and once any result is not what was ranked."""
    ranks = {player.id: player.official.rank for player in section.players if player.official}
    if not ranks or section.open_games:
        return {}
    digests = _digests(section, ranks)
    holds = (
        digests[player.id] == (player.official.results if player.official else _digest(0, []))
        for player in section.players
    )
    return ranks if all(holds) else {}


def _digests(section: Section, ranks: Mapping[int, int]) -> dict[int, str]:
    """They leave out what files of one event differ on: ids, boards, colours, and whether an
    unplayed round is a forfeit or a bye."""
    rounds: defaultdict[int, list[tuple[int, int, int]]] = defaultdict(list)
    for game in section.games:
        sides = (game.white, game.black), (game.black, game.white)
        for side, (player, opponent) in enumerate(sides):
            if game.result and (game.result.played or game.result.halves[side]):
                met = ranks.get(opponent, 0) if game.result.played else 0
                rounds[player].append((game.round, met, game.result.halves[side]))
    for bye in section.byes:
        if bye.points:
            rounds[bye.player].append((bye.round, 0, to_halves(bye.points)))
    return {player: _digest(score, rounds[player]) for player, score in section.scores().items()}


def _digest(score: int, rounds: list[tuple[int, int, int]]) -> str:
    return f"{zlib.crc32(repr((score, sorted(rounds))).encode()):08x}"
