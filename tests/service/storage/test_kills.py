from tests.service.running import Running
from tests.service.storage.killing import under_fire


def test_no_acknowledged_write_is_lost_or_doubled_by_a_kill(database):
    with Running(database) as service:

        def kill():
            service.kill()
            service.start()

        audit = under_fire(service, [kill] * 3, seed=1)
        assert audit.retried >= 3
        assert (audit.lost, audit.doubled) == (0, 0)
        assert "Traceback" not in service.errors
