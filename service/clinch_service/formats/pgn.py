"""PGN, of which only the tags are read: results for games that are already paired."""

import re
from collections import Counter
from collections.abc import Iterator

from clinch import InputError, Result, Section
from clinch.section import Game, Player
from clinch_service.formats import fields
from clinch_service.formats.reading import (
    NO_DOUBLE_ROUNDS,
    Reading,
    at,
    check_players,
    check_rounds,
    check_sections,
)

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
        if not any(
            fields.is_nobody(tags[side]) or tags[side] in ("", "?") for side in ("white", "black")
        ):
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
    met: Counter[int] = Counter()
    for (place, tags), stated in zip(tagged, rounds, strict=True):
        with at(place):
            white, black = (_player(players, tags, side) for side in ("white", "black"))
            round_ = int(stated[1]) if stated and all(rounds) else 0
            key = (round_, white, black)
            if round_ and (round_, black, white) in games:
                raise InputError(NO_DOUBLE_ROUNDS)
            # With no round given, any will do that keeps a player's games apart.
            round_ = round_ or (
                games[key].round if key in games else max(met[white], met[black]) + 1
            )
            check_rounds(round_)
            met[white] = met[black] = round_
            result = None if tags["result"] in ("*", "", "?") else Result.parse(tags["result"])
            # A broadcast sends a game again at each change.
            if result or key not in games:
                games[key] = Game(round=round_, white=white, black=black, result=result)
    section = Section.parse(
        {"name": name[:200] or "PGN", "players": [*players.values()], "games": [*games.values()]}
    )
    return Reading(section, "PGN", kind="results", round_known=all(rounds), scores_known=False)


def _player(players: dict[tuple[str, str | None], Player], tags: _Tags, side: str) -> int:
    key = (fields.person(tags[side]), fields.member_id(tags.get(f"{side}fideid", "")))
    if key not in players:
        rating = re.fullmatch(r"[1-9]\d{2,3}", tags.get(f"{side}elo", ""))
        details = {"name": key[0], "member_id": key[1], "rating": rating and int(rating[0])}
        players[key] = Player.parse({"id": len(players) + 1, **details})
        check_players(len(players))
    return players[key].id
