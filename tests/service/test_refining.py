"""A report that runs out of time is shown at once, and then worked out again at leisure."""

import pytest

from clinch import prize_report
from tests.outcomes.events import simulated
from tests.service.running import Running, answer

NO_TIME = "from clinch_service.reporting import reporter; reporter.BUDGET_SECONDS = 0"
EVENT = simulated("big-open-10", 1)


@pytest.fixture(scope="module")
def hurried(tmp_path_factory):
    with Running(tmp_path_factory.mktemp("hurried") / "c.db", prelude=NO_TIME) as running:
        yield running
        assert "Traceback" not in running.errors


def safe_cash(players):
    return {each["id"]: each["safe_cash"] for each in players if each["min_cash"] != "0.00"}


def test_the_better_report_reaches_sockets_readers_and_the_desk(hurried):
    tournament = hurried.tournament()
    with hurried.socket(f"/api/tournaments/{tournament}/live") as viewer:
        viewer.next()
        section = hurried.section(tournament, EVENT.to_json())
        first, second = (viewer.until(id=section) for _ in range(2))
    assert (first["version"], first["exact"], first.get("refined")) == (1, False, None)
    assert (second["version"], second["exact"], second["refined"]) == (1, True, True)

    path, expected = f"/api/sections/{section}", prize_report(EVENT, live=True).to_json()
    first_tag = {"If-None-Match": f'W/"{first["epoch"]}-2-director"'}
    report = answer(hurried.api.get(f"{path}/report", headers=first_tag))
    assert (report["refined"], report["players"]) == (True, expected["players"])
    desk = answer(hurried.api.get(f"{path}/payouts"))["players"]
    assert safe_cash(desk) == safe_cash(expected["players"])

    payment = {"player": desk[0]["id"], "amount": "1", "reason": "Leaving", "version": 1}
    answer(hurried.api.post(f"{path}/payments", json=payment))
    after = hurried.report(section)
    assert (after["version"], after["exact"]) == (2, True)


def test_a_newer_result_supersedes_the_second_try(hurried):
    section = hurried.section(hurried.tournament(), EVENT.to_json())
    with hurried.socket(f"/api/sections/{section}/live") as viewer:
        for game in EVENT.open_games[-2:]:
            viewer.next()
            version = hurried.result(section, game.round, game.board, "1/2-1/2")
        viewer.until(version=version, exact=True)
    assert all(each["remaining_games"] == 11 - each["version"] for each in viewer.heard)
    order = [(each["version"], each["exact"]) for each in viewer.heard]
    assert order == sorted(set(order))
    assert answer(hurried.api.get(f"/api/sections/{section}/review"))["setbacks"] == []
