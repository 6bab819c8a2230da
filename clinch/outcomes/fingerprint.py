"""A digest of all that a section's awards can turn on.

It names what is left out, not what goes in. So a new field counts until it is listed here, and the
worst that forgetting it can do is to have something worked out again.
"""

import hashlib
from collections.abc import Collection, Container
from functools import cache
from importlib.metadata import version

from clinch.awards import Awarder
from clinch.section import Game, Player, PrizeList, PrizeRuling, Result, Ruling
from clinch.section.record import Record
from clinch.section.results import ORDINARY_RESULTS

_OF_A_SECTION = {"name", "fully_paired", "file_order"}
_OF_THE_RULES = {"clinch_limit", "chances"}
_OF_A_GAME = {"board", "board_assigned", "postponed"}
_OF_A_PLAYER = {"name", "member_id", "contact", "born", "separate"}
"""What these decide, the section spells out before it is awarded."""
_CATEGORIES = {"rating", "age", "grade", "tags", "limit"}
"""These count through the lists that admit a player, and through the limit that binds them."""


def fingerprint(awarder: Awarder, open_games: Container[tuple[int, ...]]) -> str:
    """As if the games with these identities were open."""
    section = awarder.section
    parts = {
        "players": [_player(awarder, each) for each in sorted(section.players, key=lambda p: p.id)],
        "games": sorted(
            _game(awarder, game, game.identity in open_games) for game in section.games
        ),
        "byes": sorted(repr(_without(bye, ())) for bye in section.byes),
        "prizes": [_prize_list(each) for each in section.prizes],
        "rules": _without(section.rules, _OF_THE_RULES),
        "order": (section.tiebreaks, section.fide_edition) if awarder.orders_ties else None,
        "rulings": [_ruling(awarder, each) for each in section.rulings],
    }
    facts = _release(), parts, _without(section, _OF_A_SECTION | parts.keys())
    return hashlib.sha256(repr(facts).encode()).hexdigest()


def ordinary_result(awarder: Awarder, result: Result) -> Result | None:
    """The win, draw or loss that a result is to the awards, if it is one.

    Only tiebreaks and upsets can tell a forfeit from a played win.
    """
    same = (each for each in ORDINARY_RESULTS if each.halves == result.halves)
    return next(same, None) if result.played or not awarder.reads_the_games else None


@cache
def _release() -> str:
    """A later release may have corrected a rule."""
    return version("clinchboard")


def _without(record: Record, left_out: Collection[str]) -> list[object]:
    return [value for name, value in vars(record).items() if name not in left_out]


def _player(awarder: Awarder, player: Player) -> object:
    section = awarder.section
    admitted = [each.admits(player) for each in section.prizes]
    rating = player.rating if awarder.reads_ratings else None
    unused = set() if awarder.reads_the_games else {"pairing_number"}
    rest = _without(player, _OF_A_PLAYER | _CATEGORIES | unused)
    return admitted, section.limit_of(player), rating, rest


def _game(awarder: Awarder, game: Game, is_open: bool) -> str:
    result = None if is_open else game.result
    unused = set() if awarder.reads_the_games else {"colours"}
    ended = result and (ordinary_result(awarder, result) or result).value
    return repr((ended, _without(game, _OF_A_GAME | {"result"} | unused)))


def _prize_list(prize_list: PrizeList) -> object:
    names = (*prize_list.trophies, prize_list.ties_too, prize_list.everyone)
    return list(map(bool, names)), _without(
        prize_list, {"name", "trophies", "ties_too", "everyone"}
    )


def _ruling(awarder: Awarder, ruling: Ruling) -> object:
    names = [each.name for each in awarder.section.prizes]
    named = names.index(ruling.list) if isinstance(ruling, PrizeRuling) else None
    return named, _without(ruling, {"reason", "list"})
