"""Prizes that come into a section from elsewhere bring nothing else, and erase nothing else."""

import json

import pytest
from playwright.async_api import expect

from tests.browser.chromium import in_browser
from tests.browser.console.desk import button, dialog, field, save_prizes, stored, submit, upload
from tests.browser.hall import many_games, three_games

pytestmark = in_browser

PRIZES = [{"name": "Place", "cash": ["480"]}]
NINE_OF_TWENTY = {"based_on": {"goal": "20", "entries": "9"}}
RULES = {
    "based_on": {"goal": "20", "entries": "5.5"},
    "unrated_limit": "40",
    "rounding": "down_whole",
}


async def test_a_saved_set_up_leaves_its_entries_behind(hall, console):
    first = hall.add(three_games(prizes=PRIZES, rules=NINE_OF_TWENTY))
    second = hall.add(many_games(8, name="Reserve", prizes=[]))
    page = await console("prizes", first)
    await button(page, "Saved set-ups").click()
    await submit(page, "Keep it", {"Keep this set-up under the name": hall.id})
    await page.get_by_role("link", name="Reserve").click()
    await button(page, "A saved set-up").click()
    await submit(page, f"Load {hall.id}")
    await save_prizes(page)
    assert hall.report(second)["fund_cash"] == "384.00"
    assert hall.report(first)["fund_cash"] == "216.00"


async def test_deleting_a_saved_set_up_asks_first(hall, console):
    def is_kept():
        return hall.id in [each["name"] for each in hall.send("GET", "/setups")["setups"]]

    hall.send("POST", "/setups", name=hall.id, setup={"prizes": PRIZES})
    page = await console("prizes", hall.add(three_games()))
    await button(page, "Saved set-ups").click()
    await button(page, f"Delete {hall.id}").click()
    await button(page, "Cancel").click()
    assert is_kept()
    await button(page, f"Delete {hall.id}").click()
    await button(page, "Delete").click()
    await expect(dialog(page)).not_to_contain_text(hall.id)
    assert not is_kept()


@pytest.mark.parametrize("own", [{}, {"entries": "15"}])
async def test_another_sections_file_leaves_this_ones_entries_as_they_are(hall, console, own):
    section = hall.add(many_games(8, rules={"based_on": {"goal": 30, **own}}))
    page = await console("prizes", section)
    await button(page, "Saved set-ups").click()
    await dialog(page).get_by_text("Load a file").click()
    await upload(page, {"open.json": json.dumps(three_games(prizes=PRIZES, rules=NINE_OF_TWENTY))})
    await expect(dialog(page)).to_have_count(0)
    await save_prizes(page)
    assert stored(hall, section)["rules"] == {"based_on": {"goal": "20", **own}}


@pytest.mark.parametrize(
    ("text", "changed"),
    [
        ("$300-200", {}),
        (
            "$$500 b/30: 300-200. Unrated limit $75",
            {"based_on": {"goal": "30", "entries": "5.5"}, "unrated_limit": "75"},
        ),
    ],
)
async def test_an_announcement_changes_only_the_rules_that_it_states(hall, console, text, changed):
    section = hall.add(three_games(rules=RULES))
    page = await console("prizes", section)
    await button(page, "Paste an announcement").click()
    await submit(page, "Replace the lists with these", {"Prize announcement": text})
    await save_prizes(page)
    assert stored(hall, section)["prizes"] == [{"name": "Place", "cash": ["300", "200"]}]
    assert stored(hall, section)["rules"] == RULES | changed


async def test_the_rules_that_would_stay_are_named_and_can_be_dropped(hall, console):
    section = hall.add(three_games(rules=RULES))
    page = await console("prizes", section)
    await button(page, "Paste an announcement").click()
    keep = (
        "Keep what the announcement does not mention: "
        "based on 20 entries, the rounding and an unrated limit of 40"
    )
    await submit(
        page, "Replace the lists with these", {"Prize announcement": "$$G 300", keep: False}
    )
    await save_prizes(page)
    assert "rules" not in stored(hall, section)


async def test_a_renamed_list_and_a_count_that_differs_are_pointed_out(hall, console):
    page = await console("prizes", hall.add(three_games(rules=NINE_OF_TWENTY)))
    await field(page, "List name").nth(1).fill("U2000")
    card = page.get_by_role("region", name="U2000")
    await expect(card).to_contain_text("U2000 is open to any rating up to 1799, which is not")
    await expect(page.get_by_text("9 actual entries, but this section has 6")).to_be_visible()
    await card.get_by_text("Who can win, and more").click()
    await field(card, "Rating up to").fill("1999")
    await expect(card).not_to_contain_text("which is not")
    await button(page, "Discard").click()
