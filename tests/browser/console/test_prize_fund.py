"""One fund, one announcement and one currency for all of a tournament's sections."""

from decimal import Decimal

from playwright.async_api import expect

from clinch.money import money
from tests.browser.chromium import in_browser
from tests.browser.console.desk import (
    button,
    dialog,
    field,
    fill,
    open_page_of_tournament,
    open_tab,
    stored,
    submit,
)
from tests.browser.hall import many_games, three_games

pytestmark = in_browser

EVENT = """Prize fund 3.400 € based on 20 entries.
Open: 1.500 € - 900 €.
Under 1800 Section: 600 € - 400 €.
Team trophies to top 3 schools."""


async def test_one_announcement_sets_up_the_event_and_an_entry_moves_every_section(hall, console):
    top = hall.add(three_games(name="Premier"))
    lower = hall.add(many_games(4, name="U1800", prizes=[]))
    entered = len(stored(hall, top)["players"]) + 8
    page = await console("fund")
    await button(page, "Paste the announcement").click()
    await fill(dialog(page), {"Prize announcement": EVENT})
    await expect(field(page, "U1800 takes")).to_have_value("Under 1800")
    await expect(dialog(page)).to_contain_text("No section takes the prizes of Open.")
    await fill(dialog(page), {"Premier takes": "Open"})
    await expect(dialog(page)).to_contain_text("Place: 1.500 €, 900 €")
    await expect(dialog(page)).to_contain_text("Schools (best 4 by school): 3 trophies")
    await expect(dialog(page)).not_to_contain_text("Not understood")
    await submit(page, "Replace the prizes of 2 sections")
    await expect(page.get_by_text(f"{entered} of 20")).to_be_visible()
    await expect(page.get_by_text(f"{entered * 5}%", exact=True)).to_be_visible()
    await expect(page.get_by_text("In the fund: Premier and U1800. A side event")).to_be_visible()
    await expect(field(page, "Amounts are in")).to_have_value("EUR")
    assert len(hall.send("GET", f"/tournaments/{hall.id}/setup")["contests"]) == 1

    await field(page, "More entries than that raise the prizes").check()
    await fill(page, {"Based on entries": str(entered)})
    await button(page, "Save the fund").click()
    await expect(page.get_by_text("100%", exact=True)).to_be_visible()
    await open_page_of_tournament(page, "Premier")
    await open_tab(page, "Prizes")
    late = hall.send("POST", f"/sections/{lower}/players", name="Player 9", entry_weight=1)
    raised = hall.report(top)["prizes"][0]["amount"]
    assert Decimal(raised) > 1500
    await expect(page.get_by_text(f"with {entered + 1} counted")).to_be_visible()
    await expect(page.get_by_role("cell", name=money(Decimal(raised), "EUR"))).to_be_visible()
    hall.send("DELETE", f"/sections/{lower}/players/{late['id']}")
    await expect(page.get_by_text("had clinched 1.607,15 €; now 1.500 €")).to_be_visible()
    await expect(page.get_by_text("after a change in U1800").first).to_be_visible()

    await button(page, "Copy to other sections").click()
    await field(dialog(page), "U1800").check()
    await submit(page, "Replace their prizes")
    assert stored(hall, lower)["prizes"] == stored(hall, top)["prizes"]


async def test_the_pages_write_money_as_the_services_sentences_do(server, hall, open_page):
    hall.add(three_games())
    hall.announce(currency="EUR")
    page = await open_page(f"{server.url}/display/{hall.id}")
    await expect(page.locator(".money").first).to_have_text("1.500 €")
    hall.announce(currency="JPY")
    await expect(page.locator(".money").first).to_have_text("¥1,500")
    codes = [
        "USD",
        "EUR",
        "GBP",
        "CAD",
        "AUD",
        "INR",
        "SEK",
        "NOK",
        "PLN",
        "CZK",
        "BRL",
        "MXN",
        "RUB",
        "KWD",
        "PHP",
        "ZAR",
    ]
    written = await page.evaluate(
        """async (codes) => {
            const main = document.querySelector("script[type=module]").src;
            const { money } = await import(new URL("../shared/format.js", main));
            return codes.map((code) => money("123456.50", false, code));
        }""",
        codes,
    )
    assert written == [money(Decimal("123456.50"), code) for code in codes]
