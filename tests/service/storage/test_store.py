"""Races, retries and following, between stores that share a database as processes do."""

import asyncio
from datetime import timedelta

import pytest
from sqlalchemy import delete, select, update

from clinch import Section
from clinch_service.ledger import commands
from clinch_service.refusals import Refusal
from clinch_service.store.follower import Follower
from clinch_service.store.opening import open_store
from clinch_service.store.tables import events, now, receipts
from clinch_service.store.writer import RECEIPTS_LAST, Receipt, forget_old_receipts
from tests.service.storage.direct import enter, new_section, results


@pytest.fixture
async def stores(database):
    async with open_store(database, create=True) as one, open_store(database) as other:
        yield one, other


async def test_of_racing_results_for_a_board_one_is_taken(stores):
    section = await new_section(stores[0])
    tries = [(store, result) for store in stores for result in ("1-0", "0-1")]
    racing = (enter(s, section, board, result) for board in (1, 2, 3) for s, result in tries)
    outcomes = await asyncio.gather(*racing, return_exceptions=True)
    assert [each.code for each in outcomes if not isinstance(each, int)] == ["result_conflict"] * 6
    assert [entry.version for entry in await stores[1].entries(section)] == [1, 2, 3, 4]
    assert await stores[0].ledger(section) == await stores[1].ledger(section)


async def test_a_retry_anywhere_gets_the_first_answer(stores):
    one, other = stores
    section = await new_section(one)
    receipt = Receipt("key", "first body")
    racing = (enter(store, section, 1, receipt=receipt) for store in stores * 3)
    assert await asyncio.gather(*racing) == [2] * 6
    assert await enter(one, section, 2) == 3
    assert await enter(other, section, 1, receipt=receipt) == 2
    with pytest.raises(Refusal, match="used for another request"):
        await enter(other, section, 3, receipt=Receipt("key", "another body"))
    assert await results(other, section) == ["1-0", "1-0", None]


async def test_only_old_receipts_are_forgotten(stores):
    store = stores[0]
    section = await new_section(store)
    for board, spare in ((1, -1), (2, 1)):
        await enter(store, section, board, receipt=Receipt(f"key {board}", ""))
        async with store.database.writing() as connection:
            then = now() - RECEIPTS_LAST + timedelta(hours=spare)
            aged = update(receipts).where(receipts.c.key == f"key {board}").values(at=then)
            await connection.execute(aged)
    await forget_old_receipts(store)
    async with store.reading() as connection:
        assert list(await connection.scalars(select(receipts.c.key))) == ["key 2"]


async def test_a_look_finds_what_no_wake_up_told_of(stores):
    one, other = stores
    section = await new_section(one)
    heard = []
    one.listeners.append(heard.append)
    await enter(other, section, 1)
    async with other.writing("") as transaction:
        await transaction.revise(await other.tournament_of(section), name="Renamed")
    follower = Follower(one)
    await follower.look()
    await follower.look()
    tournament, ledger = heard
    assert (tournament.name, ledger.version) == ("Renamed", 2)


async def test_a_new_section_is_found_though_a_request_saw_it_listed_first(stores):
    one, other = stores
    tournament = await one.tournament_of(await new_section(one))
    async with other.writing("") as transaction:
        added = await transaction.new_section(tournament, commands.create(Section()))
    await one.tournament(tournament)
    heard = []
    one.listeners.append(heard.append)
    await Follower(one).look()
    assert heard == [added]


@pytest.mark.parametrize("written_since", [False, True])
async def test_a_log_that_went_back_is_never_added_to_blindly(database, stores, written_since):
    """As after a failover to a replica that lagged."""
    one, other = stores
    section = await new_section(one)
    await enter(one, section, 1)
    await other.ledger(section)
    old_epoch = one.epoch
    async with one.database.writing() as connection:
        await connection.execute(delete(events).where(events.c.version == 2))
    if written_since:
        async with open_store(database) as third:
            await enter(third, section, 3)
    with pytest.raises(Refusal, match="earlier state"):
        await enter(one, section, 2)
    for store in stores:
        await Follower(store).look()
    assert one.epoch == other.epoch != old_epoch
    await enter(one, section, 2)
    assert await results(other, section) == [None, "1-0", "1-0" if written_since else None]
