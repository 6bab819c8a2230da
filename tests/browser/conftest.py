import pytest
import pytest_asyncio

from tests.browser.chromium import Profiles, Visitors, chromium
from tests.browser.hall import Hall
from tests.service.running import Running


@pytest_asyncio.fixture(scope="session", loop_scope="session")
async def browser():
    async with chromium() as launched:
        yield launched


@pytest.fixture(scope="session")
def profiles(browser, server):
    return Profiles(browser, server.url)


@pytest_asyncio.fixture(loop_scope="session")
async def open_page(browser, profiles):
    """`await open_page(url, size)`. The test fails if any such page logs an error."""
    visitors = Visitors(browser, profiles)
    yield visitors.open
    await visitors.close()
    assert visitors.faults == []


@pytest.fixture(scope="session")
def server(tmp_path_factory):
    """One `clinchboard serve` for all the tests that leave it running."""
    database, watched = tmp_path_factory.mktemp("pages") / "hall.db", tmp_path_factory.mktemp("in")
    with Running(database, "--watch-folder", watched) as running:
        running.watch_folder = watched
        yield running


@pytest.fixture
def own_server(tmp_path):
    """A server with an empty database, which the test may stop and start."""
    with Running(tmp_path / "hall.db") as running:
        yield running


@pytest.fixture
def hall(server):
    return Hall(server)
