import pytest
import pytest_asyncio
from playwright.async_api import expect

from tests.browser.chromium import LAPTOP, Visitors

_HOLDS_UNSAVED_WORK = """() =>
    !dispatchEvent(new Event("beforeunload", {cancelable: true})) ||
    Boolean(document.querySelector(".unsaved .notice"))"""


def _hash(hall, place, section):
    return f"#/{hall.id}/" + (f"section/{section}/{place}" if section else place)


@pytest.fixture
def new_console(server, hall, open_page):
    """As `console`, in a browser of its own: for a clerk, or to reload it or take it offline."""

    async def open_console(place, section=None, size=LAPTOP, *, link=None, **options):
        address = (link or server.signin_link) + _hash(hall, place, section)
        return await open_page(address, size, **options)

    return open_console


@pytest_asyncio.fixture(scope="session", loop_scope="session")
async def desks(browser):
    """The director's pages, which stay open: loading one costs more than most tests do."""
    visitors = Visitors(browser)
    yield visitors, {}
    await visitors.close()


@pytest_asyncio.fixture(loop_scope="session")
async def console(server, hall, desks):
    """Turns the console to a page of the tournament, or to a tab of one of its sections."""
    visitors, idle = desks
    taken = {}
    visitors.faults.clear()

    async def turn_to(place, section=None, size=LAPTOP, *, failing_requests=False):
        kind, where = (size, failing_requests), _hash(hall, place, section)
        if page := idle.pop(kind, None):
            await page.evaluate("(hash) => (location.hash = hash)", where)
        else:
            address = server.signin_link + where
            page = await visitors.open(address, size, failing_requests=failing_requests)
        taken[kind] = page
        await expect(page.locator(f"a[href='/display/{hall.id}']").first).to_be_attached()
        return page

    yield turn_to
    for kind, page in taken.items():
        if await page.evaluate(_HOLDS_UNSAVED_WORK):
            await page.context.close()
            continue
        await page.unroute_all(behavior="ignoreErrors")
        await page.emulate_media(media="screen")
        await page.evaluate("document.querySelector('.toast button')?.click()")
        idle[kind] = page
    assert visitors.faults == []


@pytest.fixture
def invite(hall):
    """Makes a clerk's sign-in link."""

    def invite_clerk(name):
        path = f"/tournaments/{hall.id}/invitations"
        return hall.send("POST", path, name=name, role="clerk")["link"]

    return invite_clerk
