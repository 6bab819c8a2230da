from playwright.async_api import expect

from tests.browser.chromium import PHONE, in_browser

pytestmark = in_browser


async def test_a_short_full_name_is_found_first_among_many_that_hold_it(hall, open_page):
    names = [*(f"Player {n} Bolimayu" for n in range(40)), "Li Yu"]
    hall.add({"players": [{"id": n, "name": name} for n, name in enumerate(names)]})
    page = await open_page(hall.watch, PHONE)
    await page.get_by_label("Find a player").fill("li yu")
    first = page.locator(".found a").first
    await expect(first).to_contain_text("Li Yu")
    await first.click()
    await expect(page.get_by_role("heading", name="Li Yu")).to_be_visible()
