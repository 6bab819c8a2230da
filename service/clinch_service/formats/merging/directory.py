"""Which of many sections a file's section is, without comparing it in full with each of them."""

from collections import Counter, defaultdict
from collections.abc import Hashable, Iterator
from typing import Generic, TypeVar

from clinch import Section
from clinch.section.names import name_key
from clinch_service.formats.merging.reentries import real_id

_Key = TypeVar("_Key")

Closeness = tuple[float, bool]
"""The share of players that two sections have in common, and whether they are namesakes."""


class Directory(Generic[_Key]):
    """Sections, looked up by their players' names and member ids."""

    def __init__(self) -> None:
        self._sections: dict[_Key, Section] = {}
        self._holders: defaultdict[Hashable, list[_Key]] = defaultdict(list)

    def add(self, key: _Key, section: Section) -> None:
        self._sections[key] = section
        for marks in _marks(section):
            for mark in marks:
                self._holders[mark].append(key)

    def closeness(self, file: Section) -> Iterator[tuple[Closeness, _Key]]:
        """For each section. It misses names that are cut or respelt, so it only sets an order."""
        by_name, by_id = (
            Counter(key for mark in marks for key in self._holders.get(mark, ()))
            for marks in _marks(file)
        )
        for key, section in self._sections.items():
            shared = max(by_name[key], by_id[key])
            everyone = len(section.players) + len(file.players) - shared
            yield (shared / max(everyone, 1), section.name.casefold() == file.name.casefold()), key


def _marks(section: Section) -> tuple[set[Hashable], set[Hashable]]:
    return (
        {name_key(player.name) for player in section.players},
        {each for each in map(real_id, section.players) if each},
    )
