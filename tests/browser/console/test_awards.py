from playwright.async_api import expect

from tests.browser.chromium import in_browser
from tests.browser.console.desk import button, dialog, fill, open_tab, row, stored, submit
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

    await button(page, "Record a playoff").click()
    await button(dialog(page), "Move Player 2 (#2), 4 pts up").click()
    await submit(page, "Record the ruling", {"Reason": "Blitz game"})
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

    await page.get_by_role("button", name="Withdraw: Playoff").click()
    await submit(page, "Withdraw it")
    kinds = [ruling["kind"] for ruling in stored(hall, section)["rulings"]]
    assert kinds == ["give_prize", "assign_cash", "override_cash"]


async def test_a_section_can_be_typed_in_by_hand(hall, console):
    page = await console("overview", failing_requests=True)
    await button(page, "Start an empty section").click()
    await submit(page, "Create section", {"Section name": "Quad", "Number of rounds": "1"})
    await button(page, "Add players").click()
    for number in (1, 2, 3):
        await fill(dialog(page), {"Name": f"Player {number}", "Rating": f"1{number}00"})
        await button(dialog(page), "Add").click()
        await expect(dialog(page)).to_contain_text(f"Player {number} is added.")
    await submit(page, "Done")

    await button(page, "Edit Player 3").click()
    await fill(dialog(page), {"Prize limit": "lots"})
    await button(dialog(page), "Save").click()
    await expect(dialog(page).get_by_label("Prize limit")).to_have_attribute("aria-invalid", "true")
    house = "Ineligible for prizes, such as a house player"
    changes = {"Rating": "", "Tags": "women, club", "Prize limit": "50", "Prize score": "½"}
    await submit(page, "Save", {**changes, "Grade": "K", house: True})

    await open_tab(page, "Pairings")
    await fill(page, {"White": "2", "Black": "1"})
    await button(page, "Add the game").click()
    await expect(page.get_by_text("1 player has no game or bye.")).to_be_visible()
    await fill(page, {"Player": "3", "Worth": "0.5"})
    await button(page, "Add the bye").click()
    await expect(page.locator(".banner")).to_contain_text(LAST_ROUND)

    file = stored(hall, hall.send("GET", f"/tournaments/{hall.id}")["sections"][0]["id"])
    assert file["games"] == [{"round": 1, "board": 1, "white": 2, "black": 1}]
    assert file["byes"] == [{"round": 1, "player": 3, "points": "0.5"}]
    assert file["players"][2] == {
        "id": 3,
        "name": "Player 3",
        "prize_score": "0.5",
        "limit": "50",
        "tags": ["women", "club"],
        "grade": 0,
        "ineligible": True,
    }


async def test_a_bye_for_no_points_gives_way_to_a_game(hall, console):
    file = three_games(byes=[{"round": 5, "player": each, "points": "0"} for each in (5, 6)])
    del file["games"][2]
    section = hall.add(file)
    page = await console("pairings", section)
    await fill(page, {"White": "6", "Black": "5"})
    await button(page, "Add the game").click()
    await expect(page.get_by_role("table", name="Byes")).to_have_count(0)
    assert stored(hall, section)["games"][2] == {"round": 5, "board": 3, "white": 6, "black": 5}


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
