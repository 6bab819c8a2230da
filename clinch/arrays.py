"""Arithmetic that reads the same on numbers and on arrays, so that a rule is written only once.

A figure that differs between outcomes is a NumPy array with a cell for each. One that does not is
a plain number, as every figure of a finished section is.
"""

import math
from collections.abc import Iterable, Sequence
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]
PerOutcome: TypeAlias = Any
"""A whole number or a truth value, or an array of them. Arrays are joined by broadcasting."""

LARGEST = 2**62
"""Past this, arrays hold Python's own integers, which are slow but never overflow."""


def where(condition: PerOutcome, then: PerOutcome, otherwise: PerOutcome) -> PerOutcome:
    if isinstance(condition, np.ndarray):
        return np.where(condition, then, otherwise)
    return then if condition else otherwise


def minimum(one: PerOutcome, other: PerOutcome) -> PerOutcome:
    return where(one < other, one, other)


def maximum(one: PerOutcome, other: PerOutcome) -> PerOutcome:
    return where(one > other, one, other)


def lowest(figure: PerOutcome) -> int:
    """Over all outcomes."""
    return int(figure.min() if isinstance(figure, np.ndarray) else figure)


def highest(figure: PerOutcome) -> int:
    """Over all outcomes."""
    return int(figure.max() if isinstance(figure, np.ndarray) else figure)


def values_of(figure: PerOutcome) -> list[int]:
    """Those that it has in some outcome, lowest first."""
    if not isinstance(figure, np.ndarray):
        return [figure]
    low = lowest(figure)
    if highest(figure) - low > figure.size:
        return sorted(set(figure.ravel().tolist()))
    return [
        low + each for each in np.flatnonzero(np.bincount(figure.ravel() - np.intp(low))).tolist()
    ]


def plain(figure: PerOutcome) -> PerOutcome:
    """A number, if the figure is the same in every outcome."""
    return low if (low := lowest(figure)) == highest(figure) else figure


def total(figures: Iterable[PerOutcome]) -> PerOutcome:
    """The sum. Small arrays go first, so that few additions are made on large ones."""
    return sum(sorted(figures, key=lambda figure: getattr(figure, "size", 0)))


def look_up(table: Array, index: PerOutcome) -> PerOutcome:
    return table[index] if isinstance(index, np.ndarray) else int(table[index])


def integer_type(largest: int) -> type:
    return np.int64 if largest < LARGEST else object


def with_room(figure: PerOutcome, factor: int) -> PerOutcome:
    """The same figure, never negative, in a type that can be multiplied by `factor`."""
    if not isinstance(figure, np.ndarray):
        return figure
    return figure.astype(integer_type(max(highest(figure), 1) * factor), copy=False)


def product(one: PerOutcome, other: PerOutcome) -> PerOutcome:
    """Of figures that are never negative. It cannot overflow, and nor can the sum of two."""
    return with_room(one, highest(other)) * with_room(other, highest(one))


def alike(one: PerOutcome, other: PerOutcome) -> tuple[PerOutcome, PerOutcome]:
    """Both in types that can be joined, even if one is a number too large for the other's array."""
    if isinstance(one, np.ndarray) == isinstance(other, np.ndarray):
        return one, other
    if max(highest(one), highest(other)) < LARGEST:
        return one, other
    return with_room(one, LARGEST), with_room(other, LARGEST)


def stacked(figures: Sequence[PerOutcome]) -> tuple[Array, tuple[int, ...]]:
    """A row for each figure and a column for each outcome; and the shape that a row stands for."""
    shapes = {figure.shape for figure in figures if isinstance(figure, np.ndarray)}
    if not shapes:
        return np.array(figures, np.int64)[:, None], ()
    shape = np.broadcast_shapes(*shapes)
    table = np.empty((len(figures), *shape), np.int64)
    for row, figure in enumerate(figures):
        table[row] = figure
    return table.reshape(len(figures), -1), shape


def unstacked(row: Array, shape: tuple[int, ...]) -> PerOutcome:
    return plain(row.reshape(shape)) if shape else int(row.item())


def distinct(*tables: Array) -> tuple[Array, Array]:
    """One column of each sort, by its index; and for every column, which of those it is like.

    The tables, or single rows, are equally wide and are read as one.
    """
    width = tables[0].shape[-1]
    key, span = np.zeros(width, np.int64), 1
    if width == 1:
        return key, key
    for table in map(np.atleast_2d, tables):
        lows, highs = table.min(1).tolist(), table.max(1).tolist()
        for row, low, high in zip(table, lows, highs, strict=True):
            if low == high:
                continue
            digits, base = row - low, high - low + 1
            if span * base >= LARGEST:
                key, span = _renumbered(key, span)
            if span * base >= LARGEST:
                digits, base = _renumbered(digits, base)
            key, span = key * base + digits.astype(np.int64, copy=False), span * base
    like, count = _renumbered(key, span)
    chosen = np.empty(count, np.intp)
    chosen[like] = np.arange(width)
    return chosen, like


def _renumbered(key: Array, span: int) -> tuple[Array, int]:
    """From 0 up without gaps, and how many there are."""
    if span <= 8 * len(key) + 1000:
        key, present = key.astype(np.intp, copy=False), np.zeros(span, bool)
        present[key] = True
        numbers = np.cumsum(present) - 1
        return numbers[key], int(numbers[-1]) + 1
    found, numbers = np.unique(key, return_inverse=True)
    return numbers, len(found)


def slices(width: int, most: float) -> list[slice]:
    """Columns in runs of about equal length, none longer than `most`, or than one."""
    length = math.ceil(width / math.ceil(width / max(most, 1)))
    return [slice(start, start + length) for start in range(0, width, length)]
