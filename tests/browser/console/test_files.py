import json
import re

from playwright.async_api import expect

from tests.browser.chromium import in_browser
from tests.browser.console.desk import (
    board,
    button,
    dialog,
    field,
    fill,
    lose_the_answer,
    open_page_of_tournament,
    results,
    upload,
)
from tests.browser.hall import LAST_ROUND, three_games

pytestmark = in_browser


async def test_several_files_become_several_sections_once(hall, console):
    page = await console("import", failing_requests=True)
    await upload(page, {"broken.json": '{"players": [{"id": 1}]}'})
    await expect(page.get_by_role("alert").filter(has_text="broken.json")).to_contain_text("name")

    files = {f"{name}.json": json.dumps(three_games(name=name)) for name in ("Open", "Reserve")}
    await upload(page, files)
    await page.route("**/imports", lose_the_answer, times=1)
    await button(page, "Import 2 sections").click()
    await expect(page.get_by_text("The server did not answer")).to_be_visible()
    await button(page, "Import 2 sections").click()
    await expect(page.locator(".cards h2")).to_have_text(["Open", "Reserve"])


async def test_a_newer_file_shows_its_difference_and_asks_before_overruling(hall, console):
    section = hall.add(three_games())
    hall.enter(section, 1, "1-0")
    hall.enter(section, 2, "1-0")
    newer = three_games()
    for game in newer["games"]:
        game["result"] = "0-1"
    page = await console("import")
    await upload(page, {"open.json": json.dumps(newer)})

    await expect(field(page, "Goes into")).to_have_value(section)
    await expect(page.locator(".bullets li")).to_contain_text(["Player 5"])
    await page.get_by_role("checkbox", name="Player 3").check()
    assert results(hall, section) == ["1-0", "1-0", None]
    await button(page, "Import").click()
    await expect(page.get_by_text("1 section imported.")).to_be_visible()
    assert results(hall, section) == ["1-0", "0-1", "0-1"]


async def test_a_report_is_copied_downloaded_and_printed_with_its_banner(hall, new_console):
    section = hall.add(three_games())
    hall.add(three_games(name="Reserve"))
    page = await new_console("awards", section, permissions=["clipboard-read"])
    # As on the plain HTTP of a hall's network.
    await page.evaluate("""() => {
        window.board = navigator.clipboard;
        delete Navigator.prototype.clipboard;
        delete Crypto.prototype.randomUUID;
    }""")
    await button(page, "Print or export").click()
    await expect(field(page, "As text")).not_to_have_value("")
    await button(page, "Copy").click()
    copied = await page.evaluate("board.readText()")
    assert LAST_ROUND in copied
    assert "Player 1" in copied

    await dialog(page).get_by_text("Columns").click()
    await fill(dialog(page), {"Of": "All sections", "Format": "csv", "Rating": False})
    await expect(field(page, "As text")).to_have_value(re.compile("Reserve"))
    async with page.expect_download() as download:
        await page.get_by_role("link", name="Download").click()
    sheet = (await (await download.value).path()).read_text("utf-8-sig")
    assert "Reserve" in sheet
    assert "Rating" not in sheet

    async with page.expect_popup() as popup:
        await button(page, "Print or PDF").click()
    await expect((await popup.value).locator("body")).to_contain_text(LAST_ROUND)


async def test_quick_changes_to_a_slow_report_ask_for_one_at_a_time(hall, console):
    page = await console("awards", hall.add(three_games()))
    held = []
    await page.route("**/export?*", lambda route: held.append(route))
    async with page.expect_request("**/export?*"):
        await button(page, "Print or export").click()
    for kind in ("pending", "standings", "setup"):
        await fill(dialog(page), {"Report": kind})
    assert len(held) == 1

    async with page.expect_request("**/export?kind=setup*"):
        await held[0].continue_()


async def test_a_tournament_is_exported_and_imported_with_its_history(hall, console):
    hall.enter(hall.add(three_games()), 3, "1-0")
    page = await console("settings")
    async with page.expect_download() as download:
        await page.get_by_role("link", name="Export the tournament").click()
    await page.get_by_role("link", name="Clinchboard: home").click()
    await field(page, "Exported tournament").set_input_files(await (await download.value).path())

    await expect(page.get_by_text("is a separate copy")).to_be_visible()
    await open_page_of_tournament(page, "Open")
    assert hall.id not in page.url
    await expect(board(page, 3)).to_contain_text("1\u20130")


async def test_a_watched_file_is_followed_and_a_broken_one_warns(server, console):
    file = server.watch_folder / "open.json"
    file.write_text(json.dumps(three_games()))
    page = await console("import", failing_requests=True)
    await fill(page, {"File to watch": "open.json"})
    await button(page, "Watch this file").click()
    await expect(page.get_by_role("link", name="Open 3 games left")).to_be_visible()

    file.write_text('{"players": [')
    await open_page_of_tournament(page, "Overview")
    await expect(page.locator(".notice")).to_contain_text("open.json")


async def test_the_director_says_which_column_is_which_and_that_rounds_are_double(hall, console):
    text = "Nro;Osallistuja;Vahvuusluku;Kierros 1\n1;Player 1;1500;A2\n2;Player 2;1400;A1\n"
    page = await console("import", failing_requests=True)
    await upload(page, {"blitz.csv": text})
    await field(dialog(page), "Osallistuja").select_option("Name")
    await field(dialog(page), "Vahvuusluku").select_option("Rating")
    await button(page, "Read the file").click()
    await expect(page.get_by_text("2 players · round 1 · 1 open game")).to_be_visible()
    await page.get_by_role("checkbox", name="Two games a round").check()
    await expect(page.get_by_text("two games a round · 2 open games")).to_be_visible()
    await button(page, "Which column is which").click()
    await expect(field(dialog(page), "Vahvuusluku")).to_have_value("rating")
