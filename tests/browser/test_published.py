"""A last round, followed from a published copy on a plain web server."""

import re

from playwright.async_api import expect

from tests.browser.chromium import LAPTOP, PHONE, TV, in_browser, overflows_sideways
from tests.browser.hall import Hall, three_games
from tests.publishing.reading import reader_of
from tests.publishing.servers import PASSWORD, USER, Link, sftp_server, web_server

pytestmark = in_browser

SCHOOLS = {"name": "Schools", "by": "school", "best": 2, "trophies": ["Shield"]}
READ_COPY = """async (path) => {
  const icon = document.querySelector("link[rel=icon]").href;
  return (await import(new URL("shared/published.js", icon).href)).readCopy(path);
}"""


async def set_up(console, target, address):
    await console.get_by_text("Set it up").click()
    await console.get_by_label("Where to put it").fill(target)
    await console.get_by_label("User name").fill(USER)
    await console.get_by_label("Password").fill(PASSWORD)
    await console.get_by_label("Its web address").fill(address)
    await console.get_by_label("Shorten children’s names").check()
    await console.get_by_role("button", name="Publish", exact=True).click()
    await console.get_by_role("button", name="Trust this key").click()
    await expect(console.get_by_text("Published. Last sent")).to_be_visible(timeout=120_000)


async def test_a_last_round_with_the_connection_cut(own_server, open_page, tmp_path):
    hall, file, space = Hall(own_server), three_games(), tmp_path / "space"
    for player in file["players"]:
        player["teams"] = {"school": f"School {player['id'] % 2}"}
    file["players"][4]["name"] = "Family, Gïven"
    # With so many whom a result leaves alone, it is sent as changes.
    file["players"] += [{"id": n, "name": f"Player {n}", "score": 0} for n in range(7, 60)]
    section = hall.add(file, "everything")
    hall.send("PUT", f"/tournaments/{hall.id}/contests", contests=[SCHOOLS])
    space.mkdir()
    with sftp_server(space, []) as (port, _), Link(port) as link, web_server(space) as site:
        console = await open_page(f"{own_server.signin_link}#/{hall.id}/screens", LAPTOP)
        await set_up(console, f"sftp://127.0.0.1:{link.port}/our/prizes", f"{site}/our/prizes")
        address = f"{site}/our/prizes/index.html?t={hall.id}"
        await expect(console.get_by_label("Link for players and parents")).to_have_value(address)

        phone = await open_page(f"{site}/our/prizes/", PHONE, failing_requests=True, clock=True)
        await expect(phone.get_by_text(re.compile(r"Updated \d+ s ago"))).to_be_visible()
        await phone.get_by_role("searchbox").fill("school 1")
        await expect(phone.get_by_text("1 team found.")).to_be_visible()
        await phone.get_by_role("searchbox").fill("given family")
        await phone.locator(".found").get_by_role("link", name="Gïven F.").click()
        card, warning = phone.locator("article.card"), phone.locator(".stale")
        await expect(card.get_by_role("link", name="School 1")).to_be_visible()
        await expect(phone.get_by_role("link", name="What if")).to_have_count(0)
        hall.enter(section, 1, "1-0")
        await expect(phone.get_by_text("2 games in play")).to_be_visible()
        report, reader = f"/api/sections/{section}/report", reader_of(space / "our" / "prizes")
        summary = reader.summaries()[section]
        assert any(isinstance(each, list) for each in reader.file(summary["report"])["players"])
        read = await phone.evaluate(READ_COPY, report)
        assert read["players"] == reader.report(summary)["players"]

        link.go_silent()
        hall.enter(section, 3, "1-0")
        await phone.clock.fast_forward(60_000)
        await expect(warning).to_contain_text("Updates from the tournament have stopped")
        await expect(phone.get_by_text("2 games in play")).to_be_visible()
        assert not await overflows_sideways(phone)
        link.mend()
        await expect(phone.get_by_text("1 game in play")).to_be_visible()
        await expect(card.locator(".amount")).to_have_text("60")
        await expect(warning).to_be_empty()

        await phone.context.set_offline(True)
        hall.enter(section, 2, "1-0")
        await expect(warning).to_contain_text("No connection")
        await phone.context.set_offline(False)
        await expect(phone.get_by_text("All results in")).to_be_visible()
        await expect(warning).to_be_empty()

        await phone.set_viewport_size({"width": TV[0], "height": TV[1]})
        await phone.goto(f"{site}/our/prizes/display.html?section={section}")
        await expect(phone.get_by_alt_text(f"QR code for {address}")).to_be_visible()
        await expect(phone.locator(".code")).to_contain_text(f"{site.split('/')[2]}/our/prizes")
        await expect(phone.get_by_text("Gïven F.").first).to_be_visible()
        hall.send("DELETE", "/publishing")
        await expect(phone.locator(".stale")).to_contain_text("have stopped")
