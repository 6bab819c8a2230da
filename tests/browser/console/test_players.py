from playwright.async_api import expect

from tests.browser.chromium import in_browser
from tests.browser.console.desk import button, dialog, field, fill, open_tab, stored, submit
from tests.browser.hall import LAST_ROUND, three_games

pytestmark = in_browser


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


async def test_many_players_are_changed_at_once(hall, console):
    file = three_games()
    file["players"][0] |= {"name": "Player 1 Søren", "tags": ["club"]}
    file["players"][1] |= {"tags": ["club", "senior"]}
    section = hall.add(file)
    page = await console("players", section, failing_requests=True)
    search = field(page, "Find a player or tag")

    async def change_the_club(values):
        await field(page, "Tick all 2 players").check()
        await button(page, "Change…").click()
        await submit(page, "Change them", values)

    await search.fill("club")
    await change_the_club({"Change": "tag", "Tag": "Senior"})
    await expect(page.locator("tbody .tag")).to_have_text(["club", "Senior"] * 2)
    await change_the_club({"Change": "limit", "Prize limit": "50"})

    await search.fill("soren")
    await field(page, "Tick Player 1 Søren").check()
    await button(page, "Change…").click()
    await fill(dialog(page), {"Change": "limit", "Prize limit": "lots"})
    await button(page, "Change them").click()
    await expect(field(page, "Prize limit")).to_have_attribute("aria-invalid", "true")
    await submit(page, "Change them", {"Change": "withdraw"})

    players = stored(hall, section)["players"][:3]
    assert [(each.get("limit"), each.get("withdrawn")) for each in players] == [
        ("50", True),
        ("50", None),
        (None, None),
    ]
