"""Inside a worker: the flags by which the service tells a calculation to stop."""

from collections.abc import Callable, Sequence
from typing import TypeVar

T = TypeVar("T")

_flags: Sequence[int] = [0]
_slot = 0


def share(flags: Sequence[int]) -> None:
    global _flags
    _flags = flags


def run_under(slot: int, job: Callable[[], T]) -> T:
    """Runs a job whose flag is the one in this slot."""
    global _slot
    _slot = slot
    return job()


def superseded() -> bool:
    """For a job to ask whether its answer is still wanted."""
    return bool(_flags[_slot])
