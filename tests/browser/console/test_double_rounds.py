"""Two games a round, postponed games and re-entries, as staff meet them."""

import re

from playwright.async_api import expect

from tests.browser.chromium import PHONE, in_browser
from tests.browser.console.desk import (
    board,
    button,
    dialog,
    field,
    fill,
    history,
    lose_the_answer,
    results,
    row,
    stored,
    submit,
)
from tests.browser.hall import three_games
from tests.service.double import blitz

pytestmark = in_browser

DRAW = "1/2-1/2"


async def saved(page, words):
    await expect(page.locator(".latest[data-state=saved]")).to_contain_text(words)


async def test_the_board_box_takes_a_game_or_a_score_and_undoes_either(hall, console):
    section = hall.add(blitz())
    page = await console("results", section)
    box = field(page, "Board")
    await box.press_sequentially("1d\n2 .5-1.5\n31-1\n")
    await saved(page, "1\u20131 for Board 3")
    assert results(hall, section) == [DRAW, None, "0-1", DRAW, DRAW, DRAW]
    await expect(board(page, 1)).to_contain_text("1 to play")

    await box.press_sequentially("1 1½-½\n")
    await saved(page, "1½\u2013½ for Board 1")
    assert results(hall, section)[:2] == [DRAW, "0-1"]
    await button(page, "Undo").click()
    await saved(page, "(undo)")
    assert results(hall, section)[:2] == [DRAW, None]

    await box.press_sequentially("1w\n")
    await saved(page, "Board 1, game 2, Player 2 v Player 1")
    await expect(board(page, 1)).to_contain_text("½\u20131½")
    await box.press_sequentially("1 2-0\n")
    await submit(page, "Change to 2\u20130", {"Reason": "Misread"})
    await saved(page, "2\u20130 for Board 1")
    assert results(hall, section)[:2] == ["1-0", "0-1"]


async def test_the_same_result_twice_running_is_asked_about(hall, console):
    section = hall.add(blitz())
    page = await console("results", section)
    await field(page, "Board").press_sequentially("1w\n1w\n")
    await expect(page.locator("dialog[open]")).to_contain_text("game 2")
    await saved(page, "Board 1, game 1")
    assert results(hall, section)[:2] == ["1-0", None]


async def test_a_result_sent_again_stays_on_its_game_and_a_clash_is_asked_about(hall, console):
    section = hall.add(blitz())
    page = await console("results", section, PHONE, failing_requests=True)
    await page.route("**/result", lose_the_answer, times=1)
    await board(page, 1).click()
    game = dialog(page).get_by_role("group", name="Game 1")
    await game.get_by_role("button", name="Player 1 wins").click()
    await saved(page, "Board 1, game 1")
    assert results(hall, section)[:2] == ["1-0", None]
    assert len(history(hall, section)) == 2

    await board(page, 2).click()
    hall.send("PUT", f"/sections/{section}/rounds/2/boards/2/result", result="0-1")
    await dialog(page).get_by_role("button", name="Player 3 wins both").first.click()
    await expect(page.locator(".unsaved")).to_contain_text("has entered 0\u20131 after one game")
    await button(page, "Change to 2\u20130").click()
    await submit(page, "Change to 2\u20130", {"Reason": "Both slips say so"})
    await saved(page, "2\u20130 for Board 2")
    assert results(hall, section)[2:4] == ["1-0", "0-1"]


async def test_an_impossible_score_is_put_right_in_one_step(hall, console, open_page):
    file = three_games()
    file["players"][0]["score"], file["players"][2]["score"] = "7", "5.5"
    section = hall.add(file, "everything")
    watch = await open_page(f"{hall.watch}#/{section}", PHONE)
    await expect(watch.get_by_text("more points than the rounds can give")).to_be_visible()
    page = await console("results", section)
    await button(page, "This section has two games a round").click()
    await expect(watch.get_by_text("more points than the rounds can give")).to_have_count(0)

    await watch.goto(f"{hall.watch}#/{section}/player/1")
    await expect(watch.get_by_text("With 1½ of 2")).to_be_visible()
    await expect(watch.locator(".pairing")).to_have_text([re.compile("Board 1 · 2 games")])
    await watch.goto(f"{hall.watch}#/{section}/what-if")
    for number, score in enumerate(["0\u20132", "2\u20130"]):
        await button(watch.locator(".pairing").nth(number), score).click()
    await expect(watch.locator(".outcome .prospect").first).to_contain_text(
        re.compile("Player 3.*7½ pts.*1,500")
    )


async def test_a_postponed_game_is_marked_and_entered_in_the_last_round(hall, console, open_page):
    section = hall.add(blitz(earlier=("1-0", None)))
    display = await open_page(hall.display)
    await expect(display.get_by_text("There is no result yet for Player 5")).to_be_visible()
    page = await console("results", section)
    await button(page, "It is postponed").click()
    await expect(display.get_by_text("Final round in progress")).to_be_visible()
    await expect(display.locator(".game").first).to_contain_text(re.compile("Round 1.*Postponed"))

    earlier = page.get_by_role("region", name="Still open from round 1")
    await earlier.locator(".board").click()
    game = dialog(page).get_by_role("group", name="Game 2")
    await game.get_by_role("button", name="Player 5 wins").click()
    await saved(page, "Round 1, board 2, game 2")
    await expect(earlier).to_have_count(0)
    assert stored(hall, section)["games"][-1]["result"] == "1-0"


async def test_two_rows_of_one_person_are_told_of_until_the_director_answers(hall, console):
    file = three_games()
    file["players"][5]["member_id"] = "12340006"
    file["players"].append({**file["players"][5], "id": 7, "withdrawn": True})
    section = hall.add(file)
    page = await console("players", section)
    await expect(row(page, "Player 6").last).to_contain_text("Re-entered as #6")
    await button(page, "The same person").click()
    await expect(page.get_by_text("taken for a re-entry")).to_have_count(0)
    assert stored(hall, section)["players"][6]["replaced_by"] == 6


async def test_a_reentry_is_added_linked_and_parted(hall, console):
    section = hall.add(three_games())
    page = await console("players", section)
    await button(page, "Add players").click()
    await fill(dialog(page), {"Name": "Player 6"})
    await button(dialog(page), "Add").click()
    await button(dialog(page), "Add as a re-entry").click()
    await button(dialog(page), "Done").click()
    await expect(row(page, "Player 6").first).to_contain_text("Re-entered as #7")

    await button(page, "Edit Player 6").first.click()
    await submit(page, "Different people")
    await expect(page.get_by_text("Re-entered as")).to_have_count(0)

    for tick in await field(page, "Tick Player 6").all():
        await tick.check()
    await button(page, "Re-entry…").click()
    values = {"The re-entry, which plays on": "6", "Counts as entries": "0.5"}
    await submit(page, "Link the rows", values)
    first, second = stored(hall, section)["players"][5:]
    assert (first["entry_weight"], second["replaced_by"]) == ("0.5", 6)
