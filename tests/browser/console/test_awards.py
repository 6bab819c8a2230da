from playwright.async_api import expect

from tests.browser.chromium import in_browser
from tests.browser.console.desk import (
    button,
    dialog,
    open_page_of_tournament,
    open_tab,
    row,
    stored,
    submit,
)
from tests.browser.hall import LAST_ROUND, section_file, three_games

pytestmark = in_browser


async def test_one_click_lifts_the_limit_and_pending_prizes_show_their_races(hall, console):
    section = hall.add(three_games(rules={"clinch_limit": 2}))
    page = await console("pending", section)
    await expect(page.locator(".banner")).to_contain_text("clinch detection starts at 2")
    await button(page, "Lift the limit").click()
    await expect(page.locator(".banner")).to_have_text(LAST_ROUND + "1 clinched, 2 pending")

    race = page.get_by_role("button", name="U1800 1st")
    await expect(race).to_contain_text("Player 5 and Player 6")
    await expect(race).to_contain_text("Waits for board 3")
    await race.click()
    await expect(page.locator(".prospect .money")).to_have_text(["up to 60"] * 2)

    await button(page, "What if").click()
    await button(page.get_by_role("group", name="Player 5 against"), "1\u20130").click()
    await expect(page.locator(".prospect").filter(has_text="Player 6")).to_have_count(0)
    assert hall.report(section)["remaining_games"] == 3


async def test_one_control_starts_clinch_detection_in_every_section(hall, console):
    sections = [hall.add(three_games(name=f"K-{n}", rules={"clinch_limit": n})) for n in (1, 2)]
    page = await console("pending", sections[0])
    await button(page, "Lift it in every section").click()
    await expect(page.locator(".banner")).to_have_text(LAST_ROUND + "1 clinched, 2 pending")
    assert hall.report(sections[1])["state"] == "final_round"

    await open_page_of_tournament(page, "Settings")
    start = page.get_by_label("start showing who has won")
    await expect(start).to_have_value("all")
    await start.select_option(label="When ten games are left")
    await expect(page.get_by_text("Saved for every section.")).to_be_visible()
    await expect(start).to_have_value("10")
    assert [stored(hall, each).get("rules", {}) for each in sections] == [{}, {}]


async def test_each_note_offers_the_ruling_that_answers_it(hall, console):
    prizes = [
        {"name": "Place", "cash": ["100"], "trophies": ["Cup"]},
        {"name": "U1000", "max_rating": 999, "cash": ["40"]},
        {"name": "Best game", "special": True, "cash": ["25"]},
    ]
    standings = [("4", 1900), ("4", 1800), ("2", 1500)]
    section = hall.add(section_file(standings, [], prizes, fully_paired=False))
    page = await console("awards", section)
    await button(page, "The scores are final").click()
    await expect(row(page, "Player 1")).to_contain_text("Cup")

    note = page.locator(".notice", has_text="If you announced a playoff or coin toss")
    await expect(button(note, "Record a coin toss")).to_be_visible()
    await expect(button(page, "Record a playoff")).to_have_count(1)
    await button(note, "Record a coin toss").click()
    await button(dialog(page), "Move Player 2 (#2), 4 pts up").click()
    await submit(page, "Record the ruling", {"Reason": "Tossed"})
    await expect(row(page, "Player 2")).to_contain_text("Cup")

    await button(page, "Name the winner").click()
    await submit(page, "Record the ruling", {"Player": "3", "Reason": "A fine attack"})
    await expect(row(page, "Player 3").locator(".money")).to_have_text("25")

    await button(page, "Assign the money").click()
    await submit(page, "Record the ruling", {"Player": "3", "Reason": "Lowest rated"})
    await expect(row(page, "Player 3").locator(".money")).to_have_text("65")

    await button(page, "Why? Player 1").click()
    await expect(dialog(page).locator(".reasoning")).to_contain_text("100")
    await dialog(page).get_by_text("For the director").click()
    await button(page, "Override this award…").click()
    await submit(page, "Record the ruling", {"Amount": "45", "Reason": "Late fine"})
    await expect(row(page, "Player 1").locator(".money")).to_have_text("45")

    await page.get_by_role("button", name="Withdraw: Coin toss").click()
    await submit(page, "Withdraw it")
    kinds = [ruling["kind"] for ruling in stored(hall, section)["rulings"]]
    assert kinds == ["give_prize", "assign_cash", "override_cash"]


async def test_a_section_with_trophies_alone_shows_no_money(hall, console):
    prizes = [{"name": "Place", "trophies": ["Cup", "Plate"]}]
    page = await console("awards", hall.add(section_file([("4", 900), ("3", 800)], [], prizes)))
    await expect(page.get_by_role("columnheader")).to_have_text(
        ["Place", "#", "Name", "Rating", "Score", "Trophy", "Explanation"]
    )
    await expect(page.locator(".tiles")).to_have_count(0)
    await open_tab(page, "Payouts")
    await expect(page.get_by_role("columnheader")).to_have_text(["Player", "Trophies"])
    await page.emulate_media(media="print")
    await expect(page.get_by_role("columnheader")).to_have_text(["Player", "Trophies", "Signature"])
    await expect(page.locator(".reconciliation")).to_have_count(0)


async def test_certain_cash_is_called_clinched_while_its_trophy_is_pending(hall, console):
    prizes = [{"name": "Place", "cash": ["100"], "trophies": ["Cup"]}]
    file = section_file([("0", 1500)] * 4, [], prizes, rounds=2, rules={"tiebreaks": ["solkoff"]})
    seats = [(1, 1, 3, "1-0"), (1, 2, 4, "1-0"), (2, 1, 2, "1/2-1/2"), (2, 3, 4, None)]
    file["games"] = [
        dict(zip(("round", "white", "black", "result"), x, strict=True)) for x in seats
    ]
    page = await console("awards", hall.add(file))
    await expect(row(page, "Player 1")).to_contain_text("Cash clinched")
    await expect(row(page, "Player 1")).to_contain_text("Trophy pending")


async def test_a_lock_that_waits_for_notes_says_so(hall, console):
    prizes = [{"name": "Place", "cash": ["100"]}, {"name": "U900", "max_rating": 899, "cash": [5]}]
    section = hall.add(section_file([("4", 1900)], [], prizes))
    hall.change(section, auto_lock_minutes=30)
    page = await console("results", section)
    await page.get_by_role("link", name="the report has notes").click()
    await expect(button(page, "Assign the money")).to_be_visible()
