"""A file's tiebreak order and its own ranking, whatever its format."""

import re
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
    fide_order,
    read_tiebreak,
    us_chess_order,
)
from clinch_service.formats.reading import Reading

_NO_COINCIDENCE = 12
_BEFORE_MARCH = re.compile(r"2026\D+0?[12]\b|\b\d\d?\D+0?[12]\D+2026|jan|feb", re.I)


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


def with_trf_ranking(reading: Reading, ranks: Mapping[int, str], order: str, date: str) -> Reading:
    """From the rank column, line 212 or 202, and line 042."""
    named, notes = list[str](), list[str]()
    for code in filter(None, re.split(r"[,;\s]+", order.upper().replace(":GP", ""))):
        try:
            if code == "PTS":
                notes += [f"the file puts {named[0]} before points; prizes do not"] if named else []
            else:
                named.append(OFFICIAL if code == "RANK" else read_tiebreak(code))
        except ValueError:
            named.append(OFFICIAL)
            notes.append(unknown_tiebreak(code))
            break
    numbers = {p: int(rank) for p, rank in ranks.items() if re.fullmatch(r" *[0-9]+ *", rank)}
    if all(player == rank for player, rank in numbers.items()) and not named:
        numbers = {}
    proposed = () if named else fide_order(reading.section.system)
    reading = replace(reading, warnings=(*reading.warnings, *notes))
    return with_ranking(reading, numbers, named, proposed, _edition_on(date))


def unknown_tiebreak(name: str) -> str:
    return (
        f"the tiebreak {name[:60]!r} is not known here; the file's final ranking stands in for it"
    )


def played_rounds(section: Section) -> Section:
    """Without the round that is running, as a file's standings are."""
    running = min((game.round for game in section.open_games), default=None)
    if running is None:
        return section
    games = tuple(game for game in section.games if game.round < running)
    byes = tuple(bye for bye in section.byes if bye.round < running)
    return section.model_copy(update={"games": games, "byes": byes})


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


def _edition_on(date: str) -> int:
    """The edition of 2026 holds for events that began on 1 March or later."""
    year = int(found[0]) if (found := re.search(r"\b(19|20)[0-9]{2}\b", date)) else 9999
    return 2024 if year < 2026 or (year == 2026 and _BEFORE_MARCH.search(date[:40])) else 2026
