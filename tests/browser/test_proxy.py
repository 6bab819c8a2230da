"""Only the service's own word takes a tournament off the screens."""

import pytest
from playwright.async_api import expect

from tests.browser.chromium import PHONE, TV, in_browser
from tests.browser.hall import three_games
from tests.browser.network import network_to

pytestmark = in_browser

STALE = "This may be out of date"
PAST_A_RETRY = 7_000


@pytest.mark.parametrize(
    "answer",
    [
        (404, "text/plain", "404 page not found"),
        (403, "text/html", "<h1>Forbidden</h1>"),
        (404, "application/json", '{"detail": "Not Found"}'),
        (200, "application/json", '{"captive": true}'),
    ],
    ids=lambda answer: f"{answer[0]} {answer[1]}",
)
async def test_a_proxys_answer_marks_the_pages_out_of_date(server, hall, open_page, answer):
    section = hall.add(three_games())
    async with network_to(server.url) as network:
        unreliable = {"failing_requests": True, "clock": True}
        display = await open_page(f"{network.url}/display/{hall.id}", TV, **unreliable)
        address = f"{network.url}/watch/{hall.id}#/{section}/standings"
        phone = await open_page(address, PHONE, **unreliable)
        for page in (display, phone):
            await expect(page.locator("main")).to_contain_text("1,500")
            await expect(page.locator(".link-state")).to_have_text("Live")

        network.answer_everything(*answer)
        for page in (display, phone):
            await expect(page.locator(".link-state")).not_to_have_text("Live")
            async with page.expect_event("requestfinished", lambda asked: "/live" in asked.url):
                await page.clock.fast_forward(PAST_A_RETRY)
            await expect(page.locator(".stale")).to_contain_text(STALE)
            await expect(page.locator("main")).to_contain_text("1,500")

        network.relay_again()
        for page in (display, phone):
            await page.clock.fast_forward(PAST_A_RETRY)
            await expect(page.get_by_text(STALE)).to_have_count(0)
