"""Whatever is typed at the Board box enters what was meant, or nothing."""

from playwright.async_api import expect

from clinch import Result
from clinch.section.results import _SPELLINGS
from tests.browser.chromium import in_browser
from tests.browser.console.desk import (
    board,
    button,
    dialog,
    field,
    history,
    results,
    tap_in,
)
from tests.browser.hall import many_games, three_games

pytestmark = in_browser

LONGER_THAN_ANY_PAUSE = 5_000


async def at_the_box(hall, new_console, games):
    """A console whose clock stands still, so that a pause in the typing is the test's to make."""
    section = hall.add(many_games(games))
    page = await new_console("results", section, clock=True)
    await expect(field(page, "Board")).to_be_focused()
    await page.clock.pause_at(await page.evaluate("Date.now() / 1000 + 2"))
    return section, page


async def type_and_wait(page, text):
    await page.keyboard.type(text)
    await page.clock.run_for(LONGER_THAN_ANY_PAUSE)


async def entered(page, hall, section, last):
    """Results go in order, so once a draw on the `last` board is in, all that came before it is."""
    await page.clock.resume()
    await page.keyboard.press("Escape")
    await page.keyboard.type(f"{last}d\n")
    await expect(board(page, last)).to_contain_text("Director")
    return {n: each for n, each in enumerate(results(hall, section)[:-1], 1) if each}


async def test_written_results_land_on_their_own_board(hall, new_console):
    section, page = await at_the_box(hall, new_console, 41)
    for text in ("1 1-0", "2 0-1", "3 ½-½", "4. 0.5 - 0.5", "5 1:0 6 0-1/2", "7 1-0F"):
        await type_and_wait(page, text)
    await page.keyboard.type("81-0")
    await expect(page.get_by_text("Press Enter for 1\u20130 on board 8.")).to_be_visible()
    await page.keyboard.press("Enter")
    expected = {1: "1-0", 2: "0-1", 3: "1/2-1/2", 4: "1/2-1/2", 5: "1-0", 6: "0-1/2", 7: "1F-0F"}
    expected[8] = "1-0"
    for number, text in enumerate([*Result, *_SPELLINGS], 12):
        await page.keyboard.type(f"{number} {text}\n")
        expected[number] = Result.parse(text)
    assert await entered(page, hall, section, 41) == expected


async def test_stray_text_changes_nothing(hall, new_console):
    section, page = await at_the_box(hall, new_console, 12)
    await type_and_wait(page, "5w")
    before = ["1-0", "0-1", "1/2-1/2", "1 - 0", "10-1", "2-0", "2-1", "3.5", "3 2-0", "99 1-0"]
    for text in (*before, "Paul", "Ursula", "U1800", "3Brown", "3 Walter", "3Fred", "4Wu", "7 d4"):
        await type_and_wait(page, text)
        await expect(page.locator(".entry")).to_contain_text(
            ("no board", "Nothing is saved")[text not in ("99 1-0", "U1800")]
        )
        await page.keyboard.press("Escape")
    await page.keyboard.type("Ur")
    await page.keyboard.press("Backspace")
    await page.clock.run_for(LONGER_THAN_ANY_PAUSE)
    await page.keyboard.press("Escape")
    await page.get_by_role("heading", name="Open").click()
    await type_and_wait(page, "Suzuki")
    assert await entered(page, hall, section, 12) == {5: "1-0"}
    assert len(history(hall, section)) == 3


async def test_the_number_pad_still_needs_no_enter_and_a_slow_1_0_is_no_loss(hall, new_console):
    section, page = await at_the_box(hall, new_console, 13)
    for text in ("2-3+4*10-11-12-", "Smith", "5w", "99w6b", "1-", "0"):
        await type_and_wait(page, text)
    await expect(field(page, "Board")).to_have_value("1-0")
    assert await entered(page, hall, section, 13) == {
        **dict.fromkeys([2, 6, 10, 11, 12], "0-1"),
        **{3: "1-0", 4: "1/2-1/2", 5: "1-0"},
    }


async def test_a_key_that_is_waiting_outlives_a_reload_or_a_change_of_tab(hall, new_console):
    section, page = await at_the_box(hall, new_console, 3)
    page.on("dialog", lambda leaving: leaving.accept())
    await page.keyboard.type("1w")
    await page.reload()
    await page.clock.resume()
    await expect(board(page, 1)).to_contain_text("Director")
    await field(page, "Board").press_sequentially("2b")
    await page.evaluate("location.hash = location.hash.replace('results', 'history')")
    await expect(page.locator("tbody tr")).to_have_count(3)
    assert results(hall, section) == ["1-0", "0-1", None]


async def test_u_undoes_after_a_mouse_entry_and_after_a_reload(hall, new_console):
    section = hall.add(three_games())
    page = await new_console("results", section)
    await tap_in(page, 1, "Draw")
    await expect(board(page, 1)).to_contain_text("Director")
    await page.keyboard.press("u")
    await expect(page.locator(".latest")).to_contain_text("Saved (undo)")

    await tap_in(page, 2, "Draw")
    await expect(board(page, 2)).to_contain_text("Director")
    await page.reload()
    await expect(button(page, "Undo")).to_be_visible()
    await page.keyboard.press("u")
    await expect(page.locator(".latest")).to_contain_text("Saved (undo)")
    await page.keyboard.type("u\n")
    await expect(page.get_by_text("There is nothing to undo.")).to_be_visible()
    assert results(hall, section) == [None, None, None]


async def test_the_dialogs_have_keys(hall, console):
    section = hall.add(many_games(7))
    page = await console("results", section)
    await field(page, "Board").focus()
    for number, key in enumerate("wbnzhj", 1):
        await page.keyboard.type(f"{number}f\n")
        await expect(dialog(page).locator("kbd")).to_have_text(list("WBNZHJ"))
        await page.keyboard.type(key + "\n" * (number > 1))
        await expect(dialog(page)).to_have_count(0)
    await board(page, 7).click()
    await expect(dialog(page)).to_be_visible()
    await page.keyboard.type("Brown\nd\n")
    await expect(board(page, 7)).to_contain_text("Director")
    assert results(hall, section) == ["1F-0F", "0F-1F", "0F-0F", "0-0", "1/2-0", "0-1/2", "1/2-1/2"]

    await page.keyboard.type("7f\n")
    await expect(dialog(page)).to_be_visible()
    await page.keyboard.type("b\nWhite never came\n")
    await expect(page.locator(".latest")).to_contain_text("Saved: 0F")
    assert results(hall, section)[-1] == "0F-1F"
