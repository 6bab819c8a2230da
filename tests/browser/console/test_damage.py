from playwright.async_api import expect

from tests.browser.chromium import LAPTOP, in_browser
from tests.service.small import section_file
from tests.service.storage.test_damage import damage

pytestmark = in_browser


async def test_the_overview_says_what_to_restore_and_shows_the_rest(own_server, open_page):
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
