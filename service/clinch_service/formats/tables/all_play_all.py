"""A round robin's grid, with a column for each opponent in place of each round."""

import re

from clinch import InputError
from clinch.section import Game
from clinch.section.values import from_halves
from clinch_service.formats.cells import read_cell
from clinch_service.formats.crosstable import Row, assemble
from clinch_service.formats.reading import Reading, at
from clinch_service.formats.rounds import round_robin_rounds
from clinch_service.formats.tables.table import Table

_SEVERAL = re.compile(r"[10½=+-]( ?[10½=+-])+")


def is_grid(table: Table) -> bool:
    columns = table.columns("figure")
    return len(columns) == len(table.rows) > 2 and not any(
        row.cells[column].strip("*xX#-–—\\/×• ")
        for row, column in zip(table.rows, columns, strict=True)
    )


def read_grid(table: Table, rows: list[Row], name: str | None, warnings: list[str]) -> Reading:
    """The grid tells no rounds, so its games become scores, and those to come the last round."""
    halves = _halves(table, rows)
    cycle = round_robin_rounds(len(rows))
    twice = table.titles.planned_rounds == 2 * cycle or any(each[1:] for each in halves.values())
    meetings = 2 if twice else 1
    last = meetings * cycle
    games = []
    for index, row in enumerate(rows):
        to_play = []
        for other in (n for n in range(len(rows)) if n != index):
            with at(f"{row.label}, against {rows[other].name}"):
                played = _games_played(halves[index, other], halves[other, index], meetings)
            to_play += [other] * (meetings - played)
        if len(to_play) > 1:
            cause = "has more than one game to play; a grid can be read from the last round on"
            raise InputError(cause, row.label)
        games += [
            Game.parse(
                {"round": last, "white": row.number, "black": rows[n].number, "colours": False}
            )
            for n in to_play
            if index < n
        ]
        score = from_halves(sum(sum(halves.get((index, n), ())) for n in range(len(rows))))
        if row.total not in (None, score):
            raise InputError(row.mismatch(score), row.label)
        row.total = score
    section = assemble(rows, "", name=name, rounds=last, system="round_robin").section
    note = f"{table.header.place}: a grid tells no rounds, so it gives scores but no tiebreaks"
    return Reading(
        section.changed(games=games, fully_paired=True),
        "round-robin grid",
        (*warnings, note),
        ratings_known="rating" in table.kinds,
    )


def _games_played(ours: list[int], theirs: list[int], meetings: int) -> int:
    played = max(len(ours), len(theirs), (sum(ours) + sum(theirs) + 1) // 2)
    if bool(ours) != bool(theirs) or played > meetings:
        raise InputError("the two sides of the game disagree")
    return played


def _halves(table: Table, rows: list[Row]) -> dict[tuple[int, int], list[int]]:
    """For each player and opponent, the half points from each game."""
    halves = {}
    for index, (row, line) in enumerate(zip(rows, table.rows, strict=True)):
        for other, column in enumerate(table.columns("figure")):
            if other != index:
                with at(f"{row.label}, against {rows[other].name}"):
                    halves[index, other] = _results(line.cells[column])
    return halves


def _results(text: str) -> list[int]:
    several = _SEVERAL.fullmatch(text) and not re.fullmatch(r"-+|-[10½]", text)
    cells = (read_cell({"-": "0"}.get(each, each)) for each in (text if several else [text]))
    halves = [cell.halves for cell in cells if cell and cell.halves is not None]
    return [2, halves[0] - 2] if halves[:1] > [2] else halves
