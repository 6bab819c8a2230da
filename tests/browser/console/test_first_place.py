"""Players 1 to 3 tie for first, and sixty others have a medal."""

from playwright.async_api import expect

from tests.browser.chromium import PHONE, TV, in_browser
from tests.browser.console.desk import button, dialog, fill, open_tab, row, submit
from tests.browser.hall import section_file

pytestmark = in_browser


def three_tied(**rules):
    return section_file(
        [("5", 2200), ("5", 2100), ("5", 2000), *[("3", 1500)] * 60],
        [],
        [
            {"name": "Place", "cash": ["300"], "trophies": ["Cup", "Plate", "Bowl"]},
            {"name": "Medals", "everyone": "Medal", "min_score": "3"},
        ],
        rules=rules,
    )


async def test_an_unannounced_playoff_is_offered_and_medals_take_one_line(hall, console, open_page):
    section = hall.add(three_tied())
    page = await console("payouts", section)
    display = await open_page(hall.display, TV)
    await expect(display.locator(".award")).to_have_count(4)
    await expect(display.locator(".award").first).to_contain_text("Cup (on tiebreak)")
    await expect(display.locator(".award").last).to_contain_text("60 players")
    await expect(row(page, "Player 1 ").first).to_contain_text("Cup (on tiebreak)")
    await expect(page.locator("[aria-label='Payout sheet']")).to_contain_text("Cup (on tiebreak)")

    await button(page, "Hand over Medal to all").click()
    await submit(page, "Record them all")
    await expect(page.get_by_text("60 needed · 60 handed over · 0 due now")).to_be_visible()

    await open_tab(page, "Awards")
    await button(page, "Record a playoff").click()
    await fill(dialog(page), {"Who won?": "2"})
    await fill(dialog(page), {"Who came next?": "1"})
    await submit(page, "Record the result", {"Who came next?": "3"})
    await expect(display.locator(".award").first).to_contain_text("Player 2")
    await expect(display.get_by_text("on tiebreak")).to_have_count(0)

    await display.set_viewport_size({"width": PHONE[0], "height": PHONE[1]})
    await display.goto(f"{hall.watch}#/{section}")
    await display.get_by_role("link", name="60 players").click()
    await display.get_by_text("Won by 60 players").click()
    await expect(display.get_by_role("link", name="Player 63")).to_be_visible()


async def test_a_lock_without_the_playoff_shows_what_it_locks_and_asks_why(hall, console):
    page = await console("awards", hall.add(three_tied(playoff={"players": "all"})))
    await expect(button(page, "Record the result")).to_be_visible()
    await expect(page.get_by_role("table").get_by_text("Cup")).to_have_count(0)
    await button(page, "Lock without the playoff…").click()
    await expect(dialog(page)).to_contain_text("Cup (on tiebreak)")
    await submit(page, "Lock the awards", {"Why is there no playoff?": "The hall closed"})
    await expect(page.locator(".banner")).to_have_text("FINAL AWARDS")
    await expect(page.get_by_text("playoff for first place was not played")).to_be_visible()
