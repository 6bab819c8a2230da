"""No viewer is left showing what is no longer so, or without what is."""

import asyncio
import json

import pytest

from clinch import Section
from clinch_service.access.address import Address
from clinch_service.ledger import commands
from clinch_service.ledger.events import SectionRemoved
from clinch_service.live.hub import Hub, Viewer
from clinch_service.reporting.reporter import Reporter
from clinch_service.reporting.workers import Workers
from clinch_service.store.opening import open_store
from clinch_service.store.writer import Writer
from tests.service.access.people import open_socket, until_closed
from tests.service.running import Running, answer
from tests.service.scholastic import SCHOOLS
from tests.service.small import Small, eventually, section_file
from tests.service.storage.direct import new_section


def test_a_removed_sections_socket_is_closed_and_its_tournaments_is_not(service, small):
    with (
        open_socket(service, f"{small.path}/live") as own,
        service.socket(f"{small.tournament_path}/live") as whole,
    ):
        own.recv(30)
        whole.until(id=small.id)
        small.do("DELETE")
        assert until_closed(own) == ([], 4404)
        whole.until(type="tournament", sections=[])


@pytest.fixture
async def instances(tmp_path):
    """A store with its reporter and hub, and another store of which they hear only if they ask."""
    database = str(tmp_path / "clinchboard.db")
    async with open_store(database, create=True) as store, open_store(database) as other:
        reporter = Reporter(store, workers := Workers())
        yield store, reporter, Hub(store, reporter, Address("http://127.0.0.1")), other
        await reporter.close()
        await workers.close()


async def test_a_section_that_was_reported_before_it_was_listed_is_still_sent(instances):
    store, reporter, hub, other = instances
    tournament = await other.tournament_of(await new_section(other))
    await store.tournament(tournament)
    async with other.writing("") as transaction:
        added = await transaction.new_section(tournament, commands.create(Section()))
    await reporter.current(added.id)
    with hub.watching(viewer := Viewer("public"), tournament, tournament=True):
        await store.tournament(tournament)
        async with asyncio.timeout(30):
            heard = [json.loads(await viewer.next_message())["id"] for _ in range(2)]
    assert heard == [tournament, added.id]


async def test_a_section_that_is_removed_during_a_greeting_does_not_end_it(instances):
    _, reporter, _, other = instances
    removed, kept = await new_section(other), await new_section(other)
    await Writer(other, "Director").section(removed, lambda _: [SectionRemoved()])
    assert [each.ledger.id async for each in reporter.latest([removed, kept])] == [kept]


FAULTY = """
from clinch_service.reporting.reporter import Reporter
render = Reporter._render
Reporter._render = lambda self, ledger, *more: (
    1 / 0 if ledger.section.name == "Faulty" else render(self, ledger, *more)
)
from datetime import timedelta
from clinch_service.jobs import auto_lock
auto_lock.now = lambda now=auto_lock.now: now() + timedelta(hours=1)
"""


def test_one_sections_fault_costs_nobody_the_others(tmp_path):
    with Running(tmp_path / "c.db", prelude=FAULTY) as service:
        tournament = service.tournament()
        _, sound = (service.section(tournament, section_file(name=n)) for n in ("Faulty", "Open"))
        path = f"/api/tournaments/{tournament}"
        with service.socket(f"{path}/live") as display:
            display.until(id=sound)
            polled = answer(service.public.get(f"{path}/live"))["messages"]
            display.until(id=sound, version=service.result(sound, 5, 1, "1-0"))
        assert [each["id"] for each in polled] == [tournament, sound]
        faulty, other = answer(service.api.get(f"{path}/overview"))["sections"]
        assert (faulty["attention"][0]["code"], other["state"]) == ("fault", "final_round")
        assert faulty.keys() == other.keys()
        assert "ZeroDivisionError" in service.errors

        contests = [{**SCHOOLS, "name": name} for name in ("Faulty", "Schools")]
        answer(service.api.put(f"{path}/contests", json={"contests": contests}))
        served = answer(service.public.get(f"{path}/contests"))
        assert [each["contest"] for each in served["contests"]] == ["Schools"]
        assert served["unreadable"] == ["Faulty"]
        exported = service.public.get(f"{path}/export")
        assert "(without Faulty and Faulty, whose report cannot be made)" in exported.text
        assert "Open: prizes" in exported.text
        assert "without-Faulty" in exported.headers["content-disposition"]
        answer(service.api.patch(f"{path}/prize-giving", json={"hold_back": True}))
        found = answer(service.public.get(f"{path}/players?q=player"))["players"]
        assert "Faulty" not in {each["section_name"] for each in found}

        answer(service.api.patch(path, json={"tax_threshold": "600"}))
        assert answer(service.api.get(f"/api/sections/{sound}/payouts"))["name"] == "Open"

        *_, last = due = [Small(service, name=name) for name in ("Faulty",) * 3 + ("Last",)]
        for each in due:
            each.finish()
            each.do("PATCH", auto_lock_minutes=1)
        eventually(lambda: last.get()["locked"])
