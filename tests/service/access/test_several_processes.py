import time
from contextlib import ExitStack

import psutil
import pytest

from tests.service.access.people import Invited, browser, open_socket, role_of, until_closed
from tests.service.running import Running, answer
from tests.service.small import Small, eventually


@pytest.fixture(scope="module")
def two_workers(postgresql):
    with Running(postgresql.new_database(), "--workers", 2) as running:
        yield running
        assert "Traceback" not in running.errors


def test_a_revocation_on_one_instance_holds_on_another(two_workers):
    small = Small(two_workers)
    clerk = Invited(two_workers, small.tournament, "clerk")
    with (
        Running(two_workers.database) as other,
        browser(other, clerk.made["link"]) as phone,
        open_socket(other, f"{small.path}/live", clerk.headers) as socket,
    ):
        socket.recv(30)
        assert role_of(phone) == "clerk"
        answer(two_workers.api.delete(clerk.path))
        assert role_of(phone) is None
        small.enter(1, "1-0")
        assert until_closed(socket) == ([], 4401)


def test_metrics_add_up_over_the_workers_and_forget_a_dead_ones_sockets(two_workers):
    small = Small(two_workers)

    def shows_sockets(count):
        with browser(two_workers) as scraper:
            return f'sockets{{reader="public"}} {count}.0' in scraper.get("/metrics").text

    with ExitStack() as stack:
        viewers = []

        def spread():
            viewers.append(stack.enter_context(open_socket(two_workers, f"{small.path}/live")))
            viewers[-1].recv(30)
            ours = {each.socket.getsockname()[1] for each in viewers}
            held = {
                worker: sum(
                    each.raddr.port in ours for each in worker.net_connections() if each.raddr
                )
                for worker in psutil.Process(two_workers.process.pid).children()
            }
            return sum(map(bool, held.values())) == 2 and held

        held = eventually(spread)
        assert all(shows_sockets(len(viewers)) for _ in range(5))
        busiest = max(held, key=held.get)
        # Frozen first, so that it dies with the supervisor's health check unanswered.
        busiest.suspend()
        time.sleep(0.6)
        busiest.kill()
        busiest.wait(30)
        assert shows_sockets(len(viewers) - held[busiest])
