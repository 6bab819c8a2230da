"""Stepping through a prize-giving, as the director, the hall and a parent see it."""

from playwright.async_api import expect

from tests.browser.chromium import PHONE, TV, in_browser
from tests.browser.console.desk import button, dialog, submit
from tests.browser.hall import many_winners, section_file

pytestmark = in_browser

FITS = """() => [...document.querySelectorAll(".calling li")].every((each) => {
    const { top, bottom } = each.getBoundingClientRect();
    const heading = document.querySelector("h2").getBoundingClientRect();
    return top >= heading.bottom && bottom <= innerHeight;
})"""


async def test_back_skip_a_correction_and_the_displays_return(hall, console, open_page):
    prizes = [{"name": "Place", "trophies": ["Gold", "Silver", "Bronze"]}]
    section = hall.add(section_file([(n, 900) for n in "4321"], [], prizes))
    tied = many_winners(12) | {"name": "Reserve"}
    for player in tied["players"]:
        player["name"] += " of a family with a very long name"
    hall.add(tied)
    hall.send("PATCH", f"/tournaments/{hall.id}/prize-giving", hold_back=True)
    page = await console("prize-giving", size=PHONE)
    display = await open_page(hall.display, TV, clock=True)

    await button(page, "Order of sections").click()
    await button(dialog(page), "Move Reserve up").click()
    await submit(page, "Save the order")
    await expect(page.locator(".call.next")).to_contain_text("Reserve")
    await button(page, "Call next").click()
    await expect(display.locator(".winner")).to_have_count(12)
    assert await display.evaluate(FITS)
    await button(page, "Skip").click()
    await button(page, "Call next").click()
    await expect(display.locator(".winner")).to_have_text("Player 2")
    await button(page, "Call next").click()
    await button(page, "Back").click()
    await expect(page.locator(".call.next")).to_contain_text("Player 1")
    await expect(display.locator(".winner")).to_have_text("Player 2")
    await button(page, "Record the hand-over").click()
    await expect(page.locator(".call.now")).to_contain_text("Handed over")
    await display.clock.fast_forward(61_000)
    await expect(display.locator(".masthead")).to_be_visible()

    await display.set_viewport_size({"width": PHONE[0], "height": PHONE[1]})
    await display.goto(f"{hall.watch}#/{section}/player/1")
    await expect(display.get_by_text("Kept for the prize-giving")).to_be_visible()
    await display.goto(f"{hall.watch}#/{section}/player/2")
    await expect(display.locator(".verdict")).to_contain_text("Silver")

    hall.send("PATCH", f"/sections/{section}/players/2", ineligible=True)
    await expect(page.get_by_role("alert").filter(has_text="2nd: Player 2")).to_be_visible()
    await button(page, "Understood").click()
    await expect(button(page, "Understood")).to_have_count(0)
