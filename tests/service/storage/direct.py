"""The store used directly, with no server, on the small section."""

import asyncio

from clinch import Section
from clinch_service.ledger import commands
from clinch_service.ledger.result_entry import EnterResult
from clinch_service.store import tournaments
from clinch_service.store.opening import open_store
from clinch_service.store.writer import Writer
from tests.service.small import section_file


async def new_section(store, **changes):
    async with store.writing("Director") as transaction:
        tournament = await tournaments.create(transaction.connection, "Simulated Open")
        first = commands.create(Section.parse(section_file(**changes)))
        return (await transaction.new_section(tournament, first)).id


async def enter(store, section, board, result="1-0", receipt=None):
    command = EnterResult(result=result)
    writer = Writer(store, "Clerk", receipt)
    return (await writer.section(section, lambda held: command.decide(held, 5, board)))["version"]


async def results(store, section):
    return [game.result for game in (await store.ledger(section)).section.games]


def on(database, work, *arguments):
    """Opens the database for one call, as a command does."""

    async def run():
        async with open_store(str(database), create=True) as store:
            return await work(store, *arguments)

    return asyncio.run(run())
