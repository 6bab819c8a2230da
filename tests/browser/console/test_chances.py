from playwright.async_api import expect

from tests.browser.chromium import in_browser
from tests.browser.console.desk import button, fill, open_tab
from tests.browser.hall import three_games

pytestmark = in_browser


async def test_chances_are_shown_as_estimates_once_they_are_turned_on(hall, console):
    page = await console("settings", hall.add(three_games()))
    await page.get_by_text("Chances", exact=True).click()
    await fill(page, {"Estimate each contender’s chance": "With every result as likely"})
    await button(page, "Save settings").click()
    await open_tab(page, "Pending")
    await expect(page.get_by_text("Estimate: about 67% for a prize").first).to_be_visible()
