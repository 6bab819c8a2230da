from playwright.async_api import expect

from tests.browser.chromium import in_browser
from tests.browser.console.desk import button, field, fill, save_prizes, stored
from tests.formats.test_rankings import CROSSTABLE, read, with_trophies

pytestmark = in_browser


async def test_the_files_order_and_ready_made_ones(hall, console):
    section = hall.add(with_trophies(read(CROSSTABLE).section).to_json())
    page = await console("prizes", section)
    await page.locator("summary", has_text="Tiebreaks").click()
    await expect(field(page, "Use the order from the file")).to_be_checked()
    await button(page, "As the file suggests").click()
    await save_prizes(page)
    assert stored(hall, section)["rules"] == {"tiebreaks": ["SB"]}

    await button(page, "FIDE").click()
    await fill(page, {"FIDE's rules": "2024", "Add a tiebreak": "ARO/C1"})
    await save_prizes(page)
    order = ["BH/C1", "BH", "SB", "DE", "WIN", "ARO/C1"]
    assert stored(hall, section)["rules"] == {"tiebreaks": order, "fide_edition": 2024}
    await button(page, "US Chess").click()
    await save_prizes(page)
    assert stored(hall, section)["rules"]["tiebreaks"][0] == "modified_median"


async def test_a_bye_that_was_not_asked_for(hall, console):
    players = [{"id": n, "name": f"Player {n}"} for n in (1, 2, 3)]
    section = hall.add(
        {"rounds": 1, "players": players, "games": [{"round": 1, "white": 1, "black": 2}]}
    )
    page = await console("pairings", section)
    await fill(page, {"Player": "3", "Worth": "0.5", "Given by the pairing, not asked for": True})
    await button(page, "Add the bye").click()
    await expect(page.get_by_text("Player 3 (by the pairing)")).to_be_visible()
    assert stored(hall, section)["byes"][0]["requested"] is False
