"""Newcomers in a file who may be the section's own players under another name."""

from collections.abc import Mapping
from difflib import SequenceMatcher

from clinch import Section
from clinch.section import Player
from clinch_service.formats.merging.matching import MOST_COMPARISONS
from clinch_service.formats.merging.questions import Director
from clinch_service.formats.merging.reentries import real_id, still_playing
from clinch_service.formats.rounds import both_sides
from clinch_service.player_names import search_words

_MOST_ASKED = 3
"""About one newcomer."""
_ALIKE = 0.75

Lookalikes = dict[int, list[Player]]
"""By the file's id, those whom the file lacks and who may be that player, the likeliest first."""


def find_lookalikes(
    section: Section, file: Section, ids: Mapping[int, int], director: Director
) -> Lookalikes:
    taken = set(ids.values())
    new = [player for player in file.players if player.id not in ids]
    missing = [player for player in still_playing(section) if player.id not in taken]
    if not 0 < len(new) * len(missing) <= MOST_COMPARISONS // 10:
        return {}
    theirs = {(round_, ids.get(other)): one for round_, one, other in both_sides(file.games)}
    same_seat = {
        (theirs.get((round_, other)), one)
        for round_, one, other in both_sides(game for game in section.games if game.result)
    }
    found = {}
    for one in new:
        alike = {
            other: _likeness(one, other, typed=director.typed(other.id, "name"))
            + ((one.id, other.id) in same_seat)
            for other in missing
            if not (real_id(one) and real_id(other))
        }
        if best := sorted(filter(alike.get, alike), key=alike.__getitem__, reverse=True):
            found[one.id] = best[:_MOST_ASKED]
    return found


def _likeness(one: Player, other: Player, *, typed: bool) -> float:
    """From 0, for strangers, to 1. `typed` names are often a nickname or a surname alone."""
    words = [sorted(search_words(player.name)) for player in (one, other)]
    numbers = [[word for word in each if word.isdigit()] for each in words]
    if all(numbers) and numbers[0] != numbers[1]:
        return 0
    shared = any(
        (a == b and len(a) > 1) or (min(len(a), len(b)) > 2 and a[:3] == b[:3])
        for a in words[0]
        for b in words[1]
    )
    same_rating = one.rating is not None and one.rating == other.rating
    likely = shared or (typed and (same_rating or len(words[1]) == 1))
    names = SequenceMatcher(None, " ".join(words[0]), " ".join(words[1]))
    if not likely and (names.quick_ratio() < _ALIKE or names.ratio() < _ALIKE):
        return 0
    return (names.ratio() + same_rating + 1) / 3


def ask_who_is_who(
    file: Section, lookalikes: Lookalikes, director: Director
) -> tuple[dict[int, int], dict[int, Player]]:
    """By the file's id: who each is on the director's word, and who they may be until it comes."""
    same: dict[int, int] = {}
    undecided: dict[int, Player] = {}
    for one in file.players:
        for other in lookalikes.get(one.id, ()):
            if other.id in same.values():
                continue
            text = f"{_described(one)} is new in the file, and {_described(other)} is not in it."
            if director.agrees("same_person", text, other.id, "Is this the same person?"):
                same[one.id] = other.id
            elif director.declined is None or director.questions[-1].key in director.declined:
                continue
            else:
                undecided[one.id] = other
            break
    return same, undecided


def _described(player: Player) -> str:
    return f"{player.name} ({player.rating})" if player.rating else player.name
