import re

from playwright.async_api import expect

from tests.browser.chromium import PHONE, in_browser
from tests.browser.hall import LAST_ROUND, barring, section_file, three_games

pytestmark = in_browser


async def test_a_parent_finds_a_player_and_shares_the_link(hall, open_page):
    hall.add(three_games())
    file = three_games(name="Reserve")
    file["players"][4]["name"] = "Płäyer Ærø Fünf-Straße"
    section = hall.add(file)
    page = await open_page(hall.watch, PHONE)
    await page.get_by_label("Find a player").fill("strasse aero funf player")
    await page.get_by_role("link", name="Płäyer Ærø Fünf-Straße Reserve").click()
    await expect(page.locator(".verdict")).to_contain_text("Only clinched prizes are shown")
    await page.get_by_role("button", name="Share").click()
    link = await page.get_by_label("Link", exact=True).input_value()

    relative = await open_page(link, PHONE)
    await expect(relative.get_by_role("heading", name="Płäyer Ærø Fünf-Straße")).to_be_visible()
    hall.enter(section, 3, "1-0")
    await expect(relative.locator(".verdict .status")).to_have_text("Clinched")
    await expect(relative.locator(".amount")).to_have_text("60")
    await expect(relative.locator(".banner")).to_have_text(LAST_ROUND + "2 clinched, 1 pending")


async def test_an_award_is_explained_and_listed_with_the_standings_and_prizes(hall, open_page):
    section = hall.add(three_games())
    for board, result in enumerate(["1-0", "1/2-1/2", "1-0"], 1):
        hall.enter(section, board, result)
    hall.lock(section)
    steps = next(p for p in hall.report(section)["players"] if p["id"] == 3)["explanation"]
    page = await open_page(hall.watch, PHONE)
    await expect(page.locator(".section-head")).to_contain_text(re.compile(r"Last change \d"))

    await page.get_by_role("link", name="Player 3").click()
    await expect(page.locator(".amount")).to_have_text("62.50")
    await expect(page.locator(".verdict .status")).to_have_text("Final")
    assert steps
    await expect(page.locator(".steps li")).to_have_text(steps)

    await page.get_by_role("link", name="Standings").click()
    await expect(page.locator("tbody strong")).to_have_text(["5", "3", "3", "2½", "2", "1"])
    await page.get_by_role("link", name="Prize list").click()
    await expect(page.locator(".line", has_text="2nd")).to_contain_text(
        "Shared by Player 3 and Player 4"
    )
    await expect(page.locator(".banner")).to_have_text("FINAL AWARDS")


async def test_it_follows_the_public_view_even_for_a_signed_in_director(hall, open_page):
    section = hall.add(three_games())
    signed_in = {"Authorization": f"Bearer {hall.server.token}"}
    page = await open_page(f"{hall.watch}#/{section}/player/5", extra_http_headers=signed_in)
    await expect(page.locator(".verdict .status")).to_have_text("Pending")
    await expect(page.locator(".range-bar")).to_have_count(0)
    await expect(page.get_by_role("link", name="What if")).to_have_count(0)

    hall.change(section, public_view="everything")
    await expect(page.locator(".outlook .range")).to_have_text("up to 60")
    await expect(page.locator(".prospect .money")).to_have_text(["60", "30", "nothing"])

    hall.change(section, public_view="nothing")
    await expect(page.get_by_text("Prizes are not shown here")).to_be_visible()
    await expect(page.locator(".banner")).to_have_text(LAST_ROUND + "1 clinched, 2 pending")
    await expect(page.locator("body")).not_to_contain_text("Player")


