"""What every reader gives back, and the limits that all of them keep."""

import math
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal

from clinch import InputError, Section
from clinch.section import Player
from clinch.section.values import MOST_PLAYERS, MOST_ROUNDS

MOST_BYTES = 20 * 1024 * 1024
MOST_SECTIONS = 200
MOST_LINES = 100_000
NO_TEAMS = "this is a team event; only individual events are read"
NO_WALL_CHARTS = "this looks like a wall chart; export the standings or the crosstable"
LOOKS_CUT = "so it looks truncated; if that row is whole, press Enter after it"
NO_DOUBLE_ROUNDS = "has double rounds; only one game a round can be read"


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
    round_known: bool = True
    """False for a pairing sheet that does not give its round, and for PGN without rounds."""
    scores_known: bool = True
    """False for a pairing sheet that does not give the scores before its round."""
    ratings_known: bool = True
    """False where the file has no ratings, so that its players only seem unrated."""
    after_round: int | None = None
    """The round that bare scores follow, where the file tells it."""
    rounds_to_come: bool = False
    """True for bare scores that, by the file's own word, are not the final ones."""
    unsure: frozenset[int] = frozenset()
    """The players of whom the file may not tell all: their row may be cut short, or missing."""
    last_name: str | None = None
    """Where a pairing sheet stops in or before its last name: as much of it as there is."""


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


def fewest_rounds(players: Iterable[Player]) -> int:
    """The rounds that it takes to make these scores."""
    return math.ceil(max((player.score for player in players), default=0))


def likely_round(players: Iterable[Player], planned: int | None = None) -> int:
    """The earliest round that can follow these scores."""
    return min(fewest_rounds(players) + 1, planned or MOST_ROUNDS)
