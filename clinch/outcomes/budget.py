"""What a calculation may spend, and the count of it that stops it."""

import math
import time
from collections.abc import Callable
from dataclasses import dataclass, replace

_STEPS_BETWEEN_LOOKS = 2_000
_BUSY_MACHINE = 4
"""How many times its seconds a calculation may take by the wall clock, while others run too."""


@dataclass(frozen=True)
class Budget:
    """What one calculation may spend before it settles for cautious bounds."""

    seconds: float = 2.0
    """Processor time, so that a busy machine gives the same answer, only later."""
    megabytes: int = 500
    superseded: Callable[[], bool] = lambda: False
    """Asked now and then; once it is true the budget counts as spent."""


USUAL_BUDGET = Budget()


class OverBudget(Exception):
    """The budget has run out. Whoever catches it keeps what was proved until then."""


class Spending:
    """Counts work in steps, each about one dictionary update. Raises OverBudget at the limit."""

    def __init__(self, budget: Budget, steps: float = math.inf) -> None:
        self._budget = budget
        self._started = time.thread_time()
        self._processor_end = self._started + budget.seconds
        self._wall_end = time.monotonic() + budget.seconds * _BUSY_MACHINE
        self._next_reading = 0.0
        self._steps_allowed = steps
        self._steps = 0
        # The first steps are free, so that even a spent budget settles the top places.
        self._next_look = _STEPS_BETWEEN_LOOKS

    def part(self, share: float, steps: float = math.inf) -> "Spending":
        """For a share of the time that is left.

        A limit in `steps` stops optional work at the same point on every machine.
        """
        seconds = max(self._processor_end - time.thread_time(), 0) * share
        part = Spending(replace(self._budget, seconds=seconds), steps)
        now = time.monotonic()
        part._wall_end = now + (self._wall_end - now) * share
        return part

    def seconds_used(self) -> float:
        return time.thread_time() - self._started

    def keep_back(self, seconds: float) -> None:
        """Leave some time for work that is not counted, but never more than half."""
        self._processor_end -= min(seconds, self._budget.seconds / 2)

    def spend(self, steps: int) -> None:
        self._steps += steps
        if self._steps < self._next_look:
            return
        over = self._steps > self._steps_allowed or self._out_of_time()
        if over or self._budget.superseded():
            raise OverBudget
        self._next_look = self._steps + _STEPS_BETWEEN_LOOKS

    @property
    def room(self) -> int:
        """The bytes that may be kept at once. A megabyte is free."""
        return max(self._budget.megabytes, 1) * 1_000_000

    def hold(self, size: int) -> None:
        if size > self.room:
            raise OverBudget

    def _out_of_time(self) -> bool:
        """Processor time is slow to read, and cannot run out sooner than it would by the clock."""
        if time.monotonic() >= self._next_reading:
            left = self._seconds_left()
            self._next_reading = time.monotonic() + left
            return left <= 0
        return False

    def _seconds_left(self) -> float:
        return min(self._processor_end - time.thread_time(), self._wall_end - time.monotonic())
