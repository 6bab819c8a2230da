"""A crosstable, whatever its format, checked against itself and turned into a section."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from decimal import Decimal
from typing import Any, NamedTuple

from clinch import InputError, Result, Section
from clinch.section import Bye, Game, Player
from clinch.section.values import from_halves, to_halves
from clinch_service.formats.fields import is_nobody
from clinch_service.formats.reading import at, check_players, check_rounds

_MOST_WARNINGS = 25
_RESULTS: dict[tuple[object, bool], Result] = {
    (result.halves, result.played): result for result in Result
}


class Cell(NamedTuple):
    """One player's round."""

    halves: int | None
    """Half points scored; None while the game runs."""
    opponent: int | None = None
    colour: str | None = None
    """w or b."""
    forfeit: bool = False
    board: int | None = None


@dataclass
class Row:
    """One player's line."""

    place: str
    """Where it is in the file, for messages."""
    number: int
    """The number by which opponents point at it."""
    name: str
    details: dict[str, Any] = field(default_factory=dict)
    """Further fields of the player."""
    cells: list[Cell | None] = field(default_factory=list)
    """One for each round; None where the file is blank."""
    total: Decimal | None = None

    @property
    def label(self) -> str:
        return f"{self.place} ({self.name[:60]})" if self.name else self.place

    def cell(self, round_: int) -> Cell | None:
        return self.cells[round_ - 1] if round_ <= len(self.cells) else None

    def put(self, round_: int, cell: Cell) -> None:
        check_rounds(round_)
        self.cells += [None] * (round_ - len(self.cells))
        self.cells[round_ - 1] = cell

    def mismatch(self, counted: Decimal) -> str:
        return f"the total is {self.total}, but the results add up to {counted}"


def last_round_with(rows: Sequence[Row], wanted: Callable[[Cell], object]) -> int:
    """The last round in which anybody has such a cell; 0 where nobody has."""
    cells = (each for row in rows for each in enumerate(row.cells, 1))
    return max((round_ for round_, cell in cells if cell and wanted(cell)), default=0)


def assemble(rows: Sequence[Row], **fields: object) -> tuple[Section, tuple[str, ...]]:
    """The section that the rows describe, with these further fields, and any warnings."""
    check_players(len(rows))
    by_number = _numbered(rows)
    warnings: list[str] = []
    games = _games(by_number, warnings)
    latest = max((game.round for game in games), default=0)
    running = max((game.round for game in games if game.result is None), default=latest + 1)
    players, byes = [], []
    for row in rows:
        with at(row.label):
            unlisted = _settle_total(row, latest, running, warnings)
            details = {"ineligible": is_nobody(row.name), "score": unlisted, **row.details}
            players.append(Player.parse({"id": row.number, "name": row.name, **details}))
            byes += _byes(row, latest, rounds_known=bool(fields.get("rounds")))
    stated = {key: value for key, value in fields.items() if value}
    section = Section.parse({**stated, "players": players, "games": games, "byes": byes})
    if more := warnings[_MOST_WARNINGS:]:
        warnings[_MOST_WARNINGS:] = [f"there are {len(more)} more doubts of these kinds"]
    return section, tuple(warnings)


def _numbered(rows: Sequence[Row]) -> dict[int, Row]:
    if not rows:
        raise InputError("lists no players")
    by_number: dict[int, Row] = {}
    for row in rows:
        with at(row.label):
            check_rounds(len(row.cells))
        if (first := by_number.setdefault(row.number, row)) is not row:
            raise InputError(f"the number {row.number} is also that of {first.label}", row.label)
    return by_number


def _games(rows: Mapping[int, Row], warnings: list[str]) -> list[Game]:
    """Each game once, by round. A file lists it twice, and both sides must agree."""
    games = []
    for row in rows.values():
        for round_, cell in enumerate(row.cells, 1):
            if cell is None or cell.opponent is None:
                continue
            with at(f"{row.label}, round {round_}"):
                other, answer = _other_side(row, round_, cell.opponent, rows)
                if row.number < other.number:
                    games.append(game := _game(round_, (row, cell), (other, answer)))
                    if game.result and game.result.played and sum(game.result.halves) != 2:
                        warnings.append(
                            f"{row.label}, round {round_}: the game with {other.name} is scored "
                            f"{game.result}, which is unusual; check that it is meant"
                        )
    return sorted(games, key=lambda game: (game.round, game.board or 0))


