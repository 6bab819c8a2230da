import json

import pytest
from playwright.async_api import expect

from tests.browser.chromium import in_browser
from tests.browser.console.desk import (
    button,
    dialog,
    field,
    fill,
    open_page_of_tournament,
    open_tab,
    row,
    stored,
    submit,
    upload,
)
from tests.service.scholastic import SCHOOLS, section_file, tournament_file

pytestmark = in_browser


@pytest.fixture
def sections(hall):
    return [hall.add(section_file(name)) for name in ("Upper", "Lower")]


def contests(hall):
    return hall.send("GET", f"/tournaments/{hall.id}/setup")["contests"]


def set_contest(hall, contest):
    return hall.send("PUT", f"/tournaments/{hall.id}/contests", contests=[contest])["contests"][0][
        "id"
    ]


def finish(hall, sections, results=("1-0",) * 4):
    for index, result in enumerate(results):
        hall.enter(sections[index // 2], 1 + index % 2, result)


async def test_a_contest_from_its_set_up_to_the_payout_desk(hall, sections, console):
    page = await console("teams", failing_requests=True)
    await button(page, "Add team prizes").click()
    await submit(page, "Add", {"Number of trophies": "2"})
    assert [(x["name"], x["best"], x["least"], x["sections"]) for x in contests(hall)] == [
        ("Upper Schools", 4, 2, sections[:1]),
        ("Lower Schools", 4, 2, sections[1:]),
    ]
    await button(page, "Edit Lower Schools").click()
    await button(page, "Remove…").click()
    await submit(page, "Remove the contest")
    await button(page, "Edit Upper Schools").click()
    await fill(dialog(page), {"Name": "Schools", "Every section": True, "Cash": "100\nlots"})
    await button(page, "Save").click()
    await expect(field(page, "Cash")).to_have_attribute("aria-invalid", "true")
    await submit(page, "Save", {"Cash": "100\n40", "Scores that count": "2"})

    hall.change(sections[1], clinch_limit=1)
    await open_page_of_tournament(page, "Schools")
    await button(page, "Lift the limit").click()
    await expect(row(page, "Lincoln")).to_contain_text("7 to 9")
    await expect(row(page, "Lincoln")).to_contain_text("Sure of a trophy")
    await button(page, "Why? Lincoln").click()
    await expect(dialog(page)).to_contain_text("Lower, board 1")
    await page.keyboard.press("Escape")
    await open_tab(page, "Pending")
    await expect(page.get_by_text("4 pending prizes")).to_be_visible()

    finish(hall, sections)
    await open_tab(page, "Awards")
    await button(page, "Review and lock").click()
    await submit(page, "Lock the awards")
    await open_tab(page, "Payouts")
    await button(page, "Pay Lincoln").click()
    await submit(page, "Record the payment")
    await open_tab(page, "History")
    await expect(page.get_by_role("row").nth(1)).to_contain_text("Lincoln")


async def test_teams_are_set_and_a_second_spelling_is_offered_for_merging(hall, console):
    page = await console("import")
    await upload(page, {"event.json": json.dumps(tournament_file())})
    await expect(page.get_by_role("region", name="The whole tournament")).to_contain_text("Schools")
    await button(page, "Import 2 sections").click()
    await expect(page.get_by_role("heading", name="Schools")).to_be_visible()
    lower = hall.send("GET", f"/tournaments/{hall.id}")["sections"][1]["id"]
    await open_page_of_tournament(page, "Lower")
    await open_tab(page, "Players")
    await button(page, "Edit Lower Player 1").click()
    await submit(page, "Save", {"Club": "Knights"})
    for number in (1, 3):
        await field(page, f"Tick Lower Player {number}").check()
    await button(page, "Change…").click()
    await submit(page, "Change them", {"Change": "team", "School": "Lincoln Elem"})
    first = {"school": "Lincoln Elem", "club": "Knights"}
    assert stored(hall, lower)["players"][0]["teams"] == first

    await open_page_of_tournament(page, "Schools")
    await expect(row(page, "Lincoln")).to_have_count(2)
    await button(page, "Merge…").click()
    await submit(page, "Merge", {"Name": "Lincoln Elementary"})
    await expect(row(page, "Lincoln")).to_have_count(1)
    await expect(button(page, "Merge…")).to_have_count(0)


async def test_a_coin_toss_parts_teams_that_are_level_on_everything(hall, sections, console):
    contest = set_contest(hall, SCHOOLS | {"tiebreaks": []})
    finish(hall, sections, ["0-1", "1-0", "1/2-1/2", "1-0"])
    page = await console("awards", contest)
    await expect(row(page, "Adams")).to_contain_text("Cup")
    await button(page, "Record a coin toss").click()
    await submit(page, "Record it", {"Next team": "Lincoln"})
    await expect(row(page, "Lincoln")).to_contain_text("Cup")
    await open_tab(page, "Settings")
    await button(page, "Take back the toss").click()
    await expect(button(page, "Take back the toss")).to_have_count(0)
    assert "coin_toss" not in contests(hall)[0]


async def test_mixed_pairs_are_entered_told_why_and_paid_by_halves(hall, sections, console):
    for section, player, rating, tags in (0, 1, 2100, []), (1, 1, 1500, ["women"]):
        hall.send(
            "PATCH", f"/sections/{sections[section]}/players/{player}", rating=rating, tags=tags
        )
    page = await console("teams")
    await button(page, "Add team prizes").click()
    await submit(
        page, "Add", {"Start from": "doubles", "Highest mean rating": "1800", "Cash": "101"}
    )
    await page.get_by_role("heading").get_by_role("link", name="Mixed doubles").click()
    for number in (1, 2):
        await field(page, "Find a player").fill(f"upper {number} + lower {number}")
        await button(page, f"Choose Upper Player {number}").click()
        await button(page, f"Choose Lower Player {number}").click()
        await expect(field(page, "Pairs").get_by_role("listitem")).to_have_count(number)
    barred, entered = await field(page, "Pairs").get_by_role("listitem").all()
    await expect(barred).to_contain_text("one player tagged women, and this has none")
    await expect(entered).to_contain_text("Qualifies")
    await button(page, "Tag Lower Player 2 women").click()
    await expect(barred).to_contain_text("at most 1800, and Upper Player 2 is unrated")
    await button(page, "Remove Upper Player 2 & Lower Player 2").click()
    await expect(page.get_by_role("heading", name="1 pair")).to_be_visible()

    finish(hall, sections)
    await open_page_of_tournament(page, "Payout desk")
    await field(page, "Find a player or team").fill("lower player 1")
    await button(page, "Pay Upper Player 1 & Lower Player 1").click()
    await expect(dialog(page)).to_contain_text(
        "50.50 to Upper Player 1 and 50.50 to Lower Player 1"
    )
    await submit(page, "Record the payment")
