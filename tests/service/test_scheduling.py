import asyncio
from datetime import datetime, timedelta

import pytest
from apscheduler.triggers.interval import IntervalTrigger

from clinch_service.jobs.scheduler import running_scheduler


class CountedInterval(IntervalTrigger):
    worked_out = 0

    def get_next_fire_time(self, previous_fire_time, now):
        self.worked_out += 1
        return super().get_next_fire_time(previous_fire_time, now)


@pytest.mark.parametrize("jump", [timedelta(hours=-1), timedelta(hours=1), timedelta(days=365)])
async def test_sweeps_carry_on_when_the_clock_jumps_and_make_up_no_runs(monkeypatch, jump):
    class Jumped(datetime):
        @classmethod
        def now(cls, tz=None):
            return datetime.now(tz) + jump

    swept, trigger = asyncio.Event(), CountedInterval(seconds=0.2)

    async def sweep():
        swept.set()

    async with running_scheduler() as scheduler, asyncio.timeout(30):
        scheduler.add_job(sweep, trigger)
        await swept.wait()
        for module in ("apscheduler.schedulers.base", "clinch_service.jobs.scheduler"):
            monkeypatch.setattr(f"{module}.datetime", Jumped)
        for _ in range(2):
            swept.clear()
            await swept.wait()
    assert trigger.worked_out < 100
