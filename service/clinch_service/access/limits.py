"""How much the service takes on.

A whole hall may share one address, so no honest use is counted by address. The public has
allowances that it shares, each member of staff has their own, and the token's holder has no limit.
"""

import asyncio
import logging
import time
from collections import Counter
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager, contextmanager
from dataclasses import dataclass, field
from weakref import WeakValueDictionary

from clinch_service.access.grants import TOKEN_HOLDER, Grant
from clinch_service.refusals import Refusal

log = logging.getLogger(__name__)

WRONG_KEYS_A_MINUTE = 60
LONG_TOKEN = 16
PUBLIC_SOCKETS = 20_000
STAFF_SOCKETS = 100
QUEUE_LENGTH = 50
QUEUE_SECONDS = 5


def can_be_guessed(token: str) -> bool:
    return 0 < len(token) < LONG_TOKEN


class WrongKeys:
    """Counts different keys: a page that keeps sending its revoked one is not guessing."""

    def __init__(self) -> None:
        self._since = time.monotonic()
        self._tried: dict[str, set[str]] = {}

    def check_all_addresses(self) -> None:
        """For what can be guessed, since a guesser can change address."""
        if sum(map(len, self._this_minute().values())) >= WRONG_KEYS_A_MINUTE:
            raise _guessing()

    def count(self, address: str, key_hash: str) -> None:
        tried = self._this_minute().setdefault(address, set())
        if key_hash in tried:
            return
        if len(tried) >= WRONG_KEYS_A_MINUTE:
            raise _guessing()
        tried.add(key_hash)
        if len(tried) == WRONG_KEYS_A_MINUTE:
            log.warning("Someone is guessing keys", extra={"address": address})

    def _this_minute(self) -> dict[str, set[str]]:
        if time.monotonic() - self._since > 60:
            self._since, self._tried = time.monotonic(), {}
        return self._tried


def _guessing() -> Refusal:
    return Refusal("too_many", "Too many wrong keys have been tried. A valid link still works.")


class SocketLimit:
    """Open sockets. The public leaves a quarter of the process's open files to everything else."""

    def __init__(self, open_files: int) -> None:
        self.public = min(PUBLIC_SOCKETS, open_files * 3 // 4)
        self._taken: Counter[Grant | None] = Counter()

    @contextmanager
    def taken_by(self, grant: Grant | None) -> Iterator[None]:
        most = STAFF_SOCKETS if grant else self.public
        if grant != TOKEN_HOLDER and self._taken[grant] >= most:
            raise Refusal("too_many", "Too many sockets are open. Poll instead.")
        self._taken[grant] += 1
        try:
            yield
        finally:
            self._taken[grant] -= 1
            if not self._taken[grant]:
                del self._taken[grant]


@dataclass
class _Queue:
    front: asyncio.Lock = field(default_factory=asyncio.Lock)
    length: int = 0


class CalculationQueues:
    """Calculations on request. The public has one under way at most, and so has each person."""

    def __init__(self) -> None:
        self._queues: WeakValueDictionary[Grant | None, _Queue] = WeakValueDictionary()

    @asynccontextmanager
    async def taken_by(self, grant: Grant | None) -> AsyncIterator[None]:
        queue = _Queue() if grant == TOKEN_HOLDER else self._queues.setdefault(grant, _Queue())
        busy = Refusal("too_many", "Too many calculations are waiting. Try again in a moment.")
        if queue.length >= QUEUE_LENGTH:
            raise busy
        queue.length += 1
        try:
            async with asyncio.timeout(QUEUE_SECONDS):
                await queue.front.acquire()
        except TimeoutError:
            raise busy from None
        finally:
            queue.length -= 1
        try:
            yield
        finally:
            queue.front.release()


@dataclass(frozen=True)
class Limits:
    """One process's counts."""

    sockets: SocketLimit
    calculations: CalculationQueues = field(default_factory=CalculationQueues)
    wrong_keys: WrongKeys = field(default_factory=WrongKeys)
