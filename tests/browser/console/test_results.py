import json

from playwright.async_api import expect

from tests.browser.chromium import PHONE, TV, in_browser
from tests.browser.console.desk import (
    board,
    button,
    dialog,
    field,
    history,
    key_in,
    lose_the_answer,
    open_page_of_tournament,
    open_tab,
    results,
    stored,
    submit,
    tap_in,
)
from tests.browser.hall import LAST_ROUND, many_games, three_games

pytestmark = in_browser


async def test_a_result_entered_on_the_console_changes_the_displays_banner(
    hall, console, open_page
):
    section = hall.add(three_games())
    display = await open_page(hall.display, TV)
    page = await console("results", section)
    await expect(display.locator(".banner")).to_have_text(LAST_ROUND + "1 clinched, 2 pending")

    await field(page, "Board").press("3")
    await expect(page.locator(".entry .versus")).to_contain_text("Player 5")
    assert results(hall, section) == [None, None, None]
    await page.keyboard.press("w")

    for each in (display, page):
        await expect(each.locator(".banner")).to_have_text(LAST_ROUND + "2 clinched, 1 pending")
    assert results(hall, section) == [None, None, "1-0"]


async def test_undo_forfeits_and_corrections_by_keyboard(hall, console):
    section = hall.add(three_games())
    page = await console("results", section)
    await key_in(page, 9, "w")
    await expect(page.get_by_text("This round has no board 9.")).to_be_visible()
    await page.keyboard.press("Escape")

    await page.keyboard.type("1*2-u3f")
    await dialog(page).get_by_role("button", name="Player 6 wins by forfeit").click()
    await expect(page.locator(".latest")).to_contain_text("Saved: 0F")
    assert results(hall, section) == ["1/2-1/2", None, "0F-1F"]

    await key_in(page, 3, "w")
    await submit(page, "Change to 1\u20130", {"Reason": "The slip was misread"})
    await expect(page.get_by_role("alert").filter(has_text="undone")).to_contain_text("Player 6")
    assert results(hall, section) == ["1/2-1/2", None, "1-0"]
    await button(page, "I have seen this").click()
    await expect(button(page, "I have seen this")).to_have_count(0)

    await open_tab(page, "History")
    await expect(page.locator("tbody tr").filter(has_text="The slip was misread")).to_have_count(1)


async def test_two_clerks_see_each_others_work_and_their_conflict(hall, new_console, invite):
    section = hall.add(three_games())
    first = await new_console("results", section, PHONE, link=invite("Clerk 1"))
    second = await new_console(
        "results", section, PHONE, link=invite("Clerk 2"), failing_requests=True
    )

    await board(second, 2).click()
    await tap_in(first, 2, "Player 3 wins")
    await expect(board(second, 2)).to_contain_text("Clerk 1")
    await dialog(second).get_by_role("button", name="Draw").click()

    conflict = second.get_by_role("alert").filter(has_text="Not saved")
    await expect(conflict).to_contain_text("Clerk 1 has entered 1\u20130.")
    assert results(hall, section) == [None, "1-0", None]

    await button(conflict, "Change to ½\u2013½").click()
    await submit(second, "Change to ½\u2013½", {"Reason": "Both players say so"})
    await expect(board(first, 2)).to_contain_text("Clerk 2")
    await expect(conflict).to_have_count(0)
    assert results(hall, section) == [None, "1/2-1/2", None]


async def test_an_entry_made_offline_is_not_shown_as_saved_until_it_is(hall, new_console):
    section = hall.add(three_games())
    page = await new_console("results", section, PHONE, failing_requests=True)
    await expect(board(page, 1)).to_be_visible()

    await page.context.set_offline(True)
    await tap_in(page, 1, "Player 1 wins")
    await tap_in(page, 3, "Draw")
    await expect(page.get_by_text("2 results are not saved yet")).to_be_visible()
    await expect(board(page, 1)).to_contain_text("Not saved")
    await expect(page.locator(".latest")).to_contain_text("Not saved")
    assert results(hall, section) == [None, None, None]

    await page.context.set_offline(False)
    await expect(page.locator(".latest")).to_contain_text("Saved: ½")
    await expect(page.get_by_text("not saved")).to_have_count(0)
    assert results(hall, section) == ["1-0", None, "1/2-1/2"]


