"""What is proved stays on the screens: after a result, a harmless change and a restart.

The service is given no time for its first look, so only a carried proof can say anything.
"""

import pytest

from tests.outcomes.events import simulated
from tests.outcomes.last_rounds import with_trophies
from tests.service.running import Running, answer
from tests.service.small import eventually

NO_TIME = "from clinch_service.reporting import reporter; reporter.BUDGET_SECONDS = 0"
NO_SECOND_TRY = f"{NO_TIME}; reporter.Reporter._start_refining = lambda *_: None"
EVENT = with_trophies(simulated("big-open-10", 1))


class Proved:
    """A section whose exact report was reached before the service lost its second try."""

    def __init__(self, service):
        self.service, self.id = service, service.section(service.tournament(), EVENT.to_json())
        self.path = f"/api/sections/{self.id}"
        assert eventually(lambda: self.report()["safe_exact"])

    def report(self):
        return self.service.report(self.id)

    def sure(self):
        lines = (each for each in self.report()["players"] if each["min_cash"] != "0.00")
        return {
            each["id"]: (each["min_cash"], each["max_cash"], each["safe_cash"]) for each in lines
        }

    def review(self):
        review = answer(self.service.api.get(f"{self.path}/review"))
        return review["setbacks"], review["unconfirmed"]

    def restart(self, prelude):
        self.service.kill()
        self.service.prelude = prelude
        self.service.start()


@pytest.fixture
def proved(database):
    with Running(database, prelude=NO_TIME) as running:
        yield Proved(running)
        assert "Traceback" not in running.errors


def test_nothing_is_taken_back_and_only_a_broken_promise_is_a_setback(proved):
    before = proved.sure()
    winner = next(p for p, (least, most, _) in before.items() if least == most)
    proved.restart(NO_SECOND_TRY)
    api = proved.service.api
    assert (proved.sure(), proved.report()["exact"]) == (before, True)

    answer(api.patch(f"{proved.path}/players/{winner}", json={"name": "Player Renamed"}))
    assert (proved.sure(), proved.report()["exact"]) == (before, True)
    payment = {"player": winner, "amount": "1", "reason": "Leaving", "version": 1}
    answer(api.post(f"{proved.path}/payments", json=payment))

    game = EVENT.open_games[-1]
    proved.service.result(proved.id, game.round, game.board, "1-0")
    after = proved.sure()
    assert not proved.report()["exact"]
    for player, (least, most, safe) in before.items():
        now = list(map(float, after[player]))
        assert float(least) <= now[0] <= now[1] <= float(most)
        assert float(safe) <= now[2]
    answer(api.post(f"{proved.path}/payments", json=payment | {"version": 3}))
    assert proved.review() == ([], [])

    # The last player's withdrawal might matter, and with no time it cannot be shown not to.
    last = proved.report()["players"][-1]["id"]
    answer(api.patch(f"{proved.path}/players/{last}", json={"withdrawn": True}))
    broken, in_doubt = proved.review()
    assert (broken, {each["why"] for each in in_doubt}) == (
        [],
        {f"Player {last}: withdrawn, by Director"},
    )

    answer(api.patch(f"{proved.path}/players/{winner}", json={"withdrawn": True}))
    (why,) = [each["why"] for each in proved.review()[0] if each["player"] == winner]
    assert why.endswith("; Player Renamed: withdrawn, by Director")
    answer(api.patch(f"{proved.path}/players/{winner}", json={"withdrawn": False}))
    proved.restart(NO_TIME)
    assert eventually(lambda: proved.report()["safe_exact"])
    broken, in_doubt = proved.review()
    assert in_doubt == []
    assert all("Player Renamed" in each["why"] for each in broken)
