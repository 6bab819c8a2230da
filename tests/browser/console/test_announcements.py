"""A whole event's announcement gives a section its own prizes, or asks which they are."""

from playwright.async_api import expect

from tests.browser.chromium import in_browser
from tests.browser.console.desk import button, field, fill, save_prizes, stored
from tests.browser.hall import many_games

pytestmark = in_browser

EVENT = """Prize fund $1,200 based on 60 entries.
Open: $500-300. If tied for first, the top two play off.
Under 1800 Section: $250-150, trophies to top 2 plus ties, medals to all on 3 points.
Team prizes: 1st $90."""


async def test_the_part_with_the_sections_name_is_offered(hall, console):
    section = hall.add(many_games(4, name="U1800", prizes=[]))
    page = await console("prizes", section)
    await fill(page, {"Prize announcement": EVENT})
    await expect(field(page, "Take the prizes of")).to_have_value("Under 1800")
    await expect(page.get_by_text("60 entries in the whole event")).to_be_visible()
    await expect(page.get_by_text("Team prizes are in no section")).to_be_visible()
    await button(page, "Use these prizes").click()
    await save_prizes(page)
    saved = stored(hall, section)
    place, medals = saved["prizes"]
    assert (place["cash"], place["ties_too"]) == (["250", "150"], "Trophy")
    assert (medals["everyone"], medals["min_score"]) == ("Medal", "3")
    assert "based_on" not in saved.get("rules", {})


async def test_with_no_part_of_that_name_the_director_is_asked(hall, console):
    section = hall.add(many_games(4, name="Premier", prizes=[]))
    page = await console("prizes", section)
    await fill(page, {"Prize announcement": "Minor: $50-20"})
    await expect(page.get_by_text("announced for “Minor”")).to_be_visible()
    await expect(page.get_by_text("Set the currency")).to_have_count(0)
    await fill(page, {"Prize announcement": EVENT.replace("$", "€")})
    await expect(field(page, "Take the prizes of")).to_have_value("")
    await expect(button(page, "Use these prizes")).to_be_disabled()
    await fill(page, {"Take the prizes of": "Open"})
    await expect(field(page, "Set the currency: Euro (EUR)")).to_be_checked()
    await button(page, "Use these prizes").click()
    await save_prizes(page)
    saved = stored(hall, section)
    assert saved["prizes"] == [{"name": "Place", "cash": ["500", "300"]}]
    assert saved["rules"]["playoff"] == {}
    await expect(page.get_by_text("Total 800 €")).to_be_visible()
