import pytest

from tests.browser.chromium import LAPTOP


@pytest.fixture
def console(server, hall, open_page):
    """Opens the console at a page of the tournament, or at a tab of one of its sections."""

    async def open_console(place, section=None, size=LAPTOP, *, link=None, **options):
        path = f"section/{section}/{place}" if section else place
        return await open_page(f"{link or server.signin_link}#/{hall.id}/{path}", size, **options)

    return open_console


@pytest.fixture
def invite(hall):
    """Makes a clerk's sign-in link."""

    def invite_clerk(name):
        path = f"/tournaments/{hall.id}/invitations"
        return hall.send("POST", path, name=name, role="clerk")["link"]

    return invite_clerk
