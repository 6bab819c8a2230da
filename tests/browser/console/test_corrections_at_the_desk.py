"""What the desk, the rulings and the notes show once the awards have moved under them."""

from playwright.async_api import expect

from tests.browser.chromium import in_browser
from tests.browser.console.desk import button, dialog, field, fill, open_tab, row, stored, submit
from tests.browser.hall import section_file, three_games
from tests.service.small import Small

pytestmark = in_browser

CUPS = [{"name": "Place", "trophies": ["Gold", "Silver"]}]
THREE = [("4", 1900), ("3", 1800), ("2", 1500)]


def small_in(hall, **changes):
    """The section of `Small`, in this hall's tournament."""
    small = Small(hall.server, **changes)
    hall.id = small.tournament
    return small


async def test_a_trophy_that_changed_hands_is_asked_back_before_it_is_handed_on(hall, console):
    small = small_in(hall)
    small.finish()
    small.do("POST", "/handovers", player=1, trophy="Cup")
    small.do("PATCH", "/players/1", ineligible=True)
    page = await console("payouts", small.id)
    printed = page.locator(".print-only tbody")
    await expect(printed).to_contain_text("Cup is still with Player 1")
    await expect(printed).to_contain_text("Cup is not now theirs: to be given back")

    await button(page, "Hand over Cup to Player 3").click()
    await expect(dialog(page)).to_contain_text("Cup was already handed to Player 1")
    await submit(page, "Hand it over", {"Has it come back?": "Player 1 has given it back"})
    await expect(row(page, "Player 3")).to_contain_text("Cup handed over")
    await expect(printed.get_by_text("Cup")).to_have_count(1)


async def test_giving_a_trophy_to_one_who_has_one_asks_who_gets_that(hall, console):
    section = hall.add(section_file(THREE, [], CUPS))
    page = await console("awards", section)
    await button(page, "Make a ruling").click()
    await fill(dialog(page), {"Ruling": "give_prize", "Prize": "1st: Gold", "Player": "2"})
    await expect(dialog(page)).to_contain_text("Player 2 already has Silver (2nd)")
    await submit(page, "Record the ruling", {"Who gets Silver?": "1", "Reason": "An appeal"})
    await expect(row(page, "Player 1").locator(".trophy")).to_have_text(["Silver"])
    await expect(row(page, "Player 2").locator(".trophy")).to_have_text(["Gold"])

    hall.send("DELETE", f"/sections/{section}/rulings/1")
    await button(page, "Give one to someone else").click()
    await submit(page, "Record the ruling", {"Player": "3", "Reason": "Next in line"})
    await expect(row(page, "Player 3").locator(".trophy")).to_have_text(["Silver"])


async def test_a_playoff_whose_tie_has_ended_leaves_the_public_page(hall, console, open_page):
    playoff = {"kind": "playoff", "players": [2, 1], "reason": "Blitz game"}
    section = hall.add(section_file([("4", 1900), ("4", 1800)], [], CUPS, rulings=[playoff]))
    page = await console("awards", section)
    public = await open_page(hall.display)
    await expect(public.get_by_text("a playoff puts Player 2").first).to_be_attached()
    hall.send("PATCH", f"/sections/{section}/players/2", score="3")
    await expect(public.get_by_text("a playoff puts")).to_have_count(0)
    await expect(page.get_by_role("region", name="Rulings")).to_contain_text("No longer applies")


async def test_naming_a_winner_takes_a_choice(hall, console):
    special = [{"name": "Best game", "special": True, "cash": ["25"]}]
    section = hall.add(section_file(THREE, [], special))
    page = await console("awards", section)
    await button(page, "Name the winner").click()
    await fill(dialog(page), {"Reason": "No entries"})
    await button(dialog(page), "Record the ruling").click()
    await expect(dialog(page).locator("select:invalid option:checked")).to_have_text("Choose…")
    assert "rulings" not in stored(hall, section)
    await submit(page, "Record the ruling", {"Give it to nobody": True})
    assert stored(hall, section)["rulings"][0]["player"] is None


