"""The console, the display and the spectator page, from an empty database to the lock."""

from contextlib import ExitStack

import pytest

from tests.browser.chromium import LAPTOP, PHONE, TV
from tests.browser.hall import AWAITING_LOCK, LAST_ROUND
from tests.platforms.browsers import firefox, visiting, webkit
from tests.platforms.club_night import ANNOUNCEMENT, CASH, CROSSTABLE
from tests.service.running import Running, answer

pytestmark = [
    pytest.mark.timeout(900),
    pytest.mark.filterwarnings("ignore::DeprecationWarning:selenium"),
]


def set_up(console, file):
    console.type("Tournament name", "Simulated Club Night")
    console.press("Create tournament")
    file.write_text(CROSSTABLE, "utf-8")
    console.shows("h1", "Bring in the players")
    console.upload(file)
    console.press("Import")
    console.type("Prize announcement", ANNOUNCEMENT)
    console.shows("main", "Total: 390")
    console.press("Use these prizes")
    console.press("Save prizes")
    console.shows(".save-bar", "Saved")
    console.press("Yes, it is the last")


def banners_say(text, *pages):
    for page in pages:
        page.shows(".banner", text)


def photograph(stage, **pages):
    for name, page in pages.items():
        page.photograph(f"{name}-{stage}")
        assert page.fits(), name


@pytest.mark.parametrize("browser", [firefox, webkit])
def test_an_event_on_the_three_pages(browser, tmp_path):
    with Running(tmp_path / "hall.db") as service, ExitStack() as people:
        console = people.enter_context(visiting(browser, service.signin_link, LAPTOP))
        set_up(console, tmp_path / "Open.csv")
        (tournament,) = answer(service.api.get("/api/tournaments"))["tournaments"]
        display, phone = (
            people.enter_context(
                visiting(browser, f"{service.url}/{page}/{tournament['id']}", size)
            )
            for page, size in (("display", TV), ("watch", PHONE))
        )
        banners_say(LAST_ROUND, console, display, phone)

        console.follow("Results")
        console.type("Board", "1w")
        display.shows(".award", "Player 1", "200")
        phone.shows("main", "Player 1", "200")
        photograph("last-round", console=console, display=display, phone=phone)

        console.click('//nav[@aria-label="Section"]//a[normalize-space()="Settings"]')
        console.click('//option[@value="everything"]')
        phone.follow("What if")
        phone.click('//*[@aria-label="Player 4 against Player Ł"]//button[contains(., "0–1")]')
        phone.shows(".outcome", "Not real")
        photograph("what-if", phone=phone)

        console.follow("Payouts")
        console.click('//button[@aria-label="Pay Player 1"]')
        photograph("payment", console=console)
        console.press("Record the payment")
        console.shows("tbody", "200 in cash")

        # Every page has to find its way back by itself.
        service.restart()
        console.follow("Results")
        console.type("Board", "2w")
        # The rows move as the notice of the lost connection goes, and a click would miss.
        banners_say("3 clinched", console)
        console.shows(".latest", "Saved", "Player 2")
        console.click('//button[contains(., "Player Ł")]')
        console.click('//button[contains(., "Ł wins")]')
        banners_say(AWAITING_LOCK, console, display, phone)

        console.press("Review and lock")
        console.press("Lock the awards")
        banners_say("FINAL AWARDS", console, display, phone)
        display.shows(".award", *CASH, "200", "75", "40")
        phone.find('//input[@type="search"]').send_keys("player l")
        phone.click('//form//a[contains(., "Player Ł")]')
        phone.shows(".verdict", "Final", "40")
        console.follow("Awards")
        console.shows("tbody", *CASH)
        photograph("final", console=console, display=display, phone=phone)
        phone.follow("Standings")
        phone.shows("tbody", "Player 6")
        photograph("standings", phone=phone)
