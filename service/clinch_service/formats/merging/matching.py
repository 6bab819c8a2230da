"""Finding a file's players among a section's, although row numbers move and names are cut."""

import re
from collections import Counter
from collections.abc import Callable, Collection, Hashable, Sequence
from difflib import SequenceMatcher

from clinch import InputError, Section
from clinch.section import Player
from clinch.section.names import name_key, name_words
from clinch_service.formats.merging.reentries import grouped, match_entries, real_id
from clinch_service.formats.reading import Reading
from clinch_service.formats.rounds import both_sides

_SHORTEST_CUT = 12
"""No program cuts a name to fewer letters, so a shorter one is somebody else's whole name."""
MOST_COMPARISONS = 250_000
FEW_PLAYERS = 100
"""A file with more is not taken for a section with which it has not one name or id in common."""

_Key = Callable[[Player], Hashable]


def _name(player: Player) -> tuple[str, ...]:
    return name_key(player.name)


def same_name(one: Player, other: Player) -> bool:
    """Whether one name is the other in another order, or cut short, or less a middle name."""
    if _name(one) == _name(other):
        return True
    short, full = sorted(
        (name_words(one.name), name_words(other.name)), key=lambda words: len("".join(words))
    )
    *whole, cut = short
    if not whole or not set(whole) <= set(full):
        return False
    rest = [word for word in full if word not in whole]
    if cut in rest:
        return True
    long_enough = len(" ".join(short)) >= _SHORTEST_CUT
    return long_enough and cut.isalpha() and any(word.startswith(cut) for word in rest)


class _Matcher:
    def __init__(self, live: Section, file: Section) -> None:
        self.live, self.file = live, file
        self.ids: dict[int, int] = {}

    def left(self) -> tuple[list[Player], list[Player]]:
        taken = set(self.ids.values())
        return (
            [player for player in self.file.players if player.id not in self.ids],
            [player for player in self.live.players if player.id not in taken],
        )

    def by(self, key: _Key, live_key: _Key | None = None) -> None:
        """Match those whose key nobody else has, on either side."""
        theirs, ours = self.left()
        here = grouped(ours, live_key or key)
        for value, players in grouped(theirs, key).items():
            if value is not None and len(players) == 1 == len(here.get(value, ())):
                self.ids[players[0].id] = here[value][0].id

    def by_first_opponent(self, also: _Key) -> None:
        if not all(self.left()):
            return
        theirs = _first_games(self.file, self.ids.get)
        ours = _first_games(self.live, lambda player_id: player_id)
        self.by(
            lambda player: (also(player), theirs[player.id]) if player.id in theirs else None,
            lambda player: (also(player), ours.get(player.id)),
        )

    def by_likeness(self, alike: Callable[[Player, Player], bool]) -> None:
        theirs, ours = self.left()
        if len(theirs) * len(ours) > MOST_COMPARISONS:
            return
        found = {one.id: [other.id for other in ours if alike(one, other)] for one in theirs}
        wanted = Counter(each for candidates in found.values() for each in candidates)
        for player_id, candidates in found.items():
            if len(candidates) == 1 and wanted[candidates[0]] == 1:
                self.ids[player_id] = candidates[0]


def _first_games(section: Section, known: Callable[[int], int | None]) -> dict[int, Hashable]:
    first: dict[int, Hashable] = {}
    for round_, player, opponent in sorted(both_sides(g for g in section.games if g.result)):
        if known(opponent) is not None:
            first.setdefault(player, (round_, known(opponent)))
    return first


def _respelt(one: Player, other: Player) -> bool:
    """A name with a slip mended. Relatives and namesakes have another rating."""
    if one.rating is None or one.rating != other.rating:
        return False
    if real_id(one) and real_id(other):
        return False
    names = [" ".join(_name(player)) for player in (one, other)]
    numbers = [re.findall(r"\d+", name) for name in names]
    return numbers[0] == numbers[1] and SequenceMatcher(None, names[0], names[1]).ratio() > 0.85


def _shared_ids(section: Section) -> set[object]:
    """Those that stand in for several people's, whatever they look like."""
    holders = grouped(section.players, lambda player: player.member_id)
    return {each for each, rows in holders.items() if rows[1:] and len({*map(_name, rows)}) > 1}


def match_players(section: Section, reading: Reading, *, loosely: bool = True) -> dict[int, int]:
    """The section's id for each of the file's players who is certainly in it."""
    matcher = _Matcher(section, reading.section)
    shared = _shared_ids(section) | _shared_ids(reading.section)
    matcher.by(lambda player: None if player.member_id in shared else real_id(player))
    matcher.ids |= match_entries(section, reading, matcher.ids)
    matcher.by(lambda player: (name_words(player.name), player.rating))
    matcher.by(lambda player: (_name(player), player.rating))
    matcher.by_first_opponent(_name)
    matcher.by(lambda player: name_words(player.name))
    matcher.by(_name)
    if reading.kind == "section":
        matcher.by(lambda player: (_name(player), player.number))
    else:
        # A typed pairing sheet may give players by their numbers alone.
        matcher.by(lambda player: player.name, lambda player: str(player.number))
    if loosely:
        matcher.by_likeness(lambda one, other: one.rating == other.rating and same_name(one, other))
        # PGN has FIDE's ratings, which may not be the section's.
        unsure = reading.kind == "results"
        matcher.by_likeness(
            lambda one, other: (
                (unsure or None in (one.rating, other.rating)) and same_name(one, other)
            )
        )
        matcher.by_first_opponent(lambda player: player.rating)
        matcher.by_likeness(_respelt)
    return matcher.ids


def refuse_namesakes(section: Section, reading: Reading, ids: dict[int, int]) -> None:
    """A player who could be either of two must not come in as a third."""
    taken = set(ids.values())
    unmatched = {_name(player) for player in section.players if player.id not in taken}
    for player in reading.section.players:
        if player.id not in ids and _name(player) in unmatched:
            raise InputError(
                f"more than one player is named {player.name}, and nothing tells them apart; "
                "give them different names or their ids"
            )


def fits(section: Section, reading: Reading, ids: Collection[int]) -> bool:
    """Whether most of the players of the smaller of the two are in the other."""
    smaller = min(len(section.players), len(reading.section.players))
    return 2 * len(ids) > smaller or not section.players


def likeness(section: Section, reading: Reading) -> tuple[float, bool]:
    """Sorts readings by how well they fit the section; (0, False) where one does not."""
    # The slow comparisons are kept for files that have something in common with the section.
    ids = match_players(section, reading, loosely=False)
    if ids or len(reading.section.players) < FEW_PLAYERS:
        ids = match_players(section, reading)
    if not fits(section, reading, ids):
        return 0, False
    everyone = len(section.players) + len(reading.section.players) - len(ids)
    return len(ids) / max(everyone, 1), reading.section.name == section.name


def choose_reading(section: Section, readings: Sequence[Reading]) -> Reading:
    """The one of a file's sections that is this section, going by its players."""
    if readings and (cause := readings[0].left_out.get(section.name.casefold())):
        raise InputError(cause)
    if len(readings) == 1 and not readings[0].left_out:
        return readings[0]
    ranked = sorted(((likeness(section, each), n) for n, each in enumerate(readings)), reverse=True)
    if not ranked or not any(ranked[0][0]):
        raise InputError(f"none of the file's sections has the players of {section.name}")
    if len(ranked) > 1 and ranked[0][0] == ranked[1][0]:
        raise InputError(f"more than one of the file's sections has the players of {section.name}")
    return readings[ranked[0][1]]
