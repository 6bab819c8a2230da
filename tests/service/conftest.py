import pytest

from tests.needs import missing
from tests.service.postgresql import Postgresql, programs
from tests.service.running import Running
from tests.service.small import Small


@pytest.fixture(scope="session")
def watch_folder(tmp_path_factory):
    return tmp_path_factory.mktemp("watched")


@pytest.fixture(scope="session")
def service(tmp_path_factory, watch_folder):
    """One service for all the tests that leave it running. Each makes its own tournament."""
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
def small(service):
    return Small(service)


@pytest.fixture(scope="session")
def postgresql():
    if programs() is None:
        missing("needs PostgreSQL's initdb and pg_ctl")
    with Postgresql() as server:
        yield server


@pytest.fixture(params=["sqlite", "postgresql"])
def database(request, tmp_path):
    """The address of an empty database, of each kind in turn."""
    if request.param == "sqlite":
        return str(tmp_path / "clinchboard.db")
    return request.getfixturevalue("postgresql").new_database()
