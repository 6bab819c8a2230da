import json

from playwright.async_api import expect

from tests.browser.chromium import PHONE, TV, in_browser
from tests.browser.hall import LAST_ROUND, Hall, three_games
from tests.browser.network import network_to
from tests.service.running import Running

pytestmark = in_browser

BEFORE = LAST_ROUND + "1 clinched, 2 pending"
AFTER = LAST_ROUND + "2 clinched, 1 pending"
STALE = "This may be out of date"
A_WHILE = 7_000
"""Milliseconds to skip instead of sitting them out: past a poll, but short of any time-out."""


async def test_both_pages_outlast_a_restart_of_the_server(own_server, open_page):
    hall = Hall(own_server)
    section = hall.add(three_games())
    unreliable = {"failing_requests": True, "clock": True}
    display = await open_page(hall.display, TV, **unreliable)
    phone = await open_page(f"{hall.watch}#/{section}/standings", PHONE, **unreliable)
    await expect(display.locator(".banner")).to_have_text(BEFORE)
    await expect(phone.locator("tbody .money")).to_have_text(["1,500"])

    own_server.stop()
    for page in (display, phone):
        await expect(page.get_by_role("alert")).to_contain_text(STALE)
        await expect(page.locator(".banner")).to_have_text(BEFORE)

    own_server.start()
    hall.enter(section, 3, "1-0")
    for page in (display, phone):
        await page.clock.fast_forward(A_WHILE)
        await expect(page.locator(".banner")).to_have_text(AFTER)
        await expect(page.locator(".link-state")).to_have_text("Live")
        await expect(page.get_by_text(STALE)).to_have_count(0)
    await expect(phone.locator("tbody .money")).to_have_text(["1,500", "60"])


async def test_it_polls_while_sockets_are_blocked(server, hall, open_page):
    section = hall.add(three_games())
    async with network_to(server.url) as network:
        network.blocks_sockets = True
        address = f"{network.url}/watch/{hall.id}"
        page = await open_page(address, PHONE, failing_requests=True, clock=True)
        await expect(page.locator(".banner")).to_have_text(BEFORE)
        hall.enter(section, 3, "1-0")
        hall.report(section)
        await page.clock.fast_forward(A_WHILE)
        await expect(page.locator(".banner")).to_have_text(AFTER)
        await expect(page.locator(".link-state")).to_have_text("Live, with a delay")
        await expect(page.get_by_text(STALE)).to_have_count(0)

        network.blocks_sockets = False
        await page.clock.fast_forward(A_WHILE)
        await expect(page.locator(".link-state")).to_have_text("Live")


async def test_it_notices_a_link_that_died_silently(server, hall, open_page):
    section = hall.add(three_games())
    async with network_to(server.url) as network:
        address = f"{network.url}/display/{hall.id}"
        page = await open_page(address, TV, failing_requests=True, clock=True)
        await expect(page.locator(".link-state")).to_have_text("Live")
        await expect(page.locator(".banner")).to_have_text(BEFORE)

        network.silent = True
        hall.enter(section, 3, "1-0")
        await page.clock.fast_forward(26_000)
        await expect(page.get_by_role("alert")).to_contain_text(STALE)
        await expect(page.locator(".banner")).to_have_text(BEFORE)

        network.silent = False
        await page.clock.fast_forward(10_000)
        await expect(page.locator(".banner")).to_have_text(AFTER)
        await expect(page.get_by_text(STALE)).to_have_count(0)


async def test_it_goes_backwards_only_with_a_new_epoch(hall, open_page):
    """A real server never sends an older version, so here the test plays the socket's far end."""
    section = hall.add(three_games())

    def messages():
        hall.report(section)
        return hall.send("GET", f"/tournaments/{hall.id}/live?view=public")["messages"]

    older = messages()
    hall.enter(section, 3, "1-0")
    newer = messages()
    sockets = []

    def greet(socket):
        sockets.append(socket)
        for message in newer:
            socket.send(json.dumps(message))

    page = await open_page("about:blank", TV)
    await page.route_web_socket("**/live*", greet)
    await page.goto(hall.display)
    await expect(page.locator(".link-state")).to_have_text("Live")
    await expect(page.locator(".banner")).to_have_text(AFTER)

    for message in [*older, {**newer[0], "display_text": "All delivered"}]:
        sockets[-1].send(json.dumps(message))
    await expect(page.get_by_text("All delivered")).to_be_visible()
    await expect(page.locator(".banner")).to_have_text(AFTER)

    refined = {**newer[-1], "refined": True, "banner": LAST_ROUND + "3 clinched, 0 pending"}
    for message in [refined, newer[-1], {**newer[0], "display_text": "Delivered again"}]:
        sockets[-1].send(json.dumps(message))
    await expect(page.get_by_text("Delivered again")).to_be_visible()
    await expect(page.locator(".banner")).to_have_text(refined["banner"])

    for message in older:
        sockets[-1].send(json.dumps({**message, "epoch": "restored"}))
    await expect(page.locator(".banner")).to_have_text(BEFORE)


FAILS_WITH_TWO_GAMES_OPEN = """
from clinch_service.reporting.reporter import Reporter
render = Reporter._render
Reporter._render = lambda self, ledger, *more: (
    1 / 0 if len(ledger.section.open_games) == 2 else render(self, ledger, *more)
)
"""


async def test_a_report_that_fails_is_not_left_to_pass_for_the_latest(tmp_path, open_page):
    with Running(tmp_path / "hall.db", prelude=FAILS_WITH_TWO_GAMES_OPEN) as server:
        hall = Hall(server)
        section = hall.add(three_games())
        display = await open_page(hall.display, TV, failing_requests=True)
        phone = await open_page(f"{hall.watch}#/{section}", PHONE, failing_requests=True)
        await expect(phone.locator(".winners li")).to_have_count(1)

        server.result(section, 5, 3, "1-0")
        for page in (display, phone):
            await expect(page.get_by_role("alert")).to_contain_text("Out of date: Open.")
            await expect(page.locator(".banner")).to_have_text(BEFORE)

        server.result(section, 5, 1, "1-0")
        for page in (display, phone):
            await expect(page.get_by_role("alert")).to_be_empty()
