"""Work on what comes from outside, in processes that are ended when it takes too much.

No reader of files can foresee every input that is small to send and huge to work through. So each
job has a process to itself, apart from those that make the reports, and is watched from here.
"""

import asyncio
import multiprocessing
import pickle
import traceback
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import dataclass
from typing import Any, Self, TypeVar

import psutil

from clinch import InputError
from clinch_service.reporting.worker_start import start_worker

T = TypeVar("T")
_Outcome = tuple[Any, Exception | None]
"""A job's answer, or what it raised."""

# Nobody has more than one what-if or export under way, so the public cannot take them all.
_AT_ONCE = 3
_LOOK_SECONDS = 0.05
_BUSY_MACHINE = 4
"""How many times its seconds a job is waited for, however little of the processor it gets."""
_IDLE_MEGABYTES = 250
"""A worker that still holds more after a job is replaced, since Python seldom gives memory back."""
_ADVICE = "Try a smaller or plainer one"


@dataclass(frozen=True)
class Bounds:
    seconds: float
    """Processor time, so that a busy machine gives the same answer, only later."""
    megabytes: float

    @classmethod
    def for_size(cls, size: int) -> Self:
        """They grow with what the job is given, so a small input is never waited for long.

        The longest is within the two minutes that the console waits for an answer.
        """
        given = size / 2**20
        return cls(min(10 + 50 * given, 110), min(600 + 200 * given, 2_500))


class BoundedJobs:
    """Workers start as they are needed, and are kept for the next job."""

    def __init__(self) -> None:
        self._turns = asyncio.Semaphore(_AT_ONCE)
        self._threads = ThreadPoolExecutor(_AT_ONCE)
        self._idle: list[_Worker] = []
        self._busy: set[_Worker] = set()

    async def warm(self) -> None:
        if not (self._idle or self._busy):
            self._idle.append(_Worker())

    async def run(self, job: Callable[[], T], subject: str, bounds: Bounds | None = None) -> T:
        """Runs a picklable job. Cancelling this ends the job at once.

        Past its bounds it raises InputError, whose place is `subject`: a file's name, say.
        """
        async with self._turns:
            worker = self._take()
            try:
                loop = asyncio.get_running_loop()
                answer: T
                answer, error = await loop.run_in_executor(self._threads, worker.do, job, bounds)
            except InputError as refusal:
                raise refusal.within(subject) from None
            except asyncio.CancelledError:
                worker.end()
                raise
            finally:
                self._busy.remove(worker)
            self._idle.append(worker)
        if error:
            raise error
        return answer

    async def close(self) -> None:
        for worker in (*self._idle, *self._busy):
            worker.end()
        await asyncio.to_thread(self._threads.shutdown)

    def _take(self) -> "_Worker":
        self._idle = [worker for worker in self._idle if worker.alive]
        worker = self._idle.pop() if self._idle else _Worker()
        self._busy.add(worker)
        return worker


class _Worker:
    def __init__(self) -> None:
        context = multiprocessing.get_context("spawn")
        self._line, theirs = context.Pipe()
        self._process = context.Process(target=_work, args=(theirs,), daemon=True)
        with theirs:
            self._process.start()
        self._usage = psutil.Process(self._process.pid)
        self._ended = False

    @property
    def alive(self) -> bool:
        return not self._ended and self._process.is_alive()

    def end(self) -> None:
        self._ended = True
        self._process.kill()

    def do(self, job: Callable[[], Any], bounds: Bounds | None) -> _Outcome:
        """This blocks, and so runs in a thread."""
        order = pickle.dumps(job)
        reusable = False
        try:
            self._line.send_bytes(order)
            self._watch(bounds or Bounds.for_size(len(order)))
            outcome: _Outcome = self._line.recv()
            reusable = self._megabytes() < _IDLE_MEGABYTES
            return outcome
        except (EOFError, OSError, psutil.Error):
            raise InputError(f"was cut short, perhaps for want of memory. {_ADVICE}") from None
        finally:
            if not reusable:
                self.end()
                self._process.join()

    def _watch(self, bounds: Bounds) -> None:
        # It says when it has the job, as starting and importing are no fault of the input's.
        self._line.recv_bytes()
        allowed = self._seconds() + bounds.seconds
        # Counted in looks, as some clocks run on while a laptop sleeps.
        looks = bounds.seconds * _BUSY_MACHINE / _LOOK_SECONDS
        while not self._line.poll(_LOOK_SECONDS):
            looks -= 1
            if self._seconds() > allowed or looks < 0:
                raise InputError(f"takes more than {bounds.seconds:.0f} s of work. {_ADVICE}")
            if self._megabytes() > bounds.megabytes:
                raise InputError(f"needs more than {bounds.megabytes:,.0f} MB of memory. {_ADVICE}")

    def _seconds(self) -> float:
        spent = self._usage.cpu_times()
        return spent.user + spent.system

    def _megabytes(self) -> float:
        return float(self._usage.memory_info().rss / 2**20)


def _work(line: Any) -> None:
    start_worker("clinch_service.formats", "clinch_service.reporting.rendering")
    # Out of memory, it ends with no answer, as it would if the system had killed it.
    with suppress(EOFError, OSError, MemoryError):
        while True:
            _do_one(line)


def _do_one(line: Any) -> None:
    job = line.recv()
    line.send_bytes(b"begun")
    try:
        outcome = pickle.dumps((job(), None))
    except MemoryError:
        raise
    except Exception as error:
        # A traceback cannot be pickled, and the log needs it.
        error.add_note(traceback.format_exc())
        outcome = pickle.dumps((None, error))
    line.send_bytes(outcome)
