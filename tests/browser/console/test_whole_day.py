"""From an empty database to paid and locked awards, through the pages alone."""

from playwright.async_api import expect

from tests.browser.chromium import PHONE, TV, in_browser
from tests.browser.console.desk import (
    board,
    button,
    dialog,
    field,
    fill,
    key_in,
    open_page_of_tournament,
    open_tab,
    row,
    save_prizes,
    submit,
    tap_in,
)
from tests.browser.hall import AWAITING_LOCK, IN_PROGRESS, LAST_ROUND
from tests.browser.network import network_to

pytestmark = in_browser

CROSSTABLE = """\
No,Name,Rating,Rd 1,Rd 2,Rd 3,Total
1,Player 1,2100,W4,W2,W3,3
2,Player 2,2000,W5,L1,A6,1
3,Player 3,1900,W6,W5,L1,2
4,Player 4,1850,L1,D6,A5,0.5
5,Player 5,1700,L2,L3,A4,0
6,Player 6,1600,L3,D4,A2,0.5
"""


async def banners_say(text, *pages):
    for page in pages:
        await expect(page.locator(".banner")).to_contain_text(text)


async def set_up(director):
    await fill(director, {"Tournament name": "Simulated Club Night"})
    await button(director, "Create tournament").click()
    await fill(director, {"Crosstable, standings or pairings": CROSSTABLE})
    await button(director, "Read the text").click()
    await fill(director, {"Section name": "Open"})
    await button(director, "Import").click()

    await fill(director, {"Prize announcement": "$$G 200-100-50, U1800 $40, free parking"})
    await expect(director.get_by_text("Total: 390")).to_be_visible()
    await expect(director.get_by_text("“free parking”")).to_be_visible()
    await button(director, "Use these prizes").click()
    await save_prizes(director)


async def invite_a_clerk(director):
    await open_page_of_tournament(director, "Staff")
    await fill(director, {"Name": "Clerk 1"})
    await button(director, "Make an invitation").click()
    await expect(dialog(director).get_by_role("img")).to_be_visible()
    link = await field(director, "Invitation link").input_value()
    await submit(director, "Close")
    return link


async def test_a_directors_whole_day(own_server, open_page):
    async with network_to(own_server.url) as wifi:
        wifi.blocks_sockets = True
        director = await open_page(f"{own_server.url}/director", failing_requests=True)
        await fill(director, {"Sign-in link or key": own_server.signin_link})
        await button(director, "Sign in").click()
        await set_up(director)

        address = await director.get_by_role("link", name="Open display").get_attribute("href")
        display = await open_page(own_server.url + address, TV, failing_requests=True)
        watch = wifi.url + address.replace("display", "watch")
        phone = await open_page(watch, PHONE, failing_requests=True)
        everyone = (director, display, phone)
        await banners_say(IN_PROGRESS, *everyone)
        await button(director, "Yes, it is the last").click()
        await banners_say(LAST_ROUND, *everyone)

        await open_page_of_tournament(director, "Screens")
        await fill(director, {"A line of text": "Prize-giving at six"})
        await button(director, "Update the display").click()
        await expect(display.get_by_text("Prize-giving at six")).to_be_visible()

        key = (await invite_a_clerk(director)).partition("/signin")[2]
        clerk = await open_page(f"{wifi.url}/signin{key}", PHONE, failing_requests=True)
        await expect(board(clerk, 1)).to_be_visible()
        await expect(clerk.get_by_role("link", name="Payouts")).to_have_count(0)

        await open_page_of_tournament(director, "Open")
        await open_tab(director, "Payouts")
        await button(director, "Pay Player 1").click()
        await submit(director, "Record the payment")
        await expect(row(director, "Player 1")).to_contain_text("200 in cash")

        await open_tab(director, "Results")
        await key_in(director, 2, "w")
        await expect(director.locator(".latest")).to_contain_text("Saved")
        own_server.stop()
        await tap_in(clerk, 3, "Player 5 wins")
        await expect(board(clerk, 3)).to_contain_text("Not saved")
        await expect(director.get_by_text("No connection to the server")).to_be_visible()
        own_server.start()
        await banners_say(AWAITING_LOCK, clerk, *everyone)

        await button(director, "Review and lock").click()
        await expect(row(director, "Player 5").locator(".money")).to_have_text("40")
        await submit(director, "Lock the awards")
        await banners_say("FINAL AWARDS", *everyone)
        await expect(board(clerk, 3)).to_be_disabled()

        await open_tab(director, "Payouts")
        await button(director, "Pay Player 5").click()
        await submit(director, "Record the payment")
        await button(director, "Unlock…").click()
        await submit(director, "Unlock", {"Reason": "Board 3 was reported backwards"})
        await open_tab(director, "Results")
        await key_in(director, 3, "w")
        await submit(director, "Change to 1\u20130", {"Reason": "Reported backwards"})
        await expect(director.get_by_text("Player 5: was 40, now nothing")).to_be_visible()
        await open_tab(director, "Payouts")
        await expect(row(director, "Player 5")).to_contain_text("Overpaid 40")
        await expect(row(director, "Player 6").locator(".money")).to_have_text("40")

        await open_tab(director, "Settings")
        await fill(director, {"Lock by itself after (minutes)": "30"})
        await button(director, "Save settings").click()
        await expect(director.get_by_text("will lock by themselves")).to_be_visible()
        await button(director, "Review and lock").click()
        await submit(director, "Lock the awards")
        await banners_say("FINAL AWARDS", *everyone)
        await expect(display.get_by_text("Player 6")).to_be_visible()

        await open_page_of_tournament(director, "Staff")
        await button(director, "Revoke").click()
        await submit(director, "Revoke")
        await expect(clerk.get_by_role("heading", name="Sign in")).to_be_visible()
