"""One section's part of an export, before it takes the shape of any file format."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from decimal import Decimal
from typing import Self

from clinch.money import in_full

Cell = str | int | Decimal | None
"""Text is only ever written as text."""


class Cash(Decimal):
    """Money, which people are shown in its currency. Scores and tiebreaks are not."""


def as_cash(amount: Decimal | None) -> Cash | None:
    return None if amount is None else Cash(amount)


@dataclass(frozen=True)
class Table:
    caption: str
    headers: list[str]
    rows: list[list[Cell]]

    @classmethod
    def of_filled_columns(
        cls, caption: str, headers: Sequence[str], rows: Iterable[Sequence[Cell]]
    ) -> list[Self]:
        """The table without its empty columns, or no table where that leaves nothing."""
        rows = list(rows)
        filled = [n for n in range(len(headers)) if any(row[n] not in (None, "") for row in rows)]
        kept = [[row[n] for n in filled] for row in rows]
        return [cls(caption, [headers[n] for n in filled], kept)] if filled else []

    @property
    def figures(self) -> list[bool]:
        """For each column, whether it holds numbers."""
        return [
            any(isinstance(row[column], int | Decimal) for row in self.rows)
            for column in range(len(self.headers))
        ]


@dataclass(frozen=True)
class Sheet:
    section: str
    heading: str
    banner: str | None = None
    notices: list[str] = field(default_factory=list)
    """What a reader must know before the tables."""
    tables: list[Table] = field(default_factory=list)
    footer: list[str] = field(default_factory=list)
    currency: str | None = None

    @property
    def title(self) -> str:
        return f"{self.section}: {self.heading}"

    @property
    def most_columns(self) -> int:
        return max((len(table.headers) for table in self.tables), default=0)


def as_text(cell: Cell, currency: str | None = None) -> str:
    """For people."""
    return in_full(cell, currency) if isinstance(cell, Cash) else as_data(cell)


def as_data(cell: Cell) -> str:
    """For programs."""
    return "" if cell is None else format(cell, "f") if isinstance(cell, Decimal) else str(cell)
