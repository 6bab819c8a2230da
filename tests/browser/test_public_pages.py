"""What holds for the display and the spectator page alike."""

import json

import pytest
from playwright.async_api import expect

from tests.browser.chromium import PHONE, TV, accessibility_faults, in_browser, overflows_sideways
from tests.browser.hall import Hall, many_winners, three_games

pytestmark = in_browser

MARKUP = """<img src=x onerror=alert(1)></p><b id="injected">"'&amp;${1}"""
SHOWN_BY_TAB = {
    "": ".winners",
    "/standings": ".standings",
    "/prizes": ".prize-lists",
    "/games": ".games",
    "/what-if": ".what-if",
    "/player/1": ".verdict",
}


@pytest.mark.parametrize("screen", ["display", "watch"])
async def test_an_unknown_or_empty_tournament_is_explained(server, hall, open_page, screen):
    page = await open_page(f"{server.url}/{screen}/unknown", failing_requests=True)
    await expect(page.get_by_text("No such tournament")).to_be_visible()
    await page.goto(f"{server.url}/{screen}/{hall.id}")
    await expect(page.get_by_text("No sections yet")).to_be_visible()
    hall.add(three_games())
    await expect(page.locator("main")).to_contain_text("1,500")


async def test_names_stay_text_and_long_ones_fit(server, open_page):
    name = MARKUP + "W" * 100
    hall = Hall(server, name)
    file = three_games(name=name)
    for player in file["players"]:
        player["name"] = name
    file["prizes"][0]["trophies"] = [name]
    file["prizes"][1]["name"] = name
    section = hall.add(file, public_view="everything")
    hall.announce(display_text=name)

    display = await open_page(hall.display, TV)
    await expect(display.locator("h1, .award bdi, .announcement")).to_have_text([name] * 3)
    await expect(display.locator(".award .money")).to_be_in_viewport(ratio=1)
    await expect(display.locator("#injected")).to_have_count(0)

    phone = await open_page(hall.watch, PHONE)
    await phone.get_by_label("Find a player").fill("onerror")
    await expect(phone.locator(".found bdi")).to_have_text([name] * 6)
    for tab, shown in SHOWN_BY_TAB.items():
        await phone.goto(f"{hall.watch}#/{section}{tab}")
        await expect(phone.locator(shown)).to_contain_text(name)
        await expect(phone.locator("#injected")).to_have_count(0)
        assert not await overflows_sideways(phone), tab


async def test_axe_finds_no_serious_fault_on_the_display(hall, open_page):
    section = hall.add(three_games())
    hall.announce(display_text="Prize-giving at 6")
    page = await open_page(hall.display, TV)
    await expect(page.locator(".award")).to_have_count(1)
    hall.enter(section, 3, "1-0")
    await expect(page.locator(".fresh")).to_have_count(1)
    assert await accessibility_faults(page) == []

    finished = hall.add(many_winners(20))
    hall.lock(finished)
    await page.goto(f"{hall.display}?section={finished}")
    await expect(page.locator(".banner")).to_have_text("FINAL AWARDS")
    assert await accessibility_faults(page) == []


async def test_axe_finds_no_serious_fault_on_the_spectator_page(hall, open_page):
    section = hall.add(three_games(), public_view="everything")
    hall.lock(hall.add(many_winners(2) | {"name": "Reserve"}))
    page = await open_page(hall.watch, PHONE)
    await page.get_by_label("Find a player").fill("player 6")
    await expect(page.locator(".found li")).to_have_count(1)
    assert await accessibility_faults(page) == []
    await page.get_by_label("Find a player").clear()
    for tab, shown in SHOWN_BY_TAB.items():
        await page.goto(f"{hall.watch}#/{section}{tab}")
        await expect(page.locator(shown)).to_be_visible()
        assert await accessibility_faults(page) == [], tab


async def test_a_section_of_1200_players(shared, hall, open_page):
    section = hall.add(json.loads((shared / "positions/festival-all.json").read_text()))
    hall.change(section, clinch_limit=10)
    display = await open_page(hall.display, TV)
    await expect(display.locator(".boards li")).to_have_count(600)
    await expect(display.locator(".boards .page")).to_be_visible()
    second = display.locator(".boards li").nth(1)
    await display.evaluate("document.fonts.ready")
    place = await second.bounding_box()
    hall.enter(section, 1, "1-0", round_=9)
    await expect(display.locator(".boards li").first).to_be_hidden()
    assert await second.bounding_box() == place

    phone = await open_page(f"{hall.watch}#/{section}/standings", PHONE)
    for rows in (100, 400):
        await expect(phone.locator("tbody tr")).to_have_count(rows)
        await phone.get_by_role("button", name="Show more").click()
    await expect(phone.locator("tbody tr")).to_have_count(1200)


async def test_thirty_sections_share_one_socket(hall, open_page):
    sections = [hall.add(three_games(name=f"Section {number}")) for number in range(1, 31)]
    phone = await open_page("about:blank", PHONE)
    sockets = []
    phone.on("websocket", lambda socket: sockets.append(socket.url))
    await phone.goto(hall.watch)
    await expect(phone.locator(".banner")).to_have_count(30)
    hall.enter(sections[-1], 3, "1-0")
    await expect(phone.locator(".banner").last).to_contain_text("2 clinched")
    assert len(sockets) == 1

    display = await open_page(hall.display, TV)
    await expect(display.locator(".up-next")).to_contain_text("of 30")
    await display.get_by_role("button", name="Previous section").click()
    await expect(display.locator("h1")).to_have_text("Section 30")


async def test_figures_are_written_as_players_write_them(hall, open_page):
    cases = [
        ("money", ["1500.00"], "1,500"),
        ("money", ["33.30"], "33.30"),
        ("money", ["60", True], "60.00"),
        ("money", ["999999999.99"], "999,999,999.99"),
        ("moneyRange", ["0.00", "0.00"], "nothing"),
        ("moneyRange", ["0.00", "62.50"], "up to 62.50"),
        ("moneyRange", ["150.00", "200.00"], "150 to 200"),
        ("score", ["0"], "0"),
        ("score", ["0.5"], "½"),
        ("score", ["3.5"], "3½"),
        ("points", ["1"], "1 pt"),
        ("listed", [["A, a", "B, b", "C, c", "D, d"], 3], "A, a; B, b and 2 more"),
    ]
    page = await open_page(hall.watch)
    written = await page.evaluate(
        """async (cases) => {
            const format = await import("/static/shared/format.js");
            return cases.map(([name, values]) => format[name](...values));
        }""",
        cases,
    )
    assert written == [expected for *_, expected in cases]
