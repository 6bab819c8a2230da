"""A file's tiebreak order and its own ranking, whatever its format."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from itertools import pairwise

from clinch import Section
from clinch.section.official import with_official_ranks
from clinch.section.progress import progress
from clinch.section.tiebreak_names import (
    MOST_TIEBREAKS,
    OFFICIAL,
    FileOrder,
    us_chess_order,
)
from clinch_service.formats.reading import Reading
from clinch_service.formats.rounds import played_rounds

_NO_COINCIDENCE = 12
"""So many ties, all in the order of the pairing numbers, were parted by nothing else."""


def with_ranking(
    reading: Reading,
    ranks: Mapping[int, int],
    named: Sequence[str] = (),
    proposed: Sequence[str] = (),
    edition: int = 2026,
) -> Reading:
    """`ranks` are by player id; the caller leaves them out if they only number the rows."""
    section = reading.section
    # Ranks hold only for their own results, so they are kept in case that round was the last.
    finished = progress(section).stage == "finished"
    ranked = _is_a_ranking(section, ranks)
    if ranked and finished:
        section = with_official_ranks(section, ranks)
    usual = bool(proposed) and tuple(proposed) == us_chess_order(section.system)[: len(proposed)]
    if ranked and not named and ((finished and not reading.rounds_to_come) or not usual):
        named = [OFFICIAL]
    proposed = () if usual else proposed
    order = FileOrder.parse(
        {
            "tiebreaks": named[:MOST_TIEBREAKS],
            "proposed": proposed[:MOST_TIEBREAKS],
            "fide_edition": edition if {*named, *proposed} - {OFFICIAL} else None,
        }
    )
    return replace(reading, section=section.model_copy(update={"file_order": order}))


def unknown_tiebreak(name: str) -> str:
    return (
        f"the tiebreak {name[:60]!r} is not known here; the file's final ranking stands in for it"
    )


def _is_a_ranking(section: Section, ranks: Mapping[int, int]) -> bool:
    """Whether they are in step with the scores, and part some players who are level, by more than
    their pairing numbers."""
    if not ranks:
        return False
    # Where the rows are numbered by rank, their numbers tell nothing.
    by_rank = all(player.number == ranks.get(player.id) for player in section.players)
    numbers = {player.id: 0 if by_rank else player.number for player in section.players}
    for scores in (each.scores() for each in (section, played_rounds(section))):
        if any(score for player, score in scores.items() if player not in ranks):
            continue
        steps = list(pairwise(sorted(ranks, key=ranks.__getitem__)))
        if all(scores[above] >= scores[below] for above, below in steps):
            parted = [
                numbers[above] < numbers[below]
                for above, below in steps
                if scores[above] == scores[below] and ranks[above] < ranks[below]
            ]
            return bool(parted) and (len(parted) < _NO_COINCIDENCE or not all(parted))
    return False
