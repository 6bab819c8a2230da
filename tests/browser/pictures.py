"""Retakes the manual's pictures by following docs/first-event.md.

Run `python -m tests.browser.pictures`, and look at each one.
"""

import asyncio
import tempfile
from pathlib import Path

from playwright.async_api import expect

from tests.browser.chromium import Visitors, chromium
from tests.browser.console.desk import (
    button,
    fill,
    key_in,
    open_page_of_tournament,
    open_tab,
    row,
    save_prizes,
    submit,
    tap_in,
)
from tests.needs import ROOT
from tests.service.started import Started

DOCS = ROOT / "docs"
CONSOLE = (1100, 720)
DISPLAY = (1100, 620)


async def take(page, name, height=DISPLAY[1]):
    for toast in await page.locator(".toast button").all():
        await toast.click()
    await page.mouse.move(0, 0)
    await page.evaluate("scrollTo(0, 0); document.fonts.ready")
    top = {"x": 0, "y": 0, "width": page.viewport_size["width"], "height": height}
    await page.screenshot(path=DOCS / "pictures" / f"{name}.png", clip=top)


async def set_up(console):
    await fill(console, {"Tournament name": "Simulated club night"})
    await take(console, "start", 680)
    await button(console, "Create tournament").click()

    await expect(console.get_by_text("Drop files here")).to_be_visible()
    await console.locator("input[type=file]").set_input_files(DOCS / "club-night.csv")
    await fill(console, {"Section name": "Open", "Number of rounds": "4"})
    await expect(console.get_by_text("Comparing…")).to_be_hidden()
    await expect(button(console, "Import")).to_be_enabled()
    await take(console, "import", 520)
    await button(console, "Import").click()

    await fill(console, {"Prize announcement": "1st $100, 2nd $60, U1600 $40"})
    await expect(button(console, "Use these prizes")).to_be_enabled()
    await take(console, "prizes", 680)
    await button(console, "Use these prizes").click()
    await save_prizes(console)


async def play_and_pay(console, display):
    await open_tab(console, "Results")
    await tap_in(console, 1, "Player 1 wins")
    await key_in(console, 2, "w")
    await key_in(console, 6, "d")
    await expect(console.get_by_text("Only open boards (3)")).to_be_visible()
    await expect(console.locator(".latest")).to_contain_text("Saved")
    await expect(display.get_by_text("Player 11")).to_have_count(0)
    await take(console, "console")
    await take(display, "display")

    await open_tab(console, "Payouts")
    await expect(button(console, "Pay Player 1")).to_be_visible()
    await take(console, "payouts", 720)
    await button(console, "Pay Player 1").click()
    await submit(console, "Record the payment")
    await expect(row(console, "Player 1")).to_contain_text("100 in cash")


async def finish(console, display):
    await open_tab(console, "Results")
    for number, winner in ((3, "Player 4"), (4, "Player 6"), (5, "Player 9")):
        await tap_in(console, number, f"{winner} wins")
    await button(console, "Review and lock").click()
    await submit(console, "Lock the awards")
    await expect(display.locator(".banner")).to_contain_text("FINAL AWARDS")
    await open_page_of_tournament(console, "This computer")
    await button(console, "Quit").click()
    await submit(console, "Quit")


async def follow_the_page(service):
    async with chromium() as browser:
        visitors = Visitors(browser)
        console = await visitors.open(service.signin_link, CONSOLE)
        await set_up(console)
        await open_page_of_tournament(console, "Screens")
        await button(console, "Let phones in").click()
        await expect(console.get_by_text("No phone has got through yet")).to_be_visible()
        path = await console.get_by_role("link", name="Open display").first.get_attribute("href")
        display = await visitors.open(f"{service.url}{path}?theme=dark", DISPLAY)
        await open_page_of_tournament(console, "Open")
        await play_and_pay(console, display)
        await finish(console, display)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder, Started(Path(folder)) as started:
        asyncio.run(follow_the_page(started))
