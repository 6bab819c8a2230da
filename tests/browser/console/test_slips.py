"""Slips that the console must ask about or refuse in plain words, and never pass in silence."""

import pytest
from playwright.async_api import expect

from tests.browser.chromium import PHONE, in_browser
from tests.browser.console.desk import (
    board,
    button,
    dialog,
    field,
    fill,
    open_page_of_tournament,
    open_tab,
    results,
    stored,
    submit,
    upload,
)
from tests.browser.hall import Hall, three_games

pytestmark = in_browser


async def test_a_revoked_clerk_is_told_that_a_tap_was_not_saved(hall, new_console, invite):
    section = hall.add(three_games())
    link = invite("Clerk 1")
    page = await new_console("results", section, PHONE, link=link, failing_requests=True)
    await board(page, 1).click()
    path = f"/tournaments/{hall.id}/invitations"
    hall.send("DELETE", f"{path}/{hall.send('GET', path)['invitations'][0]['id']}")
    await expect(page.locator("h1")).to_have_text("Sign in")
    await dialog(page).get_by_role("button", name="Draw").click()

    unsaved = page.get_by_role("alert").filter(has_text="Not saved: ½")
    await expect(unsaved).to_contain_text("You are signed out")
    await button(page, "Try again").click()
    await expect(unsaved).to_contain_text("You are signed out")
    assert results(hall, section) == [None, None, None]

    await fill(page, {"Sign-in link or key": invite("Clerk 1")})
    await button(page, "Sign in").click()
    await expect(board(page, 1)).to_be_visible()
    await button(page, "Try again").click()
    await expect(board(page, 1)).to_contain_text("Clerk 1")


async def test_an_invitation_asks_before_it_signs_the_director_out(hall, new_console, invite):
    async def role():
        return await page.evaluate("async () => (await (await fetch('/api/session')).json()).role")

    hall.add(three_games())
    page, link = await new_console("staff"), invite("Clerk 1")
    await page.goto(link)
    assert await role() == "owner"
    await button(page, "Stay signed in").click()
    await expect(page.get_by_role("heading", name="Your tournaments")).to_be_visible()
    await page.goto(link)
    await button(page, "Use the invitation").click()
    await expect(board(page, 1)).to_be_visible()
    assert await role() == "clerk"
    assert "invitation" not in page.url


async def test_a_blank_name_or_an_empty_display_is_not_said_to_be_saved(hall, console):
    section = hall.add(three_games())
    before = hall.send("GET", f"/tournaments/{hall.id}")
    page = await console("settings")
    await fill(page, {"Tournament name": "  "})
    await button(page, "Save").click()
    await expect(page.locator(".field-error")).to_have_text("This should not be blank.")

    await open_page_of_tournament(page, "Screens")
    await fill(page, {"Show every section": False})
    await button(page, "Remove Open").click()
    await button(page, "Update the display").click()
    await expect(page.get_by_text("Choose at least one section")).to_be_visible()

    await open_page_of_tournament(page, "Open")
    await open_tab(page, "Settings")
    await fill(page, {"Section name": " "})
    await button(page, "Save settings").click()
    await expect(page.locator(".field-error")).to_have_text("This should not be blank.")
    await expect(page.locator(".toast")).to_be_empty()
    assert hall.send("GET", f"/tournaments/{hall.id}") == before
    assert stored(hall, section).get("name", "Open") == "Open"


@pytest.mark.parametrize("way", ["rename", "create"])
async def test_a_second_section_of_one_name_is_asked_about(hall, console, way):
    def names():
        return [each["name"] for each in hall.send("GET", f"/tournaments/{hall.id}")["sections"]]

    hall.add(three_games())
    reserve = hall.add(three_games(name="Reserve"))
    page = await (console("settings", reserve) if way == "rename" else console("import"))
    if way == "create":
        await button(page, "Start an empty section").click()
    await fill(page, {"Section name": "open "})
    await button(page, "Save settings" if way == "rename" else "Create section").click()
    await expect(dialog(page)).to_contain_text("A second section named Open?")
    assert names() == ["Open", "Reserve"]
    await submit(page, "Use the same name")
    assert names()[-1] == "open"


async def test_an_imported_copy_says_that_it_is_one(server, hall, console):
    original = Hall(server, f"Rapid {hall.id}")
    archive = server.api.get(f"/api/tournaments/{original.id}/archive").text
    page = await console("overview")
    for mark in ("(copy)", "(copy 2)"):
        await page.get_by_role("link", name="Clinchboard: home").click()
        await page.get_by_text("Import a tournament that Clinchboard exported").click()
        await upload(page, {"rapid.json": archive})
        await expect(page.locator(".event-name")).to_have_text(f"Rapid {hall.id} {mark}")

    by_a_program = server.api.post("/api/archives", files={"file": ("a.json", archive)}).json()
    assert by_a_program["name"] == f"Rapid {hall.id}"
    await page.get_by_role("link", name="Clinchboard: home").click()
    await expect(page.get_by_text(f"/watch/{by_a_program['id']}")).to_be_visible()


async def test_refusals_are_in_a_directors_words(hall, console):
    page = await console("settings", hall.add(three_games()), failing_requests=True)
    await fill(page, {"Number of rounds": "3"})
    await button(page, "Save settings").click()
    await expect(page.locator("form .notice")).to_have_text("Round 5 is past the 3 planned rounds")

    await open_tab(page, "Players")
    await page.get_by_role("button", name="Add players").click()
    await fill(dialog(page), {"Name": "Player 7", "Rating": "unr"})
    await button(dialog(page), "Add").click()
    await expect(dialog(page).locator(".field-error")).to_have_text(
        "Should be a whole number, or blank for an unrated player, not 'unr'"
    )
    await expect(field(page, "Rating")).to_be_focused()
    await submit(page, "Close")
