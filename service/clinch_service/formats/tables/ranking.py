"""A table's ranks and its tiebreak order: as its legend names it, or else as its values show."""

import re
from collections.abc import Sequence
from itertools import pairwise

from clinch import Section
from clinch.report.words import listed
from clinch.section.tiebreak_names import OFFICIAL
from clinch.standings.tiebreaks import METHODS
from clinch_service.formats.ranking import unknown_tiebreak, with_ranking
from clinch_service.formats.reading import Reading
from clinch_service.formats.rounds import played_rounds
from clinch_service.formats.tables.legend import TiebreakColumn, tiebreak_columns
from clinch_service.formats.tables.likely_tiebreaks import ENOUGH, best_fit
from clinch_service.formats.tables.table import Table

_VAGUE = re.compile(r"variabel|variable(?! \(20)|parameter", re.I)
"""Swiss-Manager's older names, which do not tell the cuts."""


def with_table_ranking(reading: Reading, table: Table, players: Sequence[int]) -> Reading:
    """`players` has the id of each row."""
    section = reading.section
    columns = tiebreak_columns(table, players)
    ranks = _ranks(table, players, bool(columns))
    earlier = played_rounds(section)
    columns = [each for each in columns if not _gives_points(each, section, earlier)]
    ranks = _by_values(table, section, players, columns, ranks)
    if not (columns and section.games):
        return with_ranking(reading, ranks)
    fit = best_fit(earlier, columns)
    if not all(column.legend for column in columns):
        reading = with_ranking(reading, ranks, proposed=fit.names, edition=fit.edition)
        if not reading.section.file_order.proposed:
            return reading
        note = (
            f"the tiebreak columns look like {listed([METHODS[x].title for x in fit.names])}, "
            f"which give {fit.share:.0%} of their values; the order {', '.join(fit.names)} "
            "can be chosen with the prizes"
        )
        return reading.warned(note)

    named = []
    for index, column in enumerate(columns):
        code = column.code
        if code in ("BH", "SB") and _VAGUE.search(column.legend):
            found = fit.names[index] if fit.share >= ENOUGH else ""
            code = found if found.startswith(code) else None
        named.append(code or OFFICIAL)
        if code is None:
            if column.code is None:
                reading = reading.warned(unknown_tiebreak(column.legend))
            break
    legends = " ".join(column.legend for column in columns)
    edition = 2026 if "(2026)" in legends else 2024 if "(202" in legends else fit.edition
    return with_ranking(reading, ranks, named, fit.names if OFFICIAL in named else (), edition)


def _gives_points(column: TiebreakColumn, *sections: Section) -> bool:
    """chess-results often has the score as TB1."""
    halves = {player: 2 * value for player, value in column.values.items()}
    return column.code == "PTS" or any(halves == each.scores() for each in sections)


def _ranks(table: Table, players: Sequence[int], with_tiebreaks: bool) -> dict[int, int]:
    """A blank is level with the row above. 1, 2, 3 down a plain sheet only numbers its rows."""
    ranks, rank = {}, 0
    for player, row in zip(players, table.rows, strict=True):
        text = table.cell(row, "rank")
        if found := re.match(r"\D{0,2}([0-9]{1,4})", text):
            rank = int(found[1])
        if rank and (found or not text):
            ranks[player] = rank
    counted = list(ranks.values()) == list(range(1, len(players) + 1))
    by_a_program = with_tiebreaks or "start" in table.kinds or table.titles.by_a_program
    return {} if counted and not by_a_program else ranks


def _by_values(
    table: Table,
    section: Section,
    players: Sequence[int],
    columns: Sequence[TiebreakColumn],
    ranks: dict[int, int],
) -> dict[int, int]:
    """Rows that are sorted by their tiebreaks are ranked, even where they are only numbered, or
    where all on one score share a place."""
    if not (columns and table.numbering):
        return ranks
    scores = section.scores()
    keys = [(scores[p], *(each.values.get(p, 0) for each in columns)) for p in players]
    parted = any(above[0] == below[0] and above != below for above, below in pairwise(keys))
    if not parted or keys != sorted(keys, reverse=True):
        return ranks
    if "rank" not in table.kinds:
        return {player: place for place, player in enumerate(players, 1)}
    first: dict[object, int] = {}
    return {
        player: first.setdefault((ranks[player], key), place)
        for place, (player, key) in enumerate(zip(players, keys, strict=True), 1)
        if player in ranks
    }
