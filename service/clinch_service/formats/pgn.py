"""PGN, of which only the tags are read: results for games that are already paired."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator

from clinch import InputError, Result, Section
from clinch.section import Game, Player
from clinch.section.values import LONGEST_NAME
from clinch_service.formats import fields
from clinch_service.formats.double_rounds import both_games
from clinch_service.formats.reading import (
    MOST_WARNINGS,
    Reading,
    at,
    check_players,
    check_rounds,
    check_sections,
)
from clinch_service.formats.rounds import pairing_of

_TOKEN = re.compile(
    r'\[\s*(?P<tag>\w+)\s*"(?P<value>(?:[^"\\\n]|\\.){0,500})"\s*\]'
    # A brace that a cut-off game left open must not hide the games after it.
    r"|\{[^{}]*\}|;.*|^%.*|\[.*"
    r"|(?P<moves>[^\s\[{;][^\n\[{;]*)",
    re.MULTILINE,
)

_Tags = dict[str, str]


def is_pgn(text: str) -> bool:
    return bool(re.search(r'(?im)^[ \t]*\[[ \t]*(Event|White)[ \t]+"', text))


def read_pgn(text: str) -> list[Reading]:
    events: dict[str, list[tuple[str, _Tags]]] = {}
    for place, tags in _games(text):
        if not {"white", "black", "result"} <= tags.keys():
            raise InputError("the game lacks its White, Black or Result tag", place)
        names = (tags["white"], tags["black"])
        if not any(name in ("", "?") or fields.is_nobody(name) for name in names):
            events.setdefault(tags.get("event", ""), []).append((place, tags))
            check_sections(len(events))
    return [_event(name, games) for name, games in events.items()]


def _games(text: str) -> Iterator[tuple[str, _Tags]]:
    """Each game's tags. A tag after moves, or one that comes again, begins the next game."""
    tags: _Tags = {}
    line, position, place = 1, 0, ""
    for found in _TOKEN.finditer(text):
        key = (found["tag"] or "").lower()
        if tags and (found["moves"] or key in tags):
            yield place, tags
            tags = {}
        if key and not tags:
            line += text.count("\n", position, found.start())
            position, place = found.start(), f"line {line}"
        if key:
            tags[key] = re.sub(r"\\(.)", r"\1", found["value"]).strip()
    if tags:
        yield place, tags


def _event(name: str, tagged: list[tuple[str, _Tags]]) -> Reading:
    players: dict[tuple[str, str | None], Player] = {}
    games: dict[tuple[int, int, int], Game] = {}
    rounds = [re.match(r"0*([1-9]\d{0,3})\b", tags.get("round", "")) for _, tags in tagged]
    warnings = []
    met: Counter[int] = Counter()
    for (place, tags), stated in zip(tagged, rounds, strict=True):
        with at(place):
            white, black = (_player(players, tags, side) for side in ("white", "black"))
            round_ = int(stated[1]) if stated and all(rounds) else 0
            key = (round_, white, black)
            # With no round given, any will do that keeps a player's games apart.
            round_ = round_ or (
                games[key].round if key in games else max(met[white], met[black]) + 1
            )
            check_rounds(round_)
            met[white] = met[black] = round_
            result = None if tags["result"] in ("*", "", "?") else Result.parse(tags["result"])
            # A broadcast sends a game again at each change.
            if key in games and games[key].result and not result:
                warnings.append(
                    f"{place}: {tags['white']} v {tags['black']} was {games[key].result}, and is "
                    "then given again with no result, so it is not taken as finished"
                )
            games[key] = Game(round=round_, white=white, black=black, result=result)
    double = any((game.round, game.black, game.white) in games for game in games.values())
    section = Section.parse(
        {
            "name": name[:LONGEST_NAME] or "PGN",
            "players": [*players.values()],
            "games_per_round": 1 + double,
            "games": _in_pairs(games.values()) if double else [*games.values()],
        }
    )
    return Reading(
        section,
        "PGN",
        tuple(warnings[:MOST_WARNINGS]),
        kind="results",
        round_known=all(rounds),
        scores_known=False,
    )


def _in_pairs(games: Iterable[Game]) -> list[Game]:
    """Where players meet twice in a round, once with each colour."""
    pairings: dict[object, tuple[Game, Game]] = {}
    for game in games:
        key = pairing_of(game)
        first = pairings[key][0] if key in pairings else game
        second = game.turned(first.white).result if key in pairings else None
        pairings[key] = both_games(first, (first.result, second))
    return [game for pairing in pairings.values() for game in pairing]


def _player(players: dict[tuple[str, str | None], Player], tags: _Tags, side: str) -> int:
    key = (fields.person(tags[side]), fields.member_id(tags.get(f"{side}fideid", "")))
    if key not in players:
        rating = re.fullmatch(r"[1-9]\d{2,3}", tags.get(f"{side}elo", ""))
        details = {"name": key[0], "member_id": key[1], "rating": rating and int(rating[0])}
        players[key] = Player.parse({"id": len(players) + 1, **details})
        check_players(len(players))
    return players[key].id
