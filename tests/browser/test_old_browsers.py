"""Today's Chromium, made to lack what an old browser lacks. The lint holds the rest."""

from playwright.async_api import expect

from tests.browser.chromium import PHONE, in_browser
from tests.browser.hall import three_games

pytestmark = in_browser


async def test_each_page_tells_a_browser_that_it_is_too_old(hall, open_page):
    page = await open_page("about:blank", PHONE)
    await page.add_init_script("delete Promise.allSettled")
    for address, needs in [
        (hall.display, "Chrome 76"),
        (hall.watch, "iOS 14"),
        (f"{hall.server.url}/director", "Chrome 99"),
    ]:
        await page.goto(address)
        await expect(page.locator("body p")).to_contain_text(["too old", needs])
        await expect(page.locator(".masthead")).to_have_count(0)


async def test_a_phone_that_refuses_to_make_a_socket_polls(hall, open_page):
    hall.add(three_games())
    page = await open_page("about:blank", PHONE)
    await page.add_init_script(
        "WebSocket = function () { throw new DOMException('', 'SecurityError'); }"
    )
    await page.goto(hall.watch)
    await expect(page.locator(".link-state")).to_have_text("Live, with a delay")
    await expect(page.locator(".winners")).to_contain_text("Player 1")
