import asyncio
from datetime import datetime, timedelta

from clinch_service.jobs.scheduler import running_scheduler


class AnHourBack(datetime):
    @classmethod
    def now(cls, tz=None):
        return datetime.now(tz) - timedelta(hours=1)


async def test_sweeps_carry_on_when_the_clock_is_set_back(monkeypatch):
    swept = asyncio.Event()

    async def sweep():
        swept.set()

    async with running_scheduler() as scheduler, asyncio.timeout(30):
        scheduler.add_job(sweep, "interval", seconds=0.2)
        await swept.wait()
        for module in ("apscheduler.schedulers.base", "clinch_service.jobs.scheduler"):
            monkeypatch.setattr(f"{module}.datetime", AnHourBack)
        for _ in range(2):
            swept.clear()
            await swept.wait()
