"""How quick the display and the spectator page stay with 1,200 players and with 30 sections.

Each figure is the browser's own time on its main thread (scripts, style and layout), so it leaves
out the server and the network. The baseline is the same page with one section of 30 players.
"""

import asyncio
import json
import statistics
import tempfile
from pathlib import Path

from playwright.async_api import expect
from tabulate import tabulate

from tests.browser.chromium import PHONE, TV, Visitors, chromium
from tests.browser.hall import Hall
from tests.needs import SHARED
from tests.service.running import Running

RESULTS = 7
EVENTS = {
    "30 players": ("club-all", 1),
    "1,200 players": ("festival-all", 1),
    "30 sections of 30": ("club-all", 30),
}
PAGES = {
    "display": lambda hall, section: (f"{hall.display}?section={section}", TV),
    "spectator, first page": lambda hall, section: (hall.watch, PHONE),
    "spectator, standings": lambda hall, section: (f"{hall.watch}#/{section}/standings", PHONE),
}


async def measure(visitors, hall, section, games, address, size):
    """Milliseconds to load the page, and the median to show one result."""
    page = await visitors.open("about:blank", size)
    tools = await page.context.new_cdp_session(page)
    await tools.send("Performance.enable", {"timeDomain": "threadTicks"})

    async def busy_until_shown():
        banner = hall.report(section)["banner"]
        await expect(page.locator(".banner").first).to_have_text(banner)
        await expect(page.get_by_role("progressbar")).to_have_count(0)
        await page.wait_for_timeout(200)
        metrics = (await tools.send("Performance.getMetrics"))["metrics"]
        return 1000 * next(each["value"] for each in metrics if each["name"] == "TaskDuration")

    await page.goto(address)
    load = before = await busy_until_shown()
    updates = []
    for game in games:
        hall.enter(section, game["board"], "1-0", game["round"])
        now = await busy_until_shown()
        updates.append(now - before)
        before = now
    await page.context.close()
    return load, statistics.median(updates)


async def run(server):
    rows = []
    async with chromium() as browser:
        visitors = Visitors(browser)
        for page, locate in PAGES.items():
            baseline = None
            for event, (position, copies) in EVENTS.items():
                file = json.loads((SHARED / "positions" / f"{position}.json").read_text())
                file["rules"] = {"clinch_limit": 10}
                hall = Hall(server)
                first, *_ = [hall.add(file | {"name": f"Section {n}"}) for n in range(copies)]
                games = [game for game in file["games"] if game.get("result") is None][:RESULTS]
                load, update = await measure(visitors, hall, first, games, *locate(hall, first))
                baseline = baseline or (load, update)
                rows.append([page, event, load, load / baseline[0], update, update / baseline[1]])
    return rows


def main() -> None:
    if not SHARED.is_dir():
        print("needs the folder ../shared, with its positions")
        return
    with tempfile.TemporaryDirectory() as folder, Running(Path(folder) / "pages.db") as server:
        rows = asyncio.run(run(server))
    headers = ["page", "event", "load, ms", "× baseline", "a result, ms", "× baseline"]
    print(tabulate(rows, headers, floatfmt=".1f"))
