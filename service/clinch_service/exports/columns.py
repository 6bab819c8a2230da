"""The columns that a table of players can have."""

from collections.abc import Callable, Sequence
from operator import attrgetter
from typing import NamedTuple

from typing_extensions import TypedDict

from clinch import InputError, Report
from clinch.report import PlayerLine
from clinch_service.exports.sheet import Cell, Table, as_cash

_MARKS = {"unshared": "UNSHARED", "capped": "LIMITED", "augmented": "AUGMENTED", "ruling": "RULING"}


class Column(NamedTuple):
    title: str
    cell: Callable[[PlayerLine], Cell]
    about_prizes: bool = True


def _credited_to(player: PlayerLine) -> Cell:
    marks = [f"({_MARKS[mark]})" for mark in player.marks if mark in _MARKS]
    return " ".join(filter(None, [player.credited_to, *marks]))


def _trophies(player: PlayerLine) -> Cell:
    names = (name + " (on tiebreak)" * (name in player.on_tiebreak) for name in player.trophies)
    return ", ".join([*names, *(mark for mark in player.marks if mark == "?")])


def _status(player: PlayerLine) -> Cell:
    return None if player.status == "out" else player.status


def _plain(title: str, field: str) -> Column:
    return Column(title, attrgetter(field), about_prizes=False)


def _money(title: str, field: str) -> Column:
    return Column(title, lambda player: as_cash(getattr(player, field)))


_COLUMNS = {
    "standing": _plain("Standing", "place"),
    "place": Column("Place", attrgetter("winner_place")),
    "number": _plain("#", "pairing_number"),
    "name": _plain("Name", "name"),
    "rating": _plain("Rating", "rating"),
    "age": _plain("Age", "age"),
    "grade": _plain("Grade", "grade"),
    "score": _plain("Score", "score"),
    "prize_score": Column("Prize score", attrgetter("prize_score")),
    "tiebreaks": _plain("Tiebreaks", "tiebreaks"),
    "board": _plain("Playing on", "board"),
    "status": Column("Status", _status),
    "cash": _money("Cash", "certain_cash"),
    "split": Column("Split", lambda p: f"{p.ways}-way" if p.ways and p.ways > 1 else None),
    "trophies": Column("Trophies", _trophies),
    "credited_to": Column("Credited to", _credited_to),
    "withheld": _money("Withheld", "withheld"),
    "least": _money("At least", "min_cash"),
    "most": _money("At most", "max_cash"),
    "safe": _money("Safe", "safe_cash"),
    "possible_trophies": Column("Possible trophies", lambda p: ", ".join(p.possible_trophies)),
    "needs": Column("Needs", attrgetter("needs")),
    "summary": Column("Award", attrgetter("summary")),
    "explanation": Column("Explanation", lambda player: " ".join(player.explanation)),
    "contact": _plain("Contact", "contact"),
}

_USUAL = {
    "prizes": "place number name rating score prize_score tiebreaks cash trophies summary withheld",
    "pending": "name rating score board least most safe trophies possible_trophies needs",
    "standings": "standing number name rating score prize_score tiebreaks status cash trophies",
}


class OfferedColumn(TypedDict):
    """`usual` names the kinds of export that have it unless others are chosen."""

    key: str
    title: str
    usual: list[str]


COLUMNS: list[OfferedColumn] = [
    {
        "key": key,
        "title": column.title,
        "usual": [kind for kind, keys in _USUAL.items() if key in keys.split()],
    }
    for key, column in _COLUMNS.items()
]
"""For a form: each column, and the kinds of export that have it unless told otherwise."""


def chosen_columns(kind: str, keys: Sequence[str] | None, *, with_prizes: bool) -> list[str]:
    for key in keys or ():
        if key not in _COLUMNS:
            cause = f"there is no column {key[:40]!r}; the columns are {', '.join(_COLUMNS)}"
            raise InputError(cause, "columns")
    chosen = dict.fromkeys(keys or _USUAL.get(kind, "").split())
    return [key for key in chosen if with_prizes or not _COLUMNS[key].about_prizes]


def player_table(
    caption: str, report: Report, players: Sequence[PlayerLine], keys: Sequence[str]
) -> list[Table]:
    # An assigned board number is not the one on the table, so it is not printed as if it were.
    assigned = {p for g in report.open_games if g.board_assigned for p in (g.white, g.black)}
    columns: list[tuple[str, list[Cell]]] = []
    for key in keys:
        if key == "tiebreaks":
            for index, name in enumerate(report.tiebreaks):
                columns.append(
                    (name, [p.tiebreaks[index] if p.tiebreaks else None for p in players])
                )
        else:
            hidden = assigned if key == "board" else ()
            cells = [None if p.id in hidden else _COLUMNS[key].cell(p) for p in players]
            columns.append((_COLUMNS[key].title, cells))
    rows = zip(*(cells for _, cells in columns), strict=True)
    return Table.of_filled_columns(caption, [title for title, _ in columns], rows)
