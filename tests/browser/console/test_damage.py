from playwright.async_api import expect

from tests.browser.chromium import LAPTOP, in_browser
from tests.browser.console.desk import open_page_of_tournament
from tests.service.small import section_file
from tests.service.storage.test_damage import damage

pytestmark = in_browser


async def test_each_page_tells_of_a_damaged_section_and_shows_the_rest(own_server, open_page):
    tournament = own_server.tournament()
    _, lost = (own_server.section(tournament, section_file(name=n)) for n in ("Open", "Reserve"))
    own_server.result(lost, 5, 1, "1-0")
    own_server.stop()
    damage(own_server.database, lost)
    own_server.start()
    page = await open_page(f"{own_server.signin_link}#/{tournament}", LAPTOP, failing_requests=True)
    cards = page.locator(".cards .card")
    await expect(cards.filter(has_text="Reserve")).to_contain_text("clinchboard restore")
    await expect(cards.filter(has_text="Open").last).to_contain_text("3 games left")
    await expect(cards.first.locator(".alarm p")).to_contain_text("clinchboard restore")
    await expect(cards.first).not_to_contain_text("0 players")

    await cards.get_by_role("link", name="Reserve").click()
    await expect(page.get_by_text("The records of this section are damaged")).to_have_count(1)
    await expect(page.get_by_role("link", name="See what to restore")).to_be_visible()
    await expect(page.get_by_text("Working out the prizes")).to_have_count(0)

    await open_page_of_tournament(page, "Payout desk")
    await expect(page.get_by_text("Winners in Reserve are left out")).to_be_visible()

    await page.goto(f"{own_server.url}/watch/{tournament}#/{lost}/player/1")
    await expect(page.get_by_role("heading", name="Prizes cannot be shown")).to_be_visible()
