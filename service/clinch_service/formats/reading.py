"""What every reader gives back, and the limits that all of them keep."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field, replace
from typing import Literal

from clinch import InputError, Section, Tournament
from clinch.section.values import MOST_PLAYERS, MOST_ROUNDS

MOST_BYTES = 20 * 1024 * 1024
MOST_SECTIONS = 200
MOST_LINES = 100_000
MOST_WARNINGS = 25
NO_TEAMS = "this is a team event; only individual events are read"
BLANK_SCORE = "the score is blank, and counts as 0 unless the section has one already"
LOOKS_CUT = "so it looks truncated; if that row is whole, press Enter after it"


@dataclass(frozen=True)
class Reading:
    """One section, as a file tells it."""

    section: Section
    format: str
    """The format's name, for people."""
    warnings: tuple[str, ...] = ()
    """What the director should check before trusting it."""
    kind: Literal["section", "pairings", "results"] = "section"
    """A pairing sheet tells one round only, and PGN only the results of some games."""
    unnamed: bool = False
    """True for a table of players that names no section, which then has the default name."""
    round_known: bool = True
    """False for a pairing sheet that does not give its round, and for PGN without rounds."""
    scores_known: bool = True
    """False for a pairing sheet that does not give the scores before its round."""
    blank_scores: frozenset[int] = frozenset()
    """The players whose cell in the column of scores is empty. They have 0 here."""
    ratings_known: bool = True
    """False where the file has no ratings, so that its players only seem unrated."""
    after_round: int | None = None
    """The round that bare scores follow, where the file tells it."""
    rounds_to_come: bool = False
    """True where, by the file's own word, a round follows those that it has."""
    titled_round: int | None = None
    """The round that a title names, whether the scores are from before it or after."""
    unsure: frozenset[int] = frozenset()
    """The players of whom the file may not tell all: their row may be cut short, or missing."""
    last_name: str | None = None
    """Where a pairing sheet stops in or before its last name: as much of it as there is."""
    looks_cut: str | None = None
    """Why the file may stop in the middle of a row that would say something else."""
    worded_byes: frozenset[tuple[int, int]] = frozenset()
    """By round and player, the byes that are called full or half, and so count for each game."""
    tournament: Tournament | None = None
    """The tournament file that it is a section of."""
    left_out: Mapping[str, str] = field(default_factory=dict)
    """By its name, why another section of the same file could not be read."""

    def warned(self, *notes: str) -> "Reading":
        return replace(self, warnings=(*self.warnings, *notes))

    def warned_first(self, *notes: str) -> "Reading":
        return replace(self, warnings=(*notes, *self.warnings))


class at:
    """Puts a place in front of any complaint about the input that is raised inside it."""

    # A class, as it is entered for every cell, where a generator would be slow.
    def __init__(self, place: str) -> None:
        self._place = place

    def __enter__(self) -> None:
        pass

    def __exit__(self, _kind: object, error: BaseException | None, _traceback: object) -> None:
        if isinstance(error, InputError):
            raise error.within(self._place) from None


def each_that_reads(sections: Iterable[tuple[str, Callable[[], Reading]]]) -> list[Reading]:
    """Of a file's named sections. One that cannot be read is left out, unless none can."""
    readings, faults = [], []
    for name, read in sections:
        try:
            readings.append(read())
        except InputError as error:
            faults.append((name, error))
        check_sections(len(readings) + len(faults))
    if not faults:
        return readings
    if all(reading.kind != "section" for reading in readings):
        raise faults[0][1]
    notes = [
        f"{name or 'a table'} is left out, as it cannot be read: {why}" for name, why in faults
    ]
    readings[0] = readings[0].warned_first(*notes)
    left_out = {name.casefold(): str(error) for name, error in faults}
    return [replace(reading, left_out=left_out) for reading in readings]


def check_size(size: int) -> None:
    if size > MOST_BYTES:
        raise InputError(f"is larger than the limit of {MOST_BYTES >> 20} MB (unpacked too)")


def check_players(count: int) -> None:
    if count > MOST_PLAYERS:
        raise InputError(f"has more than the limit of {MOST_PLAYERS:,} players in a section")


def check_rounds(count: int) -> None:
    if count > MOST_ROUNDS:
        raise InputError(f"has more than the limit of {MOST_ROUNDS} rounds")


def check_lines(count: int) -> None:
    if count > MOST_LINES:
        raise InputError(f"has more than the limit of {MOST_LINES:,} lines")


def check_sections(count: int) -> None:
    if count > MOST_SECTIONS:
        raise InputError(f"has more than the limit of {MOST_SECTIONS} sections")
