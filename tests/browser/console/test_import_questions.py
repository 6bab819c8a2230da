"""An import's preview while things change under it, and players who are in twice."""

import json

from playwright.async_api import expect

from tests.browser.chromium import PHONE, in_browser
from tests.browser.console.desk import (
    button,
    dialog,
    field,
    fill,
    results,
    stored,
    submit,
    upload,
)
from tests.browser.hall import three_games

pytestmark = in_browser


def finished(**fields):
    file = three_games(**fields)
    return json.dumps({**file, "games": [{**game, "result": "0-1"} for game in file["games"]]})


async def test_a_preview_follows_ticks_and_results_that_are_entered_meanwhile(hall, console):
    section = hall.add(three_games())
    hall.enter(section, 1, "1-0")
    page = await console("import")
    await upload(page, {"open.json": finished()})
    changes = page.locator(".bullets li")
    await expect(changes).to_have_count(2)
    await page.get_by_role("checkbox", name="Player 1 v Player 2").check()
    await expect(changes.first).to_contain_text("1-0 corrected to 0-1")

    hall.enter(section, 2, "1-0")
    await expect(page.get_by_text("entered since you opened this preview")).to_be_visible()
    await expect(page.get_by_role("checkbox", name="Player 3 v Player 4")).to_be_visible()
    await expect(changes).to_have_count(2)


async def test_a_result_that_comes_as_import_is_pressed_is_asked_about(hall, console):
    section = hall.add(three_games())
    page = await console("import")
    await upload(page, {"open.json": finished()})

    async def after_a_result(route):
        hall.enter(section, 2, "1-0")
        await route.continue_()

    await page.route("**/imports", after_a_result, times=1)
    await button(page, "Import").click()
    await expect(page.get_by_text("except where something entered meanwhile")).to_be_visible()
    assert results(hall, section) == ["0-1", "1-0", "0-1"]
    await page.get_by_role("checkbox", name="Player 3 v Player 4").check()
    await button(page, "Import").click()
    await expect(page.get_by_text("1 section imported.")).to_be_visible()
    assert results(hall, section) == ["0-1"] * 3


async def test_a_new_section_minds_what_others_have_imported(hall, console):
    hall.add({"name": "Open", "players": [{"id": 1, "name": "Guest"}]})
    page = await console("import")
    await upload(page, {"open.json": finished()})
    await expect(page.get_by_text("Another section is named Open")).to_be_visible()
    await fill(page, {"Section name": "Reserve"})
    await expect(page.get_by_text("Another section is named")).to_have_count(0)

    section = hall.add(three_games(name="Main"))
    await expect(field(page, "Goes into")).to_have_value(section)
    await button(page, "Import").click()
    await expect(page.get_by_text("1 section imported.")).to_be_visible()
    assert results(hall, section) == ["0-1"] * 3


async def test_a_short_name_is_asked_about_before_anything_is_imported(hall, console):
    section = hall.add(three_games())
    hall.send("POST", f"/sections/{section}/players", name="Sev Latecomer")
    players = [*three_games()["players"], {"id": 7, "name": "Latecomer, Seventh", "rating": 1250}]
    page = await console("import", size=PHONE)
    await upload(page, {"open.json": json.dumps(three_games(players=players))})
    await expect(page.get_by_text("Is this the same person?")).to_be_visible()
    await expect(button(page, "Import")).to_be_disabled()
    assert await page.evaluate("document.documentElement.scrollWidth") <= PHONE[0]

    await button(page, "No, add them").click()
    await expect(page.locator(".bullets")).to_contain_text("Added Latecomer, Seventh")
    await button(page, "Yes").click()
    await expect(page.locator(".bullets")).to_contain_text("name set to Latecomer, Seventh")
    await button(page, "Import").click()
    await expect(page.get_by_text("1 section imported.")).to_be_visible()
    assert stored(hall, section)["players"][6:] == players[6:]


async def test_a_doubtful_player_is_asked_about_and_two_rows_are_merged(hall, console):
    section = hall.add(three_games())
    page = await console("players", section)
    await button(page, "Add players").click()
    await fill(dialog(page), {"Name": "Player 2", "Pairing number": "3", "Points so far": "7"})
    await button(dialog(page), "Add").click()
    for words in ("in this section already", "pairing number 3", "more than 5 rounds"):
        await expect(dialog(page)).to_contain_text(words)
    assert len(stored(hall, section)["players"]) == 6

    await fill(dialog(page), {"Pairing number": "", "Points so far": "", "Tags": "club"})
    await button(dialog(page), "Add").click()
    await button(dialog(page), "Add anyway").click()
    await expect(dialog(page)).to_contain_text("Player 2 is added.")
    await button(dialog(page), "Done").click()

    await expect(field(page, "Tick Player 2")).to_have_count(2)
    for box in await field(page, "Tick Player 2").all():
        await box.check()
    await button(page, "Merge…").click()
    await submit(page, "Merge", {"Keep the name and rating of": "2"})
    assert [each.get("tags") for each in stored(hall, section)["players"]][1::4] == [["club"], None]
    await expect(field(page, "Tick Player 2")).to_have_count(1)


async def test_several_tags_for_several_players(hall, console):
    section = hall.add(three_games())
    page = await console("players", section)
    for change, typed, tags in [
        ("tag", "senior, club", ["senior", "club"]),
        ("untag", "Club,senior", None),
    ]:
        await field(page, "Tick Player 1").check()
        await button(page, "Change…").click()
        await submit(page, "Change them", {"Change": change, "Tag": typed})
        assert stored(hall, section)["players"][0].get("tags") == tags
        await expect(page.get_by_role("table").get_by_text("senior")).to_have_count(int(bool(tags)))


async def test_a_scored_bye_goes_only_on_a_second_click(hall, console):
    section = hall.add(three_games(games=[], byes=[{"round": 1, "player": 1, "points": "1"}]))
    page = await console("pairings", section)
    await button(page, "Remove the bye of Player 1").click()
    await expect(dialog(page)).to_contain_text("Their score loses")
    assert len(stored(hall, section)["byes"]) == 1
    await submit(page, "Remove")
    assert "byes" not in stored(hall, section)


async def test_a_game_missing_from_an_earlier_round_is_shown_with_the_awards(hall, console):
    earlier = [{"round": 4, "white": n, "black": n + 2, "result": "1-0"} for n in (1, 2)]
    file = json.loads(finished())
    page = await console("awards", hall.add({**file, "games": [*earlier, *file["games"]]}))
    await expect(
        page.get_by_text("round 4 has no game or bye for Player 5 and").first
    ).to_be_visible()
