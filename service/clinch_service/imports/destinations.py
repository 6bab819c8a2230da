"""Which of a tournament's sections each of the files' sections goes into."""

from collections.abc import Iterable, Sequence
from operator import itemgetter

from clinch import Section
from clinch_service.formats import Reading
from clinch_service.formats.merging.directory import Directory
from clinch_service.formats.merging.matching import FEW_PLAYERS, likeness
from clinch_service.ledger.fold import Ledger


def destinations(readings: Sequence[Reading], ledgers: Iterable[Ledger]) -> dict[int, str]:
    """A section's id by the index of each reading that has one. None is taken twice."""
    free = {ledger.id: ledger.section for ledger in ledgers}
    directory: Directory[str] = Directory()
    for section_id, section in free.items():
        directory.add(section_id, section)
    pairs = [
        (closeness, index, section_id)
        for index, reading in enumerate(readings)
        for closeness, section_id in directory.closeness(reading.section)
        if any(closeness) or reading.kind != "section" or len(reading.section.players) < FEW_PLAYERS
    ]
    into: dict[int, str] = {}
    # The closest first, so that the slow comparison is made about once for each section.
    for _, index, section_id in sorted(pairs, key=itemgetter(0), reverse=True):
        if index not in into and section_id in free and _fits(free[section_id], readings[index]):
            into[index] = section_id
            del free[section_id]
    return into


def _fits(section: Section, reading: Reading) -> bool:
    """A side event has some of the same players, but seldom most."""
    named = section.name.casefold() == reading.section.name.casefold()
    if section.name.casefold() in reading.left_out and not named:
        return False
    if not section.players:
        return named
    shared, _ = likeness(section, reading)
    return shared > (0.5 if reading.kind == "section" and not named else 0)
