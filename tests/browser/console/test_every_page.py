"""What must hold on every page of the console."""

import json

import pytest
from playwright.async_api import expect

from tests.browser.chromium import PHONE, accessibility_faults, in_browser, overflows_sideways
from tests.browser.console.desk import board, button, dialog, field, key_in, open_tab, submit
from tests.browser.hall import three_games

pytestmark = in_browser

PAGES = ["overview", "payouts", "import", "export", "screens", "staff", "settings"]
PAGES += ["awards", "prize-giving", "fund"]
TABS = ["results", "pending", "awards", "payouts", "prizes", "players", "pairings", "history"]
TABS += ["settings"]
DIALOGS = {
    "results": "Board 1",
    "awards": "Why?",
    "payouts": "Pay ",
    "prizes": "Add prize lists",
    "players": "Edit",
}
HOSTILE = "<img src=x onerror=alert(1)><b id=injected>" + "W" * 60


def hostile_section(hall):
    prizes = [{"name": HOSTILE, "cash": ["1500", "125"], "trophies": [HOSTILE]}]
    file = three_games(name=HOSTILE, prizes=prizes)
    file["players"][0] |= {"name": HOSTILE, "tags": [HOSTILE], "contact": HOSTILE}
    section = hall.add(file)
    hall.announce(name=HOSTILE, display_text=HOSTILE)
    hall.enter(section, 1, "1-0")
    hall.send("POST", f"/sections/{section}/payments", player=1, amount="5", cheque=HOSTILE[:30])
    return section


async def tour(page, tournament, section):
    """Show each page and tab in turn, and a dialog from those that have one."""
    for place in [*PAGES, *(f"section/{section}/{tab}" for tab in TABS)]:
        await page.evaluate("(hash) => (location.hash = hash)", f"/{tournament}/{place}")
        await expect(page.locator(f"a[aria-current][href$='/{place}']").first).to_be_attached()
        await expect(page.get_by_role("progressbar")).to_have_count(0)
        yield place
        if place not in PAGES and (opener := DIALOGS.get(place.split("/")[-1])):
            await page.get_by_role("button", name=opener).first.click()
            await expect(dialog(page)).to_be_visible()
            yield f"{place}: {opener}"


async def test_axe_finds_nothing_serious(hall, console):
    section = hall.add(three_games())
    hall.enter(section, 1, "1-0")
    page = await console("overview")
    faults = {
        place: await accessibility_faults(page) async for place in tour(page, hall.id, section)
    }
    assert {place: found for place, found in faults.items() if found} == {}


async def test_hostile_names_stay_text_and_fit_a_phone(hall, console):
    section = hostile_section(hall)
    page = await console("overview", size=PHONE)
    async for place in tour(page, hall.id, section):
        await expect(page.locator(".event-name")).to_have_text(HOSTILE)
        assert await page.locator("#injected, img[src=x]").count() == 0, place
        assert not await overflows_sideways(page), place


@pytest.mark.parametrize("place", ["nowhere", "section/nothing/results"])
async def test_an_address_that_leads_nowhere_leaves_a_way_on(hall, console, place):
    hall.add(three_games())
    page = await console(place, failing_requests=True)
    await page.get_by_role("navigation").get_by_role("link", name="Open").click()
    await expect(board(page, 1)).to_be_visible()


async def test_a_festival_of_30_sections_one_with_1200_players(hall, console, shared):
    section = hall.add(json.loads((shared / "positions/festival-all.json").read_text()))
    for number in range(2, 31):
        hall.add(three_games(name=f"Section {number}"))
    page = await console("overview")
    await expect(page.locator(".cards > li")).to_have_count(30)

    await page.locator(f".cards h2 a[href*='{section}']").click()
    await expect(page.locator(".board")).to_have_count(100)
    await key_in(page, 600, "d")
    await expect(page.locator(".banner")).to_contain_text("599 games remain")

    await open_tab(page, "Players")
    await field(page, "Find a player or tag").fill("1200")
    await button(page, "Edit Player 1200").click()
    await submit(page, "Save", {"Withdrawn": True})
    await expect(page.locator("tbody .tag")).to_have_text("Withdrawn")
