import pytest
from playwright.async_api import expect

from tests.browser.chromium import PHONE, TV, in_browser, overflows_sideways
from tests.service.scholastic import SCHOOLS, section_file

pytestmark = in_browser


@pytest.fixture
def event(hall):
    """The ids of Upper, Lower and the contest, in which Grant has too few players."""
    upper, lower = (hall.add(section_file(name)) for name in ("Upper", "Lower"))
    schools = SCHOOLS | {"least": 3, "trophies": ["Cup", "Plate"]}
    listed = hall.send("PUT", f"/tournaments/{hall.id}/contests", contests=[schools])
    return upper, lower, listed["contests"][0]["id"]


async def test_a_family_finds_its_school_and_follows_it(hall, event, open_page):
    upper, lower, contest = event
    page = await open_page(hall.watch, PHONE)
    search, main = page.get_by_label("Find a player or team"), page.get_by_role("main")
    await expect(page.get_by_role("list", name="Team prizes")).to_contain_text("Schools")
    await search.fill("grant")
    await page.get_by_role("link", name="Grant").click()
    await expect(main).to_contain_text("A team needs 3 players, and this has 2.")

    await search.fill("linc")
    await page.get_by_role("link", name="Lincoln").click()
    shown = ("7 to 9", "1st to 2nd", "Sure of a trophy", "4 + 3 = 7", "1 pt ahead of Adams")
    for words in (*shown, "Upper, board 1", "At least 40"):
        await expect(main).to_contain_text(words)
    await expect(main.locator(".range-bar")).to_have_count(0)
    assert not await overflows_sideways(page)
    await main.get_by_role("link", name="Lower Player 1").click()
    await main.get_by_role("link", name="Lincoln").click()
    hall.change(contest, public_view="everything")
    await expect(main.locator(".amount")).to_have_text("At least 40")
    await expect(main.locator(".outlook .range")).to_have_text("40 to 100")
    for section in (upper, lower):
        hall.enter(section, 1, "1-0")
    await expect(main.locator(".verdict")).to_contain_text("Clinched")
    hall.send("PATCH", f"/tournaments/{hall.id}/prize-giving", hold_back=True)
    await expect(main).to_contain_text("prize-giving")
    await expect(main).not_to_contain_text("Lincoln")
    hall.change(contest, public_view="nothing")
    await expect(main).to_contain_text("Prizes are not shown here")
    await expect(main).not_to_contain_text("Lincoln")


async def test_the_display_gives_a_contest_its_turn_or_stays_on_it(hall, event, open_page):
    upper, lower, contest = event
    page = await open_page(hall.display, TV)
    await expect(page.locator(".up-next")).to_contain_text("1 of 3")
    hall.announce(display_sections=[contest])
    await expect(page.get_by_role("heading", level=1)).to_have_text("Schools")
    await expect(page.locator(".team").first).to_contain_text("sure of a trophy")
    await expect(page.locator(".award").first).to_contain_text("Sure of a trophy, 1st or 2nd")

    hall.announce(display_sections=[upper])
    await page.goto(f"{hall.display}?section={contest}")
    for section in (upper, lower):
        hall.enter(section, 1, "1-0")
    await expect(page.locator(".award").first).to_contain_text("Lincoln")
    await expect(page.locator(".team strong").first).to_have_text("9")