async def test_unsaved_results_outlive_their_tab(hall, new_console):
    section = hall.add(three_games())
    first = await new_console("results", section, failing_requests=True)
    browser, address = first.context, first.url
    await browser.route("**/result", lambda route: route.abort())
    await key_in(first, 1, "wu1d")
    await expect(first.get_by_text("3 results are not saved yet")).to_be_visible()
    await first.close()

    second, third = await browser.new_page(), await browser.new_page()
    for page in (second, third):
        await page.goto(address)
        await expect(board(page, 1)).to_contain_text("Not saved")
    await key_in(third, 2, "b")
    await expect(second.get_by_text("4 results are not saved yet")).to_be_visible()
    await third.close()

    await browser.unroute_all()
    await second.evaluate("dispatchEvent(new Event('online'))")
    await expect(second.locator(".latest")).to_contain_text("Saved: 0")
    assert results(hall, section) == ["1/2-1/2", "0-1", None]
    assert await second.evaluate("localStorage.length") == 0


async def test_results_are_entered_in_a_browser_that_blocks_storage(hall, console):
    section = hall.add(three_games())
    page = await console("results", section)
    await page.add_init_script(
        "for (const name of ['localStorage', 'sessionStorage'])"
        "  Object.defineProperty(window, name, { get() { throw new Error('Blocked'); } });"
    )
    await page.reload()
    await key_in(page, 1, "w")
    await expect(page.locator(".latest")).to_contain_text("Saved: 1")


async def test_a_burst_of_results_is_sent_before_the_boards_are_read_again(hall, console):
    section = hall.add(many_games(8))
    page = await console("results", section)
    await expect(board(page, 8)).to_be_visible()
    held = []
    await page.route("**/boards/1/result", lambda route: held.append(route))
    await key_in(page, 1, "w2w3w4w5w6w7w8w")
    await expect(board(page, 8)).to_contain_text("Saving")
    await page.evaluate("performance.clearResourceTimings()")
    await held[0].continue_()
    await expect(board(page, 8)).to_contain_text("Director")

    names = await page.evaluate("performance.getEntriesByType('resource').map((each) => each.name)")
    asked = [name.rpartition("/")[2] for name in names if name.endswith(("/result", "/boards"))]
    assert asked[:9] == [*["result"] * 8, "boards"]


async def test_a_write_keeps_its_key_though_another_is_answered_meanwhile(hall, console):
    section = hall.add(three_games())
    page = await console("results", section, failing_requests=True)
    await page.route("**/players", lose_the_answer, times=1)
    await page.evaluate(
        """async (path) => {
          const main = document.querySelector("script[type=module]").src;
          const { write } = await import(new URL("kit/service.js", main));
          const add = () => write("POST", `${path}/players`, { name: "Player 7" });
          await Promise.allSettled([add(), write("PATCH", path, { name: "Renamed" })]);
          await add();
        }""",
        f"/api/sections/{section}",
    )
    assert [each["name"] for each in stored(hall, section)["players"]].count("Player 7") == 1


async def test_a_lost_answer_is_retried_under_the_same_key_even_after_a_reload(hall, new_console):
    section = hall.add(three_games())
    page = await new_console("results", section, failing_requests=True)
    page.on("dialog", lambda leaving: leaving.accept())
    keys = []
    page.on("request", lambda sent: keys.append(sent.headers.get("idempotency-key")))

    before = len(history(hall, section))
    await page.route("**/result", lose_the_answer)
    await key_in(page, 2, "b")
    await expect(board(page, 2)).to_contain_text("Not saved")
    await page.reload()
    await expect(board(page, 2)).to_contain_text("Not saved")
    await page.unroute_all(behavior="wait")

    await expect(page.locator(".latest")).to_contain_text("Saved: 0")
    sent = list(filter(None, keys))
    assert len(sent) >= 3
    assert len(set(sent)) == 1
    assert len(history(hall, section)) == before + 1


async def test_a_result_never_lands_on_a_board_that_was_paired_again(hall, console):
    section = hall.add(three_games())
    page = await console("results", section, PHONE, failing_requests=True)
    await tap_in(page, 3, "Draw")
    await expect(button(page, "Undo")).to_be_visible()
    await board(page, 1).click()
    hall.send("PUT", f"/sections/{section}/rounds/5/boards/1", white=2, black=1)
    await dialog(page).get_by_role("button", name="Player 1 wins").first.click()

    await expect(page.get_by_role("alert").filter(has_text="Not saved")).to_be_visible()
    await expect(button(page, "Undo")).to_have_count(0)
    assert results(hall, section) == [None, None, "1/2-1/2"]


async def test_the_keys_name_no_colours_where_the_file_gave_none(hall, console):
    file = three_games()
    file["games"][0]["colours"] = False
    page = await console("results", hall.add(file))
    await expect(page.locator(".keys")).to_contain_text("first name wins")
    await expect(page.locator(".keys")).not_to_contain_text("White")
    await field(page, "Board").fill("1")
    await expect(page.locator(".entry")).to_contain_text("The file gave no colours")
    await field(page, "Board").fill("2")
    await expect(page.locator(".entry")).to_contain_text("Player 3 wins")
    await expect(page.locator(".entry")).not_to_contain_text("no colours")


