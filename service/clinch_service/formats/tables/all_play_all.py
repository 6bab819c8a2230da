"""A round robin's grid, with a column for each opponent in place of each round."""

from clinch import InputError
from clinch.section import Game
from clinch.section.values import from_halves
from clinch_service.formats.cells import read_cell
from clinch_service.formats.crosstable import Row, assemble
from clinch_service.formats.reading import Reading, at
from clinch_service.formats.tables.table import Table


def is_grid(table: Table) -> bool:
    columns = table.columns("figure")
    return len(columns) == len(table.rows) > 2 and not any(
        row.cells[column].strip("*xX#-–—\\/×•")
        for row, column in zip(table.rows, columns, strict=True)
    )


def read_grid(table: Table, rows: list[Row], name: str | None, warnings: list[str]) -> Reading:
    """The grid tells no rounds, so its games become scores, and those to come the last round."""
    halves = _halves(table, rows)
    last = len(rows) - 1 + len(rows) % 2
    games = []
    for index, row in enumerate(rows):
        to_play = [n for n in range(len(rows)) if n != index and halves[index, n] is None]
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
        score = from_halves(sum(halves.get((index, n)) or 0 for n in range(len(rows))))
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


def _halves(table: Table, rows: list[Row]) -> dict[tuple[int, int], int | None]:
    halves: dict[tuple[int, int], int | None] = {}
    for index, (row, line) in enumerate(zip(rows, table.rows, strict=True)):
        for other, column in enumerate(table.columns("figure")):
            if other == index:
                continue
            with at(f"{row.label}, against {rows[other].name}"):
                cell = read_cell({"+": "1", "-": "0"}.get(line.cells[column], line.cells[column]))
                ours = halves[index, other] = cell.halves if cell else None
                if other < index:
                    theirs = halves[other, index]
                    if (ours is None) != (theirs is None) or (ours or 0) + (theirs or 0) > 2:
                        raise InputError("the two sides of the game disagree")
    return halves
