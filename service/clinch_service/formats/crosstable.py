"""A crosstable, whatever its format, checked against itself and turned into a section."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from decimal import Decimal
from typing import Any, NamedTuple

from clinch import InputError, Result, Section
from clinch.section import Bye, Game, Player
from clinch.section.values import from_halves, to_halves
from clinch_service.formats.double_rounds import Match, both_games, match_of
from clinch_service.formats.fields import is_nobody
from clinch_service.formats.reading import MOST_WARNINGS, Reading, at, check_players, check_rounds
from clinch_service.formats.rounds import result_of

_WHITE_FIRST = ("w", None, "b", "n")


class Cell(NamedTuple):
    """One player's round."""

    halves: int | None
    """Half points scored; None while the game runs."""
    opponent: int | None = None
    colour: str | None = None
    """w for White, n for Black, or b, which is whichever the opponent's is not."""
    forfeit: bool = False
    board: int | None = None
    whole_round: bool = False
    """Whether it counts for each game, where a round has two."""
    first: int | None = None
    """Of a cell for two games, the half points from the first."""
    allocated: bool = False
    """Of a bye, whether the pairing gave it."""

    @property
    def of_two_games(self) -> bool:
        return self.first is not None or (self.halves or 0) > 2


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

    @property
    def halves(self) -> int:
        return sum(cell.halves or 0 for cell in self.cells if cell)

    @property
    def points(self) -> Decimal:
        """What its cells add up to."""
        return from_halves(self.halves)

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


def has_two_games(rows: Sequence[Row]) -> bool:
    """Whether the cells show double rounds. Matches that were all split 1-1 show only wins."""
    cells = [cell for row in rows for cell in row.cells if cell]
    played = [c.halves for c in cells if c.opponent and c.halves is not None and not c.forfeit]
    if any(cell.of_two_games for cell in cells):
        return True
    return len(played) > 2 and set(played) == {2} if played else any(map(_counts_byes_twice, rows))


def _counts_byes_twice(row: Row) -> bool:
    again = sum(cell.halves or 0 for cell in row.cells if cell and cell.whole_round)
    return bool(again and row.total and to_halves(row.total) == row.halves + again)


def assemble(
    rows: Sequence[Row], format_: str, *, double: bool = False, **fields: object
) -> Reading:
    """The section that the rows describe, with these further fields."""
    check_players(len(rows))
    by_number = _numbered(rows)
    warnings: list[str] = []
    per_round = 2 if (double and not _meets_again(rows)) or has_two_games(rows) else 1
    if per_round == 2:
        for row in rows:
            _count_for_both_games(row)
    games = _games(by_number, per_round, warnings)
    latest = max((game.round for game in games), default=0)
    running = max((game.round for game in games if game.result is None), default=latest + 1)
    if per_round == 2:
        _refuse_single_games(games, by_number, latest)
    players, byes = [], []
    for row in rows:
        with at(row.label):
            unlisted = _settle_total(row, latest, running, per_round, warnings)
            details = {"ineligible": is_nobody(row.name), "score": unlisted, **row.details}
            players.append(Player.parse({"id": row.number, "name": row.name, **details}))
            byes += _byes(row, latest, rounds_known=bool(fields.get("rounds")))
    stated = {key: value for key, value in fields.items() if value}
    section = Section.parse(
        {**stated, "games_per_round": per_round, "players": players, "games": games, "byes": byes}
    )
    if more := warnings[MOST_WARNINGS:]:
        warnings[MOST_WARNINGS:] = [f"there are {len(more)} more doubts of these kinds"]
    worded = (
        (bye.round, bye.player)
        for bye in byes
        if (cell := by_number[bye.player].cell(bye.round)) and cell.whole_round
    )
    return Reading(section, format_, tuple(warnings), worded_byes=frozenset(worded))


def _count_for_both_games(row: Row) -> None:
    """A bye or a forfeit, unless the total shows that the program counts it once."""
    once = row.total is not None and to_halves(row.total) == row.halves
    row.cells = [
        cell._replace(halves=2 * (cell.halves or 0))
        if cell and cell.whole_round and (cell.opponent or not once)
        else cell
        for cell in row.cells
    ]


