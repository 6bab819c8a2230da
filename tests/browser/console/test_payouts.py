from playwright.async_api import expect

from tests.browser.chromium import in_browser
from tests.browser.console.desk import (
    button,
    dialog,
    field,
    fill,
    lose_the_answer,
    open_tab,
    row,
    submit,
)
from tests.browser.hall import three_games

pytestmark = in_browser


def totals(hall, section):
    return hall.send("GET", f"/sections/{section}/payouts")["totals"]


async def test_part_payments_trophies_and_the_printed_sheet(hall, console):
    prizes = [{"name": "Place", "cash": ["1500", "125"], "trophies": ["Cup"]}]
    section = hall.add(three_games(prizes=prizes))
    hall.enter(section, 1, "1-0")
    hall.add(three_games(name="Blitz"))
    page = await console("payouts", section)

    await button(page, "Pay Player 1").click()
    await dialog(page).get_by_text("Deduct something").click()
    await submit(
        page,
        "Record the payment",
        {
            "Amount": "500",
            "Method": "cheque",
            "Cheque number": "101",
            "Deduction": "20",
            "Deducted for": "entry fee",
        },
    )
    await expect(row(page, "Player 1")).to_contain_text("480 by cheque 101, after 20 deducted")
    await expect(row(page, "Player 1").locator(".money")).to_have_text("1,000")
    await button(page, "Pay Player 1").click()
    await expect(field(page, "Method")).to_have_value("cheque")
    await expect(dialog(page)).to_contain_text("The last was 101.")
    await submit(page, "Close")
    await button(page, "Hand over Cup to Player 1").click()
    await expect(row(page, "Player 1")).to_contain_text("Cup handed over")

    await button(page, "Set a tax threshold").click()
    await submit(page, "Save", {"Flag winnings of at least": "600"})
    await expect(row(page, "Player 1")).to_contain_text("Tax report")
    await expect(row(page, "Player 1")).to_contain_text("1,500 more in other sections")

    await page.emulate_media(media="print")
    await expect(page.locator(".banner")).to_be_visible()
    await expect(page.get_by_role("columnheader", name="Signature")).to_be_visible()
    await expect(page.locator(".print-only tfoot")).to_contain_text("Open: PARTIAL RESULTS")
    await expect(page.get_by_role("button")).to_have_count(0)
    sums = page.locator(".print-only .summed > :last-child dd")
    await expect(sums).to_have_text(["1,625.00", "1,625.00", "500.00"])


async def test_an_unsafe_payment_needs_a_reason_and_can_be_voided(hall, console):
    section = hall.add(three_games())
    page = await console("payouts", section)
    await button(page, "Pay someone else…").click()
    await fill(dialog(page), {"Player": "5"})
    await button(page, "Go on").click()
    await expect(field(dialog(page), "Reason")).to_have_attribute("required", "")
    await submit(page, "Record the payment", {"Amount": "30", "Reason": "A draw was agreed"})

    hall.enter(section, 3, "0-1")
    await expect(row(page, "Player 5")).to_contain_text("Overpaid 30")
    await page.get_by_role("button", name="Void: 30 in cash").click()
    await submit(page, "Void it", {"Reason": "It was given back"})
    assert totals(hall, section)["paid"] == "0.00"


async def test_a_payment_whose_answer_was_lost_counts_once(hall, console):
    section = hall.add(three_games())
    hall.enter(section, 1, "1-0")
    page = await console("payouts", section, failing_requests=True)

    await page.route("**/payments", lose_the_answer, times=1)
    await button(page, "Pay Player 1").click()
    await fill(dialog(page), {"Amount": "100"})
    await button(dialog(page), "Record the payment").click()
    await expect(dialog(page).get_by_role("alert")).to_contain_text("did not answer")
    await submit(page, "Record the payment")
    assert totals(hall, section)["paid"] == "100.00"


async def test_one_desk_finds_and_pays_a_player_in_any_section(hall, console):
    first, second = hall.add(three_games()), hall.add(three_games(name="Blitz"))
    hall.enter(second, 1, "1-0")
    page = await console("payouts")
    await expect(page.locator(".lines li")).to_contain_text(["Blitz"])

    search = field(page, "Find a player in any section")
    await search.fill("player 6")
    await expect(page.get_by_text("Nothing to collect now: Player 6.")).to_have_count(2)
    await search.fill("player 1")
    await expect(page.get_by_role("region", name="Open")).to_contain_text("Playing")
    await button(page.get_by_role("region", name="Blitz"), "Pay Player 1").click()
    await submit(page, "Record the payment")
    await expect(page.get_by_text("1,500 in cash")).to_be_visible()
    assert [totals(hall, each)["paid"] for each in (first, second)] == ["0.00", "1500.00"]


async def test_a_missing_grade_is_raised_before_a_trophy_is_handed_over(hall, console):
    file = three_games(
        prizes=[{"name": "Grade K", "max_grade": 0, "trophies": ["Grade K 1st medal"]}]
    )
    file["players"][5]["grade"] = 0
    section = hall.add(file)
    page = await console("payouts", section)
    await expect(page.get_by_text("No grade is recorded for Player 1")).to_be_visible()
    await expect(row(page, "Player 6")).to_contain_text("Grade K 1st medal")
    await expect(button(page, "Set a tax threshold")).to_have_count(0)

    await open_tab(page, "Players")
    await page.get_by_role("button", name="Player 6").click()
    await expect(field(dialog(page), "Grade")).to_have_value("K")
    await submit(page, "Close")