async def test_what_if_stores_nothing_and_gives_way_to_real_results(hall, open_page):
    section = hall.add(three_games(), public_view="everything")
    version = hall.report(section)["version"]
    page = await open_page(hall.watch, PHONE)
    await page.get_by_role("link", name="What if").click()
    outcome = page.locator(".outcome")
    last_board = page.get_by_role("group", name="Player 5 against Player 6")
    await last_board.get_by_role("button", name="0–1").click()
    await expect(outcome.locator(".prospect", has_text="Player 6").locator(".money")).to_have_text(
        "60"
    )
    await expect(outcome).to_contain_text("Not real")
    await expect(outcome).not_to_contain_text("Player 5")
    await expect(page.locator(".banner")).to_have_text(LAST_ROUND + "1 clinched, 2 pending")
    assert hall.report(section)["version"] == version

    hall.enter(section, 3, "1-0")
    await expect(last_board).to_have_count(0)
    await expect(outcome).to_contain_text("As things stand")
    await expect(outcome).not_to_contain_text("Player 6")


async def test_provisos_and_public_messages_stand_wherever_prizes_do(hall, open_page):
    file = barring()
    file["games"][0] |= {"board": None, "colours": False}
    file["rulings"] = [
        {"kind": "assign_cash", "player": 3, "amount": "5", "reason": "Agreed at entry"}
    ]
    section = hall.add(file)
    page = await open_page(hall.watch, PHONE)
    for tab in ("", "/standings", "/player/5"):
        await page.goto(f"{hall.watch}#/{section}{tab}")
        await expect(page.locator("main")).to_contain_text("barring a double forfeit or split")
        await expect(page.locator(".messages")).to_contain_text("Agreed at entry")
    await page.get_by_role("link", name="Prize list").click()
    await expect(page.locator(".prize-lists ~ .messages")).to_contain_text("Agreed at entry")

    await page.get_by_role("link", name="Games").click()
    await expect(page.locator(".pairing")).to_contain_text("assigned number")
    await expect(page.locator(".piece")).to_have_count(0)


async def test_certain_cash_is_clinched_on_every_tab_while_its_trophy_is_pending(hall, open_page):
    prizes = [
        {"name": "Place", "trophies": ["Cup"]},
        {"name": "Plus", "on_scores": ["4"], "cash": ["40"]},
    ]
    section = hall.add(section_file([("4", 1500), ("3.5", 1500), ("1", 1500)], [(2, 3)], prizes))
    page = await open_page(f"{hall.watch}#/{section}", PHONE)
    winner = page.locator(".winners li", has_text="Player 1")
    await expect(winner).to_have_text(re.compile("Clinched.*trophy still pending.*40"))
    await page.get_by_role("link", name="Standings").click()
    await expect(page.locator("tr", has_text="Player 1").locator(".prize")).to_have_text(
        re.compile(r"^Plus for 4\s*40\s*Clinched$")
    )
    await page.get_by_role("link", name="Player 1").click()
    await expect(page.locator(".verdict")).to_have_text(
        re.compile("Clinched40.*A trophy is still pending")
    )


async def test_a_link_to_what_is_gone_says_so(hall, open_page):
    section = hall.add(three_games())
    page = await open_page(f"{hall.watch}#/{section}/player/99", PHONE)
    await expect(page.get_by_text("No such player")).to_be_visible()
    await page.goto(f"{hall.watch}#/gone")
    await expect(page.get_by_text("No such section")).to_be_visible()
    await page.get_by_label("Find a player").fill("nobody")
    await expect(page.get_by_text("No player by that name")).to_be_visible()


async def test_a_place_with_no_trophy_has_its_question_mark(hall, open_page):
    prizes = [{"name": "Place", "cash": ["100"], "trophies": [None, "2nd place trophy"]}]
    file = section_file([("4", 900), ("3", 800)], [], prizes, rules={"mark_skipped": True})
    page = await open_page(f"{hall.watch}#/{hall.add(file)}", PHONE)
    await expect(page.locator(".winners .details")).to_have_text(["1st", "2ndTrophy"])
    await page.get_by_role("link", name="Standings").click()
    await expect(page.locator("tbody tr", has_text="Player 1").locator("abbr")).to_have_text("?")
    await page.get_by_role("link", name="Player 1").click()
    await expect(page.locator(".verdict")).to_contain_text("This place has no trophy")
