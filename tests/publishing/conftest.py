import pytest

from tests.publishing.reading import PATH, in_state
from tests.service.running import Running, answer

IMPATIENT = """
from clinch_service.publishing import publisher, sender
publisher._PAUSE_SECONDS, sender._RETRY_SECONDS = 0.02, 0.3
"""


@pytest.fixture(scope="package")
def shared_laptop(tmp_path_factory):
    database = tmp_path_factory.mktemp("laptop") / "hall.db"
    with Running(database, prelude=IMPATIENT, CLINCHBOARD_LOG="info") as running:
        yield running
        assert "Traceback" not in running.errors


@pytest.fixture
def laptop(shared_laptop):
    """A service that publishes nothing yet, and has no tournament to publish."""
    yield shared_laptop
    api = shared_laptop.api
    answer(api.delete(PATH))
    in_state(shared_laptop, "off")
    for each in answer(shared_laptop.public.get("/api/tournaments"))["tournaments"]:
        answer(api.patch(f"/api/tournaments/{each['id']}", json={"archived": True}))
