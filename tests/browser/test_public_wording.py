"""The public pages say no more than is known, and no more than is public."""

from playwright.async_api import expect

from tests.browser.chromium import PHONE, TV, in_browser
from tests.browser.hall import section_file, three_games

pytestmark = in_browser

NO_PRIZES = "No prizes announced yet"


async def test_nobody_is_out_of_prizes_that_have_not_been_entered(hall, open_page):
    section = hall.add(three_games(prizes=[]))
    leader = await open_page(f"{hall.watch}#/{section}/player/1", PHONE)
    display = await open_page(hall.display, TV)
    for state in ("final_round", "awaiting_lock"):
        for page in (leader, display):
            await expect(page.locator(".banner")).to_have_attribute("data-state", state)
            await expect(page.locator("main")).to_contain_text(NO_PRIZES)
        await expect(leader.locator(".verdict .status")).to_have_count(0)
        for board in (1, 2, 3):
            hall.enter(section, board, "1-0")
    await leader.get_by_role("link", name="Awards").click()
    await expect(leader.locator(".empty")).to_contain_text(NO_PRIZES)


async def test_those_who_cannot_win_are_not_pending_over_the_limit(hall, open_page):
    file = three_games(rules={"clinch_limit": 2})
    file["players"][1]["ineligible"] = file["players"][2]["withdrawn"] = True
    section = hall.add(file)
    page = await open_page(f"{hall.watch}#/{section}/player/1", PHONE)
    await expect(page.locator(".verdict .status")).to_have_text("Pending")
    for player, why in ((2, "not eligible"), (3, "who withdraws")):
        await page.goto(f"{hall.watch}#/{section}/player/{player}")
        await expect(page.locator(".player")).to_contain_text(why)
        await expect(page.locator(".verdict .status")).to_have_text("No prize")
        await expect(page.locator(".verdict")).not_to_contain_text("worked out")


async def test_the_hall_is_not_told_what_a_limit_withheld(hall, open_page):
    prizes, rules = [{"name": "Place", "cash": [300]}], {"unrated_limit": 77, "excess": "tie_only"}
    hall.add(section_file([("5", None), ("4", 1500)], [], prizes, rules=rules))
    for page in (await open_page(hall.display, TV), await open_page(hall.watch, PHONE)):
        await expect(page.get_by_text("UNAWARDED")).to_contain_text("a prize limit")
        await expect(page.get_by_text("UNAWARDED")).not_to_contain_text("223")
        await expect(page.get_by_text("UNAWARDED")).not_to_contain_text("Player 1")
