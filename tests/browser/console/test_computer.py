"""A director with no terminal, from the one-step start to quitting."""

import json

import httpx
from playwright.async_api import expect

from clinch_service.system.network import own_addresses
from tests.browser.chromium import accessibility_faults, in_browser
from tests.browser.console.desk import button, dialog, field, open_page_of_tournament, submit
from tests.browser.hall import three_games
from tests.needs import missing
from tests.service.started import Started

pytestmark = in_browser


async def test_the_owner_needs_no_flag(open_page, tmp_path):
    if not own_addresses():
        missing("needs a network address")
    stick, events = tmp_path / "stick", tmp_path / "Documents" / "Events"
    stick.mkdir()
    events.mkdir(parents=True)
    (events / "open.json").write_text(json.dumps(three_games()))
    home = {"HOME": str(tmp_path), "XDG_DOCUMENTS_DIR": str(events.parent)}
    (tmp_path / "clinchboard.db").write_text("What a failing disk left. " * 200)
    with Started(tmp_path, **home) as service:
        page = await open_page(service.signin_link, failing_requests=True)
        await expect(page.get_by_text("The database was damaged")).to_be_visible()
        await field(page, "Tournament name").fill("Club night")
        await button(page, "Create tournament").click()

        await open_page_of_tournament(page, "Import")
        await button(page, "Choose the file…").click()
        await button(page, "Events").dblclick(delay=200)
        await page.get_by_role("button", name="open.json").click()
        await expect(page.get_by_text("last read at")).to_be_visible()

        await open_page_of_tournament(page, "Screens")
        await button(page, "Let phones in").click()
        await expect(page.get_by_text("No phone has got through yet")).to_be_visible()
        await page.get_by_text("what to check").click()
        await expect(page.get_by_text("Guest isolation")).to_be_visible()
        link = await field(page, "Link for players and parents").input_value()
        from_elsewhere = httpx.AsyncHTTPTransport(local_address="127.0.0.9")
        async with httpx.AsyncClient(transport=from_elsewhere, trust_env=False) as phone:
            assert (await phone.get(link)).is_success
        await expect(page.get_by_text("A phone or other device has got through")).to_be_visible()

        await open_page_of_tournament(page, "This computer")
        await expect(page.get_by_text("this computer is kept awake")).to_be_visible()
        await button(page, "Back up to a USB stick…").click()
        await expect(field(page, "Folder")).to_have_value(str(events.parent))
        assert await accessibility_faults(page) == []
        await submit(page, "Back up here", {"Folder": str(stick)})
        service.tournament("A mistake")
        await button(page, "Restore…").click()
        await button(page, "From a USB stick or folder…").click()
        await dialog(page).get_by_role("button", name="clinchboard.backup-").click()
        await button(page, "Restore").click()
        await expect(page.get_by_text("The backup is restored")).to_be_visible()
        await expect(page.get_by_role("link", name="Club night")).to_be_visible()
        await expect(page.get_by_text("A mistake")).to_have_count(0)

        await page.get_by_role("link", name="This computer").click()
        await expect(button(page, "Keep phones out")).to_be_visible()
        await button(page, "Restore…").click()
        await expect(page.get_by_text("As it was before a restore")).to_be_visible()
        await button(page, "Close").click()
        await button(page, "Quit").click()
        await submit(page, "Quit")
        await expect(page.get_by_text("Clinchboard has quit")).to_be_visible()
        service.process.wait(30)
        assert "Traceback" not in service.errors
