import pytest

from tests.service.running import Running


@pytest.fixture(scope="session")
def two_workers(postgresql):
    with Running(postgresql.new_database(), "--workers", 2) as running:
        yield running
        assert "Traceback" not in running.errors