async def test_an_overpayment_is_a_range_then_a_figure_everywhere_until_refunded(hall, console):
    small = small_in(hall)
    small.finish()
    small.do("POST", "/payments", player=1, amount="200")
    small.correct(2, "1-0", None)
    small.correct(1, "1-0", "0-1")
    small.do("PUT", "/prizes", prizes=[{"name": "Place", "cash": ["180", "100"]}])
    page = await console("payouts", small.id)
    await expect(row(page, "Player 1")).to_contain_text("Overpaid 20 to 60")
    await expect(row(page, "Player 1")).to_contain_text("No longer safe")
    await expect(page.locator(".print-only tbody")).to_contain_text("Overpaid by 20 to 60")

    small.enter(2, "1-0")
    await button(page, "Review and lock").click()
    await expect(dialog(page)).to_contain_text("Player 1: overpaid by 60")
    await submit(page, "Lock the awards")

    await page.get_by_role("link", name="Payout desk").click()
    await expect(page.get_by_role("region", name="Open")).to_contain_text("overpaid by 60")
    await button(page, "Record a refund from Player 1").click()
    await expect(field(dialog(page), "Amount given back")).to_have_value("60.00")
    await submit(page, "Record the refund")
    await expect(page.get_by_role("region", name="Open")).to_have_count(0)
    await page.get_by_role("region", name="Still to collect").get_by_role("link").click()
    await expect(row(page, "Player 1")).to_contain_text("Refund of 60 in cash")
    sums = page.locator(".print-only .summed > :last-child dd")
    await expect(sums).to_have_text(["280.00", "280.00", "140.00"])


async def test_an_open_pay_dialog_hears_of_another_desk_s_payment(hall, console):
    section = hall.add(three_games())
    hall.enter(section, 1, "1-0")
    page = await console("payouts", section)
    await button(page, "Pay Player 1").click()
    await expect(dialog(page).locator("dd")).to_have_text(["1,500", "0", "1,500"])
    hall.send("POST", f"/sections/{section}/payments", player=1, amount="1000")
    await expect(dialog(page).locator("dd")).to_have_text(["500", "1,000"])
    await expect(dialog(page)).to_contain_text("Director recorded: 1,000 in cash")
    await expect(button(page, "Record the payment")).to_be_disabled()
    await button(page, "Start again").click()
    await expect(field(dialog(page), "Amount")).to_have_value("500.00")
    await submit(page, "Record the payment")
    assert hall.send("GET", f"/sections/{section}/payouts")["totals"]["paid"] == "1500.00"


async def test_the_desk_asks_whether_a_no_show_withdrew(hall, console):
    section = hall.add(three_games())
    hall.enter(section, 1, "0F-1F")
    page = await console("payouts", section)
    await button(page, "Pay Player 1").click()
    await expect(dialog(page)).to_contain_text("Did they withdraw?")
    await submit(page, "Close")
    await button(page, "They withdrew").click()
    await expect(row(page, "Player 1")).to_have_count(0)
    assert stored(hall, section)["players"][0]["withdrawn"]


async def test_a_red_notice_follows_the_results_and_the_history_keeps_the_rest(hall, console):
    small = small_in(hall)
    small.finish()
    cheque = {"method": "cheque", "cheque": "0042", "deduction": "20"}
    small.do("POST", "/payments", player=5, amount="50", **cheque)
    small.do("POST", "/lock")
    small.do("POST", "/unlock", reason="An appeal")
    page = await console("history", small.id)
    small.correct(2, "1-0", None)
    await expect(page.get_by_text("Player 3 had won 100; now 0 to 100")).to_be_visible()
    small.enter(2, "0-1")
    await expect(page.get_by_text("Player 3 had won 100; now they win nothing")).to_be_visible()

    small.do("POST", "/lock")
    log = page.get_by_role("table", name="History")
    await expect(log).to_contain_text("Player 3 was 100, now nothing")
    await expect(log).to_contain_text("cheque 0042; 20.00 deducted")
    await open_tab(page, "Awards")
    await page.get_by_text("2 awards changed between the last two locks").click()
    await expect(page.get_by_text("Player 4: was nothing, now 100")).to_be_visible()


async def test_dismissing_the_notes_lets_the_auto_lock_run(hall, console):
    prizes = [{"name": "Place", "cash": ["100", "200"]}]
    section = hall.add(section_file(THREE, [], prizes))
    hall.change(section, auto_lock_minutes=30)
    page = await console("awards", section)
    await expect(page.get_by_text("will not lock by themselves")).to_be_visible()
    await button(page.get_by_role("main"), "Dismiss").click()
    await expect(page.get_by_text("will lock by themselves at")).to_be_visible()
    await page.get_by_text("1 dismissed note").click()
    await button(page, "Bring back").click()
    await expect(page.get_by_text("will not lock by themselves")).to_be_visible()