def _other_side(row: Row, round_: int, opponent: int, rows: Mapping[int, Row]) -> tuple[Row, Cell]:
    other = rows.get(opponent)
    if other is None:
        raise InputError(
            f"opponent {opponent} is missing from the {len(rows)} players listed, "
            "so the export looks truncated; export all of its rows"
        )
    if other is row:
        raise InputError("the player is their own opponent")
    answer = other.cell(round_)
    if answer is None or answer.opponent != row.number:
        shown = f"opponent {answer.opponent}" if answer and answer.opponent else "no opponent"
        raise InputError(f"the opponent is {opponent}, but {other.label} has {shown} in that round")
    return other, answer


def _game(round_: int, one: tuple[Row, Cell], other: tuple[Row, Cell]) -> Game:
    colours = (one[1].colour, other[1].colour)
    if colours[0] and colours[0] == colours[1]:
        raise InputError(f"the opponent, {other[0].label}, has the same colour")
    swap = colours[0] == "b" or colours[1] == "w"
    (white_row, white), (black_row, black) = (other, one) if swap else (one, other)
    result = None
    if (white.halves, black.halves) != (None, None):
        played = not (white.forfeit or black.forfeit)
        result = _RESULTS.get(((white.halves, black.halves), played))
        if result is None:
            raise InputError(
                f"the two sides disagree: this row has {_outcome(one[1])}, "
                f"and the opponent, {other[0].label}, has {_outcome(other[1])}"
            )
    return Game.parse(
        {
            "round": round_,
            "board": white.board if white.board == black.board else None,
            "white": white_row.number,
            "black": black_row.number,
            "result": result,
            "colours": any(colours),
        }
    )


def _outcome(cell: Cell) -> str:
    if cell.halves is None:
        return "no result"
    return ("a loss", "a draw", "a win")[cell.halves] + (" by forfeit" if cell.forfeit else "")


def _settle_total(row: Row, latest: int, running: int, warnings: list[str]) -> Decimal:
    """Check the total against the cells, and give the points from rounds that are not listed."""
    if row.total is None or not (latest or any(row.cells)):
        return row.total or Decimal(0)
    halves = [cell.halves or 0 if cell else 0 for cell in row.cells]
    total, counted = to_halves(row.total), sum(halves[:latest])
    # Programs differ on whether a total includes the running round and byes booked ahead.
    if total in (counted, sum(halves), sum(halves[: running - 1])):
        return Decimal(0)
    mismatch = row.mismatch(from_halves(counted))
    excess = total - counted
    unfinished = sum(cell is not None and cell.halves is None for cell in row.cells)
    blank = [round_ for round_ in range(1, latest + 1) if row.cell(round_) is None]
    if 0 < excess <= 2 * unfinished:
        warnings.append(f"{row.label}: {mismatch}; the game with no result is taken as running")
    elif 0 < excess <= 2 * len(blank):
        _credit_byes(row, blank, excess)
        warnings.append(
            f"{row.label}: {mismatch}; the total is kept, "
            "and the difference is taken as byes in rounds that the file leaves blank"
        )
    else:
        raise InputError(mismatch)
    return Decimal(0)


def _credit_byes(row: Row, blank: list[int], halves: int) -> None:
    each, odd = divmod(halves, len(blank))
    for index, round_ in enumerate(blank):
        row.put(round_, Cell(each + (index < odd)))


def _byes(row: Row, latest: int, *, rounds_known: bool) -> list[Bye]:
    """Each paired round without an opponent, and the byes that are booked for later ones."""
    byes = []
    for round_ in range(1, max(latest, len(row.cells)) + 1):
        cell = row.cell(round_) or Cell(0)
        # Even an absence shows that there is a round to come, where nothing else tells.
        booked = cell.halves or (row.cell(round_) is not None and not rounds_known)
        if cell.opponent is None and (round_ <= latest or booked):
            points = from_halves(cell.halves or 0)
            byes.append(Bye.parse({"round": round_, "player": row.number, "points": points}))
    return byes