def _refuse_single_games(games: Sequence[Game], rows: Mapping[int, Row], latest: int) -> None:
    """One mistyped cell must not give every pairing a second game."""
    for first, second in zip(games[::2], games[1::2], strict=True):
        if first.result and not second.result and first.round < latest:
            raise InputError(
                f"has double rounds, but {rows[first.white].label} has the result of only one "
                f"game in round {first.round}"
            )


def _meets_again(rows: Sequence[Row]) -> bool:
    """Whether each game is listed as a round of its own."""
    cells = ((row.cell(1), row.cell(2)) for row in rows)
    return any(a and b and a.opponent and a.opponent == b.opponent for a, b in cells)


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


def _games(rows: Mapping[int, Row], per_round: int, warnings: list[str]) -> list[Game]:
    """Each game once, by round. A file lists it twice, and both sides must agree."""
    games: list[Game] = []
    for row in rows.values():
        for round_, cell in enumerate(row.cells, 1):
            if cell is None or cell.opponent is None:
                continue
            with at(f"{row.label}, round {round_}"):
                other, answer = _other_side(row, round_, cell.opponent, rows)
                if row.number < other.number:
                    games += _pairing(round_, per_round, (row, cell), (other, answer))
                    game = games[-1]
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


def _pairing(
    round_: int, per_round: int, one: tuple[Row, Cell], other: tuple[Row, Cell]
) -> Sequence[Game]:
    colours = (one[1].colour, other[1].colour)
    if colours[0] and colours[0] == colours[1]:
        raise InputError(f"the opponent, {other[0].label}, has the same colour")
    swap = _WHITE_FIRST.index(colours[0]) > _WHITE_FIRST.index(colours[1])
    (white_row, white), (black_row, black) = (other, one) if swap else (one, other)
    match = _results(white, black, per_round)
    if match is None:
        raise InputError(
            f"the two sides disagree: this row has {_outcome(one[1], per_round)}, "
            f"and the opponent, {other[0].label}, has {_outcome(other[1], per_round)}"
        )
    game = Game.parse(
        {
            "round": round_,
            "board": white.board if white.board == black.board else None,
            "white": white_row.number,
            "black": black_row.number,
            "result": match[0],
            "colours": any(colours),
        }
    )
    return both_games(game, match) if per_round == 2 else [game]


def _results(white: Cell, black: Cell, per_round: int) -> Match | None:
    """None where the two sides disagree."""
    if white.halves is None or black.halves is None:
        return (None, None) if white.halves == black.halves else None
    played = not (white.forfeit or black.forfeit)
    if per_round == 1:
        result = result_of(white.halves, black.halves, played=played)
        return (result, None) if result else None
    if white.first is not None and black.first is not None:
        first = result_of(white.first, black.first, played=played)
        second = result_of(white.halves - white.first, black.halves - black.first, played=played)
        return (first, second) if first and second else None
    if white.halves == black.halves == 2 and played and not (white.first or black.first):
        # Two draws have a sign of their own.
        return Result.WHITE_WINS, Result.BLACK_WINS
    return match_of(white.halves, black.halves, played=played)


def _outcome(cell: Cell, per_round: int) -> str:
    if cell.halves is None:
        return "no result"
    forfeit = " by forfeit" if cell.forfeit else ""
    if per_round == 2:
        return f"{from_halves(cell.halves)} of 2{forfeit}"
    return ("a loss", "a draw", "a win")[cell.halves] + forfeit


def _settle_total(
    row: Row, latest: int, running: int, per_round: int, warnings: list[str]
) -> Decimal:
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
    if 0 < excess <= 2 * per_round * unfinished:
        warnings.append(f"{row.label}: {mismatch}; the game with no result is taken as running")
    elif 0 < excess <= 2 * per_round * len(blank):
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
            bye = {"round": round_, "player": row.number, "points": from_halves(cell.halves or 0)}
            # A full-point bye is taken for the pairing's anyway.
            unasked = cell.allocated and (cell.halves or 0) < 2
            byes.append(Bye.parse(bye | {"requested": False if unasked else None}))
    return byes
