"""Back returns to a page as it was left."""

from playwright.async_api import expect

from tests.browser.chromium import LAPTOP, PHONE, in_browser
from tests.browser.hall import many_winners, three_games

pytestmark = in_browser


async def scrolled_to(page, top):
    await page.wait_for_function(f"() => Math.abs(scrollY - {top}) < 2")


async def suppose_and_come_back(page, other_tab):
    choice = page.get_by_role("group", name="Player 3 against Player 4").get_by_role("button").first
    await choice.click()
    await page.get_by_role("link", name=other_tab, exact=True).click()
    await expect(choice).to_have_count(0)
    for come_back in (page.go_back, page.reload):
        await come_back()
        await expect(choice).to_have_attribute("aria-pressed", "true")
        await expect(page.locator(".outcome")).to_contain_text("this supposes 1 result")


async def test_a_spectator_keeps_their_what_if_choices(hall, open_page):
    section = hall.add(three_games(), "everything")
    page = await open_page(f"{hall.watch}#/{section}/what-if", PHONE)
    await suppose_and_come_back(page, "Standings")


async def test_a_spectator_keeps_their_place_in_a_long_list(hall, open_page):
    section, other = hall.add(many_winners(150)), hall.add(three_games(name="Reserve"))
    page = await open_page(f"{hall.watch}#/{section}/standings", PHONE)
    await page.get_by_role("button", name="Show more").click()
    link = page.get_by_role("link", name="Player 130")
    await link.scroll_into_view_if_needed()
    top = await page.evaluate("scrollY")
    await link.click()
    await expect(page.get_by_role("heading", name="Player 130")).to_be_visible()
    await scrolled_to(page, 0)
    await page.go_back()
    await scrolled_to(page, top)

    # From another section, the list is there only once its report has been fetched again.
    await page.goto(f"{hall.watch}#/{other}/player/1")
    await expect(page.get_by_role("heading", name="Player 1")).to_be_visible()
    for come_back in (page.go_back, page.reload):
        await come_back()
        await scrolled_to(page, top)
        await expect(link).to_be_in_viewport()


async def test_a_director_keeps_their_what_if_choices(server, hall, open_page):
    section = hall.add(three_games())
    page = await open_page(f"{server.signin_link}#/{hall.id}/section/{section}/pending", LAPTOP)
    await page.get_by_role("button", name="What if").click()
    await suppose_and_come_back(page, "Players")


async def test_a_director_keeps_their_place_in_a_long_list(server, hall, open_page):
    section = hall.add(many_winners(90))
    page = await open_page(f"{server.signin_link}#/{hall.id}/section/{section}/players", LAPTOP)
    row = page.get_by_role("row", name="Player 70")
    await row.scroll_into_view_if_needed()
    top = await page.evaluate("scrollY")
    await page.goto(f"{server.url}/director#/{hall.id}/overview")
    await expect(row).to_have_count(0)
    await scrolled_to(page, 0)
    await page.go_back()
    await scrolled_to(page, top)
    await expect(row).to_be_in_viewport()
