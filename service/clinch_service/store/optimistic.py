"""Slow work is done before its transaction opens, so that result entry never waits for it.

The transaction then checks that the section is still as the work found it. If not, both start over.
"""

from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import TypeVar

from clinch_service.ledger.fold import Ledger
from clinch_service.refusals import Refusal

T = TypeVar("T")

_TRIES = 5


class _Overtaken(Exception):
    pass


def check_current(ledger: Ledger, basis: Ledger) -> None:
    if ledger.report_version != basis.report_version:
        raise _Overtaken


async def until_current(attempt: Callable[[], Awaitable[T]]) -> T:
    for _ in range(_TRIES):
        with suppress(_Overtaken):
            return await attempt()
    raise Refusal("stale", "The section keeps changing. Try again in a moment.")
