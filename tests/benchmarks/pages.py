"""How quick the three screens stay with 1,200 players and with 30 sections.

Each figure is the browser's own time on its main thread (scripts, style and layout), so it leaves
out the server and the network. The baseline is the same page with one section of 30 players.
Every section has its whole last round open and worked out, and shows the public everything.
The spectator's first page is the awards of a lone section, and otherwise the list of sections.
"""

import asyncio
import json
import statistics
import tempfile
from pathlib import Path

from playwright.async_api import expect
from tabulate import tabulate

from tests.browser.chromium import LAPTOP, PHONE, TV, Visitors, chromium
from tests.browser.hall import Hall
from tests.needs import SHARED
from tests.service.running import Running

RESULTS = 5
QUIET_MS = 2
"""A page that works less than this in a quarter of a second has finished."""

EVENTS = {
    "30 players": ("club-all", 1),
    "1,200 players": ("festival-all", 1),
    "30 sections of 30": ("club-all", 30),
}
PAGES = {
    "display": ("{hall.display}?section={section}", TV),
    "spectator, first page": ("{hall.watch}", PHONE),
    "spectator, standings": ("{hall.watch}#/{section}/standings", PHONE),
    "console, overview": ("{hall.server.signin_link}#/{hall.id}/overview", LAPTOP),
    "console, results": ("{hall.server.signin_link}#/{hall.id}/section/{section}/results", LAPTOP),
    "console, pending": ("{hall.server.signin_link}#/{hall.id}/section/{section}/pending", LAPTOP),
}


class Stopwatch:
    """One page's main thread."""

    def __init__(self, page):
        self.page = page
        self.laps = []
        self._requests = set()
        page.on("request", lambda request: self._requests.add(request))
        for ending in ("requestfinished", "requestfailed"):
            page.on(ending, lambda request: self._requests.discard(request))

    async def load(self, address):
        self._tools = await self.page.context.new_cdp_session(self.page)
        await self._tools.send("Performance.enable", {"timeDomain": "threadTicks"})
        await self.page.goto(address)
        await expect(self.page.locator("body")).to_contain_text("Section 1")
        await self.lap()

    async def lap(self):
        """Waits for the page to come to rest, and notes its work since the last lap."""
        now, before = await self._worked(), -QUIET_MS
        while self._requests or now - before >= QUIET_MS:
            await asyncio.sleep(0.25)
            now, before = await self._worked(), now
        self.laps.append(now - sum(self.laps))

    async def _worked(self):
        metrics = (await self._tools.send("Performance.getMetrics"))["metrics"]
        return 1000 * next(each["value"] for each in metrics if each["name"] == "TaskDuration")


async def measure(browser, server, position, copies):
    """For each page: milliseconds to load it, and the median to show one result."""
    file = json.loads((SHARED / "positions" / f"{position}.json").read_text())
    file["rules"] = {"clinch_limit": "all"}
    hall = Hall(server)
    section, *_ = sections = [
        hall.add(file | {"name": f"Section {number}"}, public_view="everything")
        for number in range(1, copies + 1)
    ]
    for each in sections:
        hall.report(each)

    visitors = Visitors(browser)
    watches = {}
    for name, (address, size) in PAGES.items():
        watches[name] = Stopwatch(await visitors.open("about:blank", size, motion=True))
        await watches[name].load(address.format(hall=hall, section=section))
    for game in [game for game in file["games"] if game.get("result") is None][:RESULTS]:
        hall.enter(section, game["board"], "1-0", game["round"])
        await asyncio.to_thread(hall.report, section)
        await asyncio.gather(*(watch.lap() for watch in watches.values()))
    await visitors.close()
    assert visitors.faults == []
    return {name: (w.laps[0], statistics.median(w.laps[1:])) for name, w in watches.items()}


async def run(server):
    async with chromium() as browser:
        return {event: await measure(browser, server, *made) for event, made in EVENTS.items()}


def main() -> None:
    if not SHARED.is_dir():
        print("needs the folder ../shared, with its positions")
        return
    with tempfile.TemporaryDirectory() as folder, Running(Path(folder) / "pages.db") as server:
        times = asyncio.run(run(server))
    baseline = next(iter(times.values()))
    rows = []
    for page, (usual_load, usual_result) in baseline.items():
        for event in EVENTS:
            load, result = times[event][page]
            rows.append([page, event, load, load / usual_load, result, result / usual_result])
    headers = ["page", "event", "load, ms", "× baseline", "a result, ms", "× baseline"]
    print(tabulate(rows, headers, floatfmt=".1f"))
