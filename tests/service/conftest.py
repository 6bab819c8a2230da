import multiprocessing

import pytest

from tests.needs import missing
from tests.service.postgresql import Postgresql, programs
from tests.service.running import Running
from tests.service.small import Small

DATABASES = ["sqlite", "postgresql"]
ON_BOTH = {
    "test_archives",
    "test_event_prizes",
    "test_locking",
    "test_messages",
    "test_results",
    "test_setbacks",
}


def pytest_generate_tests(metafunc):
    if "service" in metafunc.fixturenames and metafunc.definition.path.stem in ON_BOTH:
        metafunc.parametrize("service", DATABASES, indirect=True, scope="function")


@pytest.fixture(scope="session")
def watch_folder(tmp_path_factory):
    return tmp_path_factory.mktemp("watched")


@pytest.fixture(scope="session")
def service(request):
    """One service for all the tests that leave it running. Each makes its own tournament."""
    return request.getfixturevalue(f"{getattr(request, 'param', 'sqlite')}_service")


@pytest.fixture(scope="session")
def postgresql_service(postgresql, watch_folder):
    with Running(postgresql.new_database(), "--watch-folder", watch_folder) as running:
        yield running
        assert "Traceback" not in running.errors


@pytest.fixture(scope="session")
def sqlite_service(tmp_path_factory, watch_folder):
    database = tmp_path_factory.mktemp("service") / "clinchboard.db"
    with Running(f"sqlite:///{database}", "--watch-folder", watch_folder) as running:
        yield running
        assert "Traceback" not in running.errors


@pytest.fixture
def own_service(tmp_path):
    """A service that the test may stop, kill and start again."""
    with Running(tmp_path / "clinchboard.db") as running:
        yield running


@pytest.fixture
def forked_workers(monkeypatch):
    """For workers that a test starts itself: a spawned one would import the test's module anew."""
    context = multiprocessing.get_context("forkserver")
    context.set_forkserver_preload(["tests.service.test_bounds", "tests.service.test_calculation"])
    monkeypatch.setattr(multiprocessing, "get_context", lambda _: context)


@pytest.fixture
def small(service):
    return Small(service)


@pytest.fixture(scope="session")
def postgresql():
    if programs() is None:
        missing("needs PostgreSQL's initdb and pg_ctl")
    with Postgresql() as server:
        yield server


@pytest.fixture(params=DATABASES)
def database(request, tmp_path):
    """The address of an empty database, of each kind in turn."""
    if request.param == "sqlite":
        return str(tmp_path / "clinchboard.db")
    return request.getfixturevalue("postgresql").new_database()
