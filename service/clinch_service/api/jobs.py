"""A request's slow work: within bounds, and only for as long as its caller waits."""

import asyncio
from collections.abc import Callable
from typing import Annotated, TypeVar

from fastapi import Depends, Request

from clinch_service.api.parameters import service_of
from clinch_service.refusals import Refusal

T = TypeVar("T")


class RequestJobs:
    """Only the job is ended, never the route: a transaction that has begun is let finish."""

    def __init__(self, request: Request) -> None:
        self._request = request

    async def run(self, job: Callable[[], T], subject: str) -> T:
        """As `BoundedJobs.run`."""
        jobs = (await service_of(self._request)).jobs
        working = asyncio.create_task(jobs.run(job, subject))
        leaving = asyncio.create_task(self._until_the_caller_goes())
        try:
            await asyncio.wait((working, leaving), return_when=asyncio.FIRST_COMPLETED)
            if not working.done():
                raise Refusal("too_slow", "The caller did not wait for the answer.")
            return working.result()
        finally:
            working.cancel()
            leaving.cancel()

    async def _until_the_caller_goes(self) -> None:
        while (await self._request.receive())["type"] != "http.disconnect":
            pass


async def _jobs_of(request: Request) -> RequestJobs:
    return RequestJobs(request)


Jobs = Annotated[RequestJobs, Depends(_jobs_of)]