async def withhold_reports(page):
    def without_reports(socket):
        server = socket.connect_to_server()
        server.on_message(lambda text: json.loads(text)["type"] == "section" or socket.send(text))

    await page.route_web_socket("**/live", without_reports)
    await page.route("**/live", lambda _: None)
    await page.reload()


async def test_results_do_not_wait_for_a_first_report(hall, new_console):
    section = hall.add(three_games())
    page = await new_console("staff")
    await withhold_reports(page)
    await open_page_of_tournament(page, "Open")
    await tap_in(page, 3, "Draw")
    await expect(page.locator(".latest")).to_contain_text("Saved: ½")
    await expect(page.get_by_role("progressbar", name="Working out the prizes")).to_be_visible()
    assert results(hall, section) == [None, None, "1/2-1/2"]


async def test_kept_results_are_not_sent_under_another_name(hall, server, new_console, invite):
    section = hall.add(three_games())
    clerk = await new_console("results", section, link=invite("Clerk 1"), failing_requests=True)
    browser = clerk.context
    await browser.route("**/result", lambda route: route.abort())
    await key_in(clerk, 1, "w")
    await expect(clerk.get_by_text("1 result is not saved yet")).to_be_visible()
    await clerk.close()
    await browser.unroute_all()

    director = await browser.new_page()
    await director.goto(f"{server.signin_link}#/{hall.id}/section/{section}/results")
    await expect(director.get_by_text("Clerk 1 entered it on this device")).to_be_visible()
    assert results(hall, section) == [None, None, None]
    await button(director, "Try again").click()
    await expect(board(director, 1)).to_contain_text("Director")


async def test_late_entries_undo_nobody_elses_work(hall, new_console, invite):
    section = hall.add(three_games())
    page = await new_console("results", section, link=invite("Clerk 1"), failing_requests=True)
    await page.route("**/result", lambda route: route.abort())
    await key_in(page, 1, "wu2b")
    await expect(page.get_by_text("3 results are not saved yet")).to_be_visible()
    hall.enter(section, 1, "1-0")
    hall.enter(section, 2, "0-1")
    hall.server.result(section, 5, 2, None, replaces="0-1", reason="Still playing")
    await page.unroute_all(behavior="wait")
    await page.evaluate("dispatchEvent(new Event('online'))")

    await expect(page.get_by_text("Director has entered 1\u20130.")).to_be_visible()
    await expect(page.get_by_text("newer than this entry")).to_be_visible()
    assert results(hall, section) == ["1-0", None, None]
    await button(page, "Change to 0\u20131").click()
    await expect(board(page, 2)).to_contain_text("Clerk 1")


async def test_a_double_tap_enters_nothing_and_one_press_clears_a_result(hall, console):
    section = hall.add(three_games())
    hall.enter(section, 1, "1-0")
    page = await console("results", section, PHONE)
    await board(page, 2).click()
    await dialog(page).get_by_role("button", name="Draw").dispatch_event("click", {"detail": 2})
    await submit(page, "Close")

    await board(page, 1).click()
    await button(page, "Clear the result").click()
    await expect(field(page, "Reason")).to_be_focused()
    await submit(page, "Clear the result", {"Reason": "Still playing"})
    await expect(page.locator(".latest")).to_contain_text("Saved: no result")
    assert results(hall, section) == [None, None, None]


async def test_a_report_that_fails_is_not_shown_as_being_worked_out(hall, new_console):
    section = hall.add(three_games())
    page = await new_console("staff", failing_requests=True)
    await withhold_reports(page)
    await page.route("**/report", lambda route: route.fulfill(status=500, json={"detail": "Fault"}))
    await open_page_of_tournament(page, "Open")
    await expect(page.get_by_text("could not be worked out")).to_be_visible()
    await tap_in(page, 3, "Draw")
    await expect(page.locator(".latest")).to_contain_text("Saved: ½")
    assert results(hall, section) == [None, None, "1/2-1/2"]


async def test_between_rounds_the_console_asks_for_the_pairings(hall, console):
    section = hall.add(three_games(rounds=6, fully_paired=False))
    page = await console("results", section)
    await key_in(page, 1, "w2w")
    await expect(board(page, 2)).to_contain_text("Director")
    await expect(page.get_by_text("Round 5 is complete")).to_have_count(0)
    await key_in(page, 3, "w")
    await page.get_by_role("link", name="Import the pairings").click()
    await expect(page.get_by_role("heading", name="Import")).to_be_visible()
