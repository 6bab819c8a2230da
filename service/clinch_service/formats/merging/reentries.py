"""People with two rows in a section: finding each row again, and telling the director."""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping

from clinch import Section
from clinch.section import Game, Player
from clinch.section.names import is_stand_in, name_key
from clinch_service.formats.merging.seating import players_in
from clinch_service.formats.reading import MOST_WARNINGS, Reading
from clinch_service.formats.rounds import both_sides

_MOST_ENTRIES = 10
_FEDERATION_DIGITS = 6

_Met = defaultdict[int, set[tuple[int, object]]]
"""By player, the round and the opponent of each game."""


def real_id(player: Player) -> str | None:
    """A club's short numbers are real, whatever their digits."""
    text = player.member_id or ""
    short = text.isdigit() and len(text) < _FEDERATION_DIGITS
    return text if short or not is_stand_in(text) else None


def links(section: Section) -> dict[int, int]:
    """Each row that was given up, with the row that took its place."""
    typed = {p.id: p.replaced_by for p in section.players if p.replaced_by is not None}
    found = section.reentries()
    played = {each for game in (section.games if found else ()) for each in players_in(game)}
    # Nobody enters again without having played, so a row with no games yet is the new one.
    waiting = {new: old for old, new in found.items() if old not in played and new in played}
    return typed | {old: new for old, new in found.items() if old not in waiting.values()} | waiting


def still_playing(section: Section) -> list[Player]:
    """Those whom a file is expected to have."""
    given_up = links(section)
    return [p for p in section.players if not (p.withdrawn or p.id in given_up)]


def rows_to_check(section: Section) -> list[str]:
    """What to tell the director of rows with one name, unless they have linked or parted them."""
    recognised = section.reentries()
    names = {player.id: player.name for player in section.players}
    notes = [
        f"{names[live]} has two rows with one member id, which is taken as a re-entry: "
        "only the row with the latest game can win a prize"
        for live in dict.fromkeys(recognised.values())
    ]
    settled = links(section)
    open_rows = (p for p in section.players if not (p.id in settled or p.separate or p.ineligible))
    for rows in grouped(open_rows, lambda p: (name_key(p.name), p.rating)).values():
        if section.games and rows[1:] and len({real_id(row) for row in rows} - {None}) < 2:
            notes.append(
                f"{rows[0].name} has {len(rows)} rows that look like the same player, and each can "
                "win a prize; if that is a re-entry, link them or give them their member id"
            )
    return notes[:MOST_WARNINGS]


def match_entries(live: Section, reading: Reading, ids: Mapping[int, int]) -> dict[int, int]:
    """The section's row for each of the file's rows of someone who has re-entered."""
    file = reading.section
    given_up = links(live), links(file)
    linked = [{*found, *found.values()} for found in given_up]
    if not any(linked):
        return {}
    taken = set(ids.values())
    ours = grouped((p for p in live.players if p.id not in taken), lambda p: name_key(p.name))
    theirs = grouped((p for p in file.players if p.id not in ids), lambda p: name_key(p.name))
    names = {player.id: name_key(player.name) for player in live.players}
    met_here = _met(live.games, names)
    met_there = _met(
        file.games,
        {p.id: names[ids[p.id]] if p.id in ids else name_key(p.name) for p in file.players},
    )
    found: dict[int, int] = {}
    for name in ours.keys() & theirs.keys():
        sides = list(zip((ours[name], theirs[name]), linked, strict=True))
        one_person = any(rows[1:] and {row.id for row in rows} <= ones for rows, ones in sides)
        if not one_person or len(ours[name]) * len(theirs[name]) > _MOST_ENTRIES**2:
            continue
        old = _in_order(ours[name], met_here, given_up[0])
        # On a pairing sheet, the row that has a game is the new one.
        new = _in_order(theirs[name], met_there, given_up[1] if reading.kind == "section" else ())
        for one, other in _sharing_games(new, old, met_there, met_here):
            if one in new and other in old:
                found[one] = other
                new.remove(one)
                old.remove(other)
        # A row more in the file is the new entry. A row less is the one that was given up.
        step = 1 if len(new) > len(old) else -1
        found |= zip(new[::step], old[::step], strict=False)
    return found


def _in_order(rows: list[Player], met: _Met, given_up: Collection[int]) -> list[int]:
    """One person's rows, the first entry first."""

    def lateness(row: Player) -> tuple[object, ...]:
        latest = max((round_ for round_, _ in met[row.id]), default=0)
        return row.id not in given_up, latest, row.score, row.number

    return [row.id for row in sorted(rows, key=lateness)]


def _sharing_games(
    new: list[int], old: list[int], there: _Met, here: _Met
) -> Iterator[tuple[int, int]]:
    shared = {(one, other): len(there[one] & here[other]) for one in new for other in old}
    return filter(shared.get, sorted(shared, key=shared.__getitem__, reverse=True))


def _met(games: Iterable[Game], names: Mapping[int, object]) -> _Met:
    met: _Met = defaultdict(set)
    for round_, player, opponent in both_sides(games):
        met[player].add((round_, names[opponent]))
    return met


def grouped(rows: Iterable[Player], key: Callable[[Player], object]) -> dict[object, list[Player]]:
    groups = defaultdict(list)
    for row in rows:
        groups[key(row)].append(row)
    return groups
